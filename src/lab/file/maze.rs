//! The keys of `[maze]`.

use strum::VariantNames;

use super::error::{Key, LabFileError, offset_of, value_of};
use crate::lab::maze_form::{EndPlace, MazeForm};
use crate::lab::template::{Field, Template};
use crate::support::text;

/// A suite of larger mazes would take long to make, and longer to grade.
const LARGEST_MAX_SIZE: usize = 1001;

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    pub template: Key<String>,
    wall: Key<String>,
    floor: Key<String>,
    pub start: Key<String>,
    pub goal: Key<String>,
    separator: Key<String>,
    pub start_at: Key<EndPlace>,
    pub goal_at: Key<EndPlace>,
    outer_wall: Key<bool>,
    last_line_end: Option<bool>,
    square: Option<bool>,
    max_size: Key<usize>,
    loops: Option<bool>,
    count_from: Key<usize>,
}

impl Keys {
    pub fn to_form(&self) -> Result<MazeForm, LabFileError> {
        let floor = value_of(&self.floor).unwrap_or(" ".to_owned());
        let [start_at, goal_at] =
            [&self.start_at, &self.goal_at].map(|key| value_of(key).unwrap_or_default());
        let form = MazeForm {
            template: self.template()?,
            wall: value_of(&self.wall).unwrap_or("#".to_owned()),
            start: value_of(&self.start).unwrap_or(floor.clone()),
            goal: value_of(&self.goal).unwrap_or(floor.clone()),
            floor,
            separator: value_of(&self.separator).unwrap_or_default(),
            start_at,
            goal_at,
            has_outer_wall: self.outer_wall(start_at, goal_at)?,
            has_last_line_end: self.last_line_end.unwrap_or(true),
            is_square: self.square.unwrap_or(false),
            max_size: value_of(&self.max_size).unwrap_or(31),
            may_have_loops: self.loops.unwrap_or(true),
            count_from: value_of(&self.count_from).unwrap_or(0),
        };
        self.check_symbols(&form)?;
        self.check_numbers(&form)?;
        Ok(form)
    }

    fn outer_wall(&self, start_at: EndPlace, goal_at: EndPlace) -> Result<bool, LabFileError> {
        let is_possible = !start_at.is_a_corner() && !goal_at.is_a_corner();
        match value_of(&self.outer_wall) {
            Some(true) if !is_possible => Err(LabFileError::new(
                offset_of(&self.outer_wall),
                "an end in a corner would be shut in by an outer wall",
                "remove `outer_wall`, or put the end `inside` or on a side",
            )),
            given => Ok(given.unwrap_or(is_possible)),
        }
    }

    fn template(&self) -> Result<Template, LabFileError> {
        let offset = offset_of(&self.template);
        let text = value_of(&self.template).unwrap_or("{grid}".to_owned());
        let template = parse_template(&text.replace("\r\n", "\n"), offset)?;
        let (cause, hint) = if !template.has(Field::Grid) && !template.has(Field::Walls) {
            ("the template holds no maze", "put {grid} or {walls} in it")
        } else if template.has(Field::Maze) || template.has(Field::FileName) {
            (
                "`{maze}` and `{}` can't stand in the file itself",
                "write {grid}; those two belong in [run]",
            )
        } else if template.has_touching_fields() {
            ("two fields have nothing between them", "put a space or a \\n between them")
        } else {
            return Ok(template);
        };
        Err(LabFileError::new(offset, cause, hint))
    }

    fn check_symbols(&self, form: &MazeForm) -> Result<(), LabFileError> {
        let separator = &form.separator;
        if separator.contains(['\n', '\r']) {
            let offset = offset_of(&self.separator);
            return Err(LabFileError::new(
                offset,
                "the separator holds a line end",
                "give what stands between two cells of a row",
            ));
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
                (
                    "is more than one cell",
                    "give one character, or a `separator` that the symbol does not hold",
                )
            } else if name != "wall" && *symbol == form.wall {
                ("is the same as `wall`", "give each a symbol of its own")
            } else {
                continue;
            };
            let offset = offset_of(key).or(offset_of(&self.wall));
            return Err(LabFileError::new(offset, format!("`{name}` {cause}"), hint));
        }
        Ok(())
    }

    fn check_numbers(&self, form: &MazeForm) -> Result<(), LabFileError> {
        if !(form.min_size()..=LARGEST_MAX_SIZE).contains(&form.max_size) {
            return Err(LabFileError::new(
                offset_of(&self.max_size),
                format!("`max_size` can't be {}", form.max_size),
                format!("give a number from {} to {LARGEST_MAX_SIZE}", form.min_size()),
            ));
        }
        if form.count_from > 1 {
            let cause = format!("rows can't be counted from {}", form.count_from);
            return Err(LabFileError::new(offset_of(&self.count_from), cause, "give 0 or 1"));
        }
        Ok(())
    }
}

pub fn parse_template(text: &str, offset: Option<usize>) -> Result<Template, LabFileError> {
    Template::parse(text).map_err(|error| {
        let fields = text::list(Field::VARIANTS.iter().map(|name| format!("{{{name}}}")));
        LabFileError::new(offset, error, format!("the fields are {fields}"))
    })
}
