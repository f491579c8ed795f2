//! Reading a maze that is written in a lab's own form.

use super::definition::Lab;
use super::maze_form::{EndPlace, MazeForm};
use super::template::{Field, Values};
use crate::grid::{Cell, Direction, Maze, Position, Size};

/// Gives `None` unless the text has the lab's form. Line ends and trailing spaces don't count.
pub fn read_own_form(lab: &Lab, text: &str) -> Option<Maze> {
    let text = text.replace("\r\n", "\n");
    maze_from(&lab.maze, &lab.maze.template.read(&text)?)
}

/// The maze as a program would understand it from all that the lab gives it. That is the same
/// maze, but perhaps with another heading. `None` means that the lab's form can't hold it.
pub fn as_read_back(lab: &Lab, maze: &Maze) -> Option<Maze> {
    let text = lab.maze.write(maze);
    let mut values = lab.maze.template.read(&text)?;
    let numbers = [
        Field::Rows,
        Field::Columns,
        Field::StartRow,
        Field::StartColumn,
        Field::GoalRow,
        Field::GoalColumn,
        Field::Heading,
    ];
    let told =
        numbers.into_iter().filter(|&field| lab.run.templates().any(|given| given.has(field)));
    let told: Vec<(Field, String)> =
        told.map(|field| (field, lab.maze.value(field, maze))).collect();
    values.extend(told.iter().map(|(field, value)| (*field, value.as_str())));
    let back = maze_from(&lab.maze, &values)?;
    (back.rows().eq(maze.rows()) && back.start().position == maze.start().position).then_some(back)
}

fn maze_from(form: &MazeForm, values: &Values) -> Option<Maze> {
    let reader = Reader { form, values };
    let grid = match values.get(&Field::Grid) {
        Some(text) => reader.grid(text)?,
        None => reader.grid_from_walls(values.get(&Field::Walls)?)?,
    };
    let [start, goal] = reader.ends(&grid)?;
    let heading = match values.get(&Field::Heading) {
        Some(word) => {
            Direction::ALL.into_iter().find(|way| word.eq_ignore_ascii_case(way.compass_name()))?
        }
        None => form.usual_heading(start, grid.size),
    };
    let maze = Maze::new(grid.cells, start.headed(heading), vec![goal]).ok()?;
    let is_true = |(field, value): (&Field, &&str)| {
        matches!(field, Field::Grid | Field::Walls | Field::Heading)
            || form.value(*field, &maze) == *value
    };
    values.iter().all(is_true).then_some(maze)
}

struct Grid {
    size: Size,
    cells: Vec<Vec<Cell>>,
    /// The cells that hold the start's symbol, and the goal's, if those differ from the floor's.
    starts: Vec<Position>,
    goals: Vec<Position>,
}

struct Reader<'a> {
    form: &'a MazeForm,
    values: &'a Values<'a>,
}

