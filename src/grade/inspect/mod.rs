//! Looking inside a Java or Python program that fails, to show the student the faulty line.
//!
//! An *inspector* (`java/`, `python/`) runs a rewritten copy of the program many times in one
//! process. It knows its language and nothing of mazes; `session.rs` talks to it. Two means use it:
//!
//! - **Watching** one run tells the first thing that goes wrong (`watch.rs`).
//! - **Small edits** are tried, one at a time, until the copy is right on every maze (this file).
//!   If no edit does that, the one that gets furthest is kept, and the search starts again.
//!
//! Each gives a *clue*: a sentence that says only what was seen, and a few of the student's lines.
//! The edit itself is never shown, since finding it is the homework.

mod session;
mod watch;

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use super::attempt::Attempt;
use super::case::Case;
use super::run::{Enters, Program};
use super::source::Source;
use session::{CopyRun, Edit, LineNumber, RunEnding, Session};
pub use watch::Clue;
use watch::{MAX_LINES, Marking, Watched};

/// An edit to a program that has one of these could harm something outside the copy.
const UNSAFE_WORDS: &str = ".delete renameTo Files.move ProcessBuilder .exec( java.net os.remove \
                            unlink rmdir os.rename shutil subprocess socket urllib";
const MAX_CELLS: usize = 64 * 64;
const MAX_EDITS: usize = 5;
const MAX_LEADS: usize = 3;
const MAX_EDITED_LINES: usize = 5;
/// The edits that get furthest on one maze are compared on a few more.
const EDITS_COMPARED: usize = 16;
const MAZES_COMPARED: usize = 6;
const RANKS: usize = 3;
/// The progress of a run that has read the maze, has marked its route, and is right.
const READ: usize = 300;
const WALKED: usize = 1300;
const PASS: usize = 2000;

/// What was learnt by looking inside the program. It has no clue if nothing is certain.
#[derive(Default)]
pub struct Inspection {
    /// The first thing that goes wrong on the report's maze.
    pub watched: Option<Clue>,
    /// The lines on which a small edit helps.
    pub edited: Option<Clue>,
}

impl Inspection {
    pub fn clues(&self) -> impl Iterator<Item = &Clue> {
        self.watched.iter().chain(&self.edited)
    }

    pub fn has_a_clue(&self) -> bool {
        self.clues().next().is_some()
    }
}

/// `failed` is the attempt that the report shows. `None` if the program can't be inspected.
pub fn inspect(program: &Program, suite: &[Case], failed: &Attempt) -> Option<Inspection> {
    let (case, sources) = (failed.case, program.sources());
    let is_unsafe = |source: &Source| {
        let text = source.text.replace(".deleteCharAt", "");
        UNSAFE_WORDS.split(' ').any(|word| text.contains(word))
    };
    let is_too_large = case.maze.size().cells() > MAX_CELLS;
    if program.launch.is_users || is_too_large || sources.iter().any(is_unsafe) {
        return None;
    }
    let is_students = |source: &&Source| !source.is_teachers(&case.lab);
    let sources = &Vec::from_iter(sources.iter().map(|source| Some(source).filter(is_students)));
    Session::during(program, &case.lab, |mut session, sites| {
        session.enters = if failed.behaviour.enters == Enters::None { 0 } else { 2000 };
        let run = session.watch(case, &[], 4 * short_limit(case))?;
        let mut watched = Watched::new(&run, sites, sources, failed);
        if !watched.fails_as_the_program_did() {
            return None;
        }
        let mut search = Search::new(session, suite, sources)?;
        search.run();
        if case.lab.is_built_in() && search.is_done() && !search.is_seen_to_be_right(case) {
            // What we took for a fault is only this program's way of doing things.
            watched.forget_the_fault();
        }
        let lines = Vec::from_iter(search.lines().into_iter().take(MAX_EDITED_LINES));
        let details = Vec::from_iter(lines.iter().filter_map(|&line| watched.quote(line, 1)));
        let edited = (!details.is_empty()).then(|| Clue::new(search.sentence(), details));
        // The less the edits showed, the more lines watching may add.
        let room = if search.is_done() { 0 } else { MAX_LINES / (1 + lines.len().min(1)) };
        Some(Inspection { watched: watched.clue(&lines, room), edited })
    })
}

