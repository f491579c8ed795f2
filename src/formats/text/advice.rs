//! What to tell someone whose file could not be settled: its symbols, and options that read it.
//!
//! The options are a guess, and are offered as one. Each is tried before it is offered, and a
//! guess that leaves a route comes before one that leaves none.

use super::guesses::guesses;
use super::{Evidence, parts, reading};
use crate::formats::{Overrides, ParseError, ReadError};
use crate::strategies;

pub fn add_to(
    doubt: ParseError,
    evidence: &Evidence,
    given: &Overrides,
) -> Result<ParseError, ReadError> {
    Ok(ParseError {
        hint: format!("the symbols are {}; {}", evidence.census.listed(), doubt.hint),
        suggestion: suggest(evidence, given)?.map(Box::new),
        ..doubt
    })
}

fn suggest(evidence: &Evidence, given: &Overrides) -> Result<Option<Overrides>, ReadError> {
    let mut routeless = None;
    for addition in guesses(evidence, given) {
        let options = given.and(&addition);
        // The trial below is on the rows as they are, so it says nothing of options that add one.
        let adds_a_row = |line| parts::might_be_a_row(line, &evidence.sheet.rows, &options);
        if evidence.prose.iter().any(adds_a_row) {
            continue;
        }
        match reading::settle(evidence, &options) {
            Ok(reading) if strategies::has_route(&reading.maze)? => return Ok(Some(addition)),
            Ok(_) => _ = routeless.get_or_insert(addition),
            Err(ReadError::Parse(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(routeless)
}
