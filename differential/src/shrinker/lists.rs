//! The passes that know where a list's items start and end. Only a typed generator's choices say so.
//!
//! ```text
//! [5, 1, 7]     →  [5, 7]        items are deleted
//! [0, 3, 0, 1]  →  [2, 0, 0]     the same, and numbers that point past them are lowered
//! [4, 3, 5, 2]  →  [9, 9, 9]     fewer items, each as great as it can be
//! [[1], [2]]    →  [[1, 2]]      lists are merged
//! [2, 0, 1]     →  [0, 1, 2]     items are put in order
//! ```

use std::ops::Range;

use super::search::{Candidates, Search};
use super::steps::{PLACES, halvings, places};
use crate::recording::{Choice, Spelling};

/// The passes that take time in the square of a list's length stop at this one.
const SHORT: usize = 48;

/// One list among the choices.
struct List {
    /// The place of its length.
    at: usize,
    /// Where each item starts, and then where the last ends.
    bounds: Vec<usize>,
}

impl List {
    /// The one whose length is at this place, if there is one.
    fn at(choices: &[Choice], at: usize) -> Option<Self> {
        let depth = choices.get(at).filter(|choice| choice.spelling == Spelling::Length)?.depth;
        let end =
            at + 1 + choices[at + 1..].iter().take_while(|choice| choice.depth > depth).count();
        let starts = (at + 1..end)
            .filter(|&place| choices[place].starts_item && choices[place].depth == depth + 1);
        Some(Self { at, bounds: starts.chain([end]).collect() })
    }

    fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The choices of these items.
    fn span(&self, items: Range<usize>) -> Range<usize> {
        self.bounds[items.start]..self.bounds[items.end]
    }

    fn whole(&self) -> Range<usize> {
        self.span(0..self.len())
    }
}

