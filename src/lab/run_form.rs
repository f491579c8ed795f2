//! How a program gets its maze: the `[run]` part of a lab file.

use super::template::{Field, Template};

pub struct RunForm {
    /// They are added to the program's command.
    pub arguments: Vec<Template>,
    /// What is typed.
    pub stdin: Option<Template>,
    /// The fixed name that programs open. Without one, each maze gets a fresh name.
    pub file: Option<String>,
}

/// What one run of a program is given, besides the file.
pub struct ProgramInput {
    pub arguments: Vec<String>,
    /// It is empty, or ends with a line end.
    pub stdin: Vec<u8>,
}

impl RunForm {
    pub fn templates(&self) -> impl Iterator<Item = &Template> {
        self.arguments.iter().chain(&self.stdin)
    }

    /// `command_names_file` means that the user's own command has a `{}`. That replaces the lab's
    /// arguments, and the typing of the name if nothing else is typed.
    pub fn input(
        &self,
        command_names_file: bool,
        value_of: impl Fn(Field) -> String,
    ) -> ProgramInput {
        let arguments = self.arguments.iter().filter(|_| !command_names_file);
        let is_replaced = |stdin: &Template| command_names_file && *stdin == Template::fixed("{}");
        let mut stdin = String::new();
        if let Some(template) = self.stdin.as_ref().filter(|stdin| !is_replaced(stdin)) {
            stdin = template.fill(&value_of);
            if !stdin.ends_with('\n') {
                stdin.push('\n');
            }
        }
        ProgramInput {
            arguments: arguments.map(|argument| argument.fill(&value_of)).collect(),
            stdin: stdin.into_bytes(),
        }
    }
}
