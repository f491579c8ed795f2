//! One page for a class, which needs no network and no script. `maud` escapes every text.

use std::collections::BTreeSet;
use std::io::{self, Write};

use maud::{Markup, PreEscaped, Render, html};

use super::review;
use super::tables::{Category, tallies};
use crate::grade::attempt::{Attempt, Verdict};
use crate::grade::case::Case;
use crate::grade::diagnose::Failure;
use crate::grade::judge::Printed;
use crate::grade::results::Graded;
use crate::grade::score::{Scoring, to_two_decimals};
use crate::grid::{Cell, Position, Size};
use crate::lab::{AnswerForm, Rule};
use crate::support::text::{self, Printable, count};
use crate::view::picture::svg;

/// By this a later run knows the page.
pub const BEGINNING: &str = "<!DOCTYPE html>\n<!-- A report from maze-runner -->\n";
/// The browser itself then refuses any script and any request.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
/// A maze with more cells on a side would be too fine to read in a card.
const LONGEST_SIDE: usize = 101;

pub struct ClassPage<'a> {
    /// What was graded, such as the download's name.
    pub title: &'a str,
    pub class: &'a [Graded<'a>],
    pub scoring: Scoring,
    /// What the teacher should know besides the results, each a clause.
    pub notes: &'a [String],
}

impl ClassPage<'_> {
    /// A student at a time, so that the whole page is never in memory.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{BEGINNING}<html lang=\"en\">{}<body>", self.head().0)?;
        for section in [self.summary(), self.to_check(), self.mistakes(), self.table()] {
            writeln!(out, "{}", section.0)?;
        }
        if !self.class.iter().all(Graded::passes) {
            writeln!(out, "<section><h2>What went wrong</h2>{}<div class=\"cards\">", legend().0)?;
            for (index, graded) in self.class.iter().enumerate().filter(|(_, one)| !one.passes()) {
                writeln!(out, "{}", card(index, graded, self.scoring).0)?;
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
        let mazes = self.class.first().map(Graded::suite_size).unwrap_or_default();
        let perfect = self.class.iter().filter(|graded| graded.passes()).count();
        let mut scores: Vec<f64> =
            self.class.iter().filter_map(|one| self.scoring.score(one)).collect();
        scores.sort_by(f64::total_cmp);
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        html! {
            header {
                h1 { "Maze lab results" }
                p.quiet {
                    (self.title) " · " (count(self.class.len(), "submission"))
                    " · " (mazes)
                    @if is_partial { " · with partial credit" }
                }
                div.figures {
                    (headline(perfect, self.class.len(), "passed every maze"))
                    @if !scores.is_empty() {
                        (headline(to_two_decimals(median(&scores)), points, "median score"))
                        (headline(to_two_decimals(mean), points, "mean score"))
                    }
                }
            }
        }
    }

    fn to_check(&self) -> Markup {
        let reviews = self.class.iter().map(review::sentence).enumerate();
        let notes = self.class.iter().map(|graded| graded.note.clone()).enumerate();
        let reviews = reviews.chain(notes).filter_map(|(index, text)| Some((index, text?)));
        let reviews = Vec::from_iter(reviews);
        html! {
            @if !reviews.is_empty() || !self.notes.is_empty() {
                section.check {
                    h2 { (review::HEADING) }
                    ul {
                        @for (index, text) in reviews { (self.line_about(index, Some(text))) }
                        @for note in self.notes { li.note { (note) } }
                    }
                }
            }
        }
    }

    fn mistakes(&self) -> Markup {
        let tallies = tallies(self.class);
        let most = tallies.first().map_or(1, |tally| tally.students.len());
        html! {
            @if !tallies.is_empty() {
                section {
                    h2 { "Mistakes" }
                    p.quiet { "Click a bar to see who made it." }
                    @for tally in &tallies {
                        details.mistake {
                            summary {
                                span { (tag(tally.category)) }
                                span.track {
                                    @let width = 90 * tally.students.len() / most;
                                    span.bar style={ "width:" (width) "%" } {}
                                    (tally.students.len())
                                }
                            }
                            ul { @for &at in &tally.students { (self.line_about(at, None)) } }
                        }
                    }
                }
            }
        }
    }

    /// Without a text of its own, it gives the student's diagnosis.
    fn line_about(&self, index: usize, text: Option<Printable>) -> Markup {
        let graded = &self.class[index];
        let text = text.or_else(|| graded.sentence()).unwrap_or_default();
        html! { li { (link(index, graded)) ": " (sentence(&text)) } }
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
                            (row(index, graded, self.scoring))
                        }
                    }
                }
            }
        }
    }
}

