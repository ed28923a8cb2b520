//! Sorting that keeps the wasm builds small. The standard sort costs them 5 to 10 KB for each type and comparison.

use std::cmp::Ordering;
use std::collections::BTreeMap;

const IS_WASM: bool = cfg!(target_arch = "wasm32");

/// Ties keep their order, so every build gives the same answer.
pub trait Arrange<T> {
    /// For items that are alike whenever they tie.
    fn arrange(&mut self)
    where
        T: Ord;

    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|left, right| key(left).cmp(&key(right)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange(&mut self)
    where
        T: Ord,
    {
        if IS_WASM { sort_by_places(self, T::cmp) } else { self.sort_unstable() }
    }

    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if IS_WASM { sort_by_places(self, compare) } else { self.sort_by(compare) }
    }
}

/// As `collect`, which brings a standard sort with it.
pub fn map_of<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    if !IS_WASM {
        return pairs.into_iter().collect();
    }
    let mut map = BTreeMap::new();
    map.extend(pairs);
    map
}

fn sort_by_places<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_places(items.len(), &|left, right| compare(&items[left], &items[right]));
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|left, right| compare(*left, *right));
    places
}

#[test]
fn sorting_by_places_agrees_with_the_standard_sort() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..60 {
        let mut items: Vec<_> = (0..length).map(|index| (random.u8(..8), index)).collect();
        let mut expected = items.clone();
        expected.sort();
        sort_by_places(&mut items, |left, right| left.0.cmp(&right.0));
        assert_eq!(items, expected);
    }
}
