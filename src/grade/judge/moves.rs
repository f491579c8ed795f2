//! Finding a route that is written as moves, among whatever else a program printed.
//!
//! A *run* is a stretch of a line that holds only moves and counts, such as `2N E` in
//! `Path: 2N E (0 ms)`. A *candidate* is one run, or several that may be one route. Ordinary text
//! is full of runs (`0s`, `from S to E`, `we see`), so the last candidate counts only if it could
//! be an answer to this maze.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use regex::Regex;

use super::answer::{Answer, LastAnswer};
use super::text::{OutputLine, letters_of, lines_from_last};
use crate::grade::case::Case;
use crate::grid::{Cell, Position};
use crate::route::{Notation, Route, is_separator};

/// No right answer for a maze of the suite has more moves, and endless output must not be kept.
const MOST_MOVES: usize = 4_000_000;
/// Ordinary text does not spell more moves than this that all stay on the floor.
const LONG_WALK: usize = 5;
/// These may stand between a count and its move, as in `2 steps north`.
const UNITS: [&str; 7] = ["step", "steps", "cell", "cells", "time", "times", "x"];

/// The moves in the pattern's first group.
pub fn find_by_pattern(
    output: &str,
    pattern: &Regex,
    notation: Notation,
    case: &Case,
) -> Option<LastAnswer> {
    let groups = pattern.captures_iter(output).filter_map(|found| {
        Some(OutputLine { text: found.get(1)?.as_str(), end: found.get_match().end() })
    });
    MovesSearch { notation, case }.last_in(Vec::from_iter(groups).into_iter().rev())
}

pub fn find(output: &str, notation: Notation, case: &Case) -> Option<LastAnswer> {
    // In an open maze, an echoed row such as `S   E` looks like moves.
    let file = String::from_utf8_lossy(&case.text);
    let rows: HashSet<&str> = file.lines().map(str::trim_end).collect();
    let lines = lines_from_last(output).filter(|line| !rows.contains(line.text.trim_end()));
    MovesSearch { notation, case }.last_in(lines)
}

/// A line that holds at least one run.
struct MovesLine<'a> {
    runs: Vec<&'a str>,
    /// The rest of it, without digits, separators and a plural's `s`: `Step:` for `Step 3: N`.
    label: String,
    /// How many lines come after it.
    from_last: usize,
    end: usize,
}

struct MovesCandidate<'a> {
    runs: Vec<&'a str>,
    /// Of its last line.
    line: &'a MovesLine<'a>,
}

impl MovesCandidate<'_> {
    /// Where its last run stands in the output.
    fn last_run(&self) -> Option<usize> {
        self.runs.last().map(|run| run.as_ptr().addr())
    }
}

#[derive(Clone, Copy)]
struct MovesSearch<'a> {
    notation: Notation,
    case: &'a Case,
}

