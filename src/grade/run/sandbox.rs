//! `--sandbox`: confining students' builds and programs with Linux's Landlock.
//!
//! Landlock forbids all that is not listed. It binds the thread that asks for it, and whatever
//! that thread starts. So each process is started by a new thread, which does nothing else.

use std::collections::BTreeSet;
use std::env;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

pub use kernel::check_sandbox;

use crate::grade::source::is_left_out;

const SYSTEM_FOLDERS: [&str; 11] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/snap", "/proc", "/sys"];
const PACKAGE_STORES: [&str; 2] = ["/nix/store", "/gnu/store"];
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
/// These name folders of programs and libraries.
const TOOL_VARIABLES: [&str; 6] =
    ["PATH", "JAVA_HOME", "CLASSPATH", "PYTHONPATH", "LD_LIBRARY_PATH", "RUSTUP_HOME"];
/// Where `pip install --user` and `rustup` put their files, below the home folder.
const TOOLS_AT_HOME: [&str; 2] = [".local/lib", ".rustup"];
const USUAL_TOOLS: [&str; 6] = ["java", "javac", "python3", "python", "cc", "c++"];

/// What every confined process may read, besides its own folders.
pub struct Sandbox {
    readable: Vec<PathBuf>,
}

impl Sandbox {
    /// `named` are the commands and files that the user's options name. The `private` paths stay
    /// closed even if they lie in a system folder, as do the home and temporary folders.
    pub fn new(named: &[PathBuf], private: &[PathBuf]) -> Self {
        let home = env::home_dir().unwrap_or_default();
        let paths_in =
            |variable| Vec::from_iter(env::split_paths(&env::var_os(variable).unwrap_or_default()));

        // A command is often a link into the folder where it was installed.
        let found = named.iter().filter_map(on_path).chain(USUAL_TOOLS.iter().filter_map(on_path));
        let commands: Vec<PathBuf> =
            found.flat_map(|it| [it.canonicalize(), Ok(it)]).flatten().collect();
        let mut folders = paths_in("PATH");
        folders.extend(commands.iter().filter_map(|command| command.parent()).map(PathBuf::from));

        let mut wanted = [&commands, named].concat();
        wanted.extend(folders.iter().filter_map(|folder| installation_round(folder)));
        wanted.extend(SYSTEM_FOLDERS.iter().chain(&PACKAGE_STORES).map(PathBuf::from));
        wanted.extend(TOOL_VARIABLES.into_iter().flat_map(paths_in));
        wanted.extend(TOOLS_AT_HOME.map(|folder| home.join(folder)));
        wanted.retain(|path| path.is_absolute() && path.parent().is_some());

        let always_private = [env::temp_dir(), home.join(".local"), home];
        let private = real_paths(private.iter().chain(&always_private));
        let readable = real_paths(&wanted).into_iter().flat_map(|path| without(path, &private));
        Sandbox { readable: readable.collect() }
    }

    /// A link in a class's folder that leads to a file which its student may not read. Copying the
    /// submission would follow it.
    pub fn link_out_of(&self, class: &Path) -> Option<PathBuf> {
        let entries = Vec::from_iter(fs::read_dir(class).ok()?.flatten().map(|entry| entry.path()));
        let folders = Vec::from_iter(entries.iter().filter(|it| it.is_dir() && !is_left_out(it)));
        let link_out = |folder: &&PathBuf| {
            let own = folder.canonicalize().ok()?;
            let is_closed =
                |file: PathBuf| !self.readable.iter().chain([&own]).any(|it| file.starts_with(it));
            let below = WalkDir::new(folder).into_iter().flatten();
            let mut links = below.filter(DirEntry::path_is_symlink).map(DirEntry::into_path);
            links.find(|it| it.is_file() && it.canonicalize().is_ok_and(is_closed))
        };
        match folders[..] {
            // A lone folder may hold the whole class.
            [lone] if !lone.is_symlink() => link_out(&lone).or_else(|| self.link_out_of(lone)),
            _ => folders.iter().find_map(link_out),
        }
    }
}

/// The sandbox for one process.
pub struct Confinement<'a> {
    pub sandbox: &'a Sandbox,
    /// All that the process may change.
    pub own: Vec<PathBuf>,
}

