//! A sort for lists that are short or seldom sorted.
//!
//! Each use of the standard sort adds about 5 KiB of code, and nearly all code ends up resident. This has one use.

use std::cmp::Ordering;

/// Stable, and it makes each key once.
pub fn sorted_by_key<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let (keys, mut items): (Vec<K>, Vec<Option<T>>) =
        items.into_iter().map(|item| (key(&item), Some(item))).unzip();
    let order = sorted_indexes(keys.len(), &|one, other| keys[one].cmp(&keys[other]));
    order.into_iter().filter_map(|index| items[index].take()).collect()
}

#[inline(never)]
fn sorted_indexes(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes = Vec::from_iter(0..count);
    indexes.sort_by(|one, other| compare(*one, *other));
    indexes
}
