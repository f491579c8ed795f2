//! The keys of `[answer]`, which may be repeated as `[[answer]]`.

use std::fmt;

use clap::ValueEnum;
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use toml::Spanned;

use super::setting::{LabFileError, Setting};
use crate::lab::{AnswerForm, Counts, Marks, MazeForm, Pattern, Phrase, Rule, WantedAnswer};
use crate::route::Notation;
use crate::strategies::{StrategyConfig, StrategyName};
use crate::support::text::{self, quoted};

pub enum AnswerTables {
    One(Box<AnswerKeys>),
    Several(Vec<Spanned<AnswerKeys>>),
}

/// What all the `[[answer]]` tables say.
#[derive(Default)]
pub struct Answers {
    pub wanted: Vec<WantedAnswer>,
    pub file: Option<String>,
    pub rule: Rule,
    pub allows_backwards: bool,
    pub no_route: Option<Phrase>,
    pub message: Option<String>,
}

impl Answers {
    pub fn read(tables: &Spanned<AnswerTables>, maze: &MazeForm) -> Result<Self, LabFileError> {
        let all: Vec<(usize, &AnswerKeys)> = match tables.get_ref() {
            AnswerTables::One(keys) => vec![(tables.span().start, keys)],
            AnswerTables::Several(all) => {
                all.iter().map(|it| (it.span().start, it.get_ref())).collect()
            }
        };
        let Some(&(_, first)) = all.first() else { return Ok(Answers::default()) };
        let (mut wanted, mut file) = (Vec::new(), None);
        for &(offset, keys) in &all {
            if !wanted.is_empty() {
                keys.refuse_keys_of_the_first()?;
            }
            if let Some(name) = keys.file.path_from_the_program("out.txt")?
                && *file.get_or_insert(name.clone()) != name
            {
                let cause = "a lab has one answer file";
                return Err(keys.file.error(cause, "give the same `file` in each"));
            }
            let form = keys.to_form(offset, first, maze)?;
            let answer = WantedAnswer { form, is_in_file: keys.file.is_given() };
            let is_a_maze_there = |other: &WantedAnswer| {
                matches!(other.form, AnswerForm::Marks(_)) && other.is_in_file == answer.is_in_file
            };
            if is_a_maze_there(&answer) && wanted.iter().any(is_a_maze_there) {
                let cause = "only the last marked maze counts, so two can't be told apart";
                return Err(keys.form.error(cause, "remove one, or check it with a [[test]]"));
            }
            wanted.push(answer);
        }
        wanted.sort_by_key(|answer| match answer.form {
            AnswerForm::Marks(_) => 0,
            AnswerForm::Moves { .. } | AnswerForm::Cells(_) => 1,
            AnswerForm::Length { .. } => 2,
            _ => 3,
        });
        let rule = first.rule(&wanted[0].form)?;
        let allows_backwards = all.iter().any(|(_, keys)| keys.backwards.value() == Some(true));
        let (no_route, message) = (first.no_route()?, first.message());
        Ok(Answers { wanted, file, rule, allows_backwards, no_route, message })
    }
}

/// By hand, since an untagged enum would lose each key's place in the file.
impl<'de> Deserialize<'de> for AnswerTables {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TablesVisitor;

        impl<'de> Visitor<'de> for TablesVisitor {
            type Value = AnswerTables;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "[answer], or several [[answer]]")
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<AnswerTables, M::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(map)).map(AnswerTables::One)
            }

            fn visit_seq<S: SeqAccess<'de>>(self, all: S) -> Result<AnswerTables, S::Error> {
                Deserialize::deserialize(SeqAccessDeserializer::new(all)).map(AnswerTables::Several)
            }
        }
        deserializer.deserialize_any(TablesVisitor)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnswerKeys {
    form: Setting<FormName>,
    rule: Setting<String>,
    order: Setting<OrderKey>,
    no_route: Setting<String>,
    message: Setting<String>,
    mark: Setting<String>,
    start_mark: Setting<String>,
    goal_mark: Setting<String>,
    notation: Setting<Notation>,
    pattern: Setting<String>,
    counts: Setting<Counts>,
    backwards: Setting<bool>,
    dead_ends: Setting<bool>,
    file: Setting<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
enum FormName {
    Marks,
    Moves,
    Cells,
    Length,
    YesNo,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "`order` is text, such as \"up,down,left,right\"")]
