//! The report for a student. It starts with the cause, and ends with one command to try.

use std::io::{self, Write};

use super::side_by_side;
use crate::grade::attempt::Verdict;
use crate::grade::diagnosis::Failure;
use crate::grade::results::{Graded, MazeResult, NextStep};
use crate::lab::Mistake;
use crate::support::text::{self, count, short_list};
use crate::view::colour::{BAD, ColourMode, GOOD};

const MAX_GROUPS: usize = 4;
const MAX_NAMES: usize = 3;

pub fn write_submission(
    graded: &Graded,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_heading(graded, colours, out)?;
    if let Some(log) = &graded.build_log {
        writeln!(out, "\nThe program could not be built:")?;
        write_indented(log.lines(), out)?;
    } else if graded.is_unopened && graded.example.is_none() {
        writeln!(out, "\n{}", graded.diagnosis.as_deref().unwrap_or(""))?;
    }
    if let Some(reason) = graded.submission.unopened_archive().filter(|_| !graded.passes()) {
        writeln!(out, "\nSome files were left out: {reason}.")?;
    }
    write_causes(graded, out)?;
    write_example(graded, colours, out)?;
    match &graded.next_step {
        Some(NextStep { purpose, command }) => writeln!(out, "\n{purpose}:  {command}"),
        None => Ok(()),
    }
}

pub fn write_feedback(graded: &Graded, out: &mut dyn Write) -> io::Result<()> {
    write_submission(graded, ColourMode::Plain, out)
}

/// One failed maze, in plain text.
pub(super) fn write_maze(maze: &MazeResult, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", maze.diagnosis.as_deref().unwrap_or(""))?;
    write_indented(maze.failure.iter().flat_map(|failure| &failure.details), out)?;
    writeln!(out)?;
    side_by_side::write(maze, ColourMode::Plain, out)
}

fn write_heading(graded: &Graded, colours: ColourMode, out: &mut dyn Write) -> io::Result<()> {
    let (passed, routes, total) = (graded.passed(), graded.routes(), graded.mazes.len());
    let style = colours.style(if graded.passes() { GOOD } else { BAD });
    let lab = graded.mazes.first().map(|maze| match &maze.case.lab {
        lab if lab.is_built_in() => format!("{} lab", lab.name),
        lab => text::name(&lab.name),
    });
    let most = if graded.files.iter().any(|file| file.len() > 30) { 1 } else { 6 };
    let files = short_list(graded.files.iter(), most);
    let about = lab.into_iter().chain((!files.is_empty()).then(|| format!("graded {files}")));
    let about = about.collect::<Vec<_>>().join("; ");
    write!(out, "{style}Passed {passed} of {}{style:#} ({about}).", count(total, "maze"))?;
    if routes > passed {
        write!(out, " The route was right in {routes}.")?;
    }
    writeln!(out)
}

/// Mazes that failed in the same way.
struct Group<'a> {
    /// The maze whose details are shown, and its failure.
    example: (&'a str, &'a Failure),
    mazes: Vec<&'a str>,
    has_same_details: bool,
}

/// The group of the report's example comes first.
fn groups<'a>(graded: &'a Graded) -> Vec<Group<'a>> {
    let failure = |maze: &'a MazeResult| Some((maze.case.name.as_str(), maze.failure.as_ref()?));
    let new = |example| Group { example, mazes: Vec::new(), has_same_details: true };
    let mut groups = Vec::from_iter(graded.most_telling_failure().and_then(failure).map(new));
    for (name, failure) in graded.failures().filter_map(failure) {
        let index = groups.iter().position(|group| group.example.1.kind == failure.kind);
        let index = index.unwrap_or_else(|| {
            groups.push(new((name, failure)));
            groups.len() - 1
        });
        let group = &mut groups[index];
        group.mazes.push(name);
        group.has_same_details &= group.example.1.details == failure.details;
    }
    groups
}

