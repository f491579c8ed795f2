//! `--ask`: showing the top of a maze, and asking for its wall, start and goal. All of it goes to
//! stderr, so that stdout holds only the result.

use std::io::{self, BufRead, IsTerminal, Read};

use unicode_width::UnicodeWidthStr;

use crate::cli::console::{UserError, say};
use crate::formats::{MazeFile, Overrides, ParseError, ReadError, Survey, Where};
use crate::grid::{Position, Size};
use crate::support::text::{clipped, count, printable, quoted};

/// No system allows a longer path, and an endless line must not fill the memory.
const LONGEST_LINE: u64 = 1 << 15;
/// An endless pipe of bad answers must not be read for ever.
const MOST_TRIES: usize = 100;
/// The lines of the screen that are kept for all but the maze's rows.
const OTHER_LINES: usize = 12;

/// Reads the file afresh with the options.
pub type Reread<'a> = &'a dyn Fn(&Overrides) -> Result<MazeFile, ReadError>;

#[derive(Debug, thiserror::Error)]
pub enum AskError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    NoAnswer(UserError),
}

/// Asks for what the options leave out, and gives the answers as further options. `survey` is what
/// the file shows with the options alone.
pub fn ask(read: Reread, given: &Overrides, mut survey: Survey) -> Result<Overrides, AskError> {
    let with = |answers: &Overrides| Overrides { ask: false, ..given.and(answers) };
    let survey_with = |answers: &Overrides| match read(&Overrides { ask: true, ..with(answers) }) {
        Err(ReadError::Questions(survey)) => Ok(Some(*survey)),
        result => result.map(|_| None),
    };
    show(&survey);
    let mut answers = Overrides::default();
    if given.walls.is_empty() && !survey.symbols.is_empty() {
        let proposal = survey.walls.as_ref().map(|walls| spell_walls(walls));
        // Naming the wall and the ends can turn a title into a row, and so move every position.
        let corner = Where::At(Position { row: 0, column: 0 });
        let named = question("wall", "Which symbol is the wall?", proposal, |answer| {
            answers.walls = parse_walls(answer, &survey)?;
            survey_with(&answers.and(&both_ends_at(&corner)))
        })?;
        if let Some(named) = named.filter(|named| named.size != survey.size) {
            say("With that wall, the grid is this:\n");
            show(&named);
        }
        survey = survey_with(&answers)?.unwrap_or(survey);
    }
    if given.start.is_none() {
        let proposal = survey.start.as_ref().map(Where::to_string);
        answers.start = Some(question("start", "Where is the start?", proposal, |answer| {
            // With the goal in the same place, only the start can be at fault.
            let start = parse_place(answer)?;
            read(&with(&answers.and(&both_ends_at(&start))))?;
            Ok(start)
        })?);
    }
    if given.goals.is_empty() {
        let start = with(&answers).start;
        let goals = match start.is_some_and(|start| survey.goals.contains(&start)) {
            true => Vec::from_iter(survey.start),
            false => survey.goals,
        };
        let proposal = goals.iter().map(Where::to_string).reduce(|all, goal| all + " " + &goal);
        answers.goals = question("goal", "Where is the goal?", proposal, |answer| {
            let goals = match parse_place(answer) {
                Ok(goal @ Where::At(_)) => vec![goal],
                _ => answer.split(' ').map(parse_place).collect::<Result<_, _>>()?,
            };
            read(&with(&Overrides { goals: goals.clone(), ..answers.clone() }))?;
            Ok(goals)
        })?;
    }
    Ok(answers)
}

/// Options that put the start and the goal in one place.
fn both_ends_at(place: &Where) -> Overrides {
    Overrides { start: Some(place.clone()), goals: vec![place.clone()], ..Overrides::default() }
}

/// Asks until `check` accepts the answer. An empty answer stands for the proposal.
fn question<T>(
    subject: &str,
    prompt: &str,
    proposal: Option<String>,
    mut check: impl FnMut(&str) -> Result<T, ReadError>,
) -> Result<T, AskError> {
    let shown = proposal.as_ref().map_or(String::new(), |text| format!(" [{}]", clipped(text, 40)));
    for _ in 0..MOST_TRIES {
        say(&format!("{prompt}{shown} "));
        let line = read_line().map_err(ReadError::from)?;
        if !io::stdin().is_terminal() || !line.ends_with(b"\n") {
            say("\n");
        }
        if line.is_empty() {
            break;
        }
        let line = String::from_utf8_lossy(&line);
        let answer = match line.trim_start_matches('\u{feff}').trim() {
            "" if subject == "wall" && line.starts_with(' ') => Some("space"),
            "" => proposal.as_deref(),
            typed => Some(typed),
        };
        match answer.map(|answer| check(without_quotes(answer))) {
            Some(Ok(value)) => return Ok(value),
            Some(Err(ReadError::Parse(error))) => say(&format!("Try again: {}.\n", error.cause)),
            Some(Err(error)) => return Err(error.into()),
            None => say("There is no proposal here, so please type an answer.\n"),
        }
    }
    let hint = "answer each question on a line of its own, or give --wall, --start and --goal";
    Err(AskError::NoAnswer(UserError::new(format!("no {subject} was named"), hint)))
}

