//! A statement as LaTeX, for the formats that take no Markdown.

/// It knows headings, `code` and fenced blocks. Anything else stays text.
pub(super) fn statement(title: &str, body: &str) -> String {
    let mut tex = format!("\\problemname{{{}}}\n", inline(title));
    let mut is_fenced = false;
    for line in body.lines() {
        if line.starts_with("```") {
            is_fenced = !is_fenced;
            tex += if is_fenced { r"\begin{verbatim}" } else { r"\end{verbatim}" };
        } else if is_fenced {
            tex += line;
        } else if let Some(heading) = line.strip_prefix("## ") {
            tex += &format!("\\section*{{{}}}", inline(heading));
        } else {
            // Each item of a list is a paragraph.
            tex += if line.starts_with("- ") { "\n" } else { "" };
            tex += &inline(line);
        }
        tex.push('\n');
    }
    tex
}

fn inline(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' | '^' | '~' => format!("\\symbol{{{}}}", u32::from(letter)),
        _ => letter.into(),
    };
    let parts = text.split('`').map(|part| part.chars().map(escaped).collect::<String>());
    let is_code = [false, true].into_iter().cycle();
    parts
        .zip(is_code)
        .map(|(part, is_code)| if is_code { format!("\\texttt{{{part}}}") } else { part })
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text() {
        assert_eq!(
            super::statement("A & B", "## In\n5% of `a_1` \\\n```text\n7%\n```"),
            "\\problemname{A \\& B}\n\\section*{In}\n5\\% of \\texttt{a\\_1} \\symbol{92}\n\
             \\begin{verbatim}\n7%\n\\end{verbatim}\n"
        );
    }
}
