//! Counts the acts that led to a position, so that none counts twice. The parent module has a worked example.
//!
//! Acts are numbered as they are saved, with a separate counter for each window number. A [`Tally`] holds ranges of
//! those numbers. Ranges that overlap or touch become one, so a tally stays small however often the player saves.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::games::window::WindowNumber;

/// The most spans that [`Tally::union`] keeps apart, which bounds the size of a slot. It takes about as many
/// abandoned saves in one attempt to reach the limit.
const MAX_SPANS: usize = 64;

/// Stands in a tally for a load of the pocket. It counts as no act, and no real window has the number 0. Because it is
/// a span, saves and loads carry it from window to window along with the acts, and files store it with them.
const POCKET_LOAD: Span = Span { number: WindowNumber(0), start: 0, end: 1 };

/// A set of acts. Its spans are sorted, and no two of them overlap or touch.
///
/// Every entry of a window's history has a tally, so clones share their spans.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(Rc<Vec<Span>>);

/// The acts `start..end` of one window number, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub number: WindowNumber,
    pub start: u32,
    pub end: u32,
}

impl Tally {
    /// Iterates over the spans, sorted by window number and then by start.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.0.iter().copied()
    }

    /// Returns the number of acts in the set.
    pub fn acts(&self) -> u32 {
        self.spans_of_acts().fold(0, |sum, span| sum.saturating_add(span.end - span.start))
    }

    /// Iterates over the numbers of the windows whose acts are in the set, once each.
    pub fn windows(&self) -> impl Iterator<Item = WindowNumber> {
        self.spans_of_acts().map(|span| span.number).collect::<BTreeSet<_>>().into_iter()
    }

    fn spans_of_acts(&self) -> impl Iterator<Item = Span> {
        self.spans().filter(|span| span.number != POCKET_LOAD.number)
    }

    /// Returns whether a load of the pocket is behind these acts.
    pub fn has_pocket_load(&self) -> bool {
        self.spans().any(|span| span.number == POCKET_LOAD.number)
    }

    pub fn with_pocket_load(&self) -> Self {
        self.union([POCKET_LOAD])
    }

    /// Returns a tally of the acts that are in this one or in `spans`.
    ///
    /// If that would take more than [`MAX_SPANS`] spans, the smallest gaps are filled in. The tally then includes
    /// some acts that did not lead to its position, so a score can be too high, but never too low.
    pub fn union(&self, spans: impl IntoIterator<Item = Span>) -> Self {
        let union: Self = self.spans().chain(spans).collect();
        if union.0.len() <= MAX_SPANS {
            return union;
        }

        let mut gaps = union.gaps();
        gaps.sort_by_key(|gap| gap.end - gap.start);
        gaps.truncate(union.0.len() - MAX_SPANS);
        union.spans().chain(gaps).collect()
    }

    /// Returns the acts that lie between two spans of the same window number.
    fn gaps(&self) -> Vec<Span> {
        self.0
            .array_windows()
            .filter(|[a, b]| a.number == b.number)
            .map(|[a, b]| Span { number: a.number, start: a.end, end: b.start })
            .collect()
    }
}

impl FromIterator<Span> for Tally {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        let mut spans: Vec<Span> = spans.into_iter().filter(|span| span.start < span.end).collect();
        spans.sort_unstable();
        // Merge each span into the one before it, if the two overlap or touch.
        spans.dedup_by(|span, previous| {
            let should_merge = span.number == previous.number && span.start <= previous.end;
            if should_merge {
                previous.end = previous.end.max(span.end);
            }
            should_merge
        });
        spans.shrink_to_fit();
        Self(Rc::new(spans))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(number: u8, start: u32, end: u32) -> Span {
        Span { number: WindowNumber(number), start, end }
    }

    #[test]
    fn no_act_counts_twice_and_spans_that_touch_become_one() {
        let tally: Tally = [span(1, 0, 3), span(2, 0, 2)].into_iter().collect();
        let union = tally.union([span(1, 1, 2), span(1, 3, 5)]);
        assert_eq!(union.acts(), 7);
        assert_eq!(union.spans().collect::<Vec<_>>(), [span(1, 0, 5), span(2, 0, 2)]);
    }

    #[test]
    fn a_tally_with_too_many_spans_fills_its_smallest_gaps() {
        // Each span has one act: 0..1, 10..11, 20..21 and so on.
        let max_spans = MAX_SPANS as u32;
        let full: Tally = (0..max_spans).map(|index| span(1, 10 * index, 10 * index + 1)).collect();
        let union = full.union([span(1, 13, 14)]);
        assert_eq!(union.spans().count(), MAX_SPANS);
        let real_acts = max_spans + 1;
        let smallest_gap = 11..13;
        assert_eq!(union.acts(), real_acts + smallest_gap.len() as u32);
    }
}