/// With its line end. It is empty at the end of the input.
pub fn read_line() -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    Ok(line)
}

/// An answer may be quoted as it would be in a command, or as the list of symbols shows it.
fn without_quotes(answer: &str) -> &str {
    let inside = |quote| answer.strip_prefix(quote)?.strip_suffix(quote);
    match ['\'', '"', '`'].into_iter().find_map(inside) {
        Some(" ") => "space",
        Some(inside) if !inside.is_empty() => inside,
        _ => answer,
    }
}

fn spell_walls(walls: &[String]) -> String {
    let words = walls.iter().map(|wall| if wall == " " { "space" } else { wall });
    if walls.is_empty() { "none".to_owned() } else { words.collect::<Vec<_>>().join(" ") }
}

fn parse_walls(answer: &str, survey: &Survey) -> Result<Vec<String>, ReadError> {
    if answer == "none" && survey.walls.as_ref().is_some_and(Vec::is_empty) {
        return Ok(Vec::new());
    }
    let is_symbol = |text: &str| survey.symbols.iter().any(|symbol| symbol == text);
    let wall = |word| match if word == "space" { " " } else { word } {
        // `--wall` also takes several symbols of one character each.
        wall if is_symbol(wall) || wall.matches(|_| true).all(is_symbol) => Ok(wall.to_owned()),
        _ => Err(bad_answer(format!("no cell of the maze holds {}", quoted(word)))),
    };
    answer.split_whitespace().map(wall).collect()
}

fn parse_place(answer: &str) -> Result<Where, ReadError> {
    answer.parse().map_err(bad_answer)
}

fn bad_answer(cause: impl std::fmt::Display) -> ReadError {
    ParseError::new(cause, "").into()
}

/// Shows as much of the top left of the maze as fits on the screen, beside the questions.
fn show(survey: &Survey) {
    let terminal = io::stderr().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    let (width, height) = terminal.filter(|&(width, _)| width > 0).unwrap_or((80, 24));
    let lines = usize::from(height).saturating_sub(OTHER_LINES).max(5);
    say(&table(survey, Size { rows: lines, columns: usize::from(width) }));
    if let Some(symbols) = &survey.listed_symbols {
        say(&format!("The symbols are {symbols}.\n"));
    }
    let forms =
        if survey.listed_symbols.is_some() { "a symbol or ROW,COLUMN" } else { "ROW,COLUMN" };
    say(&format!("Answer with {forms}. Enter accepts a proposal in [brackets].\n"));
}

/// The cells, with a number before each row. Each column's number is written downward above it.
fn table(survey: &Survey, room: Size) -> String {
    let Survey { size, corner, pitch, .. } = survey;
    let lines = &corner[..corner.len().min(room.rows)];
    let widest = lines.iter().flatten().map(|cell| printable(cell).width()).fold(1, usize::max);
    let space = room.columns.min(Survey::CORNER.columns).saturating_sub(5);
    // Cells of one character go without a space between them if that lets more of them be seen.
    let is_tight = widest == 1 && 2 * size.columns > space;
    let width = pitch.unwrap_or(widest + usize::from(!is_tight));
    let columns = size.columns.min(space / width).max(1);
    let rows = if pitch.is_some() { lines.len() / 2 } else { lines.len() };

    let mut table =
        format!("The maze has {} and {}.", count(size.rows, "row"), count(size.columns, "column"));
    if (Size { rows, columns }) != *size {
        table += &format!(" Here are rows 0 to {}, columns 0 to {}.", rows - 1, columns - 1);
    }
    let mut add_line =
        |label: String, text: String| table += format!("\n{label:>2} {text}").trim_end();
    let padded = |cell: &str| " ".repeat(width.saturating_sub(cell.width())) + cell;
    let after_digit = " ".repeat(pitch.map_or(0, |pitch| (pitch - 1) / 2));
    for unit in [100, 10, 1].into_iter().filter(|&unit| unit == 1 || unit < columns) {
        let digit = |column: usize| match unit == 1 || column >= unit && column.is_multiple_of(10) {
            true => padded(&format!("{}{after_digit}", column / unit % 10)),
            false => padded(""),
        };
        add_line(String::new(), (0..columns).map(digit).collect());
    }
    for (index, line) in lines.iter().enumerate() {
        let cells = line.iter().map(|cell| printable(cell));
        if pitch.is_some() {
            let label = if index % 2 == 1 { (index / 2).to_string() } else { String::new() };
            add_line(label, cells.take(columns * width + 1).collect());
        } else {
            add_line(index.to_string(), cells.take(columns).map(|cell| padded(&cell)).collect());
        }
    }
    table + "\n"
}
