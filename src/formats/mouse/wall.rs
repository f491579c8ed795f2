//! The wall of a mouse file that has no `#`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::formats::error::Note;
use crate::formats::line::Line;
use crate::formats::overrides::Overrides;
use crate::formats::symbols;
use crate::support::text::quoted;

/// Gives the commonest usual wall, or else a symbol that fills the outer rows, or else nothing.
pub fn guess(rows: &[Line], given: &Overrides) -> (String, Option<Note>) {
    let mut counts: BTreeMap<char, usize> = BTreeMap::new();
    for symbol in rows.iter().flat_map(|row| row.text.chars()).filter(|c| !matches!(c, ' ' | '.')) {
        *counts.entry(symbol).or_default() += 1;
    }
    let mut found: Vec<char> = counts.keys().copied().collect();
    found.sort_by_key(|symbol| Reverse(counts[symbol]));
    let mut found: Vec<String> = found.into_iter().map(String::from).collect();
    found.retain(|symbol| given.markers().all(|marker| marker != symbol));

    let fills_outer_rows = |symbol: &&String| {
        let fills =
            |row: &Line| row.width() > 2 && row.text.matches(*symbol).count() + 1 >= row.width();
        let is_alone = rows.iter().all(|row| row.text.matches(*symbol).count() + 1 >= row.width());
        rows.first().is_some_and(fills) && rows.last().is_some_and(fills) && !is_alone
    };
    let is_repeated = |symbol: &&String| symbol.chars().any(|c| counts[&c] > 1);
    let mut repeated = found.iter().filter(is_repeated);
    let usual = repeated.clone().find(|symbol| symbols::is_wall(symbol));
    let unusual = || repeated.clone().take(3).find(fills_outer_rows);
    let (wall, what) = match usual.or_else(unusual) {
        Some(wall) => (wall.clone(), format!("took {} for wall", quoted(wall))),
        None if repeated.next().is_none() => return (String::new(), None),
        None => (String::new(), "took every cell for floor".to_owned()),
    };
    let text = format!("there is no `#`, so {what}; --wall names the wall");
    (wall, Some(Note::new(rows.first().map(|row| row.number), text)))
}
