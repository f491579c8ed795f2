//! The standard sort is compiled afresh for each key, and forty of them made a tenth of the build.

use std::cmp::Ordering;

/// As `sort_by_cached_key`.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keys = Vec::from_iter(items.iter().map(key));
    let order = sorted_indices(keys.len(), &|&one, &other| keys[one].cmp(&keys[other]));
    for (place, mut from) in order.iter().copied().enumerate() {
        // An item before this place has been swapped away, perhaps several times.
        while from < place {
            from = order[from];
        }
        items.swap(place, from);
    }
}

fn sorted_indices(count: usize, compare: &dyn Fn(&usize, &usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(compare);
    indices
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(super::arbitrary::seeded())]

    #[test]
    fn it_gives_what_the_standard_sort_does(mut ours: Vec<u8>) {
        let mut standard = ours.clone();
        standard.sort_by_key(|it| it % 7);
        by_key(&mut ours, |it| it % 7);
        assert_eq!(ours, standard);
    }
}
