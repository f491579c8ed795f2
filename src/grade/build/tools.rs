//! Compilers, interpreters and the shell: finding each, running a build, and reading its errors.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use regex::Regex;

use crate::grade::error::{BuildFailure, GradeError, Missing};
use crate::grade::run::output::{lines, names_an_error, tidy};
use crate::grade::run::process::{self, Input, Limits, USUAL_OUTPUT_LIMIT};
use crate::grade::run::{Captured, Exit, Timing, Workspace, on_path};
use crate::grade::source;
use crate::support::text::Printable;

const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), timing: Timing::Shared, output: USUAL_OUTPUT_LIMIT };
/// What `sh` and `cmd` exit with when they have no such command.
const NOT_FOUND: i32 = if cfg!(windows) { 9009 } else { 127 };
const ERRORS_IN_SUMMARY: usize = 3;
const LINES_IN_LOG: usize = 30;

/// For short runs, many at once: a quick start, and no statistics file, which a JVM that is
/// stopped would leave behind. The heap, with the JVM itself, fits Gradescope's 768 MB.
pub const JVM_OPTIONS: [&str; 4] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-XX:-UsePerfData"];
/// Without this, Java on Linux can't open a path with an accent unless `LANG` happens to allow it.
pub const JAVA_ENVIRONMENT: &[(&str, &str)] =
    if cfg!(target_os = "linux") { &[("LC_ALL", "C.UTF-8")] } else { &[] };
/// Without `PYTHONUTF8`, printing `█` or `🐀` to a pipe is an error on Windows.
pub const PYTHON_ENVIRONMENT: [(&str, &str); 2] =
    [("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1")];

const PYTHONS: [&str; 3] =
    if cfg!(windows) { ["py", "python", "python3"] } else { ["python3", "python", "py"] };
const INSTALL_JDK: &str = "install a JDK, and see that `javac` and `java` are on the PATH";
const MEND_PATH: &str = "put the `bin` folder that holds `javac` first on the PATH, so that \
                         `java` comes from the same JDK";
const INSTALL_PYTHON: &str = "install Python 3, and see that it is on the PATH";
const INSTALL_COMPILER: &str = match () {
    () if cfg!(windows) => "install MinGW-w64 or Clang, and see that it is on the PATH",
    () if cfg!(target_os = "macos") => "install one with `xcode-select --install`",
    () => "install GCC or Clang, such as with `sudo apt install build-essential`",
};

/// An older `java` can't run what a newer `javac` makes.
pub fn check_jdk() -> Result<(), GradeError> {
    static ANSWERS: LazyLock<[Option<String>; 2]> =
        LazyLock::new(|| ["javac", "java"].map(|tool| output_of(jdk_command(tool), &["-version"])));
    let (problem, hint) = match &*ANSWERS {
        [None, _] => ("can't start javac".to_owned(), INSTALL_JDK),
        [_, None] => ("can't start java".to_owned(), INSTALL_JDK),
        [Some(javac), Some(java)] => match (java_version(javac), java_version(java)) {
            (Some(javac), Some(java)) if java < javac => {
                (format!("`javac` is Java {javac}, but `java` is the older Java {java}"), MEND_PATH)
            }
            _ => return Ok(()),
        },
    };
    Err(GradeError::NoTool { problem, hint })
}

/// Whether `javac` and `java` lie in one JDK's `bin`. This is far quicker than asking each of them.
pub fn is_one_jdk() -> bool {
    let jdk_of = |tool| {
        let file = on_path(format!("{tool}{EXE_SUFFIX}"))?.canonicalize().ok()?;
        Some(file.parent()?.parent()?.to_owned()).filter(|jdk| jdk.join("release").is_file())
    };
    jdk_of("javac").is_some_and(|jdk| Some(jdk) == jdk_of("java"))
}

/// The interpreter itself. What is on the PATH may be a slow launcher for it.
pub fn python() -> Result<&'static Path, GradeError> {
    static FOUND: OnceLock<Option<PathBuf>> = OnceLock::new();
    let script = "import sys; assert sys.version_info[0] >= 3; print(sys.executable)";
    let path_of = |name| {
        let mut command = Command::new(name);
        command.envs(PYTHON_ENVIRONMENT);
        let output = output_of(command, &["-c", script])?;
        let path = output.lines().map(Path::new).find(|path| path.is_file());
        Some(path.unwrap_or(Path::new(name)).to_owned())
    };
    let found = FOUND.get_or_init(|| PYTHONS.into_iter().find_map(path_of));
    found.as_deref().ok_or_else(|| none_of("Python 3", &PYTHONS, INSTALL_PYTHON))
}

