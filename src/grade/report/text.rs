//! The report for a student. It starts with the cause, and ends with one command to try.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::{self, Write};

use super::next_step::{GradeCommand, next_step};
use crate::grade::attempt::{Attempt, Verdict};
use crate::grade::diagnose::{Failure, Finding};
use crate::grade::inspect::Clue;
use crate::grade::judge::{Printed, Problem};
use crate::grade::printed::{PrintedMaze, Row, Symbol};
use crate::grade::results::{Graded, Stage};
use crate::grid::Position;
use crate::lab::{Mistake, Rule};
use crate::support::text::{self, count, short_list};
use crate::view::colour::{BAD, ColourMode, GOOD};

const MAX_GROUPS: usize = 4;
const MAX_NAMES: usize = 3;
/// A taller maze is shown only round its first difference.
const MAX_ROWS: usize = 31;
const GAP: &str = "    ";

pub fn write(
    graded: &Graded,
    command: &GradeCommand,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_heading(graded, colours, out)?;
    match &graded.stage {
        Stage::NotOpened(_) => writeln!(out, "\n{}", graded.sentence().unwrap_or_default())?,
        Stage::NotBuilt(failure) => {
            writeln!(out, "\nThe program could not be built:")?;
            write_indented(failure.log.lines(), out)?;
        }
        Stage::Ran => {}
    }
    if let Some(reason) = graded.left_out_clause().filter(|_| !graded.passes()) {
        writeln!(out, "\nSome files were left out: {reason}.")?;
    }
    write_causes(graded, out)?;
    write_example(graded, colours, out)?;
    if let Some(case) = command.maze_to_show(graded) {
        writeln!(out, "\nThis is the file {}, which your program failed on:", case.name)?;
        write_indented(String::from_utf8_lossy(&case.text).lines().map(text::printable), out)?;
    }
    if let Some(note) = &graded.note {
        writeln!(out, "\nNote: {note}")?;
    }
    next_step(graded, command).iter().try_for_each(|step| writeln!(out, "\n{step}"))
}

/// One failed maze, in plain text.
pub fn write_maze(graded: &Graded, failure: &Failure, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", failure.sentence)?;
    let is_example = graded.most_telling_failure().is_some_and(|it| std::ptr::eq(it, failure));
    write_indented(if is_example { graded.details() } else { &failure.details }, out)?;
    graded.inspection.clues().filter(|_| is_example).try_for_each(|clue| write_clue(clue, out))?;
    writeln!(out)?;
    write_side_by_side(&failure.attempt, ColourMode::Plain, out)
}

fn write_heading(graded: &Graded, colours: ColourMode, out: &mut dyn Write) -> io::Result<()> {
    let (passed, routes) = (graded.passed(), graded.routes());
    let style = colours.style(if graded.passes() { GOOD } else { BAD });
    let lab = graded.mazes.first().map(|maze| match &maze.case.lab {
        lab if lab.is_built_in() => format!("{} lab", lab.name),
        lab => text::name(&lab.name),
    });
    let most = if graded.files.iter().any(|file| file.len() > 30) { 1 } else { 6 };
    let files = short_list(graded.files.iter(), most);
    let about = lab.into_iter().chain((!files.is_empty()).then(|| format!("graded {files}")));
    let about = about.collect::<Vec<_>>().join("; ");
    write!(out, "{style}Passed {passed} of {}{style:#} ({about}).", graded.suite_size())?;
    if routes > passed {
        write!(out, " The route was right in {routes}.")?;
    }
    writeln!(out)
}

/// The mistakes that have names; then what went wrong, and what inspection found.
fn write_causes(graded: &Graded, out: &mut dyn Write) -> io::Result<()> {
    let was_watched = graded.inspection.watched.is_some();
    // Watching says these better, and one fault is not told as two.
    let is_told_below = |finding: &Finding| {
        was_watched && matches!(finding.mistake, Mistake::Endless | Mistake::ThroughWall)
    };
    let findings = graded.diagnosis.findings.iter().filter(|finding| !is_told_below(finding));
    for (index, finding) in findings.enumerate() {
        let gap = if index == 0 { "\n" } else { "" };
        writeln!(out, "{gap}[{}] {}", finding.mistake, finding.sentence())?;
    }
    if !was_watched {
        write_groups(graded, out)?;
    }
    graded.inspection.clues().try_for_each(|clue| write_clue(clue, out))?;

    let mazes_with = |verdict| graded.mazes.iter().filter(move |maze| maze.verdict == verdict);
    let skipped = mazes_with(Verdict::Skipped).count();
    if skipped > 0 {
        writeln!(out)?;
        // A clue is about one maze, where the program may not have hung.
        if graded.inspection.has_a_clue() {
            let names = text::list(mazes_with(Verdict::Timeout).map(|maze| &maze.case.name));
            write!(out, "Your program did not finish on {names}. ")?;
        }
        writeln!(out, "After three time-outs, we skipped the other {}.", count(skipped, "maze"))?;
    }
    Ok(())
}

