//! Reading one watched run: the first thing that goes wrong, and the lines that ran just then.
//!
//! A program may keep its walker anywhere, but every program writes its marks into a table. So
//! the order in which cells change is what we compare with the rule.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::session::{
    CellChange, CodeSite, CopyRun, LineNumber, MAZE_FILE, RunEnding, SiteRole, SiteVisit,
};
use crate::grade::attempt::Attempt;
use crate::grade::case::Case;
use crate::grade::diagnose::{self, Detail};
use crate::grade::printed::{Symbol, swapped};
use crate::grade::run::trace;
use crate::grade::source::Source;
use crate::grid::{Cell, Position};
use crate::support::text::{clipped, count, quoted};
use crate::support::unique;

pub const MAX_LINES: usize = 8;
const MAX_VALUES: usize = 3;
const MAX_EXPRESSION: usize = 32;
/// How much of a run to look at, before a crash or a cell that is read wrongly.
const EVENTS_BEFORE: usize = 60;
const REPEATS: &str = "goes round a loop again and again, with the same values in every test";
const LINES_THAT_RAN: &str = "These lines ran just then, and these were their last values:";
/// A loop that asks a clock, or throws dice, may end although its values have not changed yet.
const CHANGING: [&str; 8] =
    ["now(", "time(", "Time(", "Millis(", "Date(", "monotonic(", "counter(", "andom"];

pub struct Clue {
    /// It ends with a colon if there are details.
    pub sentence: String,
    pub details: Vec<Detail>,
}

impl Clue {
    pub fn new(clause: String, details: Vec<Detail>) -> Self {
        Clue { sentence: clause + if details.is_empty() { "." } else { ":" }, details }
    }
}

/// What a program did to its table, once that held the maze.
pub struct Marking<'a> {
    /// The change that completed the maze.
    last_read: &'a CellChange,
    /// Each cell's first change after that, with its time.
    marks: Vec<(Position, usize)>,
    /// The cells that the rule enters, each once and in order, with the number of that step.
    route: Vec<(Position, usize)>,
    is_turned: bool,
    /// How many of the marks, and of the route's cells, agree.
    right_marks: usize,
    pub right_cells: usize,
}

impl<'a> Marking<'a> {
    /// `None` if no table ever held the maze.
    pub fn of(run: &'a CopyRun, case: &Case) -> Option<Self> {
        let tables = run.changes.iter().map(|change| change.table + 1).max();
        let tables = tables.filter(|_| case.test().is_none())?;
        let both_ways = |table| [false, true].map(|it| Marking::in_table(run, case, table, it));
        let all = (0..tables).flat_map(both_ways).flatten();
        all.min_by_key(|marking| Reverse((marking.right_cells, marking.marks.len())))
    }

    /// A table `is_turned` if its first index is the column.
    fn in_table(run: &'a CopyRun, case: &Case, table: usize, is_turned: bool) -> Option<Self> {
        let size = case.maze.size();
        let place = |it: &CellChange| if is_turned { swapped(it.at()) } else { it.at() };
        let changes = run.changes.iter().filter(|change| change.table == table);
        let mut changes = changes.filter(|change| size.contains(place(change)));
        let mut cells = vec![None; size.cells()];
        let last_read = changes.by_ref().find(|change| {
            cells[size.index(place(change))] = Some(&*change.value);
            holds_the_maze(&cells, case)
        })?;

        let mut seen = HashSet::new();
        let marks = changes.map(|change| (place(change), change.time));
        let marks = Vec::from_iter(marks.filter(|&(at, _)| seen.insert(at)));
        let mut seen = HashSet::from([case.start()]);
        let route = case.moves.iter().map(|pose| pose.position).zip(1..);
        let route = Vec::from_iter(route.filter(|&(at, _)| seen.insert(at)));
        let (mut right_marks, mut right_cells) = (0, 0);
        for &(at, _) in &marks {
            if route.get(right_cells).is_some_and(|&(next, _)| next == at) {
                right_cells += 1;
            } else if at != case.start() {
                break;
            }
            right_marks += 1;
        }
        Some(Marking { last_read, marks, route, is_turned, right_marks, right_cells })
    }