enum OrderKey {
    Text(String),
    List(Vec<String>),
}

impl AnswerKeys {
    /// `offset` is where this part begins in the file.
    fn to_form(
        &self,
        offset: usize,
        first: &AnswerKeys,
        maze: &MazeForm,
    ) -> Result<AnswerForm, LabFileError> {
        let Some(form) = self.form.value() else {
            let hint = "add `form`: \"marks\", \"moves\", \"cells\", \"length\" or \"yes-no\"";
            return Err(LabFileError::new(Some(offset), "[answer] has no `form`", hint));
        };
        self.refuse_keys_of_other_forms(form)?;
        Ok(match form {
            FormName::Marks => AnswerForm::Marks(self.marks(maze)?),
            FormName::Moves => AnswerForm::Moves {
                notation: self.notation.value().unwrap_or(Notation::Compass),
                pattern: self.pattern.is_given().then(|| self.pattern(form)).transpose()?,
            },
            FormName::Cells => AnswerForm::Cells(self.pattern(form)?),
            FormName::Length => AnswerForm::Length {
                pattern: self.pattern(form)?,
                counts: self.counts.value().unwrap_or_default(),
            },
            FormName::YesNo if !first.no_route.is_given() => {
                let hint = "add the words that say no, such as no_route = \"No path\"";
                return Err(self.form.error("`yes-no` needs `no_route`", hint));
            }
            FormName::YesNo => AnswerForm::YesNo(self.pattern(form)?),
        })
    }

    fn refuse_keys_of_the_first(&self) -> Result<(), LabFileError> {
        let keys = [
            ("rule", self.rule.offset()),
            ("order", self.order.offset()),
            ("no_route", self.no_route.offset()),
            ("message", self.message.offset()),
        ];
        let given = keys.into_iter().find(|(_, offset)| offset.is_some());
        let Some((name, offset)) = given else { return Ok(()) };
        let cause = format!("`{name}` holds for every answer");
        Err(LabFileError::new(offset, cause, "move it to the first [[answer]]"))
    }

    fn refuse_keys_of_other_forms(&self, form: FormName) -> Result<(), LabFileError> {
        let keys = [
            ("mark", self.mark.offset(), form == FormName::Marks),
            ("start_mark", self.start_mark.offset(), form == FormName::Marks),
            ("goal_mark", self.goal_mark.offset(), form == FormName::Marks),
            ("dead_ends", self.dead_ends.offset(), form == FormName::Marks),
            ("notation", self.notation.offset(), form == FormName::Moves),
            ("backwards", self.backwards.offset(), form == FormName::Cells),
            ("counts", self.counts.offset(), form == FormName::Length),
            ("pattern", self.pattern.offset(), form != FormName::Marks),
        ];
        let misfit = keys.into_iter().find(|&(_, offset, fits)| offset.is_some() && !fits);
        let Some((name, offset, _)) = misfit else { return Ok(()) };
        let cause = format!("`{name}` means nothing when the form is `{form}`");
        Err(LabFileError::new(offset, cause, "remove it, or choose another `form`"))
    }

    fn marks(&self, maze: &MazeForm) -> Result<Marks, LabFileError> {
        let route: Vec<char> = self.mark.value().unwrap_or("*".to_owned()).chars().collect();
        let is_taken = |mark: &char| [&maze.wall, &maze.floor].contains(&&mark.to_string());
        let is_unfit = |mark: &char| is_taken(mark) || mark.is_whitespace() || mark.is_control();
        if route.is_empty() || route.iter().any(is_unfit) {
            let marks = quoted(&String::from_iter(route));
            let cause = format!("a route marked with {marks} could not be told from the maze");
            let hint = "give `mark` a visible character that is neither the wall nor the floor";
            return Err(LabFileError::new(self.mark.offset().or(self.form.offset()), cause, hint));
        }
        let end_mark = |key: &Setting<String>| {
            let Some(text) = key.value() else { return Ok(None) };
            text.parse().ok().filter(|_| text != maze.wall).map(Some).ok_or_else(|| {
                let hint = "give one character that is not the wall";
                key.error("that can't stand on one open cell", hint)
            })
        };
        let (start, goal) = (end_mark(&self.start_mark)?, end_mark(&self.goal_mark)?);
        Ok(Marks { route, start, goal, allows_dead_ends: self.dead_ends.value() == Some(true) })
    }

