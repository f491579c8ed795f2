//! Running the binary in a folder of its own, and checking what it said.

pub mod grid;
#[cfg(unix)]
pub mod terminal;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::thread;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_maze-runner");

/// A file of the project, by its path from the top.
pub fn project_file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).expect(path)
}

pub fn golden(name: &str) -> String {
    project_file(&format!("tests/golden/{name}"))
}

/// What multiplies the number of seeded cases. It is 1 unless `.ci/run`, say, asks for more.
pub fn cases_factor() -> u32 {
    std::env::var("MAZE_RUNNER_CASES_FACTOR").map_or(1, |factor| factor.parse().unwrap())
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    let cases = cases * cases_factor();
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Passes on whether this machine has what a test needs, and says so if the test is to be skipped.
/// `.ci/run` sets a variable that makes every skip a failure.
#[track_caller]
pub fn is_available(need: &str, is_there: bool) -> bool {
    if !is_there {
        assert!(std::env::var_os("MAZE_RUNNER_NO_SKIPS").is_none(), "this test needs {need}");
        let message = format!("skipped: {} needs {need}\n", thread::current().name().unwrap());
        // Not `eprint!`, which the test harness would hide.
        std::io::stderr().write_all(message.as_bytes()).unwrap();
    }
    is_there
}

/// Each tool is asked only once, since a JVM is slow to start.
#[track_caller]
pub fn has_tool(tool: &'static str, option: &str) -> bool {
    static ANSWERS: Mutex<BTreeMap<&str, bool>> = Mutex::new(BTreeMap::new());
    let ask = || Command::new(tool).arg(option).output().is_ok_and(|ran| ran.status.success());
    let is_there = *ANSWERS.lock().unwrap().entry(tool).or_insert_with(ask);
    is_available(tool, is_there)
}

/// Runs with `maze` on standard input. The arguments are split as a shell would split them.
pub fn piped(arguments: &str, maze: impl AsRef<[u8]>) -> Ran {
    Folder::new().run_with_input(arguments, maze)
}

/// An empty working folder, removed afterwards.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Folder(TempDir::new().unwrap())
    }

    pub fn with(self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    /// The names in a subfolder, sorted.
    pub fn names(&self, subfolder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(subfolder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        // A stand-in that crashes would spend most of its time on the backtrace.
        command.env_remove("RUST_BACKTRACE");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        Ran::of(self.command(BINARY).args(shlex::split(arguments).unwrap()), input.as_ref())
    }

    /// Runs a shell script in which `maze-runner` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(self.command("sh").args(["-c", script]).env("PATH", path_with_binary()), b"")
    }
}

#[cfg(unix)]
fn path_with_binary() -> String {
    let folder = Path::new(BINARY).parent().unwrap();
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // The binary may refuse its input before it has read it all.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, stdout: &str) -> Self {
        assert_eq!(self.stdout, stdout, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn shows(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "no {part:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn warns(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "no {part:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn warns_of_nothing(self) -> Self {
        assert_eq!(self.stderr, "");
        self
    }

    /// Exit 2, nothing on stdout, and an error that says this.
    #[track_caller]
    pub fn refuses(self, part: &str) -> Self {
        self.exits(2).prints("").warns("error: ").warns(part)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON in {self:?}"))
    }
}

/// The path of a stand-in for a student's program, quoted for a command line. It is compiled only
/// if a file in its folder has changed.
pub fn compile(source: &str, name: &str) -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let program = folder.join(&name);
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let mut files = fs::read_dir(source.parent().unwrap()).unwrap();
    if files.any(|file| modified(&file.unwrap().path()) >= modified(&program)) {
        // Built aside and then renamed, since some test runners start several processes at once.
        let build = tempfile::tempdir_in(folder).unwrap();
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.arg(source).args(["--edition", "2024", "-o"]).arg(build.path().join(&name));
        assert!(rustc.status().unwrap().success());
        fs::rename(build.path().join(&name), &program).unwrap();
    }
    shlex::try_quote(program.to_str().unwrap()).unwrap().into_owned()
}
