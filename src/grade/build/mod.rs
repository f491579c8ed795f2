//! From a submission's folder to a program that can be run.
//!
//! A `Recipe` holds the user's options, and is the same for the whole class. In one submission it
//! finds a few `Plan`s, since a folder may hold several programs. Building a plan gives a `Program`.

mod c;
mod candidate;
mod copy;
mod java;
mod python;
mod tools;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use candidate::{Candidate, best_first};
pub use copy::folder_to_work_in;
pub(super) use java::JavaFile;
pub(super) use tools::jdk_command;

use crate::grade::error::{BuildFailure, GradeError, Missing};
pub use crate::grade::run::Workspace;
use crate::grade::run::{Launch, Program};
use crate::grade::source::{self, Language, Source};
use crate::lab::Lab;
use crate::support::text;

pub enum Recipe {
    /// Find the program among each submission's files.
    Find(SourceOptions),
    Command(UsersCommand),
}

pub struct SourceOptions {
    pub is_java_only: bool,
    pub main_class: Option<String>,
    /// The teacher's jars and folders of classes.
    pub class_path: Vec<PathBuf>,
}

pub struct UsersCommand {
    pub build: Option<String>,
    pub program: OsString,
    pub arguments: Vec<OsString>,
}

/// The programs in one submission.
pub struct Plans<'r> {
    pub likeliest: Plan<'r>,
    pub others: Vec<Plan<'r>>,
    /// It lacks the class that `--main` names, so these are its other programs.
    pub lacks_main_class: Option<BuildFailure>,
}

/// One program that has not been built yet.
pub struct Plan<'r> {
    recipe: &'r Recipe,
    /// The file where it starts, and then the others. Empty for a user's command.
    files: Vec<Source>,
    main_class: Option<String>,
    /// The lab's jars, in the submission's copy.
    jars: Vec<PathBuf>,
}

impl Recipe {
    pub fn plans(&self, folder: &Path, lab: &Lab) -> Result<Plans<'_>, GradeError> {
        let teachers_files = lab.run.files.iter().map(|file| &file.name);
        let jars = teachers_files.filter(|name| source::has_extension(name, &["jar"]));
        let jars: Vec<PathBuf> = jars.map(|name| folder.join(name)).collect();
        let Recipe::Find(options) = self else {
            let likeliest = Plan { recipe: self, files: Vec::new(), main_class: None, jars };
            return Ok(Plans { likeliest, others: Vec::new(), lacks_main_class: None });
        };
        let sources = source::find(folder);
        let named =
            |name: &String| java::programs_named(name, &sources, &options.class_path, folder);
        let mut all = options.main_class.as_ref().map(named).unwrap_or_default();
        let lacks_main_class = options.main_class.as_ref().filter(|_| all.is_empty()).map(|name| {
            let reason = format!("no class named {} has a `main` method", text::name(name));
            BuildFailure::lacking(Missing::MainClass, &reason)
        });
        if all.is_empty() {
            all = options.all_programs(&sources, lab);
        }
        if all.is_empty() {
            return Err(options.nothing_in(folder));
        }
        let mut plans = best_first(all, &lab.main_classes).into_iter().map(|candidate| {
            let files = candidate.files.into_iter().cloned().collect();
            Plan { recipe: self, files, main_class: candidate.main_class, jars: jars.clone() }
        });
        let reason = "the folder holds many programs, and none of them mentions a maze";
        let none_is_likely = GradeError::NotBuilt(BuildFailure::lacking(Missing::Program, reason));
        let likeliest = plans.next().ok_or(none_is_likely)?;
        Ok(Plans { likeliest, others: plans.collect(), lacks_main_class })
    }
}

impl SourceOptions {
    /// A driver is a program that starts in one of the teacher's files. If there is one, no other
    /// program counts.
    fn all_programs<'a>(&self, sources: &'a [Source], lab: &Lab) -> Vec<Candidate<'a>> {
        let mut all = java::programs(sources);
        if !self.is_java_only {
            all.extend(python::programs(sources));
            all.extend(c::programs(sources, lab));
        }
        let is_driver = |one: &Candidate| one.has_main && one.files[0].is_teachers(lab);
        // There may be a driver for each language, or a demonstration in a library.
        let runs_the_student =
            |one: &Candidate| is_driver(one) && !one.files.iter().all(|it| it.is_teachers(lab));
        if all.iter().any(runs_the_student) {
            all.retain(runs_the_student);
        } else if all.iter().any(is_driver) {
            all.retain(is_driver);
        }
        all
    }

    fn nothing_in(&self, folder: &Path) -> GradeError {
        let kinds = if self.is_java_only { ".java" } else { ".java, .py, .c or .cpp" };
        let files: Vec<String> = source::files_below(folder).map(text::name).collect();
        let mut reason = format!("the folder holds no {kinds} file");
        if !files.is_empty() {
            reason += &format!(", only {}", text::short_list(files.iter(), 3));
        }
        // With `--java`, the language is certain, so an empty folder is the student's own fault.
        if self.is_java_only {
            let not_built = GradeError::NotBuilt(BuildFailure::new(&reason));
            return tools::check_jdk().err().unwrap_or(not_built);
        }
        GradeError::NotBuilt(BuildFailure::lacking(Missing::Program, &reason))
    }
}

