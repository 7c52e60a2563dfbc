//! How a file departs from the contest's exact bytes.

use gridjudge_differential::Difference;

/// The place and the cause of the first difference between a file and its exact spelling.
pub(crate) fn first_departure(bytes: &[u8], exact: &[u8]) -> Option<String> {
    if bytes == exact {
        return None;
    }
    let alike = bytes.iter().zip(exact).take_while(|(ours, theirs)| ours == theirs).count();
    let Difference { line, column } = Difference::at(bytes, alike);
    let cause = cause(&bytes[..alike], &bytes[alike..], exact.get(alike).copied());
    Some(format!("line {line}, column {column}: {cause}"))
}

fn cause(before: &[u8], rest: &[u8], expected: Option<u8>) -> String {
    let cause = match (before.last(), rest) {
        (None, [0xef, 0xbb, 0xbf, ..]) => "a byte-order mark",
        (None, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) => "UTF-16 instead of ASCII",
        (_, []) => "no final newline",
        (_, [b'\r', ..]) => "a carriage return; a line ends with LF alone",
        (None | Some(b'\n'), [b'\n', ..]) => "a blank line",
        (_, [b'\t', ..]) => "a tab",
        (_, [b' ', ..]) if expected == Some(b'\n') => "a space at the end of the line",
        (_, [b' ', ..]) => "an extra space",
        (_, [b'0', ..]) | (Some(b'0'), [b'0'..=b'9', ..]) => "a leading zero",
        (_, [b'a'..=b'z', ..]) => "a lower-case letter",
        _ => {
            let start = String::from_utf8_lossy(&rest[..rest.len().min(4)]);
            return format!("the character {:?}", start.chars().next().unwrap_or_default());
        }
    };
    cause.to_owned()
}