/// More statements than a usual program needs to read the maze, to search it, or to print it.
fn short_limit(case: &Case) -> usize {
    600 + 20 * case.test().map_or(case.maze.size().cells(), |_| case.text.len())
}

/// How near a run came to being right. A later stage counts only after the earlier ones, or else
/// an edit that skips the walk would seem to help.
fn progress(run: &CopyRun, case: &Case) -> usize {
    let judgement = run.judge(case);
    if judgement.passes() {
        return PASS;
    }
    let has_finished = run.ending == RunEnding::Finished;
    let stage = match Marking::of(run, case) {
        _ if judgement.has_right_route() => WALKED,
        Some(marking) if marking.is_whole() || !case.lab.is_built_in() => WALKED,
        // Any program can mark its start and give up.
        Some(marking) if has_finished && marking.right_cells == 0 => return READ,
        Some(marking) => return READ + marking.share_of(WALKED - READ),
        None => 0,
    };
    let parts = [
        has_finished && stage > 0,
        judgement.has_answer(),
        judgement.printed.maze().is_some(),
        judgement.has_right_route(),
        judgement.has_right_route() && judgement.has_message,
        judgement.problem.is_none(),
    ];
    stage + 30 * parts.into_iter().filter(|&is_done| is_done).count()
}

/// How much an edit helps. It must help on a third of the mazes that fail, and do harm on none.
fn gain(before: &[usize], after: &[usize]) -> Option<usize> {
    let gains = before.iter().zip(after).map(|(&before, after)| after.checked_sub(before));
    let gains: Vec<usize> = gains.collect::<Option<_>>()?;
    let failing = before.iter().filter(|&&progress| progress < PASS).count();
    (3 * gains.iter().filter(|&&gain| gain > 0).count() >= failing).then(|| gains.iter().sum())
}

struct Search<'a> {
    session: Session,
    edits: Vec<Edit>,
    /// The smallest first, and then the lab's fixed tests.
    cases: Vec<&'a Case>,
    /// The edits that help most when they are made alone.
    leads: Vec<usize>,
    /// The edits that every run has.
    kept: Vec<usize>,
    /// Each edit that makes the copy right on every maze, beside those that are kept.
    found: Vec<usize>,
}

impl<'a> Search<'a> {
    fn new(mut session: Session, suite: &'a [Case], sources: &[Option<&Source>]) -> Option<Self> {
        let mut cases = Vec::from_iter(suite);
        cases.sort_by_key(|case| (case.test().is_some(), case.maze.size().cells()));
        let mut edits = session.edits()?;
        for edit in &mut edits {
            edit.lines.retain(|line| matches!(sources.get(line.file), Some(Some(_))));
        }
        let [leads, kept, found] = Default::default();
        Some(Search { session, edits, cases, leads, kept, found })
    }

    fn run(&mut self) {
        self.leads = self.best_edits().unwrap_or_default();
        for lead in self.leads.clone() {
            self.kept = vec![lead];
            while let Some(&edit) = self.best_edits().unwrap_or_default().first()
                && self.kept.len() < MAX_EDITS
            {
                self.kept.push(edit);
            }
            let Some(&last) = self.found.first() else { continue };
            // An edit may have helped only by chance.
            for edit in self.kept.clone() {
                self.kept.retain(|&other| other != edit);
                if !self.is_right_everywhere(last) {
                    self.kept.push(edit);
                }
            }
            return;
        }
        self.kept.clear();
    }

    fn is_done(&self) -> bool {
        !self.found.is_empty()
    }

    /// Whether watching finds no fault once the program is right.
    fn is_seen_to_be_right(&mut self, case: &Case) -> bool {
        let edits = [&self.kept, &self.found[..1]].concat();
        let run = self.session.run(case, &edits, 20 * short_limit(case));
        run.as_ref().and_then(|run| Marking::of(run, case)).is_some_and(|it| it.is_whole())
    }

    fn chosen(&self) -> impl Iterator<Item = &Edit> {
        let last = if self.is_done() { &self.found } else { &self.leads };
        self.kept.iter().chain(last).map(|&edit| &self.edits[edit])
    }

    fn lines(&self) -> BTreeSet<LineNumber> {
        self.chosen().flat_map(|edit| edit.lines.clone()).collect()
    }