/// The mistakes that have names, and then each way in which mazes failed.
fn write_causes(graded: &Graded, out: &mut dyn Write) -> io::Result<()> {
    if !graded.findings.is_empty() {
        writeln!(out)?;
    }
    for (mistake, sentence) in graded.mistakes.iter().zip(&graded.findings) {
        writeln!(out, "[{mistake}] {sentence}")?;
    }
    let mut groups = groups(graded);
    // Such a mistake's sentence already counts its mazes.
    groups.retain(|it| !it.example.1.kind.mistake.is_some_and(|it| graded.mistakes.contains(&it)));
    match &groups[..] {
        [group] if is_already_said(group, graded) => {
            write_indented(&group.example.1.details, out)?;
            if graded.passed() > 0 {
                writeln!(out, "It fails in this way on {}.", names(group, graded))?;
            }
        }
        _ => groups.iter().take(MAX_GROUPS).try_for_each(|it| write_group(it, graded, out))?,
    }
    let others: usize = groups.iter().skip(MAX_GROUPS).map(|group| group.mazes.len()).sum();
    if others > 0 {
        writeln!(out, "\n{} failed in other ways.", count(others, "more maze"))?;
    }
    match graded.mazes.iter().filter(|maze| maze.verdict == Verdict::Skipped).count() {
        0 => Ok(()),
        left => {
            writeln!(out, "\nAfter three time-outs, we skipped the other {}.", count(left, "maze"))
        }
    }
}

/// The named mistakes say all that the group's own sentence would.
fn is_already_said(group: &Group, graded: &Graded) -> bool {
    let said: Vec<&str> = graded.findings.iter().map(|it| it.trim_end_matches('.')).collect();
    said.join("; ").eq_ignore_ascii_case(&group.example.1.kind.summary)
        || graded.mistakes == [Mistake::Endless]
}

fn names(group: &Group, graded: &Graded) -> String {
    match &group.mazes[..] {
        [only] => only.to_string(),
        all if all.len() == graded.mazes.len() => format!("all {} mazes", all.len()),
        some => format!("{} mazes ({})", some.len(), short_list(some.iter(), MAX_NAMES)),
    }
}

fn write_group(group: &Group, graded: &Graded, out: &mut dyn Write) -> io::Result<()> {
    let (example, Failure { kind, details, .. }) = group.example;
    let mazes = names(group, graded);
    let has_one_place = kind.place.as_ref().is_some_and(|place| !place.is_empty());
    let place = if has_one_place && group.mazes.len() > 1 { " in the same place" } else { "" };
    write!(out, "\nOn {mazes}, {}{place}", kind.summary)?;
    match (details.is_empty(), group.has_same_details) {
        (true, _) => writeln!(out, ".")?,
        (false, true) => writeln!(out, ":")?,
        (false, false) => writeln!(out, ". On {example}:")?,
    }
    write_indented(details, out)
}

/// What the program printed on one maze.
fn write_example(graded: &Graded, colours: ColourMode, out: &mut dyn Write) -> io::Result<()> {
    let (Some(example), Some(maze)) = (&graded.example, graded.most_telling_failure()) else {
        return Ok(());
    };
    let (name, input) = (&maze.case.name, &example.input);
    let Some(Failure { difference, .. }) = &maze.failure else { return Ok(()) };
    match &example.last_lines {
        Some(lines) if lines.is_empty() => {
            let other = if example.has_trace { " but the error" } else { "" };
            writeln!(out, "\nOn {name} {input}, and your program printed nothing{other}.")?;
        }
        Some(lines) => {
            let printed = if example.has_earlier_lines { "'s last lines were" } else { " printed" };
            writeln!(out, "\nOn {name} {input}, and your program{printed}:")?;
            write_indented(lines, out)?;
        }
        None => {}
    }
    let caption = match difference {
        _ if !side_by_side::differs(maze) => return Ok(()),
        Some(difference) => difference,
        None if maze.printed.has_marks() => "this is the last maze that your program printed",
        None => return Ok(()),
    };
    writeln!(out, "\nOn {name}, {caption}. Rows and columns count from 0.\n")?;
    side_by_side::write(maze, colours, out)
}

fn write_indented(
    lines: impl IntoIterator<Item = impl std::fmt::Display>,
    out: &mut dyn Write,
) -> io::Result<()> {
    lines.into_iter().try_for_each(|line| writeln!(out, "  {line}"))
}
