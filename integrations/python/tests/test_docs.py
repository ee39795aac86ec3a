"""The manual's examples, and the type stubs."""

import doctest
import re
import subprocess
import sys

import pytest

from support import ROOT

PAGES = [
    page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if "```pycon" in page.read_text("utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_does_what_its_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert result.attempted > 0 and result.failed == 0


def test_the_stubs_agree_with_the_native_module(tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "gridlaw._native"]
    checked = subprocess.run(command, capture_output=True, text=True, check=False, cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout
