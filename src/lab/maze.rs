//! How a lab writes its mazes, and what it promises about them: the `[maze]` part of a lab file.

use std::fmt;

use super::template::{Field, Template, Values};
use crate::grid::{Cell, Direction, Maze, Position, Size};

#[derive(Clone)]
pub struct MazeForm {
    pub template: Template,
    pub wall: String,
    pub floor: String,
    pub start: String,
    pub goal: String,
    pub separator: String,
    pub start_at: EndPlace,
    pub goal_at: EndPlace,
    pub most_goals: usize,
    /// Nothing marks the goals: they are all the floor on the side or sides of `goal_at`.
    pub is_goal_a_side: bool,
    /// Without one, floor may lie on the edge. There is none if an end is in a corner.
    pub has_outer_wall: bool,
    pub has_last_line_end: bool,
    pub is_square: bool,
    pub max_size: usize,
    /// If every maze has one size. `is_square` and `max_size` then follow from it.
    pub size: Option<Size>,
    pub may_have_loops: bool,
    /// The number of the first row and column, in files and in answers: 0 or 1.
    pub count_from: usize,
}

/// What a lab file means by the keys that it leaves out.
impl Default for MazeForm {
    fn default() -> Self {
        MazeForm {
            template: Template::fixed("{grid}"),
            wall: "#".into(),
            floor: " ".into(),
            start: " ".into(),
            goal: " ".into(),
            separator: String::new(),
            start_at: EndPlace::Inside,
            goal_at: EndPlace::Inside,
            most_goals: 1,
            is_goal_a_side: false,
            has_outer_wall: true,
            has_last_line_end: true,
            is_square: false,
            max_size: 31,
            size: None,
            may_have_loops: true,
            count_from: 0,
        }
    }
}

/// Where a start or a goal may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub enum EndPlace {
    #[default]
    Inside,
    North,
    South,
    East,
    West,
    AnySide,
    /// They count from 0. A negative one counts from the far side, so -1 is the last.
    Cell {
        row: isize,
        column: isize,
    },
}

impl EndPlace {
    const NAMED: [(&str, EndPlace); 8] = [
        ("inside", EndPlace::Inside),
        ("north", EndPlace::North),
        ("south", EndPlace::South),
        ("east", EndPlace::East),
        ("west", EndPlace::West),
        ("any-side", EndPlace::AnySide),
        ("top-left", EndPlace::Cell { row: 0, column: 0 }),
        ("bottom-right", EndPlace::Cell { row: -1, column: -1 }),
    ];

    /// The sides of the maze on which it may be. None, for the inside or one cell.
    pub fn sides(self) -> &'static [Direction] {
        match self {
            EndPlace::North => &[Direction::North],
            EndPlace::South => &[Direction::South],
            EndPlace::East => &[Direction::East],
            EndPlace::West => &[Direction::West],
            EndPlace::AnySide => &Direction::ALL,
            EndPlace::Inside | EndPlace::Cell { .. } => &[],
        }
    }

    /// Its cell in a maze of this size, if it is one cell and the maze has it.
    pub fn cell(self, size: Size) -> Option<Position> {
        let EndPlace::Cell { row, column } = self else { return None };
        let index = |index: isize, side: usize| {
            if index < 0 { side } else { 0 }.checked_add_signed(index).filter(|&it| it < side)
        };
        Some(Position { row: index(row, size.rows)?, column: index(column, size.columns)? })
    }

    pub fn is_one_cell(self) -> bool {
        matches!(self, EndPlace::Cell { .. })
    }

    /// Whether the cell is on one of its sides.
    pub fn is_at_a_side(self, at: Position, size: Size) -> bool {
        self.sides().iter().any(|&side| !size.contains(at.toward(side)))
    }

    pub fn is_a_corner(self) -> bool {
        matches!(self, EndPlace::Cell { row: 0 | -1, column: 0 | -1 })
    }

    /// How many rows or columns it takes up, from the side where it is counted.
    fn depth(self) -> usize {
        let EndPlace::Cell { row, column } = self else { return 1 };
        row.max(!row).max(column.max(!column)).unsigned_abs() + 1
    }
}