impl Plan<'_> {
    pub fn file_names(&self) -> Vec<String> {
        self.files.iter().map(Source::name).collect()
    }

    pub fn build<'a>(&self, workspace: &Workspace<'a>) -> Result<Program<'a>, GradeError> {
        let class_path = match self.recipe {
            Recipe::Find(options) => &options.class_path,
            Recipe::Command(command) => return command.build(&self.jars, workspace),
        };
        let folder = workspace.folder;
        // Several plans may be built in one workspace.
        let scratch = &tempfile::tempdir_in(workspace.scratch)?.keep();
        let own = &Workspace { scratch, ..*workspace };
        let launch = match self.files[0].language {
            Language::Java => {
                let libraries = [&self.jars[..], class_path].concat();
                java::build(&self.files, self.main_class.as_deref(), &libraries, own)?
            }
            Language::Python => python::launch(&self.files, tools::python()?, folder),
            _ => c::build(&self.files, own)?,
        };
        let working_folder = self.working_folder(folder);
        if folder.starts_with(workspace.scratch) {
            copy::add_other_spellings(&self.files, &folder.join(working_folder));
        }
        Ok(Program::new(launch, workspace, working_folder, Some(self.files.clone())))
    }

    /// Where to run it, below the submission's folder: the top, unless it names a file of its own,
    /// such as a banner, that is only found further down.
    fn working_folder(&self, top: &Path) -> &Path {
        let own_files: Vec<PathBuf> = source::files_below(top).collect();
        let is_quoted = |path: String| {
            let quoted = [format!("\"{path}\""), format!("'{path}'")];
            self.files.iter().any(|file| quoted.iter().any(|it| file.text.contains(it)))
        };
        let names_a_file_in = |folder: &&Path| {
            let paths =
                own_files.iter().filter_map(|file| file.strip_prefix(folder).ok()?.to_str());
            paths.map(|path| path.replace('\\', "/")).any(is_quoted)
        };
        let folders: Vec<&Path> = self.files[0].folder().ancestors().collect();
        folders.into_iter().rev().find(names_a_file_in).unwrap_or(Path::new(""))
    }
}

impl UsersCommand {
    fn build<'a>(
        &self,
        jars: &[PathBuf],
        workspace: &Workspace<'a>,
    ) -> Result<Program<'a>, GradeError> {
        let mut environment = Vec::new();
        if !jars.is_empty() {
            let usual = env::var_os("CLASSPATH").unwrap_or(".".into());
            let paths = env::join_paths(jars.iter().cloned().chain(env::split_paths(&usual)));
            environment.extend(paths.map(|paths| ("CLASSPATH", paths)));
        }
        if let Some(script) = &self.build {
            tools::run_script(script, &environment, workspace)?;
        }
        let (program, arguments) = (PathBuf::from(&self.program), self.arguments.clone());
        let launch = Launch { program, arguments, environment, is_users: true };
        Ok(Program::new(launch, workspace, Path::new(""), None))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::lab::LabName;
    use crate::support::arbitrary::{mangled, seeded};

    const JAVA: &str = include_str!("../../../tests/java/rat/Maze.java");
    const PYTHON: &str = include_str!("../../../tests/python/maze.py");
    const C: &str = include_str!("../../../tests/c/maze.c");

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_text_gives_a_program_in_each_language_and_at_most_four_are_tried(
            code in mangled(vec![JAVA, PYTHON, C]),
        ) {
            let text = String::from_utf8_lossy(&code);
            let files = [("Maze.java", Language::Java), ("maze.py", Language::Python), ("maze.c", Language::C)];
            let sources = files.map(|(path, language)| Source { path: path.into(), language, text: text.to_string() });
            let options = SourceOptions { is_java_only: false, main_class: None, class_path: Vec::new() };
            let all = options.all_programs(&sources, &LabName::Rat.lab());
            prop_assert!(sources.iter().all(|source| all.iter().any(|one| one.contains(source))));
            prop_assert!((1..=4).contains(&best_first(all, &[]).len()));
        }
    }
}
