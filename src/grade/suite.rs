//! The mazes that programs are run on, chosen so that wrong programs fail.
//!
//! A lab file's suite is tested as it is made. Each maze is the best of many candidates: first one
//! that no `LazySolver` passes, and then one that shows the most of the usual wrong rules.

use std::cmp::{Ordering, Reverse};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;

use super::case::Case;
use crate::formats::{self, Format, Overrides};
use crate::generate::{self, Algorithm, LabRequest, Random, Request, Texture};
use crate::grid::{Cell, Direction, Maze, Position, Size};
use crate::lab::{AnswerForm, Lab, Rule};
use crate::strategies::{self, StrategyConfig, StrategyName};
use crate::walk::{Keep, Order};

/// A maze is generated again until it starts in the wanted column. About one in fifteen does.
const MOST_TRIES: usize = 10_000;
/// The size of a lab file's suite, and how many of its mazes are open rooms.
const MAZES: usize = 15;
const OPEN_ROOMS: usize = 3;
/// How many candidates are compared by the wrong rules that they show. An open room gets more.
const COMPARED: usize = 10;
const COMPARED_ROOMS: usize = 40;
/// The search for one maze ends after candidates with this many cells in all. A tiny maze has few
/// shapes, so it ends sooner there: after this many candidates for each cell.
const CELLS_FOR_CANDIDATES: usize = 40_000;
const CANDIDATES_PER_CELL: usize = 8;

/// The probes, the lab's own mazes, then mazes generated from the seed.
pub fn standard_suite(lab: &Arc<Lab>, seed: u64) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for sample in lab.probes.iter().chain(lab.samples) {
        let file = formats::read(&mut sample.text.as_bytes(), &Overrides::default())?;
        cases.push(Case::new(sample.name.to_owned(), lab, file.maze)?);
    }
    let generated = match lab.format {
        Some(format) => planned_mazes(lab, format, seed)?,
        None => lab_file_mazes(lab, seed).collect::<Result<_>>()?,
    };
    for (maze, number) in generated.into_iter().zip(1..) {
        cases.push(Case::new(format!("generated{number:02}.txt"), lab, maze)?);
    }
    Ok(cases)
}

/// The generated mazes of a built-in lab.
fn planned_mazes(lab: &Lab, format: Format, seed: u64) -> Result<Vec<Maze>> {
    let mut random = Random::from_seed(seed);
    let mut mazes = Vec::new();
    for (index, plan) in lab.generated.iter().enumerate() {
        let request = Request {
            size: plan.size,
            format,
            algorithm: [Algorithm::Kruskal, Algorithm::Wilson, Algorithm::Backtracker][index % 3],
            loops: if index % 2 == 0 { 0.0 } else { 25.0 },
            solvable_by: lab.rule.strategy().name,
        };
        let mut maze = request.generate(&mut random)?;
        for _ in 0..MOST_TRIES {
            if plan.start_column.is_none_or(|column| column == maze.start().position.column) {
                break;
            }
            maze = request.generate(&mut random)?;
        }
        mazes.push(maze);
    }
    Ok(mazes)
}

/// Mazes that keep a lab file's promises and vary all else. The smallest come first.
pub fn lab_file_mazes(lab: &Lab, seed: u64) -> impl Iterator<Item = Result<Maze>> {
    let (random, unseen) = (Random::from_seed(seed), Weakness::all(lab));
    let mut maker =
        SuiteMaker { lab, random, unseen, lazy_passes: HashMap::new(), with_a_route: 0 };
    (0..MAZES).map(move |index| maker.best_maze(index))
}

struct SuiteMaker<'a> {
    lab: &'a Lab,
    random: Random,
    /// What no maze so far has shown.
    unseen: Vec<Weakness>,
    /// How many of the mazes so far each lazy solver passes.
    lazy_passes: HashMap<LazySolver, usize>,
    /// How many of the mazes so far, with the one that is being chosen, have a route.
    with_a_route: usize,
}