impl TryFrom<String> for EndPlace {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse::<i16>().ok().map(isize::from);
        let cell = || {
            let (row, column) = text.split_once(',')?;
            Some(EndPlace::Cell { row: number(row)?, column: number(column)? })
        };
        let named = EndPlace::NAMED.into_iter().find(|(name, _)| *name == text);
        named.map(|(_, place)| place).or_else(cell).ok_or_else(|| {
            let names = EndPlace::NAMED.map(|(name, _)| name).join("`, `");
            format!("unknown value `{text}`, expected one of `{names}`, or a cell such as `1,0`")
        })
    }
}

impl fmt::Display for EndPlace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (EndPlace::NAMED.iter().find(|(_, place)| place == self), self) {
            (None, EndPlace::Cell { row, column }) => write!(f, "{row},{column}"),
            (named, _) => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

impl MazeForm {
    /// The least side that leaves room for a choice of ways, and keeps the ends apart.
    pub fn min_size(&self) -> usize {
        let depth = self.start_at.depth() + self.goal_at.depth();
        let usual = if self.has_outer_wall || self.is_goal_a_side || depth > 2 { 5 } else { 3 };
        if self.size.is_some() { usual } else { usual.max(depth + 1) }
    }

    pub fn largest(&self) -> Size {
        self.size.unwrap_or(Size::square(self.max_size))
    }

    /// Whether this side of a generated maze has no floor but its ends.
    pub fn is_walled(&self, side: Direction) -> bool {
        self.has_outer_wall || self.is_goal_a_side && self.goal_at.sides().contains(&side)
    }

    /// The way that a start faces where no file says: inward from a gap, else north.
    pub fn usual_heading(&self, start: Position, size: Size) -> Direction {
        let is_a_gap = self.has_outer_wall && self.start_at != EndPlace::Inside;
        let gap = size.border().find(|pose| is_a_gap && pose.position == start);
        gap.map_or(Direction::North, |pose| pose.heading)
    }

    /// The maze's file.
    pub fn write(&self, maze: &Maze) -> String {
        let text = self.template.fill(|field| self.value(field, maze));
        if text.ends_with('\n') || !self.has_last_line_end { text } else { text + "\n" }
    }

    pub fn value(&self, field: Field, maze: &Maze) -> String {
        let (size, start) = (maze.size(), maze.start().position);
        let goal = maze.goals().first().copied().unwrap_or(start);
        let counted = |index: usize| (index + self.count_from).to_string();
        match field {
            Field::Rows => size.rows.to_string(),
            Field::Columns => size.columns.to_string(),
            Field::StartRow => counted(start.row),
            Field::StartColumn => counted(start.column),
            Field::GoalRow => counted(goal.row),
            Field::GoalColumn => counted(goal.column),
            Field::Heading => maze.start().heading.to_string(),
            Field::Grid => self.grid(size, |position| self.symbol(maze, position)),
            Field::Walls => {
                let walls = size.positions().filter(|&position| maze[position] == Cell::Wall);
                let lines =
                    walls.map(|wall| format!("{} {}\n", counted(wall.row), counted(wall.column)));
                lines.collect::<String>().trim_end().to_owned()
            }
            Field::Maze | Field::Answer | Field::FileName => String::new(),
        }
    }

    pub fn symbol(&self, maze: &Maze, position: Position) -> &str {
        match maze[position] {
            Cell::Wall => &self.wall,
            Cell::Goal => &self.goal,
            Cell::Open if position == maze.start().position => &self.start,
            Cell::Open => &self.floor,
        }
    }

    /// Rows of symbols, with no line end after the last.
    pub fn grid<'a>(&self, size: Size, symbol_at: impl Fn(Position) -> &'a str) -> String {
        let mut text = String::new();
        for position in size.positions() {
            match position {
                Position { row: 0, column: 0 } => {}
                Position { column: 0, .. } => text.push('\n'),
                _ => text += &self.separator,
            }
            text += symbol_at(position);
        }
        text
    }

