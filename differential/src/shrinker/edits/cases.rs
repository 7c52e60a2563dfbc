//! Cutting whole cases out of a file that has several. A case ends at the first line where the
//! validator would take it alone.

use super::text::spans;
use crate::shrinker::Shrinker;

/// So many cases are told apart, and so many lines are tried as the end of each.
const MOST: usize = 300;

pub(super) fn cut(shrinker: &mut Shrinker<'_>) {
    let input = shrinker.best().to_owned();
    let lines: Vec<&str> = input.split_inclusive('\n').collect();
    let [first, .., last] = lines[..] else { return };
    // The cases may be counted, or end with a line such as `0 0`, or end with the file.
    let count = first.trim().parse::<usize>().ok().filter(|&count| count > 1);
    if count.is_some() && cut_from(&lines[1..], count, "", shrinker) {
        return;
    }
    if !cut_from(&lines[..lines.len() - 1], None, last, shrinker) {
        cut_from(&lines, None, "", shrinker);
    }
}

/// Returns whether the file is made in this way.
fn cut_from(
    lines: &[&str],
    count: Option<usize>,
    ending: &str,
    shrinker: &mut Shrinker<'_>,
) -> bool {
    let file = |cases: usize, body: &str| {
        count.map_or(String::new(), |_| format!("{cases}\n")) + body + ending
    };
    let mut cases = Vec::new();
    let mut rest = lines;
    while cases.len() < MOST {
        let is_case = |&end: &usize| shrinker.is_legal(&file(1, &rest[..end].concat()));
        let ends = (1..rest.len().min(MOST)).chain((!rest.is_empty()).then_some(rest.len()));
        let Some(end) = ends.take_while(|_| !shrinker.is_over()).find(is_case) else { break };
        cases.push(rest[..end].concat());
        rest = &rest[end..];
        if shrinker.offer(file(1, &cases[cases.len() - 1])) {
            return true;
        }
    }

    // One case may spoil the next, so several may be needed.
    let is_split = cases.len() > 1;
    let rest = rest.concat();
    let uncounted = count.unwrap_or(0).saturating_sub(cases.len());
    let is_dropped = is_split && shrinker.offer(file(cases.len(), &cases.concat()));
    let (rest, uncounted) = if is_dropped { ("", 0) } else { (rest.as_str(), uncounted) };
    for span in spans(cases.len()) {
        if span.end <= cases.len() && !shrinker.is_over() {
            let kept = [&cases[..span.start], &cases[span.end..]].concat();
            if shrinker.offer(file(kept.len() + uncounted, &(kept.concat() + rest))) {
                cases = kept;
            }
        }
    }
    is_split
}
