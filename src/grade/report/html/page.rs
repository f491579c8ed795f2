//! The page, and its parts about the whole class.

use std::io::{self, Write};

use maud::{Markup, PreEscaped, Render, html};

use super::student;
use crate::grade::report::tally;
use crate::grade::results::Graded;
use crate::grade::score::{Scoring, to_two_decimals};
use crate::support::text::count;

/// By this a later run knows the page.
pub const BEGINNING: &str = "<!DOCTYPE html>\n<!-- A report from maze-runner -->\n";
/// The browser itself then refuses any script and any request.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub struct Page<'a> {
    /// What was graded, such as the download's name.
    pub title: &'a str,
    pub class: &'a [Graded<'a>],
    pub scoring: Scoring,
    /// What the teacher should know besides the results, each a clause.
    pub notes: &'a [String],
}

impl Page<'_> {
    /// A student at a time, so that the whole page is never in memory.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{BEGINNING}<html lang=\"en\">{}<body>", self.head().0)?;
        for section in [self.summary(), self.to_check(), self.mistakes(), self.table()] {
            writeln!(out, "{}", section.0)?;
        }
        if !self.class.iter().all(Graded::passes) {
            writeln!(
                out,
                "<section><h2>What went wrong</h2>{}<div class=\"cards\">",
                student::legend().0
            )?;
            for (index, graded) in self.class.iter().enumerate().filter(|(_, one)| !one.passes()) {
                writeln!(out, "{}", student::card(index, graded, self.scoring).0)?;
            }
            writeln!(out, "</div></section>")?;
        }
        writeln!(out, "</body></html>")
    }

    fn head(&self) -> Markup {
        html! {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "Maze lab results: " (self.title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
        }
    }

    fn summary(&self) -> Markup {
        let Scoring { points, is_partial, .. } = self.scoring;
        let mazes = self.class.first().map_or(0, |graded| graded.mazes.len());
        let perfect = self.class.iter().filter(|graded| graded.passes()).count();
        let mut scores: Vec<f64> =
            self.class.iter().filter_map(|one| self.scoring.score(one)).collect();
        scores.sort_by(f64::total_cmp);
        html! {
            header {
                h1 { "Maze lab results" }
                p.quiet {
                    (self.title) " · " (count(self.class.len(), "submission"))
                    " · " (count(mazes, "maze"))
                    @if is_partial { " · with partial credit" }
                }
                div.figures {
                    (figure(perfect, self.class.len(), "passed every maze"))
                    @if !scores.is_empty() {
                        (figure(to_two_decimals(median(&scores)), points, "median score"))
                        (figure(to_two_decimals(mean(&scores)), points, "mean score"))
                    }
                }
            }
        }
    }

    fn to_check(&self) -> Markup {
        let unopened: Vec<usize> =
            (0..self.class.len()).filter(|&at| self.class[at].is_unopened).collect();
        html! {
            @if !unopened.is_empty() || !self.notes.is_empty() {
                section.check {
                    h2 { "To check by hand" }
                    ul {
                        @for &at in &unopened { (self.line_about(at)) }
                        @for note in self.notes { li.note { (note) } }
                    }
                }
            }
        }
    }

    fn mistakes(&self) -> Markup {
        let tallies = tally::of(self.class);
        let most = tallies.first().map_or(1, |tally| tally.students.len());
        html! {
            @if !tallies.is_empty() {
                section {
                    h2 { "Mistakes" }
                    p.quiet { "Click a bar to see who made it." }
                    @for tally in &tallies {
                        details.mistake {
                            summary {
                                span { (student::tag(&tally.kind)) }
                                span.track {
                                    @let width = 90 * tally.students.len() / most;
                                    span.bar style={ "width:" (width) "%" } {}
                                    (tally.students.len())
                                }
                            }
                            ul { @for &at in &tally.students { (self.line_about(at)) } }
                        }
                    }
                }
            }
        }
    }

    fn line_about(&self, index: usize) -> Markup {
        let graded = &self.class[index];
        html! { li { (student::link(index, graded)) ": " (student::diagnosis(graded)) } }
    }

    fn table(&self) -> Markup {
        html! {
            section {
                h2 { "The class" }
                table {
                    thead {
                        tr {
                            th { "Student" } th.number { "Score" } th.number { "Passed" }
                            th.wide { "Each maze" } th.wide { "Mistakes" }
                        }
                    }
                    tbody {
                        @for (index, graded) in self.class.iter().enumerate() {
                            (student::row(index, graded, self.scoring))
                        }
                    }
                }
            }
        }
    }
}

fn figure<N: Render>(number: N, total: N, meaning: &str) -> Markup {
    html! { p { b { (number) } " of " (total) span { (meaning) } } }
}

/// `sorted` is not empty.
fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

fn mean(scores: &[f64]) -> f64 {
    scores.iter().sum::<f64>() / scores.len() as f64
}