pub fn c_compiler(is_cpp: bool) -> Result<&'static str, GradeError> {
    static FOUND: [OnceLock<Option<&str>>; 2] = [OnceLock::new(), OnceLock::new()];
    let (found, kind, names) = match is_cpp {
        true => (&FOUND[0], "a C++ compiler", ["c++", "g++", "clang++"]),
        false => (&FOUND[1], "a C compiler", ["cc", "gcc", "clang"]),
    };
    let works = |name: &&str| output_of(Command::new(name), &["--version"]).is_some();
    let found = found.get_or_init(|| names.into_iter().find(works));
    found.ok_or_else(|| none_of(kind, &names, INSTALL_COMPILER))
}

/// A C++ function that lacks its `return` ran on under GCC 12, and crashes under Clang and later
/// GCCs. Each has an option against that, which the other refuses.
pub fn no_trap_option(compiler: &str) -> Option<&'static str> {
    static FOUND: OnceLock<Option<&str>> = OnceLock::new();
    let options = ["-fno-unreachable-traps", "-fno-strict-return"];
    let is_known = |option: &&str| {
        output_of(Command::new(compiler), &[option, "-E", "-x", "c++", "-"]).is_some()
    };
    *FOUND.get_or_init(|| options.into_iter().find(is_known))
}

fn none_of(kind: &str, names: &[&str], hint: &'static str) -> GradeError {
    GradeError::NoTool { problem: format!("can't find {kind} (tried {})", names.join(", ")), hint }
}

/// `None` if it fails. We run each tool, since macOS and Windows have placeholders of the same names.
fn output_of(mut command: Command, arguments: &[&str]) -> Option<String> {
    command.args(arguments);
    let Captured { exit, stdout, stderr, .. } =
        process::run(command, Input::Pipe(Vec::new()), BUILD_LIMITS, None).ok()?;
    exit.is_success().then(|| String::from_utf8_lossy(&[stdout, stderr].concat()).into())
}

/// From `javac 17.0.15` or `openjdk version "1.8.0_412"`, which is Java 8.
fn java_version(output: &str) -> Option<u32> {
    let after = |line: &'_ str| {
        let version = line.strip_prefix("javac ").or(line.split("version \"").nth(1))?;
        let version = version.strip_prefix("1.").unwrap_or(version);
        version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    output.lines().find_map(after)
}

/// `javac` or `java`.
pub fn jdk_command(tool: &str) -> Command {
    let prefix = if tool == "javac" { "-J" } else { "" };
    let mut command = Command::new(tool);
    command.args(JVM_OPTIONS.map(|option| format!("{prefix}{option}")));
    command.envs(JAVA_ENVIRONMENT.iter().copied());
    command
}

/// A compiler was given a copy of a file. Its errors should name the real one.
pub struct Renamed {
    pub copy: String,
    pub real: String,
}

pub fn run_build(
    command: Command,
    renamed: &[Renamed],
    workspace: &Workspace,
) -> Result<(), GradeError> {
    let Captured { exit, stdout, stderr, .. } =
        workspace.run(command, Input::Pipe(Vec::new()), BUILD_LIMITS)?;
    let plain_failure = || BuildFailure::new(&format!("the build {exit}"));
    let Exit::Ended(status) = exit else { return Err(GradeError::NotBuilt(plain_failure())) };
    if status.success() {
        return Ok(());
    }
    let log = String::from_utf8_lossy(&[stderr, stdout].concat())
        .replace(&*workspace.folder.to_string_lossy(), ".");
    let log = renamed.iter().fold(log, |log, file| log.replace(&file.copy, &file.real));
    // `make` exits with its own code, and prints the shell's: `make: *** [maze] Error 127`.
    let lacks_a_tool = status.code() == Some(NOT_FOUND) || log.contains("] Error 127");
    let mut failure = first_errors(&log).unwrap_or_else(plain_failure);
    failure.missing = lacks_a_tool.then_some(Missing::BuildTool);
    if let Some((name, cure)) = missing_library(&log, workspace.folder) {
        let advice = format!("The program needs {name}, which is missing. {cure}.");
        failure.summary = Printable::new(format!("{advice} {}", failure.summary));
        failure.log = Printable::new(format!("{}\n{}", advice.replace(". ", ".\n"), failure.log));
        failure.missing_library = Some(name);
    }
    Err(GradeError::NotBuilt(failure))
}

/// The errors in a build's log. `None` if the log is empty.
fn first_errors(log: &str) -> Option<BuildFailure> {
    let is_error = |line: &&str| {
        let is_quoted_code = line.starts_with([' ', '\t']) && log.contains(": error: ");
        names_an_error(line) && !is_a_count(line) && !is_quoted_code
            || line.contains("undefined reference")
            || line.contains("multiple definition")
            || line.starts_with("Undefined symbols")
    };
    let errors = || lines(log).filter(is_error);
    let first = errors().next().or_else(|| lines(log).next())?;
    let summary = [first].into_iter().chain(errors().skip(1)).take(ERRORS_IN_SUMMARY);
    let summary: Vec<String> = summary.map(|line| tidy(line.trim())).collect();
    let from_first = lines(log).skip_while(|&line| line != first).take(LINES_IN_LOG);
    let log = Printable::new(from_first.map(tidy).collect::<Vec<_>>().join("\n"));
    let summary = Printable::new(summary.join("; "));
    Some(BuildFailure { summary, log, missing: None, missing_library: None })
}

