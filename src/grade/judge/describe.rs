//! A problem in words, for one maze.

use super::answer::Answer;
use super::problem::Problem;
use crate::grade::case::Case;
use crate::grid::{Direction, Position};
use crate::lab::{AnswerForm, Counts};
use crate::support::text::{count, quoted};

/// A whole clause, beginning with a small letter.
pub fn describe(problem: &Problem, answer: Option<&Answer>, case: &Case) -> String {
    let no_route = case.lab.no_route.as_ref().map_or(String::new(), |words| quoted(&words.text));
    let symbol = |symbol: &char| {
        if *symbol == ' ' { "a space".to_owned() } else { quoted(&symbol.to_string()) }
    };
    match problem {
        Problem::NoAnswer => format!("the program printed {}", missing_answer(case)),
        Problem::NoMarks => "the program printed the maze with no marks".to_owned(),
        Problem::MissedRoute => format!("the program said {no_route}, but the maze has a route"),
        Problem::FalseRoute => {
            format!("the program gave a route, but the maze has none: the answer is {no_route}")
        }
        Problem::SaysBoth => format!("the program said {no_route}, and also that there is a route"),
        Problem::NeverSaysNo => {
            format!("the maze has no route, but the program did not say {no_route}")
        }
        Problem::AlsoSaidElsewhere => {
            format!(
                "{no_route} is right here, but it does not count, since the program also says it on a maze that has a route"
            )
        }
        Problem::ThroughWall(at) if case.maze.size().contains(*at) => {
            format!("the route goes through the wall at {at}")
        }
        Problem::ThroughWall(_) => "the route goes off the edge of the maze".to_owned(),
        Problem::StopsShort(end) => {
            format!("the route stops at {end}, but the goal is at {}", case.goal())
        }
        Problem::PassesGoal => format!("the route goes on past the goal at {}", case.goal()),
        Problem::WrongFirstCell => {
            format!("the list of cells does not begin at the start, {}", case.start())
        }
        Problem::Backwards => "the cells are listed from the goal back to the start".to_owned(),
        Problem::Jumps { from, to } => format!("the route jumps from {from} to {to}"),
        Problem::LooseMark(at) => {
            format!("the mark at {at} is not part of a trail from the start to the goal")
        }
        Problem::NotShortest { steps, shortest } => match answer {
            Some(Answer::Length { length, counts }) => {
                format!(
                    "the program gave {length}, but a shortest route has {} {counts}",
                    counts.length_of(*shortest)
                )
            }
            _ => format!(
                "the route takes {}, but a shortest takes {shortest}",
                count(*steps, "step")
            ),
        },
        Problem::WrongLength { said, right } => {
            format!("the program gave {said}, but the right length is {right}")
        }
        Problem::LengthOffByOne { said, right } => {
            format!(
                "the program gave {said}, but the right length is {right}: {}",
                what_counts(case)
            )
        }
        Problem::OtherRoute => first_difference(answer, case),
        Problem::CountedFrom(first) => {
            format!(
                "rows and columns are counted from {first}, but the lab counts from {}",
                case.lab.maze.count_from
            )
        }
        Problem::Transposed => "rows and columns are swapped".to_owned(),
        Problem::OtherMark(mark) => {
            format!(
                "the route is right, but it is marked with {}, not {}",
                symbol(mark),
                lab_mark(case)
            )
        }
        Problem::StartMark { found, wanted } => {
            format!("the start shows {}, not {}", symbol(found), symbol(wanted))
        }
        Problem::GoalMark { found, wanted } => {
            format!("the goal shows {}, not {}", symbol(found), symbol(wanted))
        }
    }
}

fn missing_answer(case: &Case) -> String {
    match &case.lab.answer {
        AnswerForm::ExactMaze | AnswerForm::Marks(_) => {
            "no maze with the walls of the one it was given".to_owned()
        }
        AnswerForm::Moves { notation, pattern: None } => {
            let letters = notation.words().iter().map(|(word, _)| word[..1].to_uppercase());
            format!("no line that holds only moves ({})", Vec::from_iter(letters).join(", "))
        }
        AnswerForm::Moves { pattern: Some(pattern), .. }
        | AnswerForm::Cells(pattern)
        | AnswerForm::Length { pattern, .. }
        | AnswerForm::YesNo(pattern) => {
            format!(
                "no answer in the lab's form, which is the pattern {}",
                quoted(pattern.exact.as_str())
            )
        }
    }
}

fn lab_mark(case: &Case) -> String {
    match &case.lab.answer {
        AnswerForm::Marks(marks) => quoted(&String::from_iter(&marks.route)),
        _ => String::new(),
    }
}

fn what_counts(case: &Case) -> &'static str {
    match case.lab.answer {
        AnswerForm::Length { counts: Counts::Cells, .. } => {
            "the lab counts cells, with the start and the goal"
        }
        _ => "the lab counts steps, which are one fewer than the cells",
    }
}

/// Where a route leaves the one that the lab's strategy takes.
fn first_difference(answer: Option<&Answer>, case: &Case) -> String {
    let name = case.lab.direction_name;
    let path = answer.and_then(|answer| answer.path(case));
    let marks = answer.and_then(|answer| answer.route(case)).unwrap_or_default();
    let mut here = case.start();
    for (index, next) in case.moves.iter().enumerate() {
        let taken: Option<Position> = path.as_ref().and_then(|path| path.get(index + 1).copied());
        let differs = match taken {
            Some(taken) => taken != next.position,
            None => !case.is_an_end(next.position) && !marks.contains(&next.position),
        };
        if differs {
            let went = Direction::ALL.into_iter().find(|&way| Some(here.toward(way)) == taken);
            let instead = went.map_or("does not".to_owned(), |way| format!("goes {}", name(way)));
            return format!(
                "at {here} the rule goes {}, but this route {instead}",
                name(next.heading)
            );
        }
        here = next.position;
    }
    match marks.difference(&case.route).next() {
        Some(extra) => format!("the route enters {extra}, where the rule never goes"),
        None => "the route goes on after the rule's has ended".to_owned(),
    }
}