    fn pattern(&self, form: FormName) -> Result<Pattern, LabFileError> {
        let example = match form {
            FormName::Cells => r"pattern = '\((?<row>\d+), *(?<column>\d+)\)'",
            FormName::Moves => r"pattern = 'Path: (.*)'",
            FormName::YesNo => r"pattern = 'Path found'",
            FormName::Length | FormName::Marks => r"pattern = 'Length: (\d+)'",
        };
        let offset = self.pattern.offset().or(self.form.offset());
        let hint = format!("write it like this: {example}");
        let error = |cause: &str| LabFileError::new(offset, cause, &hint);
        let text =
            self.pattern.value().ok_or_else(|| error(&format!("`{form}` needs a `pattern`")))?;
        let pattern = Pattern::new(&text).map_err(|cause| {
            let cause = cause.to_string();
            let cause = cause.lines().last().unwrap_or("").trim_start_matches("error: ");
            error(&format!("the pattern is no regular expression: {cause}"))
        })?;
        let has_group = |name| pattern.exact.capture_names().flatten().any(|found| found == name);
        match form {
            FormName::Cells if !has_group("row") || !has_group("column") => {
                Err(error("the pattern lacks the group `row` or `column`"))
            }
            FormName::Moves | FormName::Length if pattern.exact.captures_len() < 2 => {
                Err(error("the pattern has no group in parentheses"))
            }
            FormName::YesNo if pattern.exact.is_match("") => {
                Err(error("the pattern also matches a program that prints nothing"))
            }
            _ => Ok(pattern),
        }
    }

    fn rule(&self, main: &AnswerForm) -> Result<Rule, LabFileError> {
        let is_a_length = matches!(main, AnswerForm::Length { .. });
        let rule = match self.rule.value().as_deref() {
            None | Some("any") if is_a_length => Rule::Shortest,
            None | Some("any") => Rule::Any,
            Some("shortest") => Rule::Shortest,
            Some(name) => Rule::Strategy(self.strategy_named(name)?.into()),
        };
        if rule != Rule::Any && matches!(main, AnswerForm::Marks(it) if it.allows_dead_ends) {
            let cause = "with `dead_ends`, the marks don't show which route was taken";
            return Err(self.rule.error(cause, "remove `rule`, or remove `dead_ends`"));
        }
        let Some(order) = self.order.value() else { return Ok(rule) };
        let Rule::Strategy(StrategyConfig { name, .. }) = rule else {
            let hint = "remove it, or name one in `rule`, such as \"rat\"";
            return Err(self.order.error("`order` means nothing without a strategy", hint));
        };
        if !name.takes_an_order() {
            return Err(self.order.error(format!("`order` means nothing to {name}"), "remove it"));
        }
        let text = match order {
            OrderKey::Text(text) => text,
            OrderKey::List(words) => words.join(","),
        };
        let hint = "write it like this: order = \"up,down,left,right\"";
        let order = text.parse().map_err(|cause| self.order.error(cause, hint))?;
        Ok(Rule::Strategy(name.preferring(order)))
    }

    fn strategy_named(&self, name: &str) -> Result<StrategyName, LabFileError> {
        StrategyName::from_str(name, true).map_err(|_| {
            let strategies = text::list(StrategyName::value_variants());
            let hint = format!("the rules are any, shortest, {strategies}");
            self.rule.error(format!("{} is not a rule", quoted(name)), hint)
        })
    }

    fn no_route(&self) -> Result<Option<Phrase>, LabFileError> {
        let error = || {
            let hint = "give the few words that a program prints, such as \"No path\"";
            self.no_route.error("`no_route` is empty, or far too long", hint)
        };
        self.no_route.value().map(|text| Phrase::new(&text).ok_or_else(error)).transpose()
    }

    fn message(&self) -> Option<String> {
        self.message.value().filter(|message| !message.trim().is_empty())
    }
}
