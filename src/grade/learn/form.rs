//! The `[maze]` part of a draft: what the numbers round the grid mean, and what the lab promises.
//!
//! The *narrowest* form promises all that is true of the sample: its size, the cells of its ends,
//! and no loops. To *widen* a form is to drop one of those promises.

use anyhow::Result;
use regex::regex;

use crate::grid::{Position, Size};
use crate::lab::EndPlace::{self, AnySide, East, Inside, North, South, West};
use crate::lab::{Field, MazeForm, Template};

/// Equal numbers can be read in many ways, and each way costs runs of the solution.
const MOST_TEMPLATES: usize = 100;
const MOST_FORMS: usize = 6;

pub fn numbers_in(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// The form with each way to turn the values in `text` into fields. The first leaves the fewest
/// numbers as they are. There is at least one.
pub fn with_templates(
    form: &MazeForm,
    text: &str,
    size: Size,
    start: Position,
    goal: Position,
) -> Vec<MazeForm> {
    let mut forms: Vec<MazeForm> = Vec::new();
    for count_from in [0, 1] {
        let ends = [start.row, start.column, goal.row, goal.column].map(|it| it + count_from);
        let all = templates(text, &[&[size.rows, size.columns][..], &ends].concat());
        for template in all.iter().filter_map(|it| Template::parse(it).ok()) {
            let is_new = forms.iter().all(|it| it.template.text() != template.text());
            if is_new && is_sound(&template, size, start, goal) {
                forms.push(MazeForm { template, count_from, ..form.clone() });
            }
        }
    }
    // Two numbers that may be the size are the size.
    forms.sort_by_key(|form| (sides_given(form) < 2, numbers_in(form.template.text()).len()));
    let sides = forms.first().map_or(0, sides_given);
    forms.retain(|form| sides_given(form) >= sides);
    forms.truncate(MOST_FORMS);
    if forms.is_empty() { vec![form.clone()] } else { forms }
}

/// `numbers` holds the values of `FIELDS`. A field is used once. A number that is not the size may
/// also stay as it is: a `1` may only count the mazes.
fn templates(text: &str, numbers: &[usize]) -> Vec<String> {
    const FIELDS: [&str; 6] =
        ["{rows}", "{columns}", "{start.row}", "{start.column}", "{goal.row}", "{goal.column}"];
    let (mut templates, mut end) = (vec![String::new()], 0);
    for value in regex!(r"(?-u)[0-9]+|\b(?:north|east|south|west)\b").find_iter(text) {
        let mut longer = Vec::new();
        for template in &templates {
            let fits = |&at: &usize| {
                value.as_str().parse() == Ok(numbers[at]) && !template.contains(FIELDS[at])
            };
            let mut fields = Vec::from_iter((0..FIELDS.len()).filter(fits).map(|at| FIELDS[at]));
            if value.as_str().starts_with(char::is_alphabetic) {
                fields.push("{heading}");
            } else if !fields.iter().any(|field| FIELDS[..2].contains(field)) {
                fields.push(value.as_str());
            }
            longer.extend(
                fields.iter().map(|field| [template, &text[end..value.start()], field].concat()),
            );
        }
        longer.truncate(MOST_TEMPLATES);
        (templates, end) = (longer, value.end());
    }
    templates.into_iter().map(|template| template + &text[end..]).collect()
}

/// One number alone can place only a gap in a side. Both ends have their numbers in the same order.
fn is_sound(template: &Template, size: Size, start: Position, goal: Position) -> bool {
    let fields = [[Field::StartRow, Field::StartColumn], [Field::GoalRow, Field::GoalColumn]];
    let find = |field: Field| template.text().find(&format!("{{{field}}}"));
    let [of_start, of_goal] = fields.map(|pair| pair.map(find));
    let fits = |found: [Option<usize>; 2], at| match found {
        [Some(_), None] => West.is_at_a_side(at, size) || East.is_at_a_side(at, size),
        [None, Some(_)] => North.is_at_a_side(at, size) || South.is_at_a_side(at, size),
        _ => true,
    };
    let has_all = of_start.iter().chain(&of_goal).all(Option::is_some);
    fits(of_start, start)
        && fits(of_goal, goal)
        && (!has_all || (of_start[0] < of_start[1]) == (of_goal[0] < of_goal[1]))
}

/// The narrowest place that holds all these cells. One cell is counted from its nearer sides.
pub fn place_of(cells: &[Position], size: Size) -> EndPlace {
    let counted = |index: usize, side: usize| {
        index as isize - if 2 * index < side { 0 } else { side as isize }
    };
    match cells {
        [at] => EndPlace::Cell {
            row: counted(at.row, size.rows),
            column: counted(at.column, size.columns),
        },
        _ => side_of(cells, size).unwrap_or(Inside),
    }
}

fn side_of(cells: &[Position], size: Size) -> Option<EndPlace> {
    let holds_all = |side: &EndPlace| cells.iter().all(|&at| side.is_at_a_side(at, size));
    [North, South, West, East, AnySide].into_iter().find(holds_all)
}

/// `size` is the sample's, which may be too small for a lab.
pub fn narrowest(form: MazeForm, size: Size) -> MazeForm {
    let is_goal_a_side = form.most_goals > 1;
    let least = MazeForm { size: Some(size), is_goal_a_side, ..form.clone() }.min_size();
    let size = Size { rows: size.rows.max(least), columns: size.columns.max(least) };
    let is_square = size.rows == size.columns;
    // These two count only once the size is no longer fixed.
    let max_size = size.longer_side().max(form.min_size()).min(form.max_size);
    MazeForm { size: Some(size), is_square, max_size, may_have_loops: false, ..form }
}

/// Where an earlier one has been made, a later one on the same promise changes nothing. An end
/// leaves its side last, since in small mazes that may pass by luck.
const WIDENINGS: [fn(&mut MazeForm); 12] = [
    |form| form.may_have_loops = true,
    |form| form.goal_at = its_region(form.goal_at, form.largest()),
    |form| form.start_at = its_region(form.start_at, form.largest()),
    |form| form.size = None,
    // A file that gives only one side must be square, whatever this solution does with it.
    |form| form.is_square &= sides_given(form) == 1,
    |form| form.max_size = MazeForm::default().max_size,
    |form| form.max_size = form.max_size.max(20),
    |form| form.max_size = form.max_size.max(10),
    |form| form.goal_at = any_side(form.goal_at),
    |form| form.start_at = any_side(form.start_at),
    |form| form.goal_at = Inside,
    |form| form.start_at = Inside,
];

fn sides_given(form: &MazeForm) -> usize {
    usize::from(form.template.has(Field::Rows)) + usize::from(form.template.has(Field::Columns))
}

/// For one cell, the side that holds it, or else the inside.
fn its_region(place: EndPlace, size: Size) -> EndPlace {
    place.cell(size).map_or(place, |at| side_of(&[at], size).unwrap_or(Inside))
}

fn any_side(place: EndPlace) -> EndPlace {
    if place.sides().is_empty() { place } else { AnySide }
}

/// Makes each widening that `accepts` allows for one of the forms, and gives the widest result.
/// The forms differ only in their templates, and `accepts` must allow the first as it is.
pub fn widest(
    forms: &[MazeForm],
    accepts: &mut dyn FnMut(&MazeForm) -> Result<bool>,
) -> Result<MazeForm> {
    let mut forms = forms.to_vec();
    for widen in WIDENINGS {
        let mut wider = forms.clone();
        wider.iter_mut().for_each(widen);
        for at in 0..wider.len() {
            if accepts(&wider[at])? {
                forms = wider.split_off(at);
                break;
            }
        }
    }
    Ok(forms.swap_remove(0))
}