    fn sentence(&self) -> String {
        let is_one = self.kept.is_empty();
        let is_exact = self.chosen().all(|edit| edit.lines.len() == 1 && !edit.is_beside);
        let changes = if is_one { "one small change" } else { "a few small changes" };
        let on = if is_exact { "on" } else { "on or beside" };
        let lines = match self.lines().len() {
            1 => "this line",
            lines if lines > MAX_EDITED_LINES => "these lines and some others",
            _ if is_one && is_exact => "any one of these lines",
            _ => "these lines",
        };
        let result = match self.is_done() {
            true => "gave the right answer on every maze",
            false => "got further. It still failed, so look for another fault too",
        };
        format!("With {changes} {on} {lines}, a copy of your program {result}")
    }

    /// Tries each edit on the smallest maze that fails. Unless one is `found`, gives those that
    /// help most.
    fn best_edits(&mut self) -> Option<Vec<usize>> {
        let (case, on_others) = (self.first_failure(None)??, self.progress_on_several(None)?);
        let run = self.session.watch(case, &self.kept, 4 * short_limit(case))?;
        let reached: HashSet<usize> = run.events.iter().map(|event| event.site).collect();
        // A program that searches for long must be given that long.
        let needed = if run.ending == RunEnding::Stopped { 0 } else { run.events.len() / 3 };
        let (limit, before) = (short_limit(case).max(needed), progress(&run, case));
        let mut gains = Vec::new();
        for rank in 0..RANKS {
            let mut better = Vec::new();
            for edit in 0..self.edits.len() {
                let is_reached = self.edits[edit].site.is_none_or(|site| reached.contains(&site));
                if self.edits[edit].rank != rank || !is_reached || !self.would_show_more(edit) {
                    continue;
                }
                let Some(after) = self.progress_with(Some(edit), case, limit) else { break };
                if after == PASS && self.is_right_everywhere(edit) {
                    self.found.push(edit);
                } else if after > before {
                    better.push((Reverse(after), edit));
                }
            }
            if self.is_done() {
                return None;
            }
            better.sort();
            for (_, edit) in better.into_iter().take(EDITS_COMPARED) {
                let Some(after) = self.progress_on_several(Some(edit)) else { break };
                gains.extend(gain(&on_others, &after).map(|gain| (gain, edit)));
            }
            // A program with one fault must not be told of two, so at first every rank is tried.
            if !gains.is_empty() && !self.kept.is_empty() {
                break;
            }
        }
        gains.sort_by_key(|&(gain, _)| Reverse(gain));
        let (most, mut lines) = (gains.first()?.0, HashSet::new());
        gains.retain(|&(gain, edit)| {
            2 * gain >= most && lines.insert(self.edits[edit].lines.last())
        });
        Some(gains.into_iter().map(|(_, edit)| edit).take(MAX_LEADS).collect())
    }

    /// Once an edit is found, others are sought only if the report has room for their lines.
    fn would_show_more(&self, edit: usize) -> bool {
        let (old, new) = (self.lines(), &self.edits[edit].lines);
        let has_room = self.kept.is_empty() && old.union(new).count() < MAX_EDITED_LINES;
        !new.is_empty()
            && !self.kept.contains(&edit)
            && (!self.is_done() || has_room && !new.is_subset(&old))
    }

    fn progress_on_several(&mut self, edit: Option<usize>) -> Option<Vec<usize>> {
        let cases = self.cases.clone().into_iter().take(MAZES_COMPARED);
        cases.map(|case| self.progress_with(edit, case, 4 * short_limit(case))).collect()
    }

    fn is_right_everywhere(&mut self, edit: usize) -> bool {
        matches!(self.first_failure(Some(edit)), Some(None))
    }

    /// `Some(None)` if the copy is right on every maze, and `None` if the session is over.
    fn first_failure(&mut self, edit: Option<usize>) -> Option<Option<&'a Case>> {
        for case in self.cases.clone() {
            if self.progress_with(edit, case, 20 * short_limit(case))? < PASS {
                return Some(Some(case));
            }
        }
        Some(None)
    }

    fn progress_with(&mut self, edit: Option<usize>, case: &Case, limit: usize) -> Option<usize> {
        let edits = Vec::from_iter(self.kept.iter().copied().chain(edit));
        Some(progress(&self.session.run(case, &edits, limit)?, case))
    }
}
