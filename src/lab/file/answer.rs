//! The keys of `[answer]`.

use std::ops::Range;

use clap::ValueEnum;
use serde::Deserialize;

use super::error::{Key, LabFileError, offset_of, value_of};
use crate::lab::answer_form::{AnswerForm, Counts, Marks, Rule};
use crate::lab::maze_form::MazeForm;
use crate::lab::pattern::Pattern;
use crate::lab::phrase::Phrase;
use crate::strategies::{StrategyConfig, StrategyName};
use crate::support::text::{self, quoted};
use crate::view::route::Notation;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    form: Key<Form>,
    rule: Key<String>,
    order: Key<OrderKey>,
    no_route: Key<String>,
    message: Option<String>,
    mark: Key<String>,
    start_mark: Key<String>,
    goal_mark: Key<String>,
    notation: Key<Notation>,
    pattern: Key<String>,
    counts: Key<Counts>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
enum Form {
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

impl Keys {
    /// `span` is where the whole part stands in the file.
    pub fn to_form(&self, span: Range<usize>, maze: &MazeForm) -> Result<AnswerForm, LabFileError> {
        let Some(form) = value_of(&self.form) else {
            let hint = "add `form`: \"marks\", \"moves\", \"cells\", \"length\" or \"yes-no\"";
            return Err(LabFileError::new(Some(span.start), "[answer] has no `form`", hint));
        };
        self.refuse_keys_of_other_forms(form)?;
        Ok(match form {
            Form::Marks => AnswerForm::Marks(self.marks(maze)?),
            Form::Moves => AnswerForm::Moves {
                notation: value_of(&self.notation).unwrap_or(Notation::Compass),
                pattern: self.pattern.as_ref().map(|_| self.pattern(form)).transpose()?,
            },
            Form::Cells => AnswerForm::Cells(self.pattern(form)?),
            Form::Length => AnswerForm::Length {
                pattern: self.pattern(form)?,
                counts: value_of(&self.counts).unwrap_or_default(),
            },
            Form::YesNo if self.no_route.is_none() => {
                let hint = "add the words that say no, such as no_route = \"No path\"";
                return Err(LabFileError::new(
                    offset_of(&self.form),
                    "`yes-no` needs `no_route`",
                    hint,
                ));
            }
            Form::YesNo => AnswerForm::YesNo(self.pattern(form)?),
        })
    }

    fn refuse_keys_of_other_forms(&self, form: Form) -> Result<(), LabFileError> {
        let keys = [
            ("mark", offset_of(&self.mark), form == Form::Marks),
            ("start_mark", offset_of(&self.start_mark), form == Form::Marks),
            ("goal_mark", offset_of(&self.goal_mark), form == Form::Marks),
            ("notation", offset_of(&self.notation), form == Form::Moves),
            ("counts", offset_of(&self.counts), form == Form::Length),
            ("pattern", offset_of(&self.pattern), form != Form::Marks),
        ];
        match keys.into_iter().find(|&(_, offset, fits)| offset.is_some() && !fits) {
            None => Ok(()),
            Some((name, offset, _)) => {
                let cause = format!("`{name}` means nothing when the form is `{form}`");
                Err(LabFileError::new(offset, cause, "remove it, or choose another `form`"))
            }
        }
    }

    fn marks(&self, maze: &MazeForm) -> Result<Marks, LabFileError> {
        let route: Vec<char> = value_of(&self.mark).unwrap_or("*".to_owned()).chars().collect();
        let is_taken = |mark: &char| [&maze.wall, &maze.floor].contains(&&mark.to_string());
        let is_unfit = |mark: &char| is_taken(mark) || mark.is_whitespace() || mark.is_control();
        if route.is_empty() || route.iter().any(is_unfit) {
            return Err(LabFileError::new(
                offset_of(&self.mark).or(offset_of(&self.form)),
                format!(
                    "a route marked with {} could not be told from the maze",
                    quoted(&String::from_iter(route))
                ),
                "give `mark` a visible character that is neither the wall nor the floor",
            ));
        }
        let end_mark = |key: &Key<String>| {
            let Some(text) = value_of(key) else { return Ok(None) };
            text.parse().ok().filter(|_| text != maze.wall).map(Some).ok_or_else(|| {
                let hint = "give one character that is not the wall";
                LabFileError::new(offset_of(key), "that can't stand on one open cell", hint)
            })
        };
        Ok(Marks { route, start: end_mark(&self.start_mark)?, goal: end_mark(&self.goal_mark)? })
    }