/// How well a candidate tests programs. More is better, and the first field counts most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Merit {
    lazy_penalty: Reverse<u64>,
    new_weaknesses: usize,
    shows_a_weakness: bool,
}

impl SuiteMaker<'_> {
    fn best_maze(&mut self, index: usize) -> Result<Maze> {
        let (lab, has_route) = (self.lab, !has_no_route(self.lab, index));
        self.with_a_route += usize::from(has_route);
        let mut request = request(lab, index, &mut self.random);
        let cells = request.size.cells();
        let to_compare = match request.texture {
            _ if !has_route || cells >= 5000 => 0,
            Texture::Corridors { loops: 0, .. } => 0,
            Texture::OpenRoom => COMPARED_ROOMS,
            _ => COMPARED,
        };
        let weaknesses = if to_compare > 0 { Weakness::all(lab) } else { Vec::new() };
        let most = (CELLS_FOR_CANDIDATES / cells).clamp(4, CANDIDATES_PER_CELL * cells);
        let is_a_room = has_route && matches!(request.texture, Texture::OpenRoom);
        let larger = Size::square((request.size.longer_side() + 2).min(lab.maze.max_size));
        let larger = lab.maze.size.unwrap_or(larger);

        let first = request.generate(&mut self.random)?;
        let mut best = self.with_goals_walled_off(first, has_route)?;
        let (mut merit, mut compared) = (self.merit(&best, &weaknesses), 1);
        for tries in 1..most {
            let shows_all = weaknesses.is_empty()
                || merit.shows_a_weakness && merit.new_weaknesses == self.unseen.len();
            let is_done_comparing = shows_all || compared >= to_compare;
            if merit.lazy_penalty.0 == 0 && is_done_comparing {
                break;
            } else if merit.lazy_penalty.0 > 0 && tries >= most / 4 {
                // In a small maze, loops may leave no room for a detour, and corridors offer few
                // places for a goal. A room has to stay small.
                request.size = if is_a_room { request.size } else { larger };
                let is_tiny = request.size.longer_side() <= lab.maze.min_size() + 2;
                request.texture = match is_tiny && tries % 2 > 0 {
                    true => Texture::CrowdedRoom,
                    false => Texture::Corridors { algorithm: Algorithm::Backtracker, loops: 0 },
                };
            }
            let least_steps = if tries < most / 2 { 4 } else { 2 };
            let Some(maze) = request.try_once(least_steps, &mut self.random)? else { continue };
            let maze = self.with_goals_walled_off(maze, has_route)?;
            match self.lazy_penalty(&maze).cmp(&merit.lazy_penalty.0) {
                Ordering::Less => compared = 1,
                Ordering::Equal if !is_done_comparing => compared += 1,
                _ => continue,
            }
            let own = self.merit(&maze, &weaknesses);
            if own > merit {
                (best, merit) = (maze, own);
            }
        }
        self.unseen.retain(|weakness| weaknesses.is_empty() || !weakness.shows_on(lab, &best));
        for solver in LazySolver::all_that_pass(lab, &best) {
            *self.lazy_passes.entry(solver).or_default() += 1;
        }
        Ok(best)
    }

    /// Walls off all the goals, or perhaps one of several.
    fn with_goals_walled_off(&mut self, maze: Maze, has_route: bool) -> Result<Maze> {
        if !has_route {
            return generate::wall_off(&maze, maze.goals(), &mut self.random);
        } else if maze.goals().len() > 1 && self.random.below(2) == 0 {
            // A program must not rely on reaching the first goal that it reads, or the last.
            let goal = maze.goals()[self.random.below(2) * (maze.goals().len() - 1)];
            let walled = generate::wall_off(&maze, &[goal], &mut self.random)?;
            if strategies::solve(&walled, self.lab.rule.strategy())?.has_reached_a_goal() {
                return Ok(walled);
            }
        }
        Ok(maze)
    }

    fn merit(&self, maze: &Maze, weaknesses: &[Weakness]) -> Merit {
        let shows = |weakness: &&Weakness| weakness.shows_on(self.lab, maze);
        let unseen = if weaknesses.is_empty() { &[] } else { &self.unseen[..] };
        let new_weaknesses = unseen.iter().filter(shows).count();
        let shows_a_weakness = new_weaknesses > 0 || weaknesses.iter().any(|one| shows(&one));
        Merit { lazy_penalty: Reverse(self.lazy_penalty(maze)), new_weaknesses, shows_a_weakness }
    }

    /// It grows steeply, so that where some solver must pass, each passes only a few mazes.
    fn lazy_penalty(&self, maze: &Maze) -> u64 {
        let penalty = |solver| {
            let allowed = match solver {
                // Whoever says yes is right wherever there is a route.
                LazySolver::GoesToCorner { .. } if is_yes_no(self.lab) => self.with_a_route,
                LazySolver::SeeksOneGoal { .. } => self.with_a_route.div_ceil(2),
                LazySolver::SaysLength(_) => 3,
                _ => 0,
            };
            let passes = self.lazy_passes.get(&solver).unwrap_or(&0) + 1;
            4u64.pow(passes.saturating_sub(allowed) as u32) - 1
        };
        LazySolver::all_that_pass(self.lab, maze).into_iter().map(penalty).sum()
    }
}

