//! Judging a lab file: find the last answer in the lab's form, check it, and set it against the
//! words that say "no route".

use super::answer::{Answer, Judgement, Printed, Problem, ProgramOutput, are_neighbours};
use super::transcript::Transcript;
use super::{marks, text};
use crate::grade::case::Case;
use crate::lab::{AnswerForm, WantedAnswer};
use crate::support::text::quoted;

pub fn judge<'a>(case: &'a Case, output: ProgramOutput) -> Judgement<'a> {
    let mut judgement = Judgement::new(case, Printed::Nothing);
    let has_route = case.has_route();
    // The steps of the main answer, once that is known to be a right route.
    let mut steps = None;
    for (part, wanted) in case.lab.answers.iter().enumerate() {
        let transcript = Transcript::new(case, wanted, output);
        let given = Given::find(&wanted.form, &transcript, steps, case);
        let said_no = transcript.lines_that_say_no();
        let problem = match &given {
            // Beside "no route", a count may show how far the program looked.
            Some(Given { answer: Answer::Length(..), .. }) | None if part > 0 && !has_route => None,
            // Here the words count in a crash too: a lab may ask for an exception that says them.
            _ if !has_route => problem_without_route(given.as_ref(), !said_no.is_empty(), case),
            None if transcript.says_no() && part == 0 => {
                Some(Problem::MissedRoute(case.no_route_words()))
            }
            None => Some(missing_answer(wanted, output, case)),
            Some(given) => problem_with_route(given, transcript.says_no(), case),
        };
        let is_right = problem.as_ref().is_none_or(Problem::is_only_in_the_marks);
        let answer = given.map(|given| given.answer);
        if part == 0 {
            steps = answer.as_ref().filter(|_| is_right).and_then(|answer| steps_of(answer, case));
            judgement = Judgement { said_no, ..of_main_answer(answer.clone(), &transcript, case) };
        }
        judgement.right_parts += usize::from(is_right);
        if judgement.problem.is_none() && problem.is_some() {
            judgement = Judgement { problem, part, answer, ..judgement };
        }
    }
    judgement
}

fn of_main_answer<'a>(
    answer: Option<Answer>,
    transcript: &Transcript,
    case: &'a Case,
) -> Judgement<'a> {
    let route = answer.as_ref().and_then(|it| it.route(case)).filter(|route| !route.is_empty());
    let drawn = route.map_or(Printed::Nothing, |route| Printed::Answer(case.drawn_with(&route)));
    let is_well_marked = match (&answer, case.lab.answer()) {
        (Some(Answer::Marks(maze)), AnswerForm::Marks(wanted)) => {
            marks::is_well_marked(maze, wanted, case)
        }
        _ => false,
    };
    let output_hash = (answer.is_some() || transcript.has_marked_rows()).then(|| transcript.hash());
    Judgement { is_well_marked, output_hash, answer, ..Judgement::new(case, drawn) }
}

/// How many steps a right route takes. A strategy may cross one mark several times.
fn steps_of(answer: &Answer, case: &Case) -> Option<usize> {
    match answer {
        Answer::Marks(_) if case.has_one_right_route() => Some(case.moves.len()),
        Answer::Marks(maze) => Some(maze.marks.len() + 1),
        _ => answer.path(case).map(|path| path.len() - 1),
    }
}

/// The answer that counts.
struct Given {
    answer: Answer,
    /// What is wrong with the answer itself.
    problem: Option<Problem>,
    /// It says that there is a route. The cells that a program tried don't, nor does a length of 0.
    claims_a_route: bool,
    /// The words for "no route" come after it, or contradict a yes.
    is_taken_back: bool,
}

