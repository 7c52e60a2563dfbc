//! How an input of any of the three problems may be spelled, and where one that is wrong goes wrong.

use std::ops::RangeInclusive;

/// A line and a column, both counted from 1.
pub type Place = (usize, usize);

/// A line that is not blank.
struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// The clean text of an input. The problem is `mecho`, `tornado` or `bomberman`.
///
/// # Errors
///
/// The first place that shows the input to be wrong.
pub fn clean(problem: &str, is_contest: bool, text: &str) -> Result<String, Place> {
    let text =
        text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    let end = (text.split('\n').count(), last_line.chars().count() + 1);
    let numbered =
        text.split('\n').zip(1..).map(|(text, number)| Line { number, text: text.trim_end() });
    let mut lines = numbered.filter(|line| !line.text.is_empty());

    let most = |contest: u64| if is_contest { contest } else { 10_000 };
    let ranges = match problem {
        "mecho" => vec![1..=most(800), 1..=1000],
        "tornado" => vec![3..=most(499)],
        _ => vec![1..=most(200), 1..=most(200), 1..=1_000_000_000],
    };
    let header = lines.next().ok_or(end)?.numbers(ranges.len(), |index, value| {
        ranges[index].contains(&value) && (problem != "tornado" || value % 2 == 1)
    })?;
    let rows = header[0] as usize;
    let columns = if problem == "bomberman" { header[1] as usize } else { rows };

    let mut clean = joined(&header);
    let mut seen = String::new();
    for row in 0..rows {
        let line = lines.next().ok_or(end)?;
        clean += &match problem {
            "tornado" => {
                let sand = |column| -> RangeInclusive<u64> {
                    0..=if [row, column] == [rows / 2; 2] { 0 } else { 1000 }
                };
                joined(&line.numbers(columns, |column, value| sand(column).contains(&value))?)
            }
            "mecho" => line.letters(columns, |letter| is_terrain(letter, &mut seen))?,
            _ => line.letters(columns, |letter| letter == '.' || letter == 'O')?,
        };
    }
    if let Some(line) = lines.next() {
        return Err(line.place_of(line.text.trim_start()));
    }
    if problem == "mecho" && !"MDH".chars().all(|letter| seen.contains(letter)) {
        return Err(end);
    }
    Ok(clean)
}

/// `seen` has the letters among `M`, `D` and `H` that have come so far.
fn is_terrain(letter: char, seen: &mut String) -> bool {
    match letter {
        'T' | 'G' => true,
        'M' | 'D' | 'H' if !seen.contains(letter) => {
            seen.push(letter);
            true
        }
        _ => letter == 'H',
    }
}

fn joined(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

impl Line<'_> {
    fn numbers(
        &self,
        count: usize,
        is_legal: impl Fn(usize, u64) -> bool,
    ) -> Result<Vec<u64>, Place> {
        let mut numbers = Vec::new();
        for word in self.text.split_whitespace() {
            let number =
                word.parse().ok().filter(|_| word.bytes().all(|byte| byte.is_ascii_digit()));
            let number =
                number.filter(|&number| numbers.len() < count && is_legal(numbers.len(), number));
            numbers.push(number.ok_or_else(|| self.place_of(word))?);
        }
        if numbers.len() < count { Err(self.end()) } else { Ok(numbers) }
    }

    fn letters(
        &self,
        count: usize,
        mut is_legal: impl FnMut(char) -> bool,
    ) -> Result<String, Place> {
        let mut letters = String::new();
        for (at, letter) in self.text.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
            let letter = letter.to_ascii_uppercase();
            if letters.len() == count || !is_legal(letter) {
                return Err(self.place_of(&self.text[at..]));
            }
            letters.push(letter);
        }
        if letters.len() < count { Err(self.end()) } else { Ok(letters + "\n") }
    }

    /// Where a slice of it starts.
    fn place_of(&self, part: &str) -> Place {
        let before = part.as_ptr().addr() - self.text.as_ptr().addr();
        (self.number, self.text[..before].chars().count() + 1)
    }

    fn end(&self) -> Place {
        (self.number, self.text.chars().count() + 1)
    }
}