fn write_clue(clue: &Clue, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n{}", clue.sentence)?;
    write_indented(&clue.details, out)
}

/// Each way in which mazes failed, with one example of each. The report's own example comes first,
/// and beside a clue there is room for that alone.
fn write_groups(graded: &Graded, out: &mut dyn Write) -> io::Result<()> {
    let mut examples = Vec::from_iter(graded.most_telling_failure());
    for failure in graded.failures().filter(|_| !graded.inspection.has_a_clue()) {
        if !examples.iter().any(|example| example.is_like(failure)) {
            examples.push(failure);
        }
    }
    // Such a mistake's sentence already counts its mazes.
    let mistakes = graded.mistakes();
    examples.retain(|example| !example.mistake.is_some_and(|it| mistakes.contains(&it)));
    match examples[..] {
        [only] if only.is_said_by_findings || mistakes == [Mistake::Endless] => {
            write_indented(&only.details, out)?;
            if graded.passed() > 0 {
                writeln!(out, "It fails in this way on {}.", names(only, graded))?;
            }
        }
        _ => examples.iter().take(MAX_GROUPS).try_for_each(|it| write_group(it, graded, out))?,
    }
    match examples.iter().skip(MAX_GROUPS).map(|example| group(example, graded).len()).sum() {
        0 => Ok(()),
        others => writeln!(out, "\n{} failed in other ways.", count(others, "more maze")),
    }
}

/// The failures that are like the example, which is one of them.
fn group<'g>(example: &Failure, graded: &'g Graded) -> Vec<&'g Failure<'g>> {
    graded.failures().filter(|failure| example.is_like(failure)).collect()
}

fn names(example: &Failure, graded: &Graded) -> String {
    let names = group(example, graded).into_iter().map(|failure| &failure.attempt.case.name);
    let noun = if example.attempt.case.test().is_some() { "test" } else { "maze" };
    match names.len() {
        1 => text::list(names),
        all if all == graded.mazes.len() => format!("all {}", graded.suite_size()),
        some => format!("{} ({})", count(some, noun), short_list(names, MAX_NAMES)),
    }
}

fn write_group(example: &Failure, graded: &Graded, out: &mut dyn Write) -> io::Result<()> {
    let (group, Failure { group_clause, details, attempt, .. }) = (group(example, graded), example);
    write!(out, "\nOn {}, {group_clause}", names(example, graded))?;
    if example.crash_site().is_some() && group.len() > 1 {
        write!(out, " in the same place")?;
    }
    match group.iter().all(|failure| failure.details == *details) {
        _ if details.is_empty() => writeln!(out, ".")?,
        true => writeln!(out, ":")?,
        false => writeln!(out, ". On {}:", attempt.case.name)?,
    }
    write_indented(details, out)
}

/// What the program printed on one maze.
fn write_example(graded: &Graded, colours: ColourMode, out: &mut dyn Write) -> io::Result<()> {
    let (Some(input), Some(failure)) = (&graded.input, graded.most_telling_failure()) else {
        return Ok(());
    };
    let Attempt { case, judgement, behaviour, .. } = &failure.attempt;
    let (name, has_marks) = (&case.name, judgement.printed.has_marks());
    if has_marks {
        // Its maze is shown below, in place of its last lines.
    } else if behaviour.last_lines.is_empty() {
        let other = if behaviour.error.is_some() { " but the error" } else { "" };
        writeln!(out, "\nOn {name} {input}, and your program printed nothing{other}.")?;
    } else {
        let printed = if behaviour.has_earlier_lines { "'s last lines were" } else { " printed" };
        writeln!(out, "\nOn {name} {input}, and your program{printed}:")?;
        write_indented(&behaviour.last_lines, out)?;
    }
    let is_maze_wrong =
        !judgement.has_right_route() || judgement.problem == Some(Problem::WrongPrintout);
    let caption = match &failure.difference {
        _ if !is_maze_wrong => return Ok(()),
        Some(difference) if graded.inspection.watched.is_none() || !has_marks => difference,
        _ if has_marks => "this is the last maze that your program printed",
        _ => return Ok(()),
    };
    writeln!(out, "\nOn {name}, {caption}. Rows and columns count from 0.\n")?;
    write_side_by_side(&failure.attempt, colours, out)
}

fn write_indented(
    lines: impl IntoIterator<Item = impl std::fmt::Display>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let indented = |line: String| line.replace('\n', "\n  ");
    lines.into_iter().try_for_each(|line| writeln!(out, "  {}", indented(line.to_string())))
}

