//! One student on the page: her row in the table, and a card if she failed a maze.

use maud::{Markup, html};

use super::drawing;
use crate::grade::attempt::Verdict;
use crate::grade::report::tally;
use crate::grade::results::Graded;
use crate::grade::score::Scoring;
use crate::support::text;

pub fn row(index: usize, graded: &Graded, scoring: Scoring) -> Markup {
    let score = scoring.score(graded);
    html! {
        tr {
            th scope="row" { (link(index, graded)) (late(graded)) div.narrow { (tags(graded)) } }
            td.number { @if let Some(score) = score { b { (score) } } @else { "–" } }
            td.number { @if score.is_some() { (graded.passed()) "/" (graded.mazes.len()) } @else { "–" } }
            td.wide { (squares(graded)) }
            td.wide { (tags(graded)) }
        }
    }
}

pub fn card(index: usize, graded: &Graded, scoring: Scoring) -> Markup {
    html! {
        article id={ "s" (index) } {
            h3 {
                span { (name(graded)) (late(graded)) }
                span.number { @if let Some(score) = scoring.score(graded) { (score) " of " (scoring.points) } @else { "no score" } }
            }
            p { (tags(graded)) }
            p { (diagnosis(graded)) }
            @if let Some(log) = &graded.build_log { pre { (log) } }
            @if let Some(maze) = graded.most_telling_failure() {
                (drawing::side_by_side(maze))
                details {
                    summary { "Passed " (graded.passed()) " of " (graded.mazes.len()) ": the mazes that failed" }
                    dl {
                        @for maze in graded.failures() {
                            dt { (maze.case.name) } dd { (maze.diagnosis.as_deref().unwrap_or("")) }
                        }
                    }
                }
            }
        }
    }
}

pub fn legend() -> Markup {
    html! {
        p.quiet.legend {
            span { i.key.start {} "start" } span { i.key.goal {} "goal" }
            span { i.key.right {} "on the route" } span { i.key.extra {} "should not be marked" }
            span { i.key.missed {} "should be marked" }
        }
    }
}

/// To her card, if she has one.
pub fn link(index: usize, graded: &Graded) -> Markup {
    html! { @if graded.passes() { (name(graded)) } @else { a href={ "#s" (index) } { (name(graded)) } } }
}

pub fn diagnosis<'a>(graded: &'a Graded) -> &'a str {
    graded.diagnosis.as_deref().unwrap_or("")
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