impl Reader<'_> {
    fn number(&self, field: Field) -> Option<usize> {
        self.values.get(&field)?.parse().ok()
    }

    fn grid(&self, text: &str) -> Option<Grid> {
        let form = self.form;
        let (mut cells, mut starts, mut goals) = (Vec::new(), Vec::new(), Vec::new());
        for (row, line) in text.split('\n').enumerate() {
            let symbols = self.symbols(line)?;
            for (column, &symbol) in symbols.iter().enumerate().filter(|(_, s)| **s != form.floor) {
                starts.extend((symbol == form.start).then_some(Position { row, column }));
                goals.extend((symbol == form.goal).then_some(Position { row, column }));
            }
            let cell = |&symbol: &&str| if symbol == form.wall { Cell::Wall } else { Cell::Open };
            cells.push(Vec::from_iter(symbols.iter().map(cell)));
        }
        let size =
            Size { rows: cells.len(), columns: cells.first()?.len() }.within_limits().ok()?;
        let is_sound = size.columns > 0 && cells.iter().all(|row| row.len() == size.columns);
        let most_marks = if form.start == form.goal { 2 } else { 1 };
        (is_sound && starts.len().max(goals.len()) <= most_marks).then_some(Grid {
            size,
            cells,
            starts,
            goals,
        })
    }

    fn symbols(&self, line: &str) -> Option<Vec<&str>> {
        let MazeForm { wall, floor, start, goal, separator, .. } = self.form;
        let mut known = [wall, floor, start, goal].map(String::as_str);
        known.sort_by_key(|symbol| std::cmp::Reverse(symbol.len()));
        let (mut symbols, mut rest) = (Vec::new(), line);
        while let Some(symbol) = known.into_iter().find(|symbol| rest.starts_with(symbol)) {
            symbols.push(symbol);
            rest = &rest[symbol.len()..];
            let Some(after) = rest.strip_prefix(separator) else { break };
            rest = after;
        }
        rest.trim().is_empty().then_some(symbols)
    }

    fn grid_from_walls(&self, text: &str) -> Option<Grid> {
        let (rows, columns) = (self.number(Field::Rows), self.number(Field::Columns));
        let size =
            Size { rows: rows.or(columns)?, columns: columns.or(rows)? }.within_limits().ok()?;
        // A file that lists only its walls may claim far more cells than any grader could use.
        if !(1..=25_000_000).contains(&size.cells()) {
            return None;
        }
        let mut cells = vec![vec![Cell::Open; size.columns]; size.rows];
        let index =
            |word: &str| word.trim().parse::<usize>().ok()?.checked_sub(self.form.count_from);
        for line in text.lines() {
            let (row, column) = line.split_once(' ')?;
            *cells.get_mut(index(row)?)?.get_mut(index(column)?)? = Cell::Wall;
        }
        Some(Grid { size, cells, starts: Vec::new(), goals: Vec::new() })
    }

    /// Each end is the one cell that fits all that is said of it, and is not the other end.
    fn ends(&self, grid: &Grid) -> Option<[Position; 2]> {
        let form = self.form;
        let mut starts = self.candidates(
            grid,
            &grid.starts,
            form.start_at,
            [Field::StartRow, Field::StartColumn],
        );
        let mut goals =
            self.candidates(grid, &grid.goals, form.goal_at, [Field::GoalRow, Field::GoalColumn]);
        if let [start] = starts[..] {
            goals.retain(|&goal| goal != start);
        } else if let [goal] = goals[..] {
            starts.retain(|&start| start != goal);
        }
        match (&starts[..], &goals[..]) {
            (&[start], &[goal]) => Some([start, goal]),
            _ => None,
        }
    }

    fn candidates(
        &self,
        grid: &Grid,
        marked: &[Position],
        place: EndPlace,
        fields: [Field; 2],
    ) -> Vec<Position> {
        let [row, column] =
            fields.map(|field| self.number(field)?.checked_sub(self.form.count_from));
        let is_on_its_side =
            |at: Position| place.sides().iter().any(|&side| !grid.size.contains(at.toward(side)));
        let is_in_place =
            |&at: &Position| is_on_its_side(at) || place.corner(grid.size) == Some(at);
        let mut cells: Vec<Position> = match (row, column, marked) {
            (Some(row), Some(column), _) => vec![Position { row, column }],
            (.., [only]) => vec![*only],
            (.., []) => grid.size.border().map(|pose| pose.position).filter(is_in_place).collect(),
            (.., both) if place == EndPlace::Inside => both.to_vec(),
            (.., both) => both.iter().copied().filter(is_in_place).collect(),
        };
        let is_open =
            |at: &Position| grid.size.contains(*at) && grid.cells[at.row][at.column] == Cell::Open;
        cells.retain(|at| {
            is_open(at)
                && row.is_none_or(|row| row == at.row)
                && column.is_none_or(|column| column == at.column)
        });
        cells
    }
}