fn is_yes_no(lab: &Lab) -> bool {
    matches!(lab.answer(), AnswerForm::YesNo(_))
}

/// The counts are such that always saying yes passes 8 mazes, and always saying no 7 or 3.
fn has_no_route(lab: &Lab, index: usize) -> bool {
    let indexes: &[usize] = if is_yes_no(lab) { &[1, 3, 4, 7, 9, 12, 13] } else { &[4, 8, 12] };
    lab.no_route.is_some() && indexes.contains(&index)
}

fn request<'a>(lab: &'a Lab, index: usize, random: &mut Random) -> LabRequest<'a> {
    let form = &lab.maze;
    let least = form.min_size();
    let may_be_small = form.size.is_none_or(|size| size.longer_side() <= least + 1);
    let is_open_room = form.may_have_loops && may_be_small && index < OPEN_ROOMS;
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
        _ if form.size.is_some() => form.largest(),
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

/// A program that does not do the lab's work, and is right only by luck.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum LazySolver {
    /// Each of its steps goes towards the goal.
    IgnoresWalls,
    /// It goes along one row and one column.
    TurnsOnce { is_row_first: bool },
    /// It searches well, but for a corner in place of the goal.
    GoesToCorner { is_bottom: bool, is_right: bool },
    /// Of several goals, it searches for only the first in the file, or only the last.
    SeeksOneGoal { is_last: bool },
    /// It marks every cell that it can reach.
    MarksAllFloor,
    /// It always gives this number of steps.
    SaysLength(usize),
}

