//! One student on the page: her row in the table, and a card if she failed a maze.

use maud::{Markup, html};

use super::drawing;
use crate::grade::attempt::Verdict;
use crate::grade::report::tally;
use crate::grade::results::{Graded, MazeResult};
use crate::grade::score::Scoring;
use crate::support::text;

pub fn row(index: usize, graded: &Graded, scoring: Scoring) -> Markup {
    let score = scoring.score(graded);
    html! {
        tr {
            th scope="row" { (link(index, graded)) (late(graded)) div.narrow { (tags(graded)) } }
            td.number { @if let Some(score) = score { b { (format!("{score:.2}")) } } @else { "–" } }
            td.number {
                @if score.is_some() { (graded.passed()) "/" (graded.mazes.len()) } @else { "–" }
            }
            td.wide { (squares(graded)) }
            td.wide { (tags(graded)) }
        }
    }
}

pub fn card(index: usize, graded: &Graded, scoring: Scoring) -> Markup {
    let is_new = |log: &&str| !graded.diagnosis.as_deref().unwrap_or("").contains(log.trim());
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
            p { (diagnosis(graded)) }
            @if !graded.files.is_empty() {
                p.parts { "Graded " (text::short_list(graded.files.iter().map(text::name), 6)) "." }
            }
            @if let Some(log) = graded.build_log.as_deref().filter(is_new) { pre.log { (log) } }
            @if let Some(maze) = graded.most_telling_failure() {
                (example(graded, maze))
                details {
                    summary { "The " (text::count(graded.failures().count(), "maze")) " that it failed" }
                    dl {
                        @for maze in graded.failures() {
                            dt { (maze.case.name) }
                            dd { (sentence(maze.diagnosis.as_deref().unwrap_or(""))) }
                        }
                    }
                }
            }
        }
    }
}

/// What happened on one maze: her own lines of code, and her route or else her output.
fn example(graded: &Graded, maze: &MazeResult) -> Markup {
    let details = maze.failure.as_ref().map_or(&[][..], |failure| &failure.details);
    let difference = maze.failure.as_ref().and_then(|failure| failure.difference.as_ref());
    let is_new = |text: &&String| !graded.diagnosis.as_deref().unwrap_or("").contains(*text);
    let last_lines = graded.example.as_ref().and_then(|example| example.last_lines.as_ref());
    html! {
        @if !details.is_empty() { pre { (details.join("\n")) } }
        p.example {
            "On " b { (maze.case.name) }
            @if let Some(text) = difference.filter(is_new) { ", " (sentence(text)) }
            ":"
        }
        (drawing::side_by_side(maze))
        @if let Some(lines) = last_lines.filter(|lines| !lines.is_empty()) {
            details { summary { "The end of its output" } pre { (lines.join("\n")) } }
        }
    }
}

pub fn legend() -> Markup {
    html! {
        p.quiet.legend {
            span { i.key.start {} "start" } span { i.key.goal {} "goal" }
            span { i.key.right {} "marked" } span { i.key.extra {} "should not be marked" }
            span { i.key.missed {} "should be marked" } span { "Rows and columns count from 0." }
        }
    }
}

/// To her card, if she has one.
pub fn link(index: usize, graded: &Graded) -> Markup {
    html! { @if graded.passes() { (name(graded)) } @else { a href={ "#s" (index) } { (name(graded)) } } }
}

pub fn diagnosis(graded: &Graded) -> Markup {
    sentence(graded.diagnosis.as_deref().unwrap_or(""))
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

/// A kind in brackets is not a mistake's name.
pub fn tag(kind: &str) -> Markup {
    html! { span.tag.unnamed[kind.starts_with('(')] { (kind.trim_matches(['(', ')'])) } }
}

fn tags(graded: &Graded) -> Markup {
    html! { @for kind in tally::kinds(graded) { (tag(&kind)) " " } }
}

/// `bdi` keeps a name in Arabic or Hebrew from reordering the text round it.
fn name(graded: &Graded) -> Markup {
    let student = &graded.submission.student;
    let id = student.id.as_ref().filter(|id| **id != student.name);
    html! { bdi { (text::name(&student.name)) } @if let Some(id) = id { " " small { (text::name(id)) } } }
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
