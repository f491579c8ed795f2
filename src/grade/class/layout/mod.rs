//! Each course site's way of naming its students' files. A site's file reads one name into a
//! `Label`, and turns the items that share a student into her `Submission`.

mod blackboard;
mod canvas;
mod d2l;
mod moodle;
mod plain;
mod sorted;

use super::item::Item;
use super::student::Site;
pub use plain::is_submission as is_plain_submission;
pub use sorted::Sorted;

pub fn is_from(site: Site, item: &Item) -> bool {
    match site {
        Site::Canvas => !item.is_folder && canvas::read(item).is_some(),
        Site::Moodle => moodle::read(item).is_some(),
        Site::Blackboard => blackboard::read(item).is_some(),
        Site::D2L => d2l::read(item).is_some(),
    }
}

/// The site that named the most items, unless plain folders and zips outnumber them.
pub fn site_of(items: &[Item]) -> Option<Site> {
    let count = |site| items.iter().filter(|item| is_from(site, item)).count();
    // Of equals the last wins. Canvas's names are the easiest to match by chance.
    let sites = [Site::Canvas, Site::D2L, Site::Blackboard, Site::Moodle].into_iter();
    let sites = sites.filter(|&site| site != Site::Canvas || canvas::is_plausible(items));
    let site = sites.max_by_key(|&site| count(site))?;
    let others = items.iter().filter(|item| is_plain_submission(item) && !is_from(site, item));
    (count(site) >= others.count().max(1)).then_some(site)
}

pub fn sort(site: Option<Site>, items: Vec<Item>, command: &str) -> Sorted {
    match site {
        Some(Site::Canvas) => canvas::sort(items, command),
        Some(Site::Moodle) => moodle::sort(items),
        Some(Site::Blackboard) => blackboard::sort(items),
        Some(Site::D2L) => d2l::sort(items),
        None => plain::sort(items),
    }
}