impl LazySolver {
    /// Those that would pass this maze, in some form of answer.
    fn all_that_pass(lab: &Lab, maze: &Maze) -> Vec<LazySolver> {
        let (size, start) = (maze.size(), maze.start().position);
        let distances = generate::distances_from_start(maze);
        let distance =
            |at| Some(distances[size.index(at)] as usize).filter(|&it| it < size.cells());
        let route = route_of(maze, lab.rule.strategy()).unwrap_or_default();
        let steps = route.len().checked_sub(1);
        let on_route: HashSet<&Position> = route.iter().collect();
        let mut passing = Vec::new();

        let inset = usize::from(lab.maze.has_outer_wall);
        for (is_bottom, is_right) in [(false, false), (false, true), (true, false), (true, true)] {
            let end = |is_far, side: usize| if is_far { side - 1 - inset } else { inset };
            let at =
                Position { row: end(is_bottom, size.rows), column: end(is_right, size.columns) };
            // Marks that end beside a goal are a route to it.
            let goals = match lab.rule {
                Rule::Strategy(_) => &route[steps.unwrap_or(0)..],
                _ => maze.goals(),
            };
            let is_at_a_goal = goals.iter().any(|goal| goal.manhattan_distance(at) <= 1)
                && distance(at)
                    .is_some_and(|it| matches!(lab.rule, Rule::Any) || Some(it) <= steps);
            // A strategy may walk into the corner and back, and mark nothing else.
            let is_detour = || on_route.contains(&at) && distance(at) == Some(on_route.len() - 2);
            let passes = match steps {
                Some(_) if is_yes_no(lab) => distance(at).is_some(),
                Some(_) if is_at_a_goal || is_detour() => true,
                _ => distance(at) == steps,
            };
            if passes && lab.maze.goal_at.cell(size) != Some(at) {
                passing.push(LazySolver::GoesToCorner { is_bottom, is_right });
            }
        }
        let Some(steps) = steps else { return passing };
        passing.push(LazySolver::SaysLength(steps));

        let nearest = maze.goals().iter().map(|goal| goal.manhattan_distance(start)).min();
        if nearest == Some(steps) || steps == route[steps].manhattan_distance(start) {
            passing.push(LazySolver::IgnoresWalls);
        }
        for is_row_first in [false, true] {
            if maze.goals().iter().any(|&goal| is_clear_with_one_turn(maze, goal, is_row_first)) {
                passing.push(LazySolver::TurnsOnce { is_row_first });
            }
        }
        for (is_last, goal) in [(false, maze.goals().first()), (true, maze.goals().last())] {
            let any_will_do = matches!(lab.rule, Rule::Any) || is_yes_no(lab);
            let passes =
                goal.and_then(|&goal| distance(goal)).is_some_and(|it| it == steps || any_will_do);
            if passes && lab.maze.most_goals > 1 {
                passing.push(LazySolver::SeeksOneGoal { is_last });
            }
        }

        let is_floor = |&at: &Position| maze[at] == Cell::Open && at != start;
        let floor =
            Vec::from_iter(size.positions().filter(is_floor).filter(|&at| distance(at).is_some()));
        let is_a_dead_end = |at: &Position| {
            Direction::ALL.iter().filter(|&&way| maze.can_move(*at, way)).count() == 1
        };
        if !floor.iter().any(is_a_dead_end) || floor.iter().all(|at| on_route.contains(at)) {
            passing.push(LazySolver::MarksAllFloor);
        }
        passing
    }
}

fn is_clear_with_one_turn(maze: &Maze, goal: Position, is_row_first: bool) -> bool {
    let start = maze.start().position;
    let (row, column) =
        if is_row_first { (start.row, goal.column) } else { (goal.row, start.column) };
    let between = |one: usize, other: usize| one.min(other)..=one.max(other);
    let along_row = between(start.column, goal.column).map(|column| Position { row, column });
    let along_column = between(start.row, goal.row).map(|row| Position { row, column });
    along_row.chain(along_column).all(|at| maze[at] != Cell::Wall)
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
        wrong_strategies(lab.rule).into_iter().map(Weakness::Follows).chain(early).collect()
    }

    fn shows_on(self, lab: &Lab, maze: &Maze) -> bool {
        let Some(right) = route_of(maze, lab.rule.strategy()) else { return false };
        match self {
            Weakness::TakesGoalEarly => {
                let is_beside = |cell: &Position| {
                    maze.goals().iter().any(|goal| goal.manhattan_distance(*cell) == 1)
                };
                right.iter().rev().skip(2).any(is_beside)
            }
            // A different length shows in every form of answer.
            Weakness::Follows(config) => {
                route_of(maze, config).is_some_and(|wrong| wrong.len() != right.len())
            }
        }
    }
}

/// The strategies that a student may follow in place of a lab file's rule.
pub fn wrong_strategies(rule: Rule) -> Vec<StrategyConfig> {
    let in_every_order = |name: StrategyName| Order::all().map(move |order| name.preferring(order));
    match rule {
        Rule::Any => Vec::new(),
        Rule::Shortest => {
            in_every_order(StrategyName::Dfs).chain([StrategyName::Greedy.into()]).collect()
        }
        Rule::Strategy(right) => {
            let orders = in_every_order(right.name).filter(|_| right.name.takes_an_order());
            let others = [StrategyName::RightWall, StrategyName::LeftWall, StrategyName::Bfs];
            let others = others.into_iter().filter(|&name| name != right.name).map(Into::into);
            orders.filter(|config| config.order != right.order).chain(others).collect()
        }
    }
}

