//! Finding the replies that take a solution through its menus and questions.
//!
//! At a terminal, a solution stops at the first question that has no reply yet, so its output ends
//! with that question. Each reply that the question offers is then tried.

use std::collections::{HashSet, VecDeque};

use regex::regex;

use super::delivery::Delivery;
use super::printed::SolutionOutput;
use crate::grade::attempt::count_enter_prompts;
use crate::support::unique;

/// For a question that offers no choices, and does not speak of a file.
const USUAL_REPLIES: [&str; 10] = [
    "{}",
    "{maze}",
    "{rows}\n{columns}",
    "1",
    "n",
    "{start.column} {start.row}\n{goal.column} {goal.row}",
    "{start.row} {start.column}",
    "{start.row}\n{start.column}",
    "{start.row} {start.column}\n{goal.row} {goal.column}",
    "{start.row}\n{start.column}\n{goal.row}\n{goal.column}",
];
const MOST_CHOICES: usize = 8;
/// A menu is sought in this many of the last lines.
const MENU_LINES: usize = 16;

#[derive(Default)]
pub struct Dialogue {
    /// What may be typed in place of the sample's path.
    names: Vec<String>,
    /// The first is being answered.
    questions: VecDeque<Question>,
    /// The letters of each question that has been met, and each word that has been printed.
    asked: HashSet<String>,
    words: HashSet<String>,
}

#[derive(Default)]
struct Question {
    /// How many bytes the solution has printed when it waits for the reply.
    end: usize,
    /// The delivery that leads to it, with each untried reply added. The likeliest is first.
    replies: VecDeque<Delivery>,
    /// Any choice of a menu may be the right one, but only one name opens a file.
    is_for_a_file: bool,
}

impl Dialogue {
    /// It begins with those of the `plain` deliveries that type nothing.
    pub fn new(mut plain: Vec<Delivery>, names: Vec<String>) -> Self {
        plain.retain(|it| it.stdin.is_none() && (it.file.is_none() || it.arguments.is_empty()));
        // A solution that ignores its arguments must not seem to need them.
        plain.sort_by_key(|it| it.arguments.len());
        let first = Question { replies: plain.into(), ..Question::default() };
        Dialogue { names, questions: [first].into(), ..Dialogue::default() }
    }

    pub fn next_to_try(&mut self) -> Option<Delivery> {
        self.questions.front_mut()?.replies.pop_front().or_else(|| {
            self.questions.pop_front();
            self.next_to_try()
        })
    }

    /// Takes note of what the last delivery led to, and says whether that has any new word.
    pub fn hear(&mut self, delivery: &Delivery, output: &SolutionOutput, has_read: bool) -> bool {
        let known = self.words.len();
        self.words.extend(output.text.split(|c: char| !c.is_alphabetic()).map(str::to_owned));
        let has_new_word = self.words.len() > known;
        let text = output.text.get(self.questions[0].end..).unwrap_or(&output.text);
        let lines = text.lines().rev().filter(|line| line.contains(char::is_alphanumeric));
        let lines = Vec::from_iter(lines.take(MENU_LINES));
        let letters = lines.first().map(|last| last.replace(|c: char| !c.is_alphabetic(), ""));
        let is_new = output.is_waiting() && self.asked.insert(letters.unwrap_or_default());
        if self.questions[0].is_for_a_file && (has_read || is_new) {
            self.questions[0].replies.clear();
        }
        // A menu comes again after each choice, but is worth another reply only with a maze.
        if is_new || output.is_waiting() && has_read && has_new_word {
            let question = self.question(&lines, output.text.len(), delivery);
            self.questions.insert(if has_read { 1 } else { self.questions.len() }, question);
        }
        has_new_word
    }

    /// The last of the `lines` comes first.
    fn question(&self, lines: &[&str], end: usize, delivery: &Delivery) -> Question {
        let last = lines.first().copied().unwrap_or("");
        let mut replies = choices(lines);
        let is_a_menu = replies.len() > 1;
        let names_a_file = regex!("(?i)file|name|path|archiv|arquiv|fich|datei|nom").is_match(last);
        if count_enter_prompts(last) > 0 && delivery.stdin.is_some() {
            replies = vec![""];
        } else if names_a_file {
            replies.extend(["{}", "{answer}"].into_iter().chain(self.names.iter().map(|it| &**it)));
        } else if !is_a_menu {
            replies.extend(USUAL_REPLIES);
        }
        let replies = unique(replies).into_iter().filter_map(|reply| delivery.with_reply(reply));
        Question { end, replies: replies.collect(), is_for_a_file: names_a_file && !is_a_menu }
    }
}

/// The replies that these lines offer. A no comes first, since a yes often starts an animation.
fn choices<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    // `(BFS or DFS)`, `[5 | 10 | 20]`, `y/n` and `Stack or Queue:`.
    let list = regex!(r"[(\[]\w+(?:(?:,? or | ?[/|,] ?)\w+)+|\b\w/\w\b|\w+ or \w+\W*$");
    let listed = lines.iter().take(2).flat_map(|line| list.find_iter(line));
    let listed = listed.flat_map(|it| it.as_str().split(|c: char| !c.is_alphanumeric()));
    // First `1. Load` and `| b) BFS`; then `a new maze (2)` and `press 3 to`.
    let items = [regex!(r"^\W*(\w)(?:[.)\]]| ?[:=-])\W*\pL"), regex!(r"\b(\d)(?:[)\]]|\W+\pL)")];
    let items =
        items.iter().flat_map(|it| lines.iter().rev().flat_map(|line| it.captures_iter(line)));
    let items = items.map(|item| item.extract::<1>().1[0]);
    let mut all = unique(listed.chain(items).filter(|it| !["", "or"].contains(it)).take(100));
    all.sort_by_key(|choice| !choice.starts_with(['n', 'N']));
    all.truncate(MOST_CHOICES);
    all
}