impl Given {
    /// A length is that of the route beside it, if `steps` gives one.
    fn find(
        form: &AnswerForm,
        transcript: &Transcript,
        steps: Option<usize>,
        case: &Case,
    ) -> Option<Self> {
        let check = |answer: &Answer| match (answer, form) {
            (Answer::Marks(maze), AnswerForm::Marks(wanted)) => marks::check(maze, wanted, case),
            (Answer::Moves(cells), _) => text::check_moves(cells, case),
            (Answer::Cells(cells), _) => text::check_cells(cells, case),
            (&Answer::Length(length, counts), _) => text::check_length(length, counts, steps, case),
            (Answer::Yes | Answer::Marks(_), _) => Ok(()),
        };
        let mut found = transcript.last_answer(form)?;
        let right = found.readings.iter().position(|answer| check(answer).is_ok());
        let answer = found.readings.swap_remove(right.unwrap_or(0));
        let problem = if right.is_some() { None } else { check(&answer).err() };
        let is_taken_back = match form {
            AnswerForm::YesNo(_) => transcript.says_no(),
            // A search that failed may leave marks right up to the goal.
            AnswerForm::Marks(marks) if marks.allows_dead_ends => transcript.says_no(),
            _ => transcript.takes_back(&found),
        };
        let reaches_a_goal = match (&answer, form) {
            (Answer::Marks(maze), _) => marks::joins_the_ends(maze, case),
            (Answer::Cells(_), _) => {
                let path = answer.path(case).unwrap_or_default();
                matches!(path[..], [_, .., before, last]
                    if case.is_a_goal(last) && are_neighbours(before, last))
            }
            // A number such as the maze's size, and then "no route".
            (Answer::Length(length, _), AnswerForm::Length { pattern, .. }) => {
                *length > 0 && !(is_taken_back && text::takes_any_number(&pattern.exact))
            }
            _ => true,
        };
        let claims_a_route = reaches_a_goal && !found.is_doubtful;
        Some(Given { answer, problem, claims_a_route, is_taken_back })
    }
}

fn missing_answer(answer: &WantedAnswer, output: ProgramOutput, case: &Case) -> Problem {
    let wanted = match &answer.form {
        AnswerForm::None | AnswerForm::ExactMaze | AnswerForm::Marks(_) => {
            "maze with the walls of the one it was given".to_owned()
        }
        AnswerForm::Moves { notation, pattern: None } => {
            let letters = notation.words().iter().map(|(word, _)| word[..1].to_uppercase());
            format!("route that is written as moves ({})", Vec::from_iter(letters).join(", "))
        }
        AnswerForm::Moves { pattern: Some(pattern), .. }
        | AnswerForm::Cells(pattern)
        | AnswerForm::Length { pattern, .. }
        | AnswerForm::YesNo(pattern) => {
            let pattern = quoted(pattern.exact.as_str());
            format!("answer in the lab's form, which is the pattern {pattern}")
        }
    };
    match case.answer_file("NAME").filter(|_| answer.is_in_file) {
        None => Problem::NoAnswer(wanted),
        Some(file) if output.answer_file.is_none() => Problem::NoAnswerFile(quoted(&file)),
        Some(file) => Problem::NoAnswerInFile { file: quoted(&file), wanted },
    }
}

fn problem_with_route(given: &Given, says_no: bool, case: &Case) -> Option<Problem> {
    if given.is_taken_back && given.claims_a_route && given.answer == Answer::Yes {
        Some(Problem::SaysBoth(case.no_route_words()))
    } else if given.is_taken_back || given.problem.is_some() && says_no && !given.claims_a_route {
        Some(Problem::MissedRoute(case.no_route_words()))
    } else {
        given.problem.clone()
    }
}

fn problem_without_route(given: Option<&Given>, says_no: bool, case: &Case) -> Option<Problem> {
    match (says_no, given.is_some_and(|given| given.claims_a_route)) {
        (true, false) => None,
        (true, true) => Some(Problem::SaysBoth(case.no_route_words())),
        (false, true) => Some(Problem::FalseRoute(case.no_route_words())),
        (false, false) => Some(Problem::NeverSaysNo(case.no_route_words())),
    }
}