    /// The opposite of `write`. `told` holds fields that a program gets outside the file.
    ///
    /// A course may test with a wall on the cell where an end belongs. Such a maze has no route,
    /// so it is given no goal.
    pub fn read(&self, text: &str, told: &[(Field, String)]) -> Option<Maze> {
        let mut values = self.template.read(text)?;
        values.extend(told.iter().map(|(field, value)| (*field, value.as_str())));
        let reader = FormReader { form: self, values: &values };
        let grid = match values.get(&Field::Grid) {
            Some(text) => reader.grid(text)?,
            None => reader.grid_from_walls(values.get(&Field::Walls)?)?,
        };
        let (start, goals) =
            reader.ends(&grid).filter(|_| self.size.is_none_or(|size| size == grid.size))?;
        let heading = match values.get(&Field::Heading) {
            Some(word) => Direction::ALL
                .into_iter()
                .find(|way| word.eq_ignore_ascii_case(way.compass_name()))?,
            None => self.usual_heading(start, grid.size),
        };
        let with_goals =
            |goals| Maze::from_fn(grid.size, start.headed(heading), goals, |at| grid.cell(at)).ok();
        let is_blocked = goals.iter().chain([&start]).any(|&end| grid.cell(end) == Cell::Wall);
        let maze = with_goals(goals)?;
        let fits_the_maze = |(field, value): (&Field, &&str)| {
            matches!(field, Field::Grid | Field::Walls | Field::Heading)
                || self.value(*field, &maze) == *value
        };
        match values.iter().all(fits_the_maze) {
            true if is_blocked => with_goals(Vec::new()),
            fits => fits.then_some(maze),
        }
    }
}

struct ParsedGrid {
    size: Size,
    cells: Vec<Vec<Cell>>,
    /// The cells that hold the start's symbol, and the goal's, if those differ from the floor's.
    starts: Vec<Position>,
    goals: Vec<Position>,
}

impl ParsedGrid {
    fn cell(&self, at: Position) -> Cell {
        self.cells[at.row][at.column]
    }
}

/// Makes a maze from the fields of one file.
struct FormReader<'a> {
    form: &'a MazeForm,
    values: &'a Values<'a>,
}

impl FormReader<'_> {
    fn number(&self, field: Field) -> Option<usize> {
        self.values.get(&field)?.parse().ok()
    }

    fn grid(&self, text: &str) -> Option<ParsedGrid> {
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
        let is_rectangle = size.columns > 0 && cells.iter().all(|row| row.len() == size.columns);
        let most_ends = if form.start == form.goal { 2 } else { 1 };
        (is_rectangle && starts.len() <= most_ends && goals.len() <= most_ends.max(form.most_goals))
            .then_some(ParsedGrid { size, cells, starts, goals })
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

    fn grid_from_walls(&self, text: &str) -> Option<ParsedGrid> {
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
        Some(ParsedGrid { size, cells, starts: Vec::new(), goals: Vec::new() })
    }

    /// Each end is the one cell that fits all that is said of it, and is not the other end.
    /// Where the lab allows several goals, each cell that fits is one.
    fn ends(&self, grid: &ParsedGrid) -> Option<(Position, Vec<Position>)> {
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
        } else if goals.len() <= form.most_goals {
            starts.retain(|start| !goals.contains(start));
        }
        let is_allowed = form.is_goal_a_side || (1..=form.most_goals).contains(&goals.len());
        match starts[..] {
            [start] if is_allowed => Some((start, goals)),
            _ => None,
        }
    }

    fn candidates(
        &self,
        grid: &ParsedGrid,
        marked: &[Position],
        place: EndPlace,
        fields: [Field; 2],
    ) -> Vec<Position> {
        let [row, column] =
            fields.map(|field| self.number(field)?.checked_sub(self.form.count_from));
        let is_in_place =
            |&at: &Position| place.is_at_a_side(at, grid.size) || place.cell(grid.size) == Some(at);
        let mut cells: Vec<Position> = match (row, column, marked) {
            (Some(row), Some(column), _) => vec![Position { row, column }],
            (.., [only]) => vec![*only],
            (.., []) if place.is_one_cell() => Vec::from_iter(place.cell(grid.size)),
            (.., []) => grid.size.border().map(|pose| pose.position).filter(is_in_place).collect(),
            (.., both) if place == EndPlace::Inside => both.to_vec(),
            (.., both) => both.iter().copied().filter(is_in_place).collect(),
        };
        let is_fixed = place.is_one_cell() || row.is_some() && column.is_some();
        cells.retain(|at| {
            grid.size.contains(*at)
                && (is_fixed || grid.cell(*at) == Cell::Open)
                && row.is_none_or(|row| row == at.row)
                && column.is_none_or(|column| column == at.column)
        });
        cells
    }
}
