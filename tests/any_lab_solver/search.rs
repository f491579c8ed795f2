//! The ways to find a route, right and wrong.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::{At, Maze, Settings};

pub const CLOCKWISE: [At; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// From the start to the goal.
pub fn route(maze: &Maze, settings: &Settings) -> Option<Vec<At>> {
    let order: Vec<At> = settings
        .get("order", "ULRD")
        .chars()
        .map(|way| CLOCKWISE["URDL".find(way).unwrap()])
        .collect();
    let mut route = match settings.get("search", "bfs") {
        "bfs" => breadth_first(maze, &order, &|at| maze.is_open(at)),
        "ghost" => breadth_first(maze, &order, &|at| maze.symbol(at).is_some()),
        "ghost-if-stuck" => breadth_first(maze, &order, &|at| maze.is_open(at))
            .or_else(|| breadth_first(maze, &order, &|at| maze.symbol(at).is_some())),
        "unmarking" => {
            let mut route = vec![maze.start];
            backtrack(maze, &order, &mut route).then_some(route)
        }
        "rat" => rat(maze, &order, settings.has("early")),
        "right-wall" => follow_wall(maze, 1),
        "left-wall" => follow_wall(maze, 3),
        _ => None,
    }?;
    if settings.has("short") {
        route.truncate(route.len() - 2);
    }
    Some(route)
}

fn plus(at: At, way: At) -> At {
    (at.0 + way.0, at.1 + way.1)
}

fn breadth_first(maze: &Maze, order: &[At], is_open: &dyn Fn(At) -> bool) -> Option<Vec<At>> {
    let mut routes = HashMap::from([(maze.start, vec![maze.start])]);
    let mut queue = VecDeque::from([maze.start]);
    while let Some(here) = queue.pop_front() {
        for next in order.iter().map(|&way| plus(here, way)) {
            if is_open(next) && !routes.contains_key(&next) {
                routes.insert(next, [&routes[&here][..], &[next]].concat());
                queue.push_back(next);
            }
        }
    }
    routes.remove(&maze.goal)
}

/// It forgets a cell when it backs out of it, so it may try every route there is.
fn backtrack(maze: &Maze, order: &[At], route: &mut Vec<At>) -> bool {
    let here = route[route.len() - 1];
    here == maze.goal
        || order.iter().map(|&way| plus(here, way)).any(|next| {
            if !maze.is_open(next) || route.contains(&next) {
                return false;
            }
            route.push(next);
            backtrack(maze, order, route) || route.pop().is_none()
        })
}

fn rat(maze: &Maze, order: &[At], takes_cheese_early: bool) -> Option<Vec<At>> {
    let mut route = vec![maze.start];
    while let Some(&here) = route.last().filter(|&&here| here != maze.goal) {
        let mut beside = order.iter().map(|&way| plus(here, way));
        let cheese = beside.clone().find(|&next| takes_cheese_early && next == maze.goal);
        route.push(
            cheese.or_else(|| beside.find(|next| maze.is_open(*next) && !route.contains(next)))?,
        );
    }
    Some(route)
}

/// `side` is 1 for the right wall, and 3 for the left. It starts facing east.
fn follow_wall(maze: &Maze, side: usize) -> Option<Vec<At>> {
    let (mut route, mut heading, mut seen) = (vec![maze.start], 1, HashSet::new());
    while let Some(&here) = route.last().filter(|&&here| here != maze.goal) {
        let turns = [side, 0, 4 - side, 2].map(|turn| (heading + turn) % 4);
        heading = turns.into_iter().find(|&way| maze.is_open(plus(here, CLOCKWISE[way])))?;
        if !seen.insert((here, heading)) {
            return None;
        }
        route.push(plus(here, CLOCKWISE[heading]));
    }
    Some(route)
}
