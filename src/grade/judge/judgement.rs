//! Whether one output is right.

use super::answer::Answer;
use super::output::Output;
use super::problem::Problem;
use super::{marks, path};
use crate::grade::case::Case;
use crate::grade::printed_maze::PrintedMaze;
use crate::lab::AnswerForm;

pub struct Judgement {
    /// The route that the program gave, if it gave one.
    pub answer: Option<Answer>,
    /// `None` if the answer is right.
    pub problem: Option<Problem>,
    /// Equal for two outputs that are the same. `None` if the output holds nothing like a route.
    pub output_hash: Option<u64>,
    /// Its marks are the lab's, and make one trail on the floor from the start to the goal.
    pub is_well_marked: bool,
    maze_has_route: bool,
    /// How often the lab's words for "no route" appear.
    times_said_no: usize,
}

impl Judgement {
    /// Gives `None` for a lab whose answer is compared cell for cell.
    pub fn of(case: &Case, stdout: &[u8], stderr: &[u8]) -> Option<Self> {
        if let AnswerForm::ExactMaze = case.lab.answer {
            return None;
        }
        let output = Output::new(case, stdout, stderr);
        let found = output.last_answer(case);
        let readings = || found.iter().flat_map(|found| &found.readings);
        let answer = readings().find(|answer| check(answer, case).is_ok()).or(readings().next());
        let given = found.as_ref().zip(answer).map(|(found, answer)| Given {
            answer,
            is_followed_by_no: output.says_no_after(found),
        });
        let result = match case.has_route() {
            true => check_with_route(given, &output, case),
            false => check_without_route(given, &output, case),
        };
        Some(Judgement {
            answer: answer.cloned(),
            problem: result.err(),
            output_hash: (answer.is_some() || output.has_marked_rows(case)).then(|| output.hash()),
            is_well_marked: match (answer, &case.lab.answer) {
                (Some(Answer::Marks(maze)), AnswerForm::Marks(wanted)) => {
                    marks::is_well_marked(maze, wanted, case)
                }
                _ => false,
            },
            maze_has_route: case.has_route(),
            times_said_no: output.times_said_no(),
        })
    }

    /// The maze with the program's route drawn in, if it gave one that can be drawn.
    pub fn drawn(&self, case: &Case) -> Option<PrintedMaze> {
        let route = self.answer.as_ref()?.route(case).filter(|route| !route.is_empty())?;
        Some(case.drawn_with(&route))
    }

    pub fn has_right_route(&self) -> bool {
        self.problem.as_ref().is_none_or(Problem::is_only_in_the_marks)
    }

    /// It gave a route, or said that there is none.
    pub fn has_answer(&self) -> bool {
        !matches!(self.problem, Some(Problem::NoAnswer | Problem::NoMarks | Problem::NeverSaysNo))
    }
}

/// Takes away each pass for "no route" if the program said the same on a maze that has one. Then
/// those words tell nothing: they may be its answer to every maze, or "No such file".
pub fn review(mut judgements: Vec<&mut Judgement>) {
    let with_route = judgements.iter().filter(|judgement| judgement.maze_has_route);
    let said_anyway = with_route.map(|judgement| judgement.times_said_no).max().unwrap_or(0);
    for judgement in judgements.iter_mut().filter(|judgement| !judgement.maze_has_route) {
        if judgement.problem.is_none() && judgement.times_said_no <= said_anyway {
            judgement.problem = Some(Problem::AlsoSaidElsewhere);
        }
    }
}

#[derive(Clone, Copy)]
struct Given<'a> {
    answer: &'a Answer,
    /// The words for "no route" come after it.
    is_followed_by_no: bool,
}

fn check_with_route(given: Option<Given>, output: &Output, case: &Case) -> Result<(), Problem> {
    match given {
        None if output.says_no() => Err(Problem::MissedRoute),
        None => Err(Problem::NoAnswer),
        Some(given) if *given.answer == Answer::Yes && output.says_no() => Err(Problem::SaysBoth),
        Some(given) if given.is_followed_by_no => Err(Problem::MissedRoute),
        Some(given) => check(given.answer, case).map_err(|problem| {
            if output.says_no() && !claims_a_route(given, case) {
                Problem::MissedRoute
            } else {
                problem
            }
        }),
    }
}

/// Here the words count in a crash too, since a lab may ask for an exception that says them.
fn check_without_route(given: Option<Given>, output: &Output, case: &Case) -> Result<(), Problem> {
    match (output.times_said_no() > 0, given.is_some_and(|given| claims_a_route(given, case))) {
        (true, false) => Ok(()),
        (true, true) => Err(Problem::SaysBoth),
        (false, true) => Err(Problem::FalseRoute),
        (false, false) => Err(Problem::NeverSaysNo),
    }
}

/// A program that finds no route may still show the cells that it tried, or a length of 0.
fn claims_a_route(given: Given, case: &Case) -> bool {
    match (given.answer, &case.lab.answer) {
        (Answer::Marks(maze), _) => marks::joins_the_ends(maze, case),
        (Answer::Cells(_), _) => given
            .answer
            .path(case)
            .is_some_and(|path| path.len() > 2 && path.last() == Some(&case.goal())),
        // If the pattern takes any bare number, one that comes before the words is something else.
        (Answer::Length { length, .. }, AnswerForm::Length { pattern, .. }) => {
            *length > 0 && !(given.is_followed_by_no && pattern.exact.is_match("size 12 by 12"))
        }
        (Answer::Moves(_) | Answer::Length { .. } | Answer::Yes, _) => true,
    }
}

fn check(answer: &Answer, case: &Case) -> Result<(), Problem> {
    match (answer, &case.lab.answer) {
        (Answer::Marks(maze), AnswerForm::Marks(wanted)) => marks::check(maze, wanted, case),
        (Answer::Moves(cells), _) => path::check_moves(cells, case),
        (Answer::Cells(cells), _) => path::check_cells(cells, case),
        (Answer::Length { length, counts }, _) => path::check_length(*length, *counts, case),
        (Answer::Yes | Answer::Marks(_), _) => Ok(()),
    }
}
