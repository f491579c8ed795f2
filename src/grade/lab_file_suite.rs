//! The suite for a lab file: mazes that keep the file's promises and vary all else.

use anyhow::Result;

use super::wrong_strategies::{self, route_of};
use crate::generate::{self, Algorithm, LabRequest, Random, Texture};
use crate::grid::{Maze, Size};
use crate::lab::{AnswerForm, Lab, Rule};
use crate::strategies::StrategyConfig;

const MAZES: usize = 15;
const OPEN_ROOMS: usize = 3;
/// Of this many drafts, the suite takes the one that shows the most mistakes.
const DRAFTS: usize = 40;

/// The smallest come first.
pub fn mazes(lab: &Lab, seed: u64) -> Result<Vec<Maze>> {
    let mut random = Random::from_seed(seed);
    let mut unseen = Weakness::all(lab);
    let mut mazes = Vec::new();
    for index in 0..MAZES {
        let request = request(lab, index, &mut random);
        mazes.push(if has_no_route(lab, index) {
            generate::cut(&request.generate(&mut random)?, &mut random)?
        } else {
            best_draft(&request, &mut unseen, &mut random)?
        });
    }
    Ok(mazes)
}

fn has_no_route(lab: &Lab, index: usize) -> bool {
    match lab.answer {
        _ if lab.no_route.is_none() => false,
        AnswerForm::YesNo(_) => [1, 3, 4, 7, 9, 12, 13].contains(&index),
        _ => [4, 8, 12].contains(&index),
    }
}

fn request<'a>(lab: &'a Lab, index: usize, random: &mut Random) -> LabRequest<'a> {
    let form = &lab.maze;
    let least = form.min_size();
    let is_open_room = form.may_have_loops && index < OPEN_ROOMS;
    let longer = if is_open_room {
        // Where any route or a shortest will do, a program may try them all, so rooms stay small.
        let is_strategy = matches!(lab.rule, Rule::Strategy(_));
        (least + if is_strategy { 2 + index } else { 1 }).min(form.max_size)
    } else {
        // Most are small enough to print in a report, and the last is as large as the lab allows.
        let share = (index + 1).pow(2) as f64 / MAZES.pow(2) as f64;
        let first = (least + 2).min(form.max_size);
        let largest = if index + 1 == MAZES { form.max_size } else { form.max_size.min(61) };
        first + ((largest - first) as f64 * share).round() as usize
    };
    let shorter = longer.saturating_sub(1 + random.below(longer / 3 + 1)).max(least);
    let size = match index % 3 {
        _ if form.is_square => Size::square(longer),
        0 => Size { rows: shorter, columns: longer },
        1 => Size { rows: longer, columns: shorter },
        _ => Size::square(longer),
    };
    let algorithm =
        [Algorithm::Kruskal, Algorithm::Backtracker, Algorithm::Wilson, Algorithm::Prim][index % 4];
    let texture = match index {
        _ if is_open_room => Texture::OpenRoom,
        5 => Texture::Corridors { algorithm, loops: 0 },
        _ => Texture::with_a_few_loops(algorithm, size, form),
    };
    LabRequest { lab, size, texture }
}

/// Removes from `unseen` what the chosen maze shows.
fn best_draft(
    request: &LabRequest,
    unseen: &mut Vec<Weakness>,
    random: &mut Random,
) -> Result<Maze> {
    let (lab, all) = (request.lab, Weakness::all(request.lab));
    let is_worth_choosing =
        lab.maze.may_have_loops && !all.is_empty() && request.size.cells() < 5000;
    let drafts = match request.texture {
        Texture::Corridors { loops: 0, .. } => 1,
        _ if !is_worth_choosing => 1,
        Texture::OpenRoom => DRAFTS,
        Texture::Corridors { .. } => DRAFTS / 4,
    };
    let mut best = request.generate(random)?;
    let mut best_score = None;
    for _ in 1..drafts {
        let maze = request.generate(random)?;
        let new = unseen.iter().filter(|weakness| weakness.shows_on(lab, &maze)).count();
        let shows_any = new > 0 || all.iter().any(|weakness| weakness.shows_on(lab, &maze));
        if Some((new, shows_any)) > best_score {
            (best, best_score) = (maze, Some((new, shows_any)));
        }
        if shows_any && new == unseen.len() {
            break;
        }
    }
    unseen.retain(|weakness| !weakness.shows_on(lab, &best));
    Ok(best)
}

/// A way of being wrong that only some mazes show.
#[derive(Clone, Copy)]
enum Weakness {
    Follows(StrategyConfig),
    /// It steps onto a goal beside it, though the rule goes another way.
    TakesGoalEarly,
}

impl Weakness {
    fn all(lab: &Lab) -> Vec<Weakness> {
        let early = matches!(lab.rule, Rule::Strategy(_)).then_some(Weakness::TakesGoalEarly);
        wrong_strategies::of(lab.rule).into_iter().map(Weakness::Follows).chain(early).collect()
    }

    fn shows_on(self, lab: &Lab, maze: &Maze) -> bool {
        let Some(right) = route_of(maze, lab.rule.strategy()) else { return false };
        match self {
            Weakness::TakesGoalEarly => {
                let goal = maze.goals()[0];
                right.iter().rev().skip(2).any(|cell| cell.manhattan_distance(goal) == 1)
            }
            // A different length shows in every form of answer.
            Weakness::Follows(config) => {
                route_of(maze, config).is_some_and(|wrong| wrong.len() != right.len())
            }
        }
    }
}
