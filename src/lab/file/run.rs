//! The keys of `[run]`.

use super::error::{Key, LabFileError, offset_of, value_of};
use super::maze::parse_template;
use crate::lab::run_form::RunForm;
use crate::lab::template::Field;

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    arguments: Key<Vec<String>>,
    stdin: Key<String>,
    file: Key<String>,
}

impl Keys {
    pub fn to_form(&self) -> Result<RunForm, LabFileError> {
        let is_unsaid = self.stdin.is_none() && self.file.is_none();
        let usual = if is_unsaid { vec!["{}".to_owned()] } else { Vec::new() };
        let arguments = value_of(&self.arguments).unwrap_or(usual);
        let arguments =
            arguments.iter().map(|text| parse_template(text, offset_of(&self.arguments)));
        let stdin = value_of(&self.stdin).map(|text| parse_template(&text, offset_of(&self.stdin)));
        let form = RunForm {
            arguments: arguments.collect::<Result<_, _>>()?,
            stdin: stdin.transpose()?,
            file: value_of(&self.file),
        };

        let fields = [Field::FileName, Field::Maze, Field::Grid, Field::Walls];
        let is_told =
            form.templates().any(|given| fields.into_iter().any(|field| given.has(field)));
        match &form.file {
            None if !is_told => Err(LabFileError::new(
                offset_of(&self.stdin).or(offset_of(&self.arguments)),
                "a program would never get the maze",
                "put {} in `arguments` or `stdin`, put {maze} in `stdin`, or give `file`",
            )),
            Some(name) if !is_a_bare_name(name) => Err(LabFileError::new(
                offset_of(&self.file),
                "`file` is not a plain name in the program's own folder",
                "give a name such as \"maze.txt\"",
            )),
            _ => Ok(form),
        }
    }
}

fn is_a_bare_name(name: &str) -> bool {
    let is_special = |character: char| character.is_control() || "/\\:{}".contains(character);
    !name.trim_matches('.').is_empty() && !name.contains(is_special)
}
