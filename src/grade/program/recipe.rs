//! How to turn a submission's folder into programs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::build::{ProgramError, Workspace, run_script};
use super::build_failure::{BuildFailure, Missing};
use super::language::java_programs::JavaFiles;
use super::language::{Candidate, Tools, best_first, c, java, python};
use super::launch::Launch;
use super::run::Program;
use super::source::{self, Language, Source};
use crate::grade::error::GradeError;
use crate::lab::Lab;
use crate::support::interrupt::Interrupts;
use crate::support::text;

pub enum Recipe {
    /// Find the program among each submission's files.
    Find(Finder),
    Command(UsersCommand),
}

#[derive(Default)]
pub struct Finder {
    pub is_java_only: bool,
    pub main_class: Option<String>,
    /// The teacher's jars and folders of classes.
    pub class_path: Vec<PathBuf>,
    pub tools: Tools,
}

pub struct UsersCommand {
    pub build: Option<String>,
    pub program: OsString,
    pub arguments: Vec<OsString>,
}

/// The programs in one submission.
pub struct Found<'a> {
    pub likeliest: Candidate<'a>,
    pub others: Vec<Candidate<'a>>,
    /// It lacks the class that `--main` names, so these are its other programs.
    pub lacks_main_class: Option<BuildFailure>,
}

impl Recipe {
    /// Those that every submission will need.
    pub fn check_tools(&self, interrupts: &Interrupts) -> Result<(), GradeError> {
        match self {
            Recipe::Find(finder) if finder.is_java_only => finder.tools.check_jdk(interrupts),
            _ => Ok(()),
        }
    }
}

impl UsersCommand {
    pub fn build<'a>(&self, workspace: &Workspace<'a>) -> Result<Program<'a>, ProgramError> {
        if let Some(script) = &self.build {
            run_script(script, workspace)?;
        }
        let launch = Launch {
            program: self.program.clone().into(),
            arguments: self.arguments.clone(),
            environment: Vec::new(),
            is_users: true,
        };
        Ok(Program::new(launch, workspace, Path::new(""), None))
    }
}

impl Finder {
    pub fn find<'a>(
        &self,
        sources: &'a [Source],
        lab: &Lab,
        folder: &Path,
    ) -> Result<Found<'a>, BuildFailure> {
        let java = JavaFiles::among(sources);
        let (mut all, mut lacks_main_class) = (Vec::new(), None);
        if let Some(name) = &self.main_class {
            all = java.programs_named(name);
            if all.is_empty() && java::is_on_class_path(name, &self.class_path, folder) {
                all.extend(java.everything(Some(name)));
            }
            let reason = format!("no class named {} has a `main` method", text::name(name));
            lacks_main_class =
                all.is_empty().then(|| BuildFailure::lacking(Missing::MainClass, &reason));
        }
        if all.is_empty() {
            all = java.programs();
            if all.is_empty() {
                all.extend(java.everything(None));
            }
            if !self.is_java_only {
                all.extend(python::programs(sources).into_iter().chain(c::programs(sources)));
            }
        }
        let has_sources = !all.is_empty();
        let mut best = best_first(all, &lab.main_classes).into_iter();
        match best.next() {
            Some(likeliest) => Ok(Found { likeliest, others: best.collect(), lacks_main_class }),
            None if has_sources => Err(BuildFailure::lacking(
                Missing::Program,
                "the folder holds many programs, and none of them mentions a maze",
            )),
            None => Err(self.nothing_in(folder)),
        }
    }

    fn nothing_in(&self, folder: &Path) -> BuildFailure {
        let kinds = if self.is_java_only { ".java" } else { ".java, .py, .c or .cpp" };
        let files: Vec<String> = source::files_below(folder).map(text::name).collect();
        let reason = match &files[..] {
            [] => format!("the folder holds no {kinds} file"),
            _ => format!(
                "the folder holds no {kinds} file, only {}",
                text::short_list(files.iter(), 3)
            ),
        };
        // With `--java`, the language is certain, so an empty folder is the student's own fault.
        BuildFailure {
            missing: (!self.is_java_only).then_some(Missing::Program),
            ..BuildFailure::new(&reason)
        }
    }

    pub fn build<'a>(
        &self,
        candidate: &Candidate,
        workspace: &Workspace<'a>,
    ) -> Result<Program<'a>, ProgramError> {
        let Workspace { folder, interrupts, .. } = *workspace;
        let launch = match candidate.first_file().language {
            Language::Java => {
                self.tools.check_jdk(interrupts)?;
                java::build(candidate, &self.class_path, workspace)?
            }
            Language::Python => python::launch(candidate, self.tools.python(interrupts)?, folder),
            _ => c::build(candidate, &self.tools, workspace)?,
        };
        let sources = candidate.files.iter().copied().cloned().collect();
        Ok(Program::new(launch, workspace, &candidate.working_folder(folder), Some(sources)))
    }
}