    pub fn is_whole(&self) -> bool {
        self.right_cells == self.route.len() && self.wrong_mark().is_none()
    }

    /// How much of the start and the route it has marked. It is always less than `whole`.
    pub fn share_of(&self, whole: usize) -> usize {
        whole * self.right_marks / (self.route.len() + 2)
    }

    fn wrong_mark(&self) -> Option<(Position, usize)> {
        self.marks.get(self.right_marks).copied()
    }

    /// Ends with what the rule does next.
    fn as_far_as_it_is_right(&self, case: &Case) -> String {
        let Some(&(next, step)) = self.route.get(self.right_cells) else {
            return "your program marks the rule's whole route".to_owned();
        };
        let (here, steps) =
            self.route[..self.right_cells].last().copied().unwrap_or((case.start(), 0));
        let (walker, way) =
            (case.lab.walker, (case.lab.direction_name)(case.moves[step - 1].heading));
        let goes =
            format!("the rule goes {way}{}", if next == case.goal() { " to the goal" } else { "" });
        let so_far = format!("your {walker}'s marks follow the rule for {}", count(steps, "step"));
        match steps {
            0 => format!("the {walker} starts at {here}, and {goes}"),
            _ if step == steps + 1 => format!("{so_far}. Then, at {here}, {goes}"),
            _ => format!("{so_far}. Then the rule goes over marked cells, and on to {next}"),
        }
    }
}

/// All walls have one value and all floor has another, whatever they are.
fn holds_the_maze<'c>(cells: &[Option<&'c str>], case: &Case) -> bool {
    let (mut wall, mut floor) = (None, None);
    let is_alike = |(at, cell): (Position, &Option<&'c str>)| {
        let first = if case.maze[at] == Cell::Wall { &mut wall } else { &mut floor };
        at == case.start()
            || case.maze[at] == Cell::Goal
            || cell.is_some_and(|cell| *first.get_or_insert(cell) == cell)
    };
    cells.last() > Some(&None)
        && case.maze.size().positions().zip(cells).all(is_alike)
        && wall != floor
}

/// A run of the copy with no edits, on the maze where the real program `failed`.
pub struct Watched<'a> {
    run: &'a CopyRun,
    sites: &'a [CodeSite],
    /// `None` for a file of the teacher's.
    sources: &'a [Option<&'a Source>],
    failed: &'a Attempt<'a>,
    /// The last events, if it was stopped while it went through them again and again.
    cycle: Option<Range<usize>>,
    fault: Option<Fault>,
}

/// The first thing that went wrong in the program's table.
struct Fault {
    /// To follow "On maze1.txt".
    clause: String,
    /// The events since the last thing that was right.
    events: Range<usize>,
    /// The events of the steps that were right.
    right_steps: Range<usize>,
    /// Something wrong was stored. Otherwise something right is missing, and the run's end says why.
    is_wrong_value: bool,
}

