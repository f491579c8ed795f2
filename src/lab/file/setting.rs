//! One key of a lab file, and an error that points at it.

use std::fmt::Display;

use strum::VariantNames;
use toml::Spanned;

use crate::lab::{Field, RunForm, Template};
use crate::support::text::{self, Printable};

/// A key's value and its place in the file. The file may leave the key out.
#[derive(Default, serde::Deserialize)]
#[serde(transparent)]
pub struct Setting<T>(Option<Spanned<T>>);

impl<T: Clone> Setting<T> {
    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }

    pub fn value(&self) -> Option<T> {
        self.0.as_ref().map(|value| value.get_ref().clone())
    }

    pub fn offset(&self) -> Option<usize> {
        self.0.as_ref().map(|value| value.span().start)
    }

    pub fn error(&self, cause: impl Display, hint: impl Display) -> LabFileError {
        LabFileError::new(self.offset(), cause, hint)
    }

    /// Parses `text`, which is this key's value or a part of it.
    pub fn template(&self, text: &str) -> Result<Template, LabFileError> {
        Template::parse(text).map_err(|error| {
            let fields = text::list(Field::VARIANTS.iter().map(|name| format!("{{{name}}}")));
            self.error(error, format!("the fields are {fields}"))
        })
    }
}

impl Setting<String> {
    /// The value of a `file` key, which may lead only a little way out of the program's own folder.
    pub fn path_from_the_program(&self, example: &str) -> Result<Option<String>, LabFileError> {
        let Some(path) = self.value() else { return Ok(None) };
        let path = path.trim_start_matches("./");
        let rest =
            (0..RunForm::LEVELS_ABOVE).fold(path, |it, _| it.strip_prefix("../").unwrap_or(it));
        let is_special = |character: char| character.is_control() || "\\:{}".contains(character);
        let is_unfit = |part: &str| part.trim_matches('.').is_empty() || part.contains(is_special);
        if rest.replace("{}", "name").split('/').any(is_unfit) {
            let hint = format!("give a name such as \"{example}\" or \"../data/{example}\"");
            return Err(self.error("`file` is not a plain name near the program", hint));
        }
        Ok(Some(path.to_owned()))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct LabFileError {
    /// Where in the file, in bytes from its beginning.
    pub offset: usize,
    pub cause: Printable,
    pub hint: Printable,
}

impl LabFileError {
    /// Without an offset, it points at the first line.
    pub fn new(offset: Option<usize>, cause: impl Display, hint: impl Display) -> Self {
        let offset = offset.unwrap_or(0);
        LabFileError { offset, cause: Printable::new(cause), hint: Printable::new(hint) }
    }
}

impl From<toml::de::Error> for LabFileError {
    fn from(error: toml::de::Error) -> Self {
        let message = error.message().replace("field", "key").replace("variant", "value");
        let hint = "a lab file is TOML, with the parts [maze], [run], [answer] and [[test]]. \
                    Put text in \"double quotes\", and a pattern in 'single quotes'";
        LabFileError::new(error.span().map(|span| span.start), message, hint)
    }
}
