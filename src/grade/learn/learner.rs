//! Trying drafts of the lab in turn, until the solution passes one.

use std::collections::BTreeSet;

use anyhow::Result;

use super::draft::{Delivery, Draft, Form, MazeKeys};
use super::no_route;
use super::notes::notes;
use super::sample::Sample;
use super::trial::Solution;
use crate::grade::case::Case;
use crate::grade::suite::standard_suite;
use crate::lab;
use crate::support::text::Printable;
use crate::view::route::Notation;

/// The strictest first. The strict rat comes after `any`, since its suite has no maze on which a
/// rat would have to back up: a solution that passes both is not a strict rat.
const RULES: [&str; 6] = ["shortest", "right-wall", "left-wall", "rat", "any", "strict-rat"];
const ARROWS: &str = "^v<>↑↓←→";

pub struct Learnt {
    pub toml: String,
    /// What was learnt and what was not, a sentence each.
    pub notes: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum NothingFits {
    #[error("a sample must show one symbol for wall and one for floor, and this one does not")]
    Symbols,
    #[error(
        "nothing in the sample tells a program where its start and goal are: no symbol of their \
         own, no numbers, no lone gap in a wall and no corner"
    )]
    Ends,
    #[error("the solution could not be built")]
    NotBuilt { log: Printable },
    #[error("the solution printed no route that we could find in the sample, as marks or as moves")]
    NoAnswer { outputs: Vec<Printed> },
    #[error("the solution solves the sample, but not other mazes of the same form")]
    OtherMazes { toml: String },
}

/// What the solution printed for the sample, when it was given that in one way.
#[derive(Debug)]
pub struct Printed {
    pub way: &'static str,
    pub text: String,
    has_ended_well: bool,
}

/// `arguments` holds the user's own, if her command has a `{}`.
pub fn learn(
    sample: &Sample,
    arguments: Option<Vec<String>>,
    solution: &Solution,
) -> Result<Learnt> {
    let all_keys = sample.maze_keys();
    if all_keys.is_empty() {
        return Err(NothingFits::Symbols.into());
    }
    let first = solves_the_sample(sample, &all_keys, arguments, solution)?;
    for maze in candidates(sample, &all_keys) {
        for rule in RULES {
            let mut draft = Draft { maze: maze.clone(), rule, ..first.clone() };
            if solution.passes_suite(&draft)? {
                // With one route only, every route is a shortest, and the rule would mean nothing.
                draft.rule = if rule == "shortest" && !maze.may_have_loops { "any" } else { rule };
                draft.no_route = no_route::find(&draft, solution)?;
                return Ok(Learnt { toml: draft.to_toml(), notes: notes(&draft) });
            }
        }
    }
    Err(NothingFits::OtherMazes { toml: first.to_toml() }.into())
}

/// The first way of giving the maze, and form of answer, under which the sample is solved.
fn solves_the_sample(
    sample: &Sample,
    all_keys: &[MazeKeys],
    arguments: Option<Vec<String>>,
    solution: &Solution,
) -> Result<Draft> {
    let deliveries = match arguments {
        Some(arguments) => vec![(Delivery::Arguments(arguments), "with your arguments")],
        None => vec![
            (Delivery::Arguments(vec!["{}".to_owned()]), "with the file's name as an argument"),
            (Delivery::TypedName, "with the file's name typed"),
            (Delivery::TypedMaze, "with the maze itself typed"),
            (Delivery::FixedFile(sample.name.clone()), "with the file under its own name"),
        ],
    };
    let mut outputs = Vec::new();
    for (delivery, way) in deliveries {
        let draft = |maze: &MazeKeys| Draft {
            maze: maze.clone(),
            delivery: delivery.clone(),
            form: Form::Moves(Notation::Compass),
            rule: "any",
            no_route: None,
        };
        let with_case = |draft: Draft| Some((sample_case(sample, &draft)?, draft));
        let (case, draft) =
            all_keys.iter().map(draft).find_map(with_case).ok_or(NothingFits::Ends)?;
        let output = solution.output(&draft, &case)?;
        for form in forms(&String::from_utf8_lossy(&output.stdout)) {
            for rule in RULES {
                let draft = Draft { form: form.clone(), rule, ..draft.clone() };
                if let Some(case) = sample_case(sample, &draft)
                    && solution.pass_on(&draft, &case)?.is_some()
                    && uses_what_it_is_given(&draft, solution)?
                {
                    return Ok(draft);
                }
            }
        }
        let text =
            String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
        outputs.push(Printed { way, text, has_ended_well: output.exit.is_success() });
    }
    // The other ways of giving it the maze were wrong, and their errors would hide the answer.
    if outputs.iter().any(|printed| printed.has_ended_well) {
        outputs.retain(|printed| printed.has_ended_well);
    }
    Err(NothingFits::NoAnswer { outputs }.into())
}

/// A solution that always opens the sample would solve it however we gave it the maze.
fn uses_what_it_is_given(draft: &Draft, solution: &Solution) -> Result<bool> {
    let Some(lab) = draft.lab() else { return Ok(false) };
    let suite = standard_suite(&lab, 0)?;
    let [one, other] = [&suite[3], &suite[4]].map(|case| solution.output(draft, case));
    let without_names =
        |output: &[u8], case: &Case| String::from_utf8_lossy(output).replace(&case.name, "");
    let (one, other) = (one?, other?);
    Ok(!one.exit.is_success()
        || without_names(&one.stdout, &suite[3]) != without_names(&other.stdout, &suite[4]))
}

fn sample_case(sample: &Sample, draft: &Draft) -> Option<Case> {
    let lab = draft.lab()?;
    let maze = lab::as_read_back(&lab, &sample.maze)?;
    Case::with_text(sample.name.clone(), &lab, maze, sample.text.clone().into_bytes()).ok()
}

/// Moves in each notation, and marks with each symbol that the output holds.
fn forms(output: &str) -> Vec<Form> {
    let symbols: BTreeSet<char> =
        output.chars().take(100_000).filter(|c| !c.is_whitespace()).collect();
    let arrows: String = ARROWS
        .chars()
        .filter(|&arrow| arrow.is_ascii() == symbols.iter().all(|c| !"↑↓←→".contains(*c)))
        .collect();
    let marks = symbols.iter().take(100).map(char::to_string).chain([arrows]).map(Form::Marks);
    marks.chain([Notation::Compass, Notation::Udlr, Notation::Turns].map(Form::Moves)).collect()
}

/// Each reading of the sample, first with the widest promises and then with narrower ones.
fn candidates(sample: &Sample, all_keys: &[MazeKeys]) -> Vec<MazeKeys> {
    let size = sample.maze.size();
    let mut candidates = all_keys.to_vec();
    for keys in all_keys.iter().take(2) {
        let square = MazeKeys { is_square: size.rows == size.columns, ..keys.clone() };
        let small = MazeKeys { max_size: size.longer_side().min(keys.max_size), ..square.clone() };
        let without_loops = |keys: &MazeKeys| MazeKeys { may_have_loops: false, ..keys.clone() };
        candidates.extend([without_loops(keys), without_loops(&small)]);
        candidates.splice(all_keys.len()..all_keys.len(), [square, small]);
    }
    candidates
}