/// Calls `start`. With a confinement, the process that it starts is confined.
pub fn start_in<T: Send>(
    confinement: Option<Confinement>,
    start: impl FnOnce() -> T + Send,
) -> io::Result<T> {
    let Some(Confinement { sandbox, mut own }) = confinement else { return Ok(start()) };
    own.extend(DEVICES.map(PathBuf::from));
    let confined = || kernel::confine_this_thread(&sandbox.readable, &own).map(|()| start());
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, confined)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The file that a command's name stands for.
pub fn on_path(name: impl AsRef<Path>) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let mut files = env::split_paths(&path).map(|folder| folder.join(&name));
    files.find(|file| file.is_absolute() && file.is_file())
}

/// Such as `~/jdk-21` for `~/jdk-21/bin`. A `bin` with no libraries beside it is only a folder.
fn installation_round(folder: &Path) -> Option<PathBuf> {
    let top = folder.parent()?;
    let has_libraries = ["lib", "libexec"].iter().any(|name| top.join(name).is_dir());
    (folder.ends_with("shims") || folder.ends_with("bin") && has_libraries).then(|| top.into())
}

/// Those that exist, each once, with their links followed.
fn real_paths<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> BTreeSet<PathBuf> {
    paths.into_iter().flat_map(fs::canonicalize).collect()
}

/// Landlock has no exceptions. So `/opt` without `/opt/class` is a list of all else in `/opt`.
fn without(path: PathBuf, private: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    if private.contains(&path) || path.is_symlink() {
        Vec::new()
    } else if private.iter().any(|closed| closed.starts_with(&path)) {
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        entries.flat_map(|entry| without(entry.path(), private)).collect()
    } else {
        vec![path]
    }
}

#[cfg(target_os = "linux")]
mod kernel {
    use landlock::{
        ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
        RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
    };
    use rustix::process::{DumpableBehavior, set_dumpable_behavior};

    use super::{PathBuf, io};

    /// Before this version, Landlock let a program empty any file.
    const OLDEST: ABI = ABI::V3;
    const NEWEST: ABI = ABI::V9;

    fn strict() -> Ruleset {
        Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
    }

    /// Whether this system can confine files. If so, it gives a warning for each other promise
    /// that the system can't keep.
    pub fn check_sandbox() -> Result<Vec<&'static str>, &'static str> {
        if strict().handle_access(AccessFs::from_all(OLDEST)).and_then(Ruleset::create).is_err() {
            return Err("--sandbox needs Linux 6.2 or later, with Landlock turned on");
        }
        let mut warnings = Vec::new();
        if strict().handle_access(AccessNet::ConnectTcp).is_err() {
            warnings.push("--sandbox can't stop a program from using TCP before Linux 6.7");
        }
        if strict().scope(Scope::Signal).is_err() {
            warnings.push("--sandbox can't stop a program from ending others before Linux 6.12");
        }
        Ok(warnings)
    }

    pub fn confine_this_thread(readable: &[PathBuf], writable: &[PathBuf]) -> io::Result<()> {
        // For a moment the new process shares this thread's limits, and so could debug it.
        set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
        // We would follow a program's link when we next read or write in its folder.
        let never = AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock;
        let confine = || -> Result<_, RulesetError> {
            strict()
                .handle_access(AccessFs::from_all(OLDEST))?
                .set_compatibility(CompatLevel::BestEffort)
                .handle_access(AccessFs::from_all(NEWEST))?
                .handle_access(AccessNet::from_all(NEWEST))?
                .scope(Scope::from_all(NEWEST))?
                .create()?
                .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
                .add_rules(path_beneath_rules(writable, AccessFs::from_all(NEWEST) & !never))?
                .restrict_self()
        };
        confine().map(drop).map_err(io::Error::other)
    }
}

#[cfg(not(target_os = "linux"))]
mod kernel {
    use super::{PathBuf, io};

    pub fn check_sandbox() -> Result<Vec<&'static str>, &'static str> {
        Err("--sandbox works only on Linux")
    }

    pub fn confine_this_thread(_: &[PathBuf], _: &[PathBuf]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
