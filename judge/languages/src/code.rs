//! What can be told from a source's text, without a compiler.

use std::borrow::Cow;

/// What a file of an interpreted language does when it is run.
pub(crate) struct Script {
    /// Whether it does more than define things.
    pub(crate) acts: bool,
    /// Whether it asks if it is the program, so that it can be both that and a module.
    pub(crate) has_guard: bool,
    /// The words of its statements that load other files.
    pub(crate) imports: Vec<String>,
}

/// UTF-8, or UTF-16 after a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !is_in_word(letter)).filter(|word| !word.is_empty())
}

pub(crate) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Code in the manner of C, with a space for each comment and each string.
pub(crate) fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(first) = text.chars().next() {
        let past = |skipped: usize, end: &str| {
            text[skipped..].find(end).map_or(text.len(), |at| skipped + at + end.len())
        };
        let length = match text.as_bytes() {
            [b'/', b'/', ..] => text.find('\n').unwrap_or(text.len()),
            [b'/', b'*', ..] => past(2, "*/"),
            [b'\'', b'"', b'\'', ..] => 3,
            [b'"', ..] => string_length(text),
            _ => 0,
        };
        code.push(if length == 0 { first } else { ' ' });
        text = &text[length.max(first.len_utf8())..];
    }
    code
}

/// Up to its closing quote, or else the end of its line.
fn string_length(text: &str) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '"' | '\n' => return at + 1,
            '\\' => drop(letters.next()),
            _ => {}
        }
    }
    text.len()
}

/// Whether it has a function called `main` that follows this word, or any word if that is empty.
pub(crate) fn has_main(text: &str, keyword: &str) -> bool {
    let code = without_comments(text);
    code.match_indices("main").any(|(at, _)| {
        let before = &code[..at];
        !before.ends_with(|letter| is_in_word(letter) || ".:>".contains(letter))
            && before.trim_end().ends_with(keyword)
            && code[at + "main".len()..].trim_start().starts_with('(')
    })
}

/// What stands between quotes, and could be a file's name.
pub(crate) fn quoted_names(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |part: &&str| {
        part.contains('.')
            && part.chars().all(|letter| is_in_word(letter) || "./-".contains(letter))
    };
    text.split(['"', '\'', '`']).filter(is_name)
}

/// Whether it calls something like `time(0)`.
pub(crate) fn reads_clock(text: &str) -> bool {
    text.split('(').any(|before| before.trim_end().ends_with("time"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_main_counts_only_in_code() {
        for (text, keyword, has_one) in [
            ("int\nmain (void) {}", "", true),
            ("main(){}", "", true),
            ("char q = '\"'; int main() {}", "", true),
            ("// int main() {}\n/* int main() {} */", "", false),
            ("puts(\"\\\" main()\"); domain(1); game.main();", "", false),
            ("pub fn main() {}", "fn", true),
            ("fn run() { main() }", "fn", false),
        ] {
            assert_eq!(has_main(text, keyword), has_one, "{text}");
        }
    }
}
