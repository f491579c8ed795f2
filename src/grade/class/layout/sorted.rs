//! A download's items, sorted into submissions.

use std::collections::BTreeMap;

use crate::grade::class::item::Item;
use crate::grade::class::submission::{Submission, Upload};
use crate::support::text;

#[derive(Default)]
pub struct Sorted {
    pub submissions: Vec<Submission>,
    pub unowned: Vec<String>,
    pub notes: Vec<String>,
}

/// An item, and what a site's name for it says.
pub struct Labelled<L> {
    pub item: Item,
    pub label: L,
}

impl Sorted {
    /// A group, never empty, for each `owner`. An item whose name can't be read has no owner.
    pub fn group<L, K: Ord>(
        &mut self,
        items: Vec<Item>,
        read: impl Fn(&Item) -> Option<L>,
        owner: impl Fn(&L) -> K,
    ) -> Vec<Vec<Labelled<L>>> {
        let mut groups = BTreeMap::<K, Vec<Labelled<L>>>::new();
        for item in items {
            match read(&item) {
                Some(label) => {
                    groups.entry(owner(&label)).or_default().push(Labelled { item, label })
                }
                None => self.add_unowned(&item),
            }
        }
        groups.into_values().collect()
    }

    pub fn add_unowned(&mut self, item: &Item) {
        self.unowned.push(text::name(&item.name));
    }
}

impl<L> Labelled<L> {
    pub fn upload_as(&self, name: &str) -> Upload {
        Upload { item: self.item.clone(), name: name.into() }
    }
}