impl MovesSearch<'_> {
    fn last_in<'a>(self, from_last: impl Iterator<Item = OutputLine<'a>>) -> Option<LastAnswer> {
        let lines = from_last.enumerate().filter_map(|(index, line)| self.split(&line, index));
        // Room for a line of debugging at each visit to each cell.
        let mut lines = Vec::from_iter(lines.take(1000 + 16 * self.case.maze.size().cells()));
        lines.reverse();
        let all = self.candidates(&lines);

        let arrives = |one: &MovesCandidate| !self.is_slight(one) && self.leads_to_the_goal(one);
        let last_arriving = all.iter().rposition(arrives);
        // After a route, moves on a line of their own or under the same label take its place.
        let takes_its_place = |one: &MovesCandidate| {
            let earlier = last_arriving.map(|index| all[index].line);
            let is_alike = |line: &MovesLine| line.label == one.line.label;
            let is_later = earlier.is_none_or(|line| line.end < one.line.end);
            is_later
                && !self.is_slight(one)
                && (one.line.label.is_empty() || earlier.is_some_and(is_alike))
        };
        let real = all.iter().rposition(takes_its_place).or(last_arriving);
        let chosen = real.or_else(|| self.likeliest_of_the_doubtful(&all))?;

        let ends_with_it = |one: &&MovesCandidate| one.last_run() == all[chosen].last_run();
        let mut paths = self.paths(&all[chosen]);
        paths.extend(all.iter().filter(ends_with_it).flat_map(|one| self.paths(one)));
        // A short route, such as `S` or `3s`, is slight too.
        let others = all[real.unwrap_or(0)..].iter().flat_map(|one| self.paths(one));
        paths.extend(others.filter(|path| self.ends_at_a_goal(path)));
        let readings = Vec::from_iter(paths.into_iter().map(Answer::Moves));
        LastAnswer::new(readings, all[chosen].line.end, real.is_none())
    }

    fn split<'a>(self, line: &OutputLine<'a>, from_last: usize) -> Option<MovesLine<'a>> {
        let text = line.text;
        let mut runs: Vec<Range<usize>> = Vec::new();
        let mut is_in_capitals = None;
        for (start, word) in words(text).filter(|(_, word)| self.is_moves_or_count(word)) {
            let has_capitals =
                word.contains(char::is_alphabetic).then(|| word.contains(char::is_uppercase));
            // A bracket or a change of case begins something else, as in `NNE (N, S)` or `NNE 12 s`.
            let is_joined = |run: &Range<usize>| {
                let gap = &text[run.end..start];
                gap.chars().all(|c| is_separator(c) && !"([{".contains(c))
                    || text[..run.end].ends_with(|c: char| c.is_ascii_digit())
                        && UNITS.contains(&gap.trim())
            };
            let has_same_case =
                is_in_capitals.zip(has_capitals).is_none_or(|(old, new)| old == new);
            match runs.last_mut() {
                Some(run) if has_same_case && is_joined(run) => {
                    run.end = start + word.len();
                    is_in_capitals = has_capitals.or(is_in_capitals);
                }
                _ => {
                    runs.push(start..start + word.len());
                    is_in_capitals = has_capitals;
                }
            }
        }
        runs.retain(|run| text[run.clone()].contains(char::is_alphabetic));
        let starts = runs.iter().map(|run| run.start).chain([text.len()]);
        let gaps = [0].into_iter().chain(runs.iter().map(|run| run.end)).zip(starts);
        let rest = gaps.flat_map(|(from, to)| text[from..to].chars());
        let label = String::from_iter(rest.filter(|&c| !is_separator(c) && !c.is_ascii_digit()));
        (!runs.is_empty()).then(|| MovesLine {
            label: label.trim_end_matches(['.', 's']).to_owned(),
            runs: runs.iter().map(|run| &text[run.clone()]).collect(),
            from_last,
            end: line.end,
        })
    }

    fn is_moves_or_count(self, word: &str) -> bool {
        let mut parts = word.split(|c: char| c.is_ascii_digit());
        parts.all(|letters| {
            let mut rest = letters;
            while let Some((_, length)) = self.notation.first_action(rest) {
                rest = &rest[length..];
            }
            rest.is_empty()
        })
    }

    /// In order of their last run, and the longest first among those that share it.
    fn candidates<'a>(self, lines: &'a [MovesLine]) -> Vec<MovesCandidate<'a>> {
        let mut groups: Vec<Vec<&MovesLine>> = Vec::new();
        // A line for each move, with other output between the lines.
        let mut by_label = HashMap::<&str, Vec<&MovesLine>>::new();
        lines.iter().for_each(|line| by_label.entry(&line.label).or_default().push(line));
        groups.extend(by_label.into_values().filter(|group| group.len() > 1));
        // Lines that follow each other: all with one label, or a route that is wrapped after its label.
        let is_next = |one: &MovesLine, next: &MovesLine| one.from_last == next.from_last + 1;
        let wrapped = lines.chunk_by(|one, next| is_next(one, next) && next.label.is_empty());
        let alike = lines.chunk_by(|one, next| is_next(one, next) && one.label == next.label);
        groups.extend(wrapped.chain(alike).filter(|group| group.len() > 1).map(Vec::from_iter));
        groups.extend(lines.iter().filter(|line| line.runs.len() > 1).map(|line| vec![line]));

        let mut all = Vec::new();
        for group in groups {
            let runs = group.iter().flat_map(|&line| line.runs.iter().map(move |&run| (run, line)));
            let whole = Vec::from_iter(runs);
            let mut without_asides = whole.clone();
            without_asides.retain(|(run, _)| !self.is_an_aside(run));
            for runs in [without_asides, whole] {
                let Some(&(_, line)) = runs.last().filter(|_| runs.len() > 1) else { continue };
                all.push(MovesCandidate { runs: runs.iter().map(|(run, _)| *run).collect(), line });
            }
        }
        for line in lines {
            all.extend(line.runs.iter().map(|run| MovesCandidate { runs: vec![run], line }));
        }
        all.sort_by_key(MovesCandidate::last_run);
        all
    }

    /// A time, as in `12s` and `5 ns`, or a key that has each move once, as in `N S E W`.
    fn is_an_aside(self, run: &str) -> bool {
        let letters = letters_of(run);
        let is_a_time =
            run.contains(|c: char| c.is_ascii_digit()) && ["s", "ns"].contains(&&*letters);
        let is_a_key = || {
            let words = self.notation.words();
            let spelled = |length: fn(&str) -> usize| {
                let parts = || words.iter().map(|(word, _)| &word[..length(word)]);
                letters.len() == parts().map(str::len).sum::<usize>()
                    && parts().all(|part| letters.to_lowercase().contains(part))
            };
            !run.contains(|c: char| c.is_ascii_digit()) && (spelled(|_| 1) || spelled(str::len))
        };
        is_a_time || is_a_key()
    }

    /// Too little to displace another answer: a single move, or something with an aside in it.
    fn is_slight(self, candidate: &MovesCandidate) -> bool {
        let is_one_move = |run: &str| {
            self.notation.first_action(run).is_some_and(|(_, length)| length == run.len())
        };
        matches!(candidate.runs[..], [only] if is_one_move(only))
            || candidate.runs.iter().any(|run| self.is_an_aside(run))
    }

    fn leads_to_the_goal(self, candidate: &MovesCandidate) -> bool {
        // A word such as "seen" may end at the goal by chance, but hardly without crossing a wall.
        let may_be_a_word = matches!(candidate.runs[..], [only]
            if words(only).filter(|(_, word)| word.contains(char::is_lowercase)).count() == 1);
        self.paths(candidate).iter().any(|path| {
            let is_on_floor = || path.iter().all(|&at| self.case.maze[at] != Cell::Wall);
            match self.ends_at_a_goal(path) {
                true => !may_be_a_word || is_on_floor(),
                false => candidate.runs.len() == 1 && path.len() > LONG_WALK + 1 && is_on_floor(),
            }
        })
    }

    fn ends_at_a_goal(self, path: &[Position]) -> bool {
        path.last().is_some_and(|&end| self.case.is_a_goal(end))
    }

    /// With no real answer, a wrong one can still be explained: the longest that follows a label or
    /// is in capitals. A maze's own `S`, and words such as "see", are no route.
    fn likeliest_of_the_doubtful(self, all: &[MovesCandidate]) -> Option<usize> {
        let seems_meant = |one: &MovesCandidate| {
            let is_labelled = one.line.label.is_empty() || one.line.label.ends_with([':', '=']);
            let is_in_capitals = one.runs.iter().all(|run| !run.contains(char::is_lowercase));
            let is_in_a_sentence = one.line.label.contains(char::is_alphabetic);
            let is_right = || self.paths(one).iter().any(|path| self.ends_at_a_goal(path));
            is_labelled && !one.runs.iter().any(|run| self.is_an_aside(run))
                || is_in_capitals
                    && one.runs.iter().any(|run| run.len() > 2)
                    && !self.is_slight(one)
                || (is_labelled || is_in_a_sentence) && is_right()
        };
        let meant = all.iter().enumerate().filter(|(_, one)| seems_meant(one));
        meant.max_by_key(|(_, one)| one.runs.concat().len()).map(|(index, _)| index)
    }

    /// A number beside a run may be a count, as in `3 north`, or not, as in `Step 3 north`.
    fn paths(self, candidate: &MovesCandidate) -> Vec<Vec<Position>> {
        // How many of the lone numbers before a run's first move are kept, and how many after its last.
        let choices = [[1, 0], [0, 1], [0, 0]];
        let spell = |[before, after]: [usize; 2]| {
            let mut kept = Vec::new();
            for run in &candidate.runs {
                let words = words(run).map(|(_, word)| word);
                let words = Vec::from_iter(words.filter(|word| self.is_moves_or_count(word)));
                let is_moves = |word: &&str| word.contains(char::is_alphabetic);
                let first = words.iter().position(is_moves).unwrap_or(0).saturating_sub(before);
                let last = words.iter().rposition(is_moves).unwrap_or(0) + after;
                kept.extend(words.into_iter().take(last + 1).skip(first));
            }
            kept.join(" ")
        };
        let has_numbers =
            candidate.runs.iter().any(|run| run.contains(|c: char| c.is_ascii_digit()));
        let mut texts = match has_numbers {
            true => Vec::from(choices.map(spell)),
            false => vec![candidate.runs.join(" ")],
        };
        texts.dedup();
        let routes = texts.iter().filter_map(|text| Route::parse(text, self.notation).ok());
        routes.map(|route| walk(&route, self.case)).collect()
    }
}

/// Each word or number, after where it starts. `It's` is one word, and holds no move.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let parts = text.split(|c: char| !c.is_alphanumeric() && !"'’_".contains(c));
    let words = parts.map(|part| part.trim_matches('\'')).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// The cells that the moves visit. It goes on a little way off the grid, since such moves may be
/// right with rows and columns swapped.
fn walk(route: &Route, case: &Case) -> Vec<Position> {
    let side = case.maze.size().longer_side();
    let is_near = |index: usize| index.wrapping_add(side) < 3 * side;
    let mut here = case.start();
    let mut path = vec![here];
    for next in route.moves(case.maze.start().heading).take(MOST_MOVES) {
        here = here.toward(next.direction);
        path.push(here);
        if !is_near(here.row) || !is_near(here.column) {
            break;
        }
    }
    path
}