/// The right answer beside the program's, with the differences marked.
fn write_side_by_side(
    attempt: &Attempt,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    let case = attempt.case;
    if case.test().is_some() {
        return write_indented(&attempt.behaviour.last_lines, out);
    }
    let (title, actual) = match &attempt.judgement.printed {
        Printed::Answer(maze) | Printed::OtherMaze(maze) => ("actual", maze),
        Printed::Cropped { as_printed, .. } => ("actual", as_printed),
        Printed::Transposed(maze) => ("actual", &maze.transposed()),
        _ if case.lab.is_built_in() => ("actual (no marked maze)", &PrintedMaze::default()),
        _ => ("", &PrintedMaze::default()),
    };
    let expected = match case.lab.rule {
        _ if !case.has_route() => "no route",
        Rule::Strategy(_) => "expected",
        Rule::Any | Rule::Shortest => "one right route",
    };
    let is_comparable = case.has_one_right_route() && actual.size() == case.expected.size();
    let differences: BTreeSet<Position> =
        case.differences(actual).filter(|_| is_comparable).collect();
    let separator = String::from_iter(case.lab.symbols.separator);
    let text_of = |printed: &PrintedMaze, row| {
        let cells = printed.rows.get(row).into_iter().flatten().zip(0..).map(|(symbol, column)| {
            let differs = differences.contains(&Position { row, column });
            let style = if differs { colours.style(BAD.invert()) } else { anstyle::Style::new() };
            format!("{style}{}{style:#}", symbol.character(&case.lab))
        });
        Vec::from_iter(cells).join(&separator)
    };

    let maze_width = (1 + separator.chars().count()) * (case.expected.size().columns - 1) + 1;
    let padding = |width: usize| " ".repeat(maze_width.max(expected.len()) - width);
    let titles = format!("  {expected}{}{GAP}{title}", padding(expected.len()));
    writeln!(out, "{}", titles.trim_end())?;
    let apart = rows_apart(&case.expected, actual);
    let (actual_down, expected_down) = (apart.max(0).unsigned_abs(), apart.min(0).unsigned_abs());
    let rows = (case.expected.rows.len() + expected_down).max(actual.rows.len() + actual_down);
    let first_difference = differences.first().map_or(0, |at| at.row);
    let first = first_difference.saturating_sub(MAX_ROWS / 2).min(rows.saturating_sub(MAX_ROWS));
    for row in first..rows.min(first + MAX_ROWS) {
        let left = text_of(&case.expected, row.wrapping_sub(expected_down));
        let right = text_of(actual, row.wrapping_sub(actual_down));
        let gap = padding(if left.is_empty() { 0 } else { maze_width }) + GAP;
        let line = format!("  {left}{gap}{right}{}", margin_note(row, &differences));
        writeln!(out, "{}", line.trim_end())?;
    }
    if rows > MAX_ROWS {
        writeln!(out, "  (rows {first} to {} of {rows})", first + MAX_ROWS - 1)?;
    }
    Ok(())
}

/// How far down to move a maze that has too few rows, or too many, so that like rows are level.
fn rows_apart(expected: &PrintedMaze, actual: &PrintedMaze) -> isize {
    let spare = expected.rows.len() as isize - actual.rows.len() as isize;
    let are_alike = |one: &Row, other: &Row| {
        one.iter().zip(other).all(|(&one, &other)| (one == Symbol::Wall) == (other == Symbol::Wall))
    };
    let like_rows = |apart: isize| {
        let beside = |row: usize| expected.rows.get(row.checked_add_signed(apart)?);
        let rows = actual.rows.iter().enumerate();
        rows.filter(|&(at, row)| beside(at).is_some_and(|right| are_alike(row, right))).count()
    };
    let choices = spare.clamp(-3, 0)..=spare.clamp(0, 3);
    choices.min_by_key(|&apart| (Reverse(like_rows(apart)), apart.abs())).unwrap_or(0)
}

/// Such as `< row 3, columns 1-4, 7`, so that the differences show without colour too.
fn margin_note(row: usize, differences: &BTreeSet<Position>) -> String {
    let columns = Vec::from_iter(differences.iter().filter(|at| at.row == row).map(|at| at.column));
    let spans = columns.chunk_by(|left, right| left + 1 == *right).map(|span| match span {
        [first, .., last] => format!("{first}-{last}"),
        _ => span[0].to_string(),
    });
    match columns.len() {
        0 => String::new(),
        1 => format!("  < row {row}, column {}", columns[0]),
        _ => format!("  < row {row}, columns {}", spans.collect::<Vec<_>>().join(", ")),
    }
}
