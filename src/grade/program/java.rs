//! Compiling a Java submission and finding its `main`.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use walkdir::WalkDir;

use super::build::{BUILD_LIMITS, ProgramError, run_build};
use super::error_summary::BuildFailure;
use super::{java_sources, process};
use crate::grade::error::GradeError;
use crate::lab::Lab;
use crate::support::interrupt::Interrupts;
use crate::support::text::{Printable, list};

/// For short runs, many at once: a quick start, a bounded heap, and no statistics file, which a
/// JVM that is stopped would leave behind.
const JVM_OPTIONS: [&str; 4] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g", "-XX:-UsePerfData"];

fn javac() -> Command {
    let mut command = Command::new("javac");
    command.args(JVM_OPTIONS.map(|option| format!("-J{option}")));
    command
}

/// Runs `javac`, since macOS has a placeholder of that name even where there is no JDK.
pub fn check_jdk(interrupts: &Interrupts) -> Result<(), GradeError> {
    let mut command = javac();
    command.arg("-version");
    match process::run(command, b"", BUILD_LIMITS, interrupts)?.exit {
        exit if exit.is_success() => Ok(()),
        exit => Err(GradeError::NoProgram(Printable::new(format!("`javac -version` {exit}")))),
    }
}

/// Gives the arguments for `java`.
pub fn compile(
    lab: &Lab,
    main_class: Option<&str>,
    folder: &Path,
    scratch: &Path,
    interrupts: &Interrupts,
) -> Result<Vec<OsString>, ProgramError> {
    let (staging, classes) = (scratch.join("sources"), scratch.join("classes"));
    let sources = java_sources::find(folder)
        .map_err(|error| BuildFailure::new(&format!("its sources can't be read: {error}")))?;
    if sources.is_empty() {
        return Err(
            BuildFailure::new("it holds no .java file; if there is an archive, unpack it").into()
        );
    }
    fs::create_dir(&classes)?;
    let mut command = javac();
    command
        .args(["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d"])
        .arg(&classes)
        .arg("-cp")
        .arg(&classes);
    for source in sources {
        let path = staging.join(&source.path);
        fs::create_dir_all(path.parent().unwrap_or(&staging))?;
        fs::write(path, source.text)?;
        // Without the dot, a name that begins with `-` or `@` would be an option.
        command.arg(Path::new(".").join(source.path));
    }
    run_build(command, &staging, interrupts)?;

    let main_class = choose(classes_with_main(&classes)?, main_class, lab)?;
    let options = JVM_OPTIONS.into_iter().chain(["-cp"]).map(OsString::from);
    Ok(options.chain([classes.into(), main_class.into()]).collect())
}

/// By their full names. It reads the compiled classes, since a source may have `main` in a comment.
fn classes_with_main(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file()
            && let Ok(class) = cafebabe::parse_class(&fs::read(entry.path())?)
            && class.methods.iter().any(is_main)
        {
            names.push(class.this_class.replace('/', "."));
        }
    }
    Ok(names)
}

/// From Java 25 a `main` need not be static or take arguments.
fn is_main(method: &cafebabe::MethodInfo) -> bool {
    method.name == "main"
        && ["([Ljava/lang/String;)V", "()V"].contains(&&*method.descriptor.to_string())
}

fn choose(
    candidates: Vec<String>,
    wanted: Option<&str>,
    lab: &Lab,
) -> Result<String, BuildFailure> {
    let named = |name: &str| {
        let exact = candidates.iter().find(|class| *class == name);
        exact.or_else(|| candidates.iter().find(|class| class.rsplit('.').next() == Some(name)))
    };
    match (wanted.into_iter().chain(lab.main_classes).find_map(named), &candidates[..]) {
        (Some(class), _) | (None, [class]) => Ok(class.clone()),
        (None, []) => Err(BuildFailure::new("no class has a `main` method")),
        (None, several) => Err(BuildFailure::new(&format!(
            "{} each have a `main`; choose one with --main",
            list(several)
        ))),
    }
}
