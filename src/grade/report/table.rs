//! A class in the terminal: a line for each submission, then how many made each mistake.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::tally::{self, Tally};
use crate::grade::results::Graded;
use crate::grade::score::Scoring;
use crate::support::text::count;
use crate::view::colour::{BAD, ColourMode, GOOD};

pub fn write(
    class: &[Graded],
    scoring: Scoring,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    let names: Vec<String> = class.iter().map(name).collect();
    let width = names.iter().map(|name| name.width()).fold("submission".len(), usize::max);
    let score_cell =
        |text: &str| if scoring.is_asked_for { format!("{text:>8}") } else { String::new() };
    writeln!(out, "{:width$}{}   passed  routes  diagnosis", "submission", score_cell("score"))?;
    for (graded, name) in class.iter().zip(&names) {
        // `format!` pads by characters, not by the columns that they take on a terminal.
        let padding = " ".repeat(width - name.width());
        let style = colours.style(if graded.passes() { GOOD } else { BAD });
        let [score, passed, routes] = match scoring.score(graded) {
            Some(score) => [
                score.to_string(),
                format!("{}/{}", graded.passed(), graded.mazes.len()),
                graded.routes().to_string(),
            ],
            None => ["-"; 3].map(String::from),
        };
        let labels: String =
            graded.mistakes.iter().map(|mistake| format!("[{mistake}] ")).collect();
        let line = format!(
            "{name}{padding}{}  {style}{passed:>7}{style:#}  {routes:>6}  {labels}{}",
            score_cell(&score),
            graded.diagnosis.as_deref().unwrap_or("")
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    let perfect = class.iter().filter(|graded| graded.passes()).count();
    writeln!(out, "\n{perfect} of {} passed every maze.", count(class.len(), "submission"))?;
    let mut tallies = tally::of(class).into_iter();
    tallies.try_for_each(|Tally { kind, students }| writeln!(out, "{:4}  {kind}", students.len()))
}

fn name(graded: &Graded) -> String {
    graded.submission.label() + if graded.submission.student.is_late { ", late" } else { "" }
}