    fn pattern(&self, form: Form) -> Result<Pattern, LabFileError> {
        let example = match form {
            Form::Cells => r"pattern = '\((?<row>\d+), *(?<column>\d+)\)'",
            Form::Moves => r"pattern = 'Path: (.*)'",
            Form::YesNo => r"pattern = 'Path found'",
            Form::Length | Form::Marks => r"pattern = 'Length: (\d+)'",
        };
        let offset = offset_of(&self.pattern).or(offset_of(&self.form));
        let error = |cause: &str| {
            LabFileError::new(offset, cause, format!("write it like this: {example}"))
        };
        let text =
            value_of(&self.pattern).ok_or_else(|| error(&format!("`{form}` needs a `pattern`")))?;
        let pattern = Pattern::new(&text).map_err(|cause| {
            let cause = cause.to_string();
            let cause = cause.lines().last().unwrap_or("").trim_start_matches("error: ");
            error(&format!("the pattern is no regular expression: {cause}"))
        })?;
        let has_group = |name| pattern.exact.capture_names().flatten().any(|found| found == name);
        match form {
            Form::Cells if !has_group("row") || !has_group("column") => {
                Err(error("the pattern lacks the group `row` or `column`"))
            }
            Form::Moves | Form::Length if pattern.exact.captures_len() < 2 => {
                Err(error("the pattern has no group in parentheses"))
            }
            Form::YesNo if pattern.exact.is_match("") => {
                Err(error("the pattern also matches a program that prints nothing"))
            }
            _ => Ok(pattern),
        }
    }

    pub fn rule(&self) -> Result<Rule, LabFileError> {
        let rule = match value_of(&self.rule).as_deref() {
            None | Some("any") if value_of(&self.form) == Some(Form::Length) => Rule::Shortest,
            None | Some("any") => Rule::Any,
            Some("shortest") => Rule::Shortest,
            Some(name) => Rule::Strategy(self.strategy_named(name)?.into()),
        };
        let Some(order) = value_of(&self.order) else { return Ok(rule) };
        let error = |cause: String, hint| LabFileError::new(offset_of(&self.order), cause, hint);
        let Rule::Strategy(StrategyConfig { name, .. }) = rule else {
            return Err(error(
                "`order` means nothing without a strategy".to_owned(),
                "remove it, or name one in `rule`, such as \"rat\"",
            ));
        };
        if !name.takes_an_order() {
            return Err(error(format!("`order` means nothing to {name}"), "remove it"));
        }
        let text = match order {
            OrderKey::Text(text) => text,
            OrderKey::List(words) => words.join(","),
        };
        let order = text.parse().map_err(|cause| {
            error(format!("{cause}"), "write it like this: order = \"up,down,left,right\"")
        })?;
        Ok(Rule::Strategy(StrategyConfig { name, order }))
    }

    fn strategy_named(&self, name: &str) -> Result<StrategyName, LabFileError> {
        StrategyName::from_str(name, true).map_err(|_| {
            let hint = format!(
                "the rules are any, shortest, {}",
                text::list(StrategyName::value_variants())
            );
            LabFileError::new(
                offset_of(&self.rule),
                format!("{} is not a rule", quoted(name)),
                hint,
            )
        })
    }

    pub fn no_route(&self) -> Result<Option<Phrase>, LabFileError> {
        let error = || {
            let hint = "give the few words that a program prints, such as \"No path\"";
            LabFileError::new(
                offset_of(&self.no_route),
                "`no_route` is empty, or far too long",
                hint,
            )
        };
        value_of(&self.no_route).map(|text| Phrase::new(&text).ok_or_else(error)).transpose()
    }

    pub fn message(&self) -> Option<String> {
        self.message.clone().filter(|message| !message.trim().is_empty())
    }
}
