//! The keys of `[maze]`.

use super::setting::{LabFileError, Setting};
use crate::grid::Size;
use crate::lab::{EndPlace, Field, MazeForm, RunForm, Template};

/// A suite of larger mazes would take long to make, and longer to grade.
const LARGEST_MAX_SIZE: usize = 1001;

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MazeKeys {
    template: Setting<String>,
    wall: Setting<String>,
    floor: Setting<String>,
    start: Setting<String>,
    goal: Setting<String>,
    separator: Setting<String>,
    start_at: Setting<EndPlace>,
    goal_at: Setting<EndPlace>,
    goals: Setting<usize>,
    outer_wall: Setting<bool>,
    last_line_end: Option<bool>,
    square: Setting<bool>,
    size: Setting<String>,
    max_size: Setting<usize>,
    loops: Option<bool>,
    count_from: Setting<usize>,
}

impl MazeKeys {
    pub fn to_form(&self) -> Result<MazeForm, LabFileError> {
        let usual = MazeForm::default();
        let floor = self.floor.value().unwrap_or(usual.floor);
        let [start_at, goal_at] =
            [&self.start_at, &self.goal_at].map(|key| key.value().unwrap_or_default());
        let size = self.size()?;
        let max_size = size.map(Size::longer_side).or(self.max_size.value());
        let form = MazeForm {
            template: self.template()?,
            wall: self.wall.value().unwrap_or(usual.wall),
            start: self.start.value().unwrap_or(floor.clone()),
            goal: self.goal.value().unwrap_or(floor.clone()),
            floor,
            separator: self.separator.value().unwrap_or_default(),
            start_at,
            goal_at,
            most_goals: self.goals.value().unwrap_or(1),
            is_goal_a_side: false,
            has_outer_wall: self.outer_wall(start_at, goal_at)?,
            has_last_line_end: self.last_line_end.unwrap_or(true),
            is_square: size.map(|it| it.rows == it.columns).or(self.square.value()) == Some(true),
            max_size: max_size.unwrap_or(usual.max_size),
            size,
            may_have_loops: self.loops.unwrap_or(true),
            count_from: self.count_from.value().unwrap_or(0),
        };
        self.check_symbols(&form)?;
        self.check_numbers(&form)?;
        Ok(form)
    }

    fn size(&self) -> Result<Option<Size>, LabFileError> {
        let Some(text) = self.size.value() else { return Ok(None) };
        if self.max_size.is_given() || self.square.is_given() {
            let cause = "`size` leaves no choice for `max_size` or `square`";
            return Err(self.size.error(cause, "remove those, or remove `size`"));
        }
        text.parse().map(Some).map_err(|hint| self.size.error("that is no size", hint))
    }

    fn outer_wall(&self, start_at: EndPlace, goal_at: EndPlace) -> Result<bool, LabFileError> {
        let is_possible = !start_at.is_a_corner() && !goal_at.is_a_corner();
        match self.outer_wall.value() {
            Some(true) if !is_possible => Err(self.outer_wall.error(
                "an end in a corner would be shut in by an outer wall",
                "remove `outer_wall`, or put the end `inside` or on a side",
            )),
            given => Ok(given.unwrap_or(is_possible)),
        }
    }

    fn template(&self) -> Result<Template, LabFileError> {
        let text = self.template.value().unwrap_or("{grid}".to_owned());
        let template = self.template.template(&text.replace("\r\n", "\n"))?;
        let (cause, hint) = if !template.has(Field::Grid) && !template.has(Field::Walls) {
            ("the template holds no maze", "put {grid} or {walls} in it")
        } else if template.has(Field::Maze) || template.has(Field::FileName) {
            let cause = "`{maze}` and `{}` can't stand in the file itself";
            (cause, "write {grid}; those two belong in [run]")
        } else if template.has(Field::Answer) {
            ("`{answer}` can't stand in the maze's file", "move it to [run]")
        } else if template.has_touching_fields() {
            ("two fields have nothing between them", "put a space or a \\n between them")
        } else {
            return Ok(template);
        };
        Err(self.template.error(cause, hint))
    }

    fn check_symbols(&self, form: &MazeForm) -> Result<(), LabFileError> {
        let separator = &form.separator;
        if separator.contains(['\n', '\r']) {
            let hint = "give what stands between two cells of a row";
            return Err(self.separator.error("the separator holds a line end", hint));
        }
        let symbols = [
            ("wall", &self.wall, &form.wall),
            ("floor", &self.floor, &form.floor),
            ("start", &self.start, &form.start),
            ("goal", &self.goal, &form.goal),
        ];
        for (name, key, symbol) in symbols {
            let is_one_character = symbol.chars().count() == 1;
            let (cause, hint) = if symbol.is_empty() || symbol.contains(char::is_control) {
                ("is empty or invisible", "give the symbol that stands in the grid")
            } else if !is_one_character && (separator.is_empty() || symbol.contains(separator)) {
                let hint = "give one character, or a `separator` that the symbol does not hold";
                ("is more than one cell", hint)
            } else if name != "wall" && *symbol == form.wall {
                ("is the same as `wall`", "give each a symbol of its own")
            } else {
                continue;
            };
            let offset = key.offset().or(self.wall.offset());
            return Err(LabFileError::new(offset, format!("`{name}` {cause}"), hint));
        }
        Ok(())
    }

