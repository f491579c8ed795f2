//! Judging what a program printed on one maze.
//!
//! An *answer* is the part of the output that the lab asks for: a marked maze, moves, cells, a
//! length, or a yes. A *problem* is what is wrong with it. There are two ways to find the answer:
//!
//! - `handout.rs`, for the two built-in labs, wants the whole maze in the handout's symbols;
//! - `lab_file.rs` takes the form that a lab file names, in any symbols and spacing.
//!
//! A lab file may also have fixed tests, which `fixed_test.rs` judges by their words alone.
//! All give a [`Judgement`], so the rest of the grader need not ask which it was.

mod answer;
mod fixed_test;
mod handout;
mod lab_file;
mod marks;
mod moves;
mod text;
mod transcript;

pub use answer::{Answer, Judgement, OutputEnd, Printed, Problem, ProgramOutput};

use super::case::Case;
use super::run::output;
use crate::lab::AnswerForm;

/// Every colour code starts with it.
const ESCAPE: u8 = 0x1b;

pub fn judge<'a>(case: &'a Case, output: ProgramOutput) -> Judgement<'a> {
    if let Some(test) = case.test() {
        return fixed_test::judge(case, test, output);
    }
    let judgement = match case.lab.answer() {
        AnswerForm::ExactMaze => handout::judge(case, output),
        _ => lab_file::judge(case, output),
    };
    let is_printed = |message: &String| has_message(&output.stdout_and_file(), message);
    Judgement { has_message: case.lab.message.as_ref().is_some_and(is_printed), ..judgement }
}

/// Takes back each pass for "no route" if the program says the same on a maze that has a route.
/// The words then tell nothing: they may be its answer to every maze, or a part of "No such file".
pub fn cross_check<'j, 'a: 'j>(judgements: impl IntoIterator<Item = &'j mut Judgement<'a>>) {
    let on_mazes = judgements.into_iter().filter(|it| it.case.test().is_none());
    let (with_route, without): (Vec<_>, Vec<_>) = on_mazes.partition(|it| it.case.has_route());
    for judgement in without {
        // Beside a right route, other lines with those words are debugging: `no path from (3, 4)`.
        let says_the_same = |other: &&mut Judgement| {
            let has_the_lines =
                || judgement.said_no.iter().all(|line| other.said_no.contains(line));
            judgement.said_no.len() <= other.said_no.len()
                && (!other.has_right_route() || has_the_lines())
        };
        if judgement.problem.is_none() && with_route.iter().any(says_the_same) {
            judgement.problem = Some(Problem::AlsoSaidElsewhere(judgement.case.no_route_words()));
        }
    }
}

/// Each word of the message appears, as often as it does there, in any case and any colours.
fn has_message(output: &[u8], message: &str) -> bool {
    let output = match memchr::memchr(ESCAPE, output) {
        Some(_) => output::without_colours(output).to_lowercase(),
        None => String::from_utf8_lossy(output).to_lowercase(),
    };
    let message = message.to_lowercase();
    words(&message).all(|word| {
        let wanted = words(&message).filter(|&other| other == word).count();
        memchr::memmem::find_iter(output.as_bytes(), word).take(wanted).count() == wanted
    })
}

/// The line that comes nearest to the message, if no more than a third of its letters differ.
pub fn near_message(output: ProgramOutput, message: &str) -> Option<String> {
    let (output, message) = (output::ends_of(&output.stdout_and_file()), message.to_lowercase());
    let (letters, length) = (words(&message).collect::<String>(), words(&message).count());
    // A maze's cells are words of one letter.
    let shortest = words(&message).map(str::len).min()?.min(2);
    let mut printed: Vec<(String, &str)> = Vec::new();
    for line in output.lines() {
        let long_words =
            words(line).filter(|word| (shortest..=2 * letters.len()).contains(&word.len()));
        printed.extend(long_words.map(|word| (word.to_lowercase(), line)));
    }
    let difference = |run: &[(String, &str)]| {
        let run: String = run.iter().map(|(word, _)| word.as_str()).collect();
        let distance = strsim::levenshtein(&run, &letters);
        (3 * distance <= run.chars().count().max(letters.chars().count())).then_some(distance)
    };
    let runs = (1..=length + 1).flat_map(|count| printed.windows(count));
    let (_, nearest) =
        runs.filter_map(|run| Some((difference(run)?, run))).min_by_key(|it| it.0)?;
    let mut lines: Vec<&str> = nearest.iter().map(|(_, line)| *line).collect();
    lines.dedup_by_key(|line| line.as_ptr());
    // With no echo of what we typed, a prompt runs on into the next line.
    let text = lines.join(" ");
    let is_before_it = |prompt: &&str| !words(&prompt.to_lowercase()).any(|it| it == nearest[0].0);
    let prompts = text.split_inclusive([':', '?', '>']).take_while(is_before_it);
    Some(output::tidy(text[prompts.map(str::len).sum()..].trim()))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
