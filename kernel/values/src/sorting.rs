//! One sort for the trusted crates. The standard one costs a wasm build some 5 KB for each type that it sorts.

use std::cmp::Ordering;

/// Stable.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if cfg!(target_arch = "wasm32") { sort_by_places(items, compare) } else { items.sort_by(compare) }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |left, right| key(left).cmp(&key(right)));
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
