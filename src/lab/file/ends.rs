//! Checks that a lab file tells a program the maze's size, and where it starts and ends.

use super::error::{LabFileError, offset_of};
use super::maze::Keys;
use crate::lab::maze_form::{EndPlace, MazeForm};
use crate::lab::run_form::RunForm;
use crate::lab::template::Field;

pub fn check(keys: &Keys, maze: &MazeForm, run: &RunForm) -> Result<(), LabFileError> {
    let is_told = |field| maze.template.has(field) || run.templates().any(|given| given.has(field));
    let has_grid = maze.template.has(Field::Grid);
    let sides_told =
        [Field::Rows, Field::Columns].into_iter().filter(|&field| is_told(field)).count();
    if !has_grid && sides_told < if maze.is_square { 1 } else { 2 } {
        let (cause, hint) =
            ("a list of walls does not give the maze's size", "add {rows} and {columns}");
        return Err(LabFileError::new(offset_of(&keys.template), cause, hint));
    }
    if maze.start_at.is_a_corner() && maze.start_at == maze.goal_at {
        let (cause, hint) = ("the start and the goal are in the same corner", "move one of them");
        return Err(LabFileError::new(offset_of(&keys.goal_at), cause, hint));
    }

    let end = |symbol: &String, place, fields: [Field; 2]| End {
        place,
        has_symbol: has_grid && *symbol != maze.floor,
        has_numbers: fields.into_iter().all(is_told),
    };
    let start = end(&maze.start, maze.start_at, [Field::StartRow, Field::StartColumn]);
    let goal = end(&maze.goal, maze.goal_at, [Field::GoalRow, Field::GoalColumn]);
    let is_goal_clear = goal.is_clear_alone(&start, maze);
    let is_start_clear = start.is_clear_alone(&goal, maze);
    let unclear = if !(is_start_clear || is_goal_clear && start.is_among_two(maze)) {
        ("start", offset_of(&keys.start_at).or(offset_of(&keys.start)))
    } else if !(is_goal_clear || goal.is_among_two(maze)) {
        ("goal", offset_of(&keys.goal_at).or(offset_of(&keys.goal)))
    } else {
        return Ok(());
    };
    let (name, offset) = unclear;
    Err(LabFileError::new(
        offset.or(offset_of(&keys.template)),
        format!("nothing tells a program where the {name} is"),
        format!(
            "in [maze], give `{name}` a symbol of its own, or give `{name}_at` a side or a corner \
             of its own, or put {{{name}.row}} and {{{name}.column}} in the template"
        ),
    ))
}

struct End {
    place: EndPlace,
    has_symbol: bool,
    has_numbers: bool,
}

impl End {
    /// It can be found without first finding the other end.
    fn is_clear_alone(&self, other: &End, maze: &MazeForm) -> bool {
        let has_own_symbol = self.has_symbol && maze.start != maze.goal;
        let shares_a_side =
            self.place.sides().iter().any(|side| other.place.sides().contains(side));
        self.has_numbers
            || has_own_symbol
            || self.place.is_a_corner()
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