/// The cells that the strategy walks through, from the start to the goal, if it gets there.
pub fn route_of(maze: &Maze, strategy: StrategyConfig) -> Option<Vec<Position>> {
    let run = strategies::run(maze, strategy, Keep::Steps).ok()?;
    let moves = run.recording.moves().map(|pose| pose.position);
    let cells = [maze.start().position].into_iter().chain(moves);
    run.summary.has_reached_a_goal().then(|| cells.collect())
}

/// Whether a program that takes a shortest route fails on this maze. Or, if the lab asks for a
/// shortest route, whether one that searches depth-first may fail.
pub fn tells_the_rule_apart(case: &Case) -> Result<bool> {
    use StrategyName::{Astar, Bfs, Dijkstra};
    Ok(match case.lab.rule {
        Rule::Strategy(rule) if !matches!(rule.name, Bfs | Astar | Dijkstra) => {
            case.has_route() && strategies::shortest(&case.maze)? != Some(case.moves.len())
        }
        Rule::Shortest if case.lab.maze.may_have_loops => {
            let is_longer = |route: Vec<Position>| route.len() > case.moves.len() + 1;
            let mut wrong = wrong_strategies(Rule::Shortest).into_iter();
            wrong.any(|strategy| route_of(&case.maze, strategy).is_some_and(is_longer))
        }
        _ => true,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::grade::case::write_answer_key;
    use crate::grade::judge::{self, ProgramOutput};
    use crate::grade::printed::{distances_along, route_through};
    use crate::lab::{self, LabName};
    use crate::support::arbitrary::seeded;

    const PLACES: [&str; 8] =
        ["inside", "north", "south", "east", "west", "any-side", "top-left", "bottom-right"];
    const ANSWERS: [&str; 5] = [
        "form = 'marks'",
        "form = 'moves'",
        "form = 'cells'\npattern = '(?<row>\\d+), (?<column>\\d+)'",
        "form = 'length'\npattern = '(\\d+)'",
        "form = 'yes-no'\npattern = 'a route'",
    ];

    fn any_lab_file() -> impl Strategy<Value = String> {
        let goals = ["goal = 'G'", "goal = 'G'", "goal = 'G'\ngoals = 3", "goals = 2", ""];
        let ends = (select(&PLACES[..]), select(&PLACES[..]), select(goals.to_vec()));
        let sizes = select(vec![5, 6, 7, 8, 9, 12, 17]);
        let rules = select(vec!["any", "shortest", "right-wall", "rat"]);
        (ends, sizes, any::<[bool; 4]>(), select(&ANSWERS[..]), rules).prop_map(
            |((start, goal, goals), size, [square, loops, is_open, no_route], answer, rule)| {
                let outer_wall = if is_open { "outer_wall = false" } else { "" };
                let no_route = if no_route { "no_route = 'No way'" } else { "" };
                format!(
                    "[maze]\nstart = 'S'\nstart_at = '{start}'\ngoal_at = '{goal}'\n{goals}\n\
                     max_size = {size}\nsquare = {square}\nloops = {loops}\n{outer_wall}\n\
                     [answer]\n{answer}\nrule = '{rule}'\n{no_route}"
                )
            },
        )
    }

    /// How many mazes a program passes that prints these cells as its route. With no cell after
    /// the start, it says that there is no route.
    fn passed(suite: &[Case], solve: impl Fn(&Maze) -> Vec<Position>) -> usize {
        let mut judgements = Vec::from_iter(suite.iter().map(|case| {
            let cells = solve(&case.maze);
            let pose = |pair: &[Position]| {
                let way = Direction::ALL.into_iter().find(|&way| pair[0].toward(way) == pair[1]);
                pair[1].headed(way.unwrap_or(Direction::North))
            };
            let mut lazy = Case::new(String::new(), &case.lab, case.maze.clone()).unwrap();
            lazy.moves = cells.windows(2).map(pose).collect();
            lazy.route = route_through(&case.maze, cells.iter().copied());
            let mut stdout = Vec::new();
            write_answer_key(&lazy, &mut stdout).unwrap();
            judge::judge(case, ProgramOutput { stdout: &stdout, ..ProgramOutput::default() })
        }));
        judge::cross_check(&mut judgements);
        judgements.iter().filter(|judgement| judgement.passes()).count()
    }

    fn search(
        maze: &Maze,
        goals: Vec<Position>,
        cell_at: impl Fn(Position) -> Cell,
    ) -> Vec<Position> {
        let open = |at| if cell_at(at) == Cell::Wall { Cell::Wall } else { Cell::Open };
        let goals = Vec::from_iter(goals.into_iter().filter(|&goal| open(goal) == Cell::Open));
        let maze = Maze::from_fn(maze.size(), maze.start(), goals, open).unwrap();
        route_of(&maze, StrategyName::Bfs.into()).unwrap_or_default()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: seeded().cases / 75, max_global_rejects: u32::MAX, ..seeded() })]

        #[test]
        fn no_lazy_solver_does_well_under_any_lab_file(text in any_lab_file(), seed: u64) {
            let lab = lab::file::parse("lab.toml", &text);
            prop_assume!(lab.is_ok());
            let lab = Arc::new(lab.unwrap());
            let (form, suite) = (&lab.maze, standard_suite(&lab, seed).unwrap());
            // In a maze of 5 by 5, nearly every goal is at a corner, and most routes are alike.
            let most = match (is_yes_no(&lab), form.max_size) {
                (true, 7..) | (false, ..7) => 8,
                (true, ..7) => 12,
                (false, 7..) => 3,
            };

            let no_walls = passed(&suite, |maze| search(maze, maze.goals().to_vec(), |_| Cell::Open));
            prop_assert!(no_walls <= most, "ignoring the walls passes {no_walls}");
            let inset = usize::from(form.has_outer_wall);
            for corner in 0..4 {
                let corner_of = |Size { rows, columns }| Position {
                    row: [inset, rows - 1 - inset][corner / 2],
                    column: [inset, columns - 1 - inset][corner % 2],
                };
                let to_corner = passed(&suite, |maze| {
                    let route = search(maze, vec![corner_of(maze.size())], |at| maze[at]);
                    // One that starts on its corner has found it.
                    if route.len() == 1 { route.repeat(2) } else { route }
                });
                let is_promised = form.goal_at.cell(form.largest()) == Some(corner_of(form.largest()));
                prop_assert!(to_corner <= most || is_promised, "corner {corner} passes {to_corner}");
            }
            if text.contains("marks") {
                let all_floor = passed(&suite, |maze| {
                    distances_along(maze.start().position, |at| maze[at] != Cell::Wall).into_keys().collect()
                });
                prop_assert!(all_floor <= most, "marking all the floor passes {all_floor}");
            }
            let yes = passed(&suite, |maze| vec![maze.start().position; 5]);
            prop_assert!(yes <= most, "always saying yes, or 4 steps, passes {yes}");
            prop_assert!(passed(&suite, |_| Vec::new()) <= most);
        }
    }

    #[test]
    fn whatever_the_seed_size_and_start_vary_separately() {
        for seed in 0..40 {
            let suite = standard_suite(&Arc::new(LabName::Rat.lab()), seed).unwrap();
            let samples: Vec<&Case> = suite.iter().filter(|case| case.is_sample()).collect();
            assert_eq!(samples.len(), 3);
            for sample in samples {
                let has_its_size = |case: &Case| case.maze.size() == sample.maze.size();
                let has_its_start = |case: &Case| case.start().column == sample.start().column;
                assert!(suite.iter().any(|case| has_its_size(case) && !has_its_start(case)));
                assert!(suite.iter().any(|case| has_its_start(case) && !has_its_size(case)));
            }
        }
    }
}