impl<'a> Watched<'a> {
    pub fn new(
        run: &'a CopyRun,
        sites: &'a [CodeSite],
        sources: &'a [Option<&'a Source>],
        failed: &'a Attempt,
    ) -> Self {
        let mut watched = Watched { run, sites, sources, failed, cycle: None, fault: None };
        watched.cycle = watched.find_cycle();
        if failed.case.lab.is_built_in() && failed.cause.is_none() && !failed.has_right_route() {
            let fault = match Marking::of(run, failed.case) {
                Some(marking) => watched.fault_in_marks(&marking),
                None => watched.fault_in_reading(),
            };
            // What a slow program has not done yet, it may still do.
            let is_over = run.ending != RunEnding::Stopped || watched.cycle.is_some();
            watched.fault = fault.filter(|fault| fault.is_wrong_value || is_over);
        }
        watched
    }

    pub fn forget_the_fault(&mut self) {
        self.fault = None;
    }

    /// If not, what we saw may be our own doing; or the program may be right, and only slow.
    pub fn fails_as_the_program_did(&self) -> bool {
        let (real, copy) = (self.failed, self.run.judge(self.failed.case));
        let error = real.behaviour.error.as_ref().map(trace::Trace::kind);
        match self.run.ending {
            _ if copy.passes() => false,
            RunEnding::Crashed if real.cause.is_some() => true,
            _ if real.exit.was_stopped() => {
                self.cycle.is_some()
                    || self.fault.as_ref().is_some_and(|fault| fault.is_wrong_value)
            }
            RunEnding::Stopped => true,
            RunEnding::Crashed => error == Some(&self.run.error),
            RunEnding::Finished => {
                copy.printed == real.judgement.printed && copy.problem == real.judgement.problem
            }
        }
    }

    /// Slow is not hung, so every value that any test uses must repeat, for half of the run.
    fn find_cycle(&self) -> Option<Range<usize>> {
        let events = &self.run.events;
        let first = self.run.changes.last().map_or(0, |change| change.time).max(events.len() / 2);
        let roles = [SiteRole::Test, SiteRole::Operand, SiteRole::Loop];
        let decides = |&time: &usize| roles.contains(&self.site_at(time).role);
        let tail = Vec::from_iter((first..events.len()).filter(decides));
        let may_end = |time| CHANGING.iter().any(|word| self.site_at(time).text.contains(word));
        if self.run.ending != RunEnding::Stopped || (first..events.len()).any(may_end) {
            return None;
        }
        let repeats = |&period: &usize| {
            tail.iter().zip(&tail[period..]).all(|(&one, &next)| events[one] == events[next])
        };
        let period = (1..=tail.len() / 3).find(repeats)?;
        // It begins and ends between two statements.
        let is_start = |&time: &usize| self.site_at(time).starts_a_statement();
        Some((0..=tail[period]).rfind(is_start)?..(0..=tail[2 * period]).rfind(is_start)?)
    }

    /// A table gets some of the file's symbols in their places, and never gets one of them.
    fn fault_in_reading(&self) -> Option<Fault> {
        let (case, size) = (self.failed.case, self.failed.case.maze.size());
        let symbol = |at| if case.maze[at] == Cell::Wall { Symbol::Wall } else { Symbol::Floor };
        let is_right = |change: &CellChange| {
            let cell = change.value.trim_matches(['"', '\'']).parse().ok();
            size.contains(change.at()) && cell == Some(symbol(change.at()).character(&case.lab))
        };
        let first = self.run.changes.iter().position(is_right)?;
        let CellChange { table, site, .. } = self.run.changes[first];
        let changes = || self.run.changes[first..].iter().filter(|change| change.table == table);
        let is_missing = |&at: &Position| {
            !case.is_an_end(at) && !changes().any(|it| it.at() == at && is_right(it))
        };
        // A larger table may hold the maze with a border round it.
        let at =
            size.positions().find(is_missing).filter(|_| changes().all(|it| it.row < size.rows))?;
        let wrong = changes().find(|change| change.at() == at);
        let time = wrong.or(changes().rfind(|change| change.at() < at))?.time;
        let what =
            wrong.map_or("never puts that".into(), |it| format!("puts {}", clipped(&it.value, 40)));
        let cell = quoted(&format!("{}[{}][{}]", self.sites[site].text, at.row, at.column));
        let wanted = symbol(at).described(&case.lab);
        Some(Fault {
            clause: format!("the file has {wanted} at {at}, but your program {what} in {cell}"),
            events: time.saturating_sub(EVENTS_BEFORE)
                ..self.run.events.len().min(time + wrong.map_or(20, |_| 0)),
            right_steps: 0..0,
            is_wrong_value: wrong.is_some(),
        })
    }

    fn fault_in_marks(&self, marking: &Marking) -> Option<Fault> {
        let case = self.failed.case;
        let (marks, wrong) = (&marking.marks, marking.wrong_mark());
        // We would misread the marks of a table that is turned by mistake; or marks that were made
        // all at once; or those of a recursion that marks its route on the way back.
        let is_backwards = marks.len() > 2 && marks[0].0.manhattan_distance(case.goal()) <= 1;
        if marking.is_turned && marking.right_marks == 0
            || marks.windows(2).any(|pair| pair[0].1 == pair[1].1)
            || is_backwards && wrong.is_some()
        {
            return None;
        }
        // A table of numbers or booleans may hold only the walls, with the marks in another.
        if marks.is_empty() && !marking.last_read.value.starts_with(['"', '\'']) {
            return None;
        }
        let table = quoted(&self.sites[marking.last_read.site].text);
        let instead = match wrong {
            Some((at, _)) => {
                let which = if marking.right_marks == 0 { "first" } else { "next" };
                let wall = if case.maze[at] == Cell::Wall { ", which is a wall" } else { "" };
                match marking.right_cells < marking.route.len() {
                    true => format!(", but the {which} cell that your program marks is {at}{wall}"),
                    false => format!(", and goes on to mark {at}{wall}"),
                }
            }
            None if marking.is_whole() => format!(" in {table}"),
            None if marks.is_empty() => format!(", but your program marks no cell of {table}"),
            None if marking.right_cells == 0 => ", but your program marks only the start".into(),
            None => ", but your program marks no new cell".into(),
        };
        let since = marks[..marking.right_marks].last().map_or(marking.last_read.time, |it| it.1);
        let to_the_end = self.cycle.clone().unwrap_or(since..self.run.events.len());
        let first_step = if marking.right_cells == 0 { since } else { marking.last_read.time };
        Some(Fault {
            clause: marking.as_far_as_it_is_right(case) + &instead,
            events: wrong.map_or(to_the_end, |(_, time)| since..time),
            right_steps: first_step..since,
            is_wrong_value: wrong.is_some(),
        })
    }

    /// It leaves out the lines in `edited`, which the other clue shows, and adds at most `most`.
    pub fn clue(&self, edited: &[LineNumber], most: usize) -> Option<Clue> {
        let Attempt { case, cause, .. } = self.failed;
        let has_crashed =
            self.run.ending == RunEnding::Crashed && self.failed.has_crashed() && cause.is_none();
        let ending = has_crashed.then_some("crashes").or(self.cycle.as_ref().map(|_| REPEATS));
        let clause = match (&self.fault, ending) {
            (Some(fault), Some(ending)) => format!("{}. It then {ending}", fault.clause),
            (Some(fault), None) => fault.clause.clone(),
            (None, ending) => format!("your program {}", ending?),
        };
        let mut details = if has_crashed { diagnose::details(self.failed) } else { Vec::new() };
        let mut shown = edited.to_vec();
        for detail in &mut details {
            let Detail::Code { line, values, .. } = detail else { continue };
            let file =
                self.sources.iter().position(|it| it.is_some_and(|it| it.name() == line.file));
            let number = LineNumber { file: file.unwrap_or(usize::MAX), line: line.number };
            *values = self.values(number, 0..self.run.events.len());
            shown.push(number);
        }
        let lines = self.telling_lines(&shown, most.min(MAX_LINES.saturating_sub(shown.len())));
        details.extend(lines.first().map(|_| Detail::Note(LINES_THAT_RAN.to_owned())));
        details.extend(lines.into_iter().filter_map(|line| self.quote(line, usize::MAX)));
        Some(Clue::new(format!("On {} {clause}", case.name), details))
    }

    /// The events that lead to the first thing that went wrong.
    fn moment(&self) -> Range<usize> {
        let end = self.run.events.len();
        let last = if self.run.ending == RunEnding::Crashed { EVENTS_BEFORE } else { 0 };
        let fault = self.fault.as_ref().map(|fault| &fault.events);
        fault.or(self.cycle.as_ref()).cloned().unwrap_or(end.saturating_sub(last)..end)
    }

    /// Those of the moment that are most likely at fault: a test or an assignment, which the right
    /// steps have used least, and which is near the fault.
    fn telling_lines(&self, shown: &[LineNumber], most: usize) -> BTreeSet<LineNumber> {
        let mut ran = BTreeMap::<LineNumber, Vec<usize>>::new();
        self.moment().for_each(|time| ran.entry(self.site_at(time).line).or_default().push(time));
        ran.retain(|line, _| {
            !shown.contains(line) && matches!(self.sources.get(line.file), Some(Some(_)))
        });
        let right_steps = self.fault.iter().flat_map(|fault| fault.right_steps.clone());
        let right_sites = right_steps.map(|time| self.site_at(time));
        let were_right = Vec::from_iter(right_sites.filter(|site| site.starts_a_statement()));
        // A run that finished has printed since its fault. Any other ends at its fault.
        let has_gone_on =
            self.run.ending == RunEnding::Finished && self.moment().end == self.run.events.len();
        let roles = [SiteRole::Test, SiteRole::Operand, SiteRole::Set];
        let mut lines = Vec::from_iter(ran);
        lines.sort_by_cached_key(|(line, times)| {
            let acts = times.iter().any(|&time| roles.contains(&self.site_at(time).role));
            let right_uses = were_right.iter().filter(|site| site.line == *line).count();
            let distance = if has_gone_on { times[0] } else { usize::MAX - times[times.len() - 1] };
            (!acts, right_uses, distance)
        });
        lines.into_iter().map(|(line, _)| line).take(most).collect()
    }

    /// With its last values, if it ran at the moment of the fault, and at most so many times.
    pub fn quote(&self, number: LineNumber, most_times: usize) -> Option<Detail> {
        let line = trace::quote((*self.sources.get(number.file)?)?, number.line)?;
        let sites = self.moment().map(|time| self.site_at(time));
        let times = sites.filter(|site| site.starts_a_statement() && site.line == number).count();
        // A line that crashed has been shown with its values already.
        let is_clear = times <= most_times
            && !(self.failed.has_crashed() && self.failed.behaviour.own_lines.contains(&line));
        let values = self.values(number, if is_clear { self.moment() } else { 0..0 });
        Some(Detail::Code { label: "", line, values })
    }

    /// Such as `y was 6, the test was false`, for the last time that the line ran.
    fn values(&self, line: LineNumber, during: Range<usize>) -> String {
        let (mut sites, mut values, mut begun) = (HashSet::new(), Vec::new(), None);
        for time in during.rev().filter(|&time| self.site_at(time).line == line) {
            let (CodeSite { role, text, .. }, SiteVisit { site, value }) =
                (self.site_at(time), &self.run.events[time]);
            // In `if (open) move();` a statement begins after the test.
            if !sites.insert(site)
                || begun.is_some_and(|at| at != time + 1 || *role != SiteRole::Test)
            {
                break;
            }
            begun = self.site_at(time).starts_a_statement().then_some(time);
            let is_plain = text.len() <= MAX_EXPRESSION && text.contains(char::is_lowercase);
            let is_truth = ["true", "false"].contains(&&*value.to_lowercase());
            values.push(match role {
                _ if value.is_empty() || text.contains('\n') => continue,
                SiteRole::Test => format!("the test was {value}"),
                SiteRole::Set if is_plain => format!("{text} became {value}"),
                _ if is_plain && !is_truth && !text.ends_with(value) => {
                    format!("{text} was {value}")
                }
                _ => continue,
            });
        }
        let words = Vec::from_iter(unique(values).into_iter().take(MAX_VALUES).rev()).join(", ");
        clipped(&words.replace(MAZE_FILE, &self.failed.case.file_name()), 120)
    }

    fn site_at(&self, time: usize) -> &CodeSite {
        &self.sites[self.run.events[time].site]
    }
}
