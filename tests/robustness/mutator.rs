//! Seeded damage to a text.

use fastrand::Rng;

const NUMBERS: [&str; 8] = ["0", "1", "2", "-1", "9", "63", "65", "9223372036854775807"];
const OPERATORS: [&str; 12] = ["+", "-", "*", "/", "%", "|", "&", "==", "<", ">=", "+=", "-="];
const NAMES: [&str; 12] =
    ["nowhere", "none", "board", "stay", "up", "around", "me", "alive", "foes", "step", "rows", "false"];

fn pick<T: Copy>(items: &[T], random: &mut Rng) -> T {
    // A draw of `usize` would differ between 32-bit and 64-bit machines.
    items[random.u32(..items.len() as u32) as usize]
}

/// Words, runs of operator characters, and every other character by itself.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_operator = |c: char| "+-*/%|&=<>".contains(c);
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let belongs = |c: char| (is_word(first) && is_word(c)) || (is_operator(first) && is_operator(c));
        let length = rest.find(|c| !belongs(c)).unwrap_or(rest.len()).max(first.len_utf8());
        let (token, after) = rest.split_at(length);
        tokens.push(token);
        rest = after;
    }
    tokens
}

/// Changes one token into another of its kind, so that the text has a fair chance of staying right.
pub fn swap_token(text: &str, random: &mut Rng) -> String {
    let mut tokens = tokens(text);
    let words: Vec<&str> =
        tokens.iter().copied().filter(|token| token.starts_with(char::is_alphabetic)).collect();
    loop {
        let place = random.u32(..tokens.len() as u32) as usize;
        tokens[place] = match tokens[place] {
            token if token.starts_with(|c: char| c.is_ascii_digit()) => pick(&NUMBERS, random),
            token if OPERATORS.contains(&token) => pick(&OPERATORS, random),
            token if token.starts_with(char::is_alphabetic) && random.u8(..4) == 0 => {
                pick(if random.bool() { &words } else { &NAMES }, random)
            }
            _ => continue,
        };
        return tokens.concat();
    }
}

/// Drops a line, or copies it to another place.
pub fn move_line(text: &str, random: &mut Rng) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    let place = random.u32(..lines.len() as u32) as usize;
    if random.bool() {
        lines.remove(place);
    } else {
        lines.insert(place, pick(&lines, random));
    }
    lines.join("\n")
}

/// Splices in a few pieces that belong in no format, or cuts the text short.
pub fn garble(text: &str, random: &mut Rng) -> String {
    const SCRAPS: [&str; 16] = [
        "(",
        "]",
        "{",
        "}",
        "\"",
        "'",
        "\n",
        "\r",
        "\0",
        "\x1b[2J",
        "\u{9b}",
        "é",
        "界",
        "\u{feff}",
        " -",
        "99999999999999999999",
    ];
    let mut tokens = tokens(text);
    for _ in 0..random.u8(1..5) {
        let place = random.u32(..tokens.len() as u32) as usize;
        match random.u8(..8) {
            0 => tokens.truncate(place + 1),
            1..4 => tokens[place] = pick(&tokens, random),
            _ => tokens.insert(place, pick(&SCRAPS, random)),
        }
    }
    tokens.concat()
}
