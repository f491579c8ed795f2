//! Telling the teacher which guesses to check against her handout.

use super::draft::{Delivery, Draft, MazeKeys};
use super::sample::USUAL_MAX_SIZE;
use crate::lab::EndPlace;
use crate::support::text;

const TO_PASS_ANY: &str = "to pass any route, write rule = \"any\"";

/// A sentence each.
pub fn notes(draft: &Draft) -> Vec<String> {
    let mut notes = vec![rule(draft.rule), no_route(draft.no_route.as_deref())];
    if let Delivery::Arguments(words) = &draft.delivery
        && words.len() > 1
    {
        let words = text::clipped(&words.join(" "), 100);
        notes.push(format!("every program will be given the arguments `{words}`"));
    }
    notes.extend(fixed_ends(&draft.maze));
    if !draft.maze.may_have_loops {
        notes.push("the solution failed on mazes with loops, so the lab promises none".to_owned());
    }
    if draft.maze.max_size < USUAL_MAX_SIZE {
        let note = "the solution failed on larger mazes, so none is larger than the sample";
        notes.push(note.to_owned());
    }
    let never = "a `message`, or marks on the start and the goal, are never learnt; add them if \
                 the handout asks for them";
    notes.push(never.to_owned());
    notes
}

fn rule(rule: &str) -> String {
    match rule {
        "any" => "any route passes, since the solution follows no rule that we know".to_owned(),
        "shortest" => format!(
            "only a shortest route passes, since the solution always took one; {TO_PASS_ANY}"
        ),
        _ => format!(
            "only the route of {rule} passes, since the solution always took it; {TO_PASS_ANY}"
        ),
    }
}

fn no_route(words: Option<&str>) -> String {
    match words {
        Some(words) => format!(
            "on a maze with no route, a program must say `{}`, as the solution did; if the handout \
             does not ask for those words, change `no_route` or remove it",
            text::clipped(words, 100)
        ),
        None => "could not learn `no_route`: the solution prints no line of its own when a maze \
                 has no route, so the suite has no such maze"
            .to_owned(),
    }
}

/// One sample can't show whether the place of an end that has its own symbol is a promise.
fn fixed_ends(maze: &MazeKeys) -> impl Iterator<Item = String> {
    let ends = [("start", &maze.start, maze.start_at), ("goal", &maze.goal, maze.goal_at)];
    let fixed = ends
        .into_iter()
        .filter(|&(_, symbol, place)| *symbol != maze.floor && place != EndPlace::Inside);
    fixed.map(|(name, _, place)| {
        format!(
            "the {name} is always at the {place}, as in the sample; if it may be anywhere, write \
             {name}_at = \"inside\""
        )
    })
}
