//! Finding the compilers and interpreters. Each is looked for once, when it is first needed.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use super::{java, python};
use crate::grade::error::GradeError;
use crate::grade::program::build::BUILD_LIMITS;
use crate::grade::program::process::{self, Input};
use crate::support::interrupt::Interrupts;
use crate::support::text::Printable;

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

#[derive(Clone)]
struct Missing {
    problem: String,
    hint: &'static str,
}

#[derive(Default)]
pub struct Tools {
    jdk: OnceLock<Result<(), Missing>>,
    python: OnceLock<Result<PathBuf, Missing>>,
    c_compiler: OnceLock<Result<&'static str, Missing>>,
    cpp_compiler: OnceLock<Result<&'static str, Missing>>,
}

impl Tools {
    /// An older `java` can't run what a newer `javac` makes.
    pub fn check_jdk(&self, interrupts: &Interrupts) -> Result<(), GradeError> {
        let version = |tool: &str| {
            let problem = format!("can't start {tool}");
            let output = output_of(java::command(tool), &["-version"], interrupts);
            Ok(java_version(&output.ok_or(Missing { problem, hint: INSTALL_JDK })?))
        };
        let check = || match (version("javac")?, version("java")?) {
            (Some(javac), Some(java)) if java < javac => Err(Missing {
                problem: format!("`javac` is Java {javac}, but `java` is the older Java {java}"),
                hint: MEND_PATH,
            }),
            _ => Ok(()),
        };
        found(self.jdk.get_or_init(check), interrupts).copied()
    }

    /// The interpreter itself. What is on the PATH may be a slow launcher for it.
    pub fn python(&self, interrupts: &Interrupts) -> Result<&Path, GradeError> {
        let script = "import sys; assert sys.version_info[0] >= 3; print(sys.executable)";
        let path_of = |name| {
            let mut command = Command::new(name);
            command.envs(python::ENVIRONMENT);
            let output = output_of(command, &["-c", script], interrupts)?;
            let path = output.lines().map(Path::new).find(|path| path.is_file());
            Some(path.unwrap_or(Path::new(name)).to_owned())
        };
        let find = || {
            let missing = || none_of("Python 3", &PYTHONS, INSTALL_PYTHON);
            PYTHONS.into_iter().find_map(path_of).ok_or_else(missing)
        };
        found(self.python.get_or_init(find), interrupts).map(PathBuf::as_path)
    }

    pub fn c_compiler(&self, interrupts: &Interrupts) -> Result<&str, GradeError> {
        let find = || compiler("a C compiler", ["cc", "gcc", "clang"], interrupts);
        found(self.c_compiler.get_or_init(find), interrupts).copied()
    }

    pub fn cpp_compiler(&self, interrupts: &Interrupts) -> Result<&str, GradeError> {
        let find = || compiler("a C++ compiler", ["c++", "g++", "clang++"], interrupts);
        found(self.cpp_compiler.get_or_init(find), interrupts).copied()
    }
}

fn compiler(
    kind: &str,
    names: [&'static str; 3],
    interrupts: &Interrupts,
) -> Result<&'static str, Missing> {
    let works = |name: &&str| output_of(Command::new(name), &["--version"], interrupts).is_some();
    names.into_iter().find(works).ok_or_else(|| none_of(kind, &names, INSTALL_COMPILER))
}

fn none_of(kind: &str, names: &[&str], hint: &'static str) -> Missing {
    Missing { problem: format!("can't find {kind} (tried {})", names.join(", ")), hint }
}

fn found<'a, T>(
    tool: &'a Result<T, Missing>,
    interrupts: &Interrupts,
) -> Result<&'a T, GradeError> {
    tool.as_ref().map_err(|Missing { problem, hint }| match interrupts.is_pending() {
        true => GradeError::Interrupted,
        false => GradeError::NoTool { problem: Printable::new(problem), hint },
    })
}

/// `None` if it fails. We run each tool, since macOS and Windows have placeholders of the same names.
fn output_of(mut command: Command, arguments: &[&str], interrupts: &Interrupts) -> Option<String> {
    command.args(arguments);
    let ran = process::run(command, Input::Pipe(Vec::new()), BUILD_LIMITS, interrupts).ok()?;
    ran.exit
        .is_success()
        .then(|| String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into())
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

#[cfg(test)]
mod tests {
    #[test]
    fn old_and_new_ways_to_write_a_java_version() {
        let outputs = [
            "Picked up JAVA_TOOL_OPTIONS: -Xss2m\njavac 17.0.15",
            "javac 1.8.0_412",
            "java version \"1.8.0_51\"",
            "openjdk version \"25-ea\" 2025-09-16",
        ];
        assert_eq!(outputs.map(super::java_version), [17, 8, 8, 25].map(Some));
    }
}