fn headline<N: Render>(number: N, total: N, meaning: &str) -> Markup {
    html! { p { b { (number) } " of " (total) span { (meaning) } } }
}

/// `sorted` is not empty.
fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

fn row(index: usize, graded: &Graded, scoring: Scoring) -> Markup {
    let score = scoring.score(graded).map(|score| format!("{score:.2}"));
    html! {
        tr {
            th scope="row" { (link(index, graded)) (late(graded)) div.narrow { (tags(graded)) } }
            td.number { @if let Some(score) = &score { b { (score) } } @else { "–" } }
            td.number {
                @if score.is_some() { (graded.passed()) "/" (graded.mazes.len()) } @else { "–" }
            }
            td.wide { (squares(graded)) }
            td.wide { (tags(graded)) }
        }
    }
}

/// What went wrong for a student who failed a maze.
fn card(index: usize, graded: &Graded, scoring: Scoring) -> Markup {
    let diagnosis = graded.sentence().unwrap_or_default();
    // A card does not say the same words twice.
    let log = graded.build_failure().map(|failure| &*failure.log);
    let log = log.filter(|log| !diagnosis.contains(log.trim()));
    let files = text::short_list(graded.files.iter().map(text::name), 6);
    html! {
        article id={ "s" (index) } {
            h3 {
                span { (name(graded)) (late(graded)) }
                span.number {
                    @if let Some(score) = scoring.score(graded) { (score) " of " (scoring.points) }
                    @else { "no score" }
                }
            }
            @if let Some(parts) = scoring.parts(graded) { p.parts { (parts) } }
            p { (tags(graded)) }
            p { (sentence(&diagnosis)) }
            @if !files.is_empty() { p.parts { "Graded " (files) "." } }
            @if let Some(log) = log { pre.log { (log) } }
            @if let Some(failure) = graded.most_telling_failure() {
                (example(graded, failure, &diagnosis))
                details {
                    summary { "The " (count(graded.failures().count(), "maze")) " that it failed" }
                    dl {
                        @for failure in graded.failures() {
                            dt { (failure.attempt.case.name) }
                            dd { (sentence(&failure.sentence)) }
                        }
                    }
                }
            }
        }
    }
}

/// What happened on one maze: the student's own lines, and the route or else the output.
fn example(graded: &Graded, failure: &Failure, diagnosis: &str) -> Markup {
    let attempt = &failure.attempt;
    let difference = failure.difference.as_deref().filter(|text| !diagnosis.contains(text));
    let last_lines = &attempt.behaviour.last_lines;
    html! {
        (block(graded.details()))
        @for clue in graded.inspection.clues() {
            p { (sentence(&clue.sentence)) }
            (block(&clue.details))
        }
        p.example {
            "On " b { (attempt.case.name) }
            @if let Some(text) = difference { ", " (sentence(text)) }
            ":"
        }
        (side_by_side(attempt))
        @if !attempt.judgement.printed.has_marks() && !last_lines.is_empty() {
            details { summary { "The end of its output" } (block(last_lines)) }
        }
    }
}

fn block(lines: &[impl ToString]) -> Markup {
    let lines = Vec::from_iter(lines.iter().map(ToString::to_string));
    html! { @if !lines.is_empty() { pre { (lines.join("\n")) } } }
}

fn legend() -> Markup {
    html! {
        p.quiet.legend {
            span { i.key.start {} "start" } span { i.key.goal {} "goal" }
            span { i.key.right {} "marked" } span { i.key.extra {} "should not be marked" }
            span { i.key.missed {} "should be marked" } span { "Rows and columns count from 0." }
        }
    }
}

/// The student's name, as a link to the card if there is one.
fn link(index: usize, graded: &Graded) -> Markup {
    let name = name(graded);
    html! { @if graded.passes() { (name) } @else { a href={ "#s" (index) } { (name) } } }
}

/// What stands between backticks is shown as code.
fn sentence(text: &str) -> Markup {
    let are_paired = text.matches('`').count().is_multiple_of(2);
    html! {
        @if are_paired {
            @for (index, part) in text.split('`').enumerate() {
                @if index.is_multiple_of(2) { (part) } @else { code { (part) } }
            }
        } @else { (text) }
    }
}

fn tag(category: Category) -> Markup {
    html! { span.tag.unnamed[matches!(category, Category::Unnamed(_))] { (category) } }
}

fn tags(graded: &Graded) -> Markup {
    html! { @for one in Category::all_of(graded) { (tag(one)) " " } }
}

