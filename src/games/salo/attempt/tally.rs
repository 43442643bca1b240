//! The acts behind a position.
//!
//! Each window number counts the acts that its saves have put into slots, and a tally holds spans of those
//! counts. Merging is then a union, in which no act counts twice. Spans that meet become one, so a tally does not
//! grow with the number of restarts.

use std::rc::Rc;

use crate::games::window::WindowNumber;
use crate::order::sorted_by_key;

/// This bounds a slot's size. Only an attempt that has abandoned about as many separate saves comes to it.
const MAX_SPANS: usize = 64;

/// One window number's acts, from after its `start`th to its `end`th.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub number: WindowNumber,
    pub start: u32,
    pub end: u32,
}

/// Its spans are in order, and no two meet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(Rc<Vec<Span>>);

impl FromIterator<Span> for Tally {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        let mut spans: Vec<Span> = spans.into_iter().filter(|span| span.start < span.end).collect();
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let meets = next.number == kept.number && next.start <= kept.end;
            if meets {
                kept.end = kept.end.max(next.end);
            }
            meets
        });
        spans.shrink_to_fit();
        Self(Rc::new(spans))
    }
}

impl Tally {
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.0.iter().copied()
    }

    /// With `more` in it. Past [`MAX_SPANS`] the smallest gaps are filled, which counts acts that were made but
    /// are not behind this position. So a score is never too low.
    pub fn with(&self, more: impl Iterator<Item = Span>) -> Self {
        let union: Self = self.spans().chain(more).collect();
        if union.0.len() <= MAX_SPANS {
            return union;
        }
        let neighbors = union.0.array_windows().filter(|[one, next]| one.number == next.number);
        let gaps = neighbors.map(|[one, next]| Span { start: one.end, end: next.start, ..*one });
        let mut gaps = sorted_by_key(gaps, |gap| gap.end - gap.start);
        gaps.truncate(union.0.len() - MAX_SPANS);
        union.spans().chain(gaps).collect()
    }

    pub fn acts(&self) -> u32 {
        self.spans().fold(0, |sum, span| sum.saturating_add(span.end - span.start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(number: u8, start: u32, end: u32) -> Span {
        Span { number: WindowNumber(number), start, end }
    }

    #[test]
    fn no_act_counts_twice_and_spans_that_meet_become_one() {
        let tally =
            Tally::from_iter([span(1, 0, 3), span(2, 0, 2)]).with([span(1, 1, 2), span(1, 3, 5)].into_iter());
        assert_eq!((tally.acts(), Vec::from_iter(tally.spans())), (7, vec![span(1, 0, 5), span(2, 0, 2)]));
    }

    #[test]
    fn a_tally_with_too_many_spans_fills_its_smallest_gaps() {
        let apart: Tally = (0..64).map(|index| span(1, 10 * index, 10 * index + 1)).collect();
        let tally = apart.with([span(1, 13, 14)].into_iter());
        assert_eq!((tally.spans().count(), tally.acts()), (64, 65 + 2));
    }
}
