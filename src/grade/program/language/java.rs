//! Compiling a Java program.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use zip::ZipArchive;

use super::candidate::Candidate;
use super::java_file::JavaFile;
use crate::grade::program::build::{ProgramError, Renamed, Workspace, run_build};
use crate::grade::program::build_failure::BuildFailure;
use crate::grade::program::launch::Launch;
use crate::grade::program::source;

/// For short runs, many at once: a quick start, and no statistics file, which a JVM that is
/// stopped would leave behind. The heap, with the JVM itself, fits Gradescope's 768 MB.
const JVM_OPTIONS: [&str; 4] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-XX:-UsePerfData"];
/// Without this, Java on Linux can't open a path with an accent unless `LANG` happens to allow it.
const ENVIRONMENT: &[(&str, &str)] =
    if cfg!(target_os = "linux") { &[("LC_ALL", "C.UTF-8")] } else { &[] };
const NO_MAIN: &str =
    "no class has a `main` method; it must begin `public static void main(String[] args)`";

/// `javac` or `java`.
pub fn command(tool: &str) -> Command {
    let prefix = if tool == "javac" { "-J" } else { "" };
    let mut command = Command::new(tool);
    command.args(JVM_OPTIONS.map(|option| format!("{prefix}{option}")));
    command.envs(ENVIRONMENT.iter().copied());
    command
}

/// `libraries` is the teacher's class path.
pub fn build(
    candidate: &Candidate,
    libraries: &[PathBuf],
    workspace: &Workspace,
) -> Result<Launch, ProgramError> {
    let (copies, classes) = (workspace.scratch.join("sources"), workspace.scratch.join("classes"));
    fs::create_dir(&classes)?;
    let class_path = class_path(&classes, libraries, workspace.folder);
    let mut javac = command("javac");
    javac.args(["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d"]).arg(&classes);
    javac.arg("-cp").arg(&class_path).current_dir(&copies);

    // We compile copies, each in UTF-8 and under the name that its class asks for.
    let mut renamed = Vec::new();
    for (index, source) in candidate.files.iter().enumerate() {
        let file = JavaFile::read(source);
        let folder = PathBuf::from(format!("file{index}"));
        let path = folder.join(format!("{}.java", file.proper_stem()));
        fs::create_dir_all(copies.join(folder))?;
        fs::write(copies.join(&path), file.text_without_unused_test_imports())?;
        javac.arg(&path);
        renamed.push(Renamed { copy: path.to_string_lossy().into(), real: source.name() });
    }
    run_build(javac, &renamed, workspace)?;

    let main_class = candidate.main_class.as_ref().ok_or_else(|| BuildFailure::new(NO_MAIN))?;
    // A thread dump then goes to stderr, where the program's own output can't break it up.
    let options = JVM_OPTIONS.into_iter().chain(["-XX:+DisplayVMOutputToStderr", "-cp"]);
    Ok(Launch {
        program: "java".into(),
        arguments: options.map(OsString::from).chain([class_path, main_class.into()]).collect(),
        environment: ENVIRONMENT.iter().map(|&(name, value)| (name, value.into())).collect(),
        is_users: false,
    })
}

/// The program's classes come first, since a jar may hold older ones.
fn class_path(classes: &Path, libraries: &[PathBuf], folder: &Path) -> OsString {
    let paths = [classes.to_owned()].into_iter().chain(libraries.to_vec()).chain(jars_in(folder));
    let can_be_listed = |path: &PathBuf| std::env::join_paths([path]).is_ok();
    std::env::join_paths(paths.filter(can_be_listed)).unwrap_or_default()
}

/// Without damaged ones, which would stop the compiler.
fn jars_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_jar = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("jar"));
    let jars = source::files_below(folder).filter(is_jar).map(|jar| folder.join(jar));
    jars.filter(|jar| open_jar(jar).is_some())
}

fn open_jar(path: &Path) -> Option<ZipArchive<fs::File>> {
    ZipArchive::new(fs::File::open(path).ok()?).ok()
}

/// The class is in a library, as when the teacher's `main` calls the student's code.
pub fn is_on_class_path(class: &str, libraries: &[PathBuf], folder: &Path) -> bool {
    let file = format!("{}.class", class.replace('.', "/"));
    libraries.iter().cloned().chain(jars_in(folder)).any(|library| {
        library.join(&file).is_file()
            || open_jar(&library).is_some_and(|jar| jar.index_for_name(&file).is_some())
    })
}