/// Such as `2 errors`.
fn is_a_count(line: &str) -> bool {
    line.split_once(" error").is_some_and(|(count, _)| count.parse::<usize>().is_ok())
}

/// The name of something that a build asked for and did not find, and what to do about it.
fn missing_library(log: &str, folder: &Path) -> Option<(String, &'static str)> {
    // Without the `import`, it is a slip such as `system.out`. Maven does not quote the line.
    let package = r"package (\S+) does not exist\s+import |\] package (\S+\.\S+) does not exist";
    // Maven first names the project itself, with a colon after its version: `a:b:jar:1.0: …`.
    let dependency =
        r"Could not (?:resolve|find).*? ([\w.-]+:[\w.-]+):(?:jar:)?\d[\w.-]*(?:[\s,]|$)";
    let header = r"fatal error: (?:(\S+): No such file|'(\S+)' file not found)";
    let linked = r"(?:cannot find|library not found for) (-l[\w+-]+)|ld: library '(\S+)' not found";
    // A pattern is slow to compile, so we first look for a word that it needs.
    let name_in = |word: &str, pattern: &str| {
        let pattern = log.contains(word).then(|| Regex::new(pattern).expect("a valid pattern"))?;
        let found = pattern.captures_iter(log);
        let mut names = found.filter_map(|found| found.iter().skip(1).flatten().next());
        // Every JDK has all of these, so `java.utl` is misspelt.
        names.find(|name| !name.as_str().starts_with("java.")).map(|name| tidy(name.as_str()))
    };
    if let Some(name) = name_in("package", package) {
        Some((name, cure_for_a_package(folder)))
    } else if let Some(name) = name_in("Could not", dependency) {
        Some((name, "Check its name, and that the build may download it"))
    } else {
        let name = name_in("fatal", header).or_else(|| name_in("ld", linked))?;
        Some((name, "Put it in the folder, or install it on this computer"))
    }
}

fn cure_for_a_package(folder: &Path) -> &'static str {
    let has = |name: &str| source::files_below(folder).any(|file| file.ends_with(name));
    if has("pom.xml") {
        "To fetch the jars that pom.xml lists, run `mvn dependency:copy-dependencies`, and name \
         them with --classpath"
    } else if has("build.gradle") || has("build.gradle.kts") {
        "Download the jars that build.gradle lists, and name them with --classpath"
    } else {
        "Put its jar or its sources in the folder, or name its jar with --classpath"
    }
}

/// Runs the user's `--build` command.
pub fn run_script(
    script: &str,
    environment: &[(&str, OsString)],
    workspace: &Workspace,
) -> Result<(), GradeError> {
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(unix)]
    command.args(["-c", script]);
    // `cmd` has its own rules for quotes. With `/S`, it removes the outer pair and changes no other.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/D /S /C \"{script}\""));
    command.current_dir(workspace.folder).envs(environment.iter().cloned());
    let mut result = run_build(command, &[], workspace);
    if let Err(GradeError::NotBuilt(failure)) = &mut result
        && cfg!(windows)
        && quotes_a_missing_command(&failure.log, script, workspace.folder)
    {
        failure.missing = Some(Missing::BuildTool);
    }
    result
}

/// For a missing command, `cmd /C` exits with a plain 1, and complains in the user's language.
/// We look for the command's name in quotes.
fn quotes_a_missing_command(log: &str, script: &str, folder: &Path) -> bool {
    let exists = |name: &str| {
        let files = ["", ".exe", ".com", ".bat", ".cmd"].map(|ending| format!("{name}{ending}"));
        files.iter().any(|file| folder.join(file).is_file() || on_path(file).is_some())
    };
    let is_quoted = |name: &str| {
        ["'", "\""].iter().any(|quote| log.contains(&format!("{quote}{name}{quote}")))
            || log.contains(&format!("'{name} "))
    };
    let commands = script.split(['&', '|']).map(str::trim);
    let mut names = commands.filter_map(|command| match command.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => command.split_whitespace().next(),
    });
    names.any(|name| is_quoted(name) && !exists(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cmds_complaint_of_a_missing_command_is_known_in_any_language() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("mine.bat"), "").unwrap();
        let is_missing =
            |log| quotes_a_missing_command(log, "mine && nmakke -f \"a b\"", folder.path());
        assert!(is_missing("'nmakke' is not recognized as an internal or external command"));
        assert!(is_missing("Der Befehl \"nmakke\" ist entweder falsch geschrieben oder"));
        assert!(!is_missing("maze.c:3: error: 'mine' undeclared"));
    }
}