impl<Input: Clone + PartialEq, C: Candidates<Input>> Search<'_, Input, C> {
    /// Runs a pass on each list, for as long as it succeeds there.
    pub(super) fn on_each_list(&mut self) {
        let passes: [fn(&mut Self, &List) -> bool; 5] = [
            Self::delete_items,
            Self::delete_and_renumber,
            Self::merge_items,
            Self::move_items,
            Self::order_items,
        ];
        for pass in passes {
            let mut from = 0;
            for _ in 0..PLACES {
                let Some(at) = self.lengths_from(from).next() else { break };
                while List::at(&self.choices, at).is_some_and(|list| pass(self, &list)) {}
                from = at + 1;
            }
        }
    }

    fn lengths_from(&self, from: usize) -> impl Iterator<Item = usize> {
        (from..self.choices.len()).filter(|&at| self.choices[at].spelling == Spelling::Length)
    }

    /// The end is cut off first, since a cause comes before its effect. Then ever shorter runs go from anywhere.
    fn delete_items(&mut self, list: &List) -> bool {
        let count = self.count_of(list);
        for places in [0, SHORT] {
            for width in halvings(list.len()) {
                while List::at(&self.choices, list.at)
                    .is_some_and(|list| self.delete_run(&list, count, width, places))
                {
                }
            }
        }
        false
    }

    /// Tries the last run of this width, and then others at up to so many places.
    fn delete_run(&mut self, list: &List, count: usize, width: usize, places: usize) -> bool {
        let Some(last) =
            list.len().checked_sub(width).filter(|_| self.value(count) >= width as u64)
        else {
            return false;
        };
        let others = (0..last).step_by(width.max(list.len() / SHORT)).take(places);
        [last].into_iter().chain(others).any(|start| {
            self.attempt(|choices| {
                choices[count].value -= width as u64;
                choices.drain(list.span(start..start + width));
            })
        })
    }

    /// The place of the choice that decides a list's length. Where its range has only one, that may be a number before it.
    fn count_of(&self, list: &List) -> usize {
        let is_fixed = self.choices[list.at].most == 0;
        let is_count = |&at: &usize| {
            (list.len() as u64).checked_sub(self.value(at)).is_some_and(|least| least <= 2)
        };
        (0..list.at).rev().take(4).find(is_count).filter(|_| is_fixed).unwrap_or(list.at)
    }

    /// Numbers may be indices of items, or of what the items have added to a structure.
    fn delete_and_renumber(&mut self, list: &List) -> bool {
        let count = self.count_of(list);
        if list.len() > SHORT || self.value(count) == 0 {
            return false;
        }
        let scopes = [
            list.whole(),
            list.whole().end..self.choices.len(),
            list.whole().start..self.choices.len(),
        ];
        (0..list.len()).any(|item| {
            let mut ways = scopes.iter().flat_map(|scope| [(scope, item as u64), (scope, 0)]);
            ways.any(|(scope, above)| {
                self.attempt(|choices| {
                    let numbers = choices[scope.clone()]
                        .iter_mut()
                        .filter(|choice| choice.spelling == Spelling::Signed);
                    numbers
                        .filter(|number| number.value > above)
                        .for_each(|number| number.value -= 1);
                    choices[count].value -= 1;
                    choices.drain(list.span(item..item + 1));
                })
            })
        })
    }

    /// Two neighbouring items that are lists become one.
    fn merge_items(&mut self, outer: &List) -> bool {
        self.value(outer.at) > 0
            && places(1..outer.len()).any(|item| {
                let [first, second] =
                    [item - 1, item].map(|item| List::at(&self.choices, outer.bounds[item]));
                let Some((first, second)) = first.zip(second) else { return false };
                self.attempt(|choices| {
                    choices[outer.at].value -= 1;
                    choices[first.at].value += second.len() as u64;
                    choices.remove(second.at);
                })
            })
    }

    /// All of a list's items, or its last, go to the front of a later list.
    fn move_items(&mut self, from: &List) -> bool {
        let later: Vec<usize> = self.lengths_from(from.whole().end).take(8).collect();
        let most = from.len().min(self.value(from.at) as usize);
        let counts = [most, 1].into_iter().filter(|count| (1..=most).contains(count));
        counts.flat_map(|count| later.iter().map(move |&to| (count, to))).any(|(count, to)| {
            self.attempt(|choices| {
                choices[from.at].value -= count as u64;
                choices[to].value += count as u64;
                let moved = from.span(from.len() - count..from.len());
                choices[moved.start..=to].rotate_left(moved.len());
            })
        })
    }

    fn order_items(&mut self, list: &List) -> bool {
        let items: Vec<Vec<Choice>> =
            (0..list.len()).map(|item| self.choices[list.span(item..item + 1)].to_vec()).collect();
        let mut reorder = |change: &dyn Fn(&mut Vec<&Vec<Choice>>)| {
            self.attempt(|choices| {
                let mut order: Vec<&Vec<Choice>> = items.iter().collect();
                change(&mut order);
                choices.splice(list.whole(), order.into_iter().flatten().copied());
            })
        };
        let pairs =
            (0..items.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let mut pairs =
            pairs.take(SHORT * SHORT / 2).filter(|&(earlier, later)| items[earlier] > items[later]);
        reorder(&|order| order.sort())
            || items.len() <= SHORT
                && pairs.any(|(earlier, later)| reorder(&|order| order.swap(earlier, later)))
    }

    /// A total may need fewer items if each is as great as it can be. Numbers of one range are raised
    /// together, since others may say what kind of item it is.
    pub(super) fn raise_items(&mut self) {
        let lists: Vec<usize> = self.lengths_from(0).take(8).collect();
        for at in lists {
            let Some(list) = List::at(&self.choices, at).filter(|list| list.len() > 1) else {
                continue;
            };
            let count = self.count_of(&list);
            let mut ranges: Vec<Option<u64>> =
                self.choices[list.whole()].iter().take(8).map(|choice| Some(choice.most)).collect();
            ranges.sort_unstable();
            ranges.dedup();
            let mut ways =
                [None].into_iter().chain(ranges).flat_map(|range| [(range, false), (range, true)]);
            let is_raised = self.value(count) > 0
                && ways.any(|(range, is_negative)| {
                    self.attempt(|choices| {
                        let is_meant = |choice: &&mut Choice| {
                            choice.spelling == Spelling::Signed
                                && range.is_none_or(|most| most == choice.most)
                        };
                        choices[list.whole()].iter_mut().filter(is_meant).for_each(|number| {
                            (number.value, number.is_negative) = (number.most, is_negative)
                        });
                        choices[count].value -= 1;
                        choices.drain(list.span(0..1));
                    })
                });
            if is_raised {
                return self.on_each_list();
            }
        }
        self.raise_items_of_loop();
    }

    /// The same where the generator draws a count, and then loops.
    fn raise_items_of_loop(&mut self) {
        let is_loose = |choice: &Choice| choice.spelling == Spelling::Signed && choice.depth == 0;
        for count in 0..self.choices.iter().take(4).take_while(|choice| is_loose(choice)).count() {
            for is_negative in [false, true] {
                if self.value(count) > SHORT as u64 {
                    self.attempt(|choices| {
                        choices[count].value -= 1;
                        let numbers =
                            choices[count + 1..].iter_mut().filter(|choice| is_loose(choice));
                        numbers.for_each(|number| {
                            (number.value, number.is_negative) = (number.most, is_negative)
                        });
                    });
                }
            }
        }
    }
}
