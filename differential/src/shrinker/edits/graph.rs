//! Removing vertices from a list of edges, and numbering the rest again.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use super::counts::counts;
use super::text::{Offer, Place, Text, spans};

/// So many counts are tried as the number of vertices.
const MOST_COUNTS: usize = 4;

struct Graph {
    count: (Place, usize),
    /// A line with a word for each vertex.
    weights: Option<usize>,
    /// Each line that starts with two vertices, and those, counted from 0.
    edges: Vec<(usize, [usize; 2])>,
    /// The number of the first vertex.
    first: usize,
}

impl Graph {
    fn read(text: &Text<'_>, count: (Place, usize), weights: Option<usize>) -> Self {
        let edge = |line: usize| {
            let end = |word| {
                usize::try_from(text.number((line, word))?).ok().filter(|&end| end <= count.1)
            };
            (text.lines[line].len() <= 4).then_some((line, [end(0)?, end(1)?]))
        };
        let lines = weights.unwrap_or(count.0.0) + 1..text.lines.len();
        let mut edges: Vec<_> = lines.filter_map(edge).collect();
        let first = usize::from(edges.iter().all(|edge| !edge.1.contains(&0)));
        edges.iter_mut().for_each(|edge| edge.1 = edge.1.map(|end| end - first));
        Self { count, weights, edges, first }
    }

    /// The edges of the vertices that go are dropped, or are given to `heir`.
    fn remove(
        &self,
        text: &mut Text<'_>,
        gone: &Range<usize>,
        heir: Option<usize>,
        edge_count: Option<Place>,
    ) {
        let mut is_dropped = vec![false; text.lines.len()];
        for &(line, ends) in &self.edges {
            match ends.map(|end| if gone.contains(&end) { heir } else { Some(end) }) {
                [Some(from), Some(to)] if from != to || heir.is_none() => {
                    for (word, end) in [from, to].into_iter().enumerate() {
                        text.set(
                            (line, word),
                            self.first + end - if end >= gone.end { gone.len() } else { 0 },
                        );
                    }
                }
                _ => is_dropped[line] = true,
            }
        }
        text.set(self.count.0, self.count.1 - gone.len());
        if let Some((place, edges)) =
            edge_count.and_then(|place| Some((place, text.number(place)?)))
        {
            text.set(place, edges - is_dropped.iter().filter(|&&is| is).count() as i128);
        }
        self.weights.into_iter().for_each(|line| text.cut_columns(line, gone));
        let mut is_dropped = is_dropped.into_iter();
        text.lines.retain(|_| is_dropped.next() != Some(true));
    }
}

pub(super) fn remove_vertices(text: &Text<'_>, offer: Offer<'_>) -> ControlFlow<()> {
    let counts = counts(text);
    for &(place, count) in counts.iter().filter(|count| count.1 > 1).take(MOST_COUNTS) {
        let weights = Some(place.0 + 1)
            .filter(|&line| text.lines.get(line).is_some_and(|words| words.len() == count));
        for weights in weights.map(Some).into_iter().chain([None]) {
            let graph = Graph::read(text, (place, count), weights);
            let Some(&(first_edge, _)) = graph.edges.first() else { continue };
            // A tree's edges have no count of their own.
            let counts_edges = |&&(other, value): &&(Place, usize)| {
                other != place && other.0 < first_edge && value <= graph.edges.len()
            };
            let edge_counts = counts.iter().filter(counts_edges).map(|count| Some(count.0));
            for edge_count in edge_counts.take(MOST_COUNTS).chain([None]) {
                for gone in spans(count) {
                    offer(&|text| graph.remove(text, &gone, None, edge_count))?;
                    let ends =
                        graph.edges.iter().flat_map(|&(_, [from, to])| [(from, to), (to, from)]);
                    let neighbours =
                        ends.filter(|(own, other)| gone.contains(own) && !gone.contains(other));
                    for (_, heir) in neighbours.take(2) {
                        offer(&|text| graph.remove(text, &gone, Some(heir), edge_count))?;
                    }
                }
            }
        }
    }
    Continue(())
}