/// `bdi` keeps a name in Arabic or Hebrew from reordering the text round it.
fn name(graded: &Graded) -> Markup {
    let student = &graded.submission.student;
    let id = student.id.as_ref().filter(|id| **id != student.name);
    let (name, id) = (text::name(&student.name), id.map(text::name));
    html! { bdi { (name) } @if let Some(id) = id { " " small { (id) } } }
}

fn late(graded: &Graded) -> Markup {
    html! { @if graded.submission.student.is_late { " " span.tag.late { "late" } } }
}

fn squares(graded: &Graded) -> Markup {
    let class = |verdict| match verdict {
        Verdict::Pass => "passed",
        Verdict::Build | Verdict::Skipped => "not-run",
        _ => "failed",
    };
    html! {
        span.squares {
            @for maze in &graded.mazes {
                i class=(class(maze.verdict)) title={ (maze.case.name) ": " (maze.verdict) } {}
            }
        }
    }
}

type Cells = BTreeSet<Position>;

/// The right route beside the program's, as small SVGs in which one unit is one cell.
fn side_by_side(attempt: &Attempt) -> Markup {
    let case = attempt.case;
    let size = case.maze.size();
    if case.test().is_some() {
        return html! {};
    } else if size.longer_side() > LONGEST_SIDE {
        return html! { p.quiet { "That maze is too large to draw here." } };
    }
    let right: Cells = size.positions().filter(|&at| case.expected[at].is_mark()).collect();
    let caption = match case.lab.rule {
        _ if !case.has_route() => "There is no route",
        Rule::Any => "One right route",
        Rule::Shortest => "One shortest route",
        Rule::Strategy(_) => "The right route",
    };
    let wants_a_route =
        !matches!(case.lab.answer(), AnswerForm::Length { .. } | AnswerForm::YesNo(_));
    html! {
        div.pair {
            (figure(case, caption, dots("right", right.iter())))
            @if let Some(given) = marked_cells(attempt) {
                (figure(case, "This program's", compared(case, &given, &right)))
            } @else if wants_a_route {
                div.empty { "The program gave no route to draw." }
            }
        }
    }
}

fn marked_cells(attempt: &Attempt) -> Option<Cells> {
    let (Printed::Answer(printed) | Printed::Transposed(printed)) = &attempt.judgement.printed
    else {
        return None;
    };
    let case = attempt.case;
    let is_right = |at| case.differences(printed).all(|wrong| wrong != at);
    let is_marked = |&at: &Position| match case.is_an_end(at) {
        true => case.expected[at].is_mark() && is_right(at),
        false => printed[at].is_written_over(),
    };
    Some(case.maze.size().positions().filter(is_marked).collect())
}

/// Where several routes are right, the program's may differ from ours, and only a wall is surely wrong.
fn compared(case: &Case, given: &Cells, right: &Cells) -> Markup {
    let is_only_route = case.has_one_right_route();
    let is_allowed = |at: &&Position| match is_only_route {
        true => right.contains(at),
        false => case.maze[**at] != Cell::Wall,
    };
    html! {
        (dots("right", given.iter().filter(is_allowed)))
        (dots("extra", given.iter().filter(|at| !is_allowed(at))))
        @if is_only_route { (rings(right.difference(given))) }
    }
}

fn figure(case: &Case, caption: &str, route: Markup) -> Markup {
    let size @ Size { rows, columns } = case.maze.size();
    let walls: String = svg::cells(size, |at| case.maze[at] == Cell::Wall).collect();
    html! {
        figure {
            svg viewBox={ "0 0 " (columns) " " (rows) } role="img" aria-label=(caption) {
                rect.floor width=(columns) height=(rows) {}
                path.wall d=(walls) {}
                (square("start", case.start()))
                @for &goal in case.maze.goals() { (square("goal", goal)) }
                (route)
            }
            figcaption { (caption) }
        }
    }
}

fn square(class: &str, at: Position) -> Markup {
    html! { rect class=(class) x=(at.column) y=(at.row) width="1" height="1" {} }
}

/// A line of no length with round ends is a dot.
fn dots<'a>(class: &str, cells: impl Iterator<Item = &'a Position>) -> Markup {
    let path: String = cells.map(|at| format!("M{}.5 {}.5h0", at.column, at.row)).collect();
    html! { path class={ "dots " (class) } d=(path) {} }
}

fn rings<'a>(cells: impl Iterator<Item = &'a Position>) -> Markup {
    let ring = |at: &Position| format!("M{}.25 {}.5a.25 .25 0 1 0 0-.01z", at.column, at.row);
    html! { path.missed d=(cells.map(ring).collect::<String>()) {} }
}