    fn check_numbers(&self, form: &MazeForm) -> Result<(), LabFileError> {
        let (least, largest) = (form.min_size(), form.largest());
        if largest.shorter_side() < least || largest.longer_side() > LARGEST_MAX_SIZE {
            let (offset, cause) = match form.size {
                Some(size) => (self.size.offset(), format!("`size` can't be {size}")),
                None => (self.max_size.offset(), format!("`max_size` can't be {}", form.max_size)),
            };
            let hint =
                format!("give a number from {least} to {LARGEST_MAX_SIZE}, so that the ends fit");
            return Err(LabFileError::new(offset, cause, hint));
        }
        for (key, place) in [(&self.start_at, form.start_at), (&self.goal_at, form.goal_at)] {
            if place.is_one_cell() && place.cell(largest).is_none() {
                let cause = format!("a maze of {largest} has no such cell");
                return Err(key.error(cause, "count from 0, or back from -1 for the last"));
            }
        }
        if form.count_from > 1 {
            let cause = format!("rows can't be counted from {}", form.count_from);
            return Err(self.count_from.error(cause, "give 0 or 1"));
        }
        Ok(())
    }

    /// Checks that a program can know the maze's size, its start and its goals. A goal on an open
    /// side that nothing marks becomes the whole side.
    pub fn settle_ends(&self, maze: &mut MazeForm, run: &RunForm) -> Result<(), LabFileError> {
        let (template, size) = (&maze.template, maze.largest());
        let has_number =
            [Field::GoalRow, Field::GoalColumn].iter().any(|&it| template.has(it) || run.has(it));
        let has_symbol = template.has(Field::Grid) && maze.goal != maze.floor;
        if !(maze.has_outer_wall || maze.goal_at.sides().is_empty() || has_number || has_symbol) {
            maze.is_goal_a_side = true;
            maze.most_goals = self.goals.value().unwrap_or(usize::MAX);
            self.check_numbers(maze)?;
            if maze.start_at.cell(size).is_some_and(|at| maze.goal_at.is_at_a_side(at, size)) {
                let cause = "the start's cell is on the side where the goals are";
                let hint = "choose another side, or give `goal` a symbol";
                return Err(self.goal_at.error(cause, hint));
            }
        }
        let (cause, hint) = match maze.most_goals {
            0 => ("a maze needs a goal", "give 1 or more"),
            1 => return self.check_ends(maze, run),
            _ if has_number => (
                "{goal.row} and {goal.column} can give only one goal",
                "remove `goals`, or mark the goals with a symbol instead",
            ),
            _ if maze.goal_at.is_one_cell() => {
                ("a cell holds only one goal", "remove `goals`, or change `goal_at`")
            }
            _ if has_symbol && maze.goal == maze.start => (
                "several goals could not be told from the start",
                "give `goal` a symbol of its own",
            ),
            _ => return self.check_ends(maze, run),
        };
        Err(self.goals.error(cause, hint))
    }

    fn check_ends(&self, maze: &MazeForm, run: &RunForm) -> Result<(), LabFileError> {
        let is_told = |field| maze.template.has(field) || run.has(field);
        let has_grid = maze.template.has(Field::Grid);
        let sides_told =
            [Field::Rows, Field::Columns].into_iter().filter(|&field| is_told(field)).count();
        if !has_grid && sides_told < if maze.is_square { 1 } else { 2 } {
            let cause = "a list of walls does not give the maze's size";
            return Err(self.template.error(cause, "add {rows} and {columns}"));
        }
        let [start, goal] = [maze.start_at, maze.goal_at].map(|place| place.cell(maze.largest()));
        if start.zip(goal).is_some_and(|(start, goal)| start.manhattan_distance(goal) < 2) {
            let cause = "the start and the goal are on one cell, or side by side";
            return Err(self.goal_at.error(cause, "move one of them"));
        }

        let end = |symbol: &String, place, fields: [Field; 2]| EndClues {
            place,
            has_symbol: has_grid && *symbol != maze.floor,
            has_numbers: fields.into_iter().all(is_told),
        };
        let start = end(&maze.start, maze.start_at, [Field::StartRow, Field::StartColumn]);
        let goal = end(&maze.goal, maze.goal_at, [Field::GoalRow, Field::GoalColumn]);
        let is_goal_clear = maze.is_goal_a_side || goal.is_clear_alone(&start, maze);
        let is_start_clear = start.is_clear_alone(&goal, maze);
        let (name, offset) = if !(is_start_clear || is_goal_clear && start.is_among_two(maze)) {
            ("start", self.start_at.offset().or(self.start.offset()))
        } else if !(is_goal_clear || goal.is_among_two(maze)) {
            ("goal", self.goal_at.offset().or(self.goal.offset()))
        } else {
            return Ok(());
        };
        let cause = format!("nothing tells a program where the {name} is");
        let hint = format!(
            "in [maze], give `{name}` a symbol of its own, or give `{name}_at` a side or a cell \
             of its own, or put {{{name}.row}} and {{{name}.column}} in the template"
        );
        Err(LabFileError::new(offset.or(self.template.offset()), cause, hint))
    }
}

/// What a lab tells a program about one end.
struct EndClues {
    place: EndPlace,
    has_symbol: bool,
    has_numbers: bool,
}

impl EndClues {
    /// It can be found without first finding the other end.
    fn is_clear_alone(&self, other: &EndClues, maze: &MazeForm) -> bool {
        let has_own_symbol = self.has_symbol && maze.start != maze.goal;
        let shares_a_side =
            self.place.sides().iter().any(|side| other.place.sides().contains(side));
        self.has_numbers
            || has_own_symbol
            || self.place.is_one_cell()
            || self.is_a_gap(maze) && !shares_a_side
    }

    /// It is one of two gaps, or of two cells with the same symbol.
    fn is_among_two(&self, maze: &MazeForm) -> bool {
        self.is_a_gap(maze)
            || self.has_symbol && (maze.has_outer_wall || self.place == EndPlace::Inside)
    }

    fn is_a_gap(&self, maze: &MazeForm) -> bool {
        maze.has_outer_wall && !self.place.sides().is_empty()
    }
}
