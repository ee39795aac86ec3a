"""A bot that writes down all that it hears, and answers from a list.

Usage: scripted.py FILE LINES REPLY...
It answers after every LINES lines, or after each turn message if LINES is 0.
FILE also tells it how far it has come, if it is started anew for each move.
"""

import sys
from pathlib import Path

notes, lines_per_question, replies = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]
heard = notes.read_bytes() if notes.exists() else b""
for line in sys.stdin.buffer:
    heard += line
    with notes.open("ab") as file:
        file.write(line)
    if lines_per_question == 0:
        questions, is_asked = heard.count(b'"type":"turn"'), b'"type":"turn"' in line
    else:
        questions, rest = divmod(heard.count(b"\n"), lines_per_question)
        is_asked = rest == 0
    if is_asked:
        print(replies[min(questions, len(replies)) - 1], flush=True)
