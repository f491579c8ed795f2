//! The Python programs among a submission's files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::candidate::Candidate;
use super::tools::PYTHON_ENVIRONMENT;
use crate::grade::run::Launch;
use crate::grade::source::{Language, Source, is_word};

/// Tools run these, and they are never the solution.
const TOOL_SCRIPTS: [&str; 3] = ["setup", "conftest", "__init__"];

/// One for each file that does something when it is run. If none does, one for each file.
pub fn programs(sources: &[Source]) -> Vec<Candidate<'_>> {
    let files: Vec<&Source> =
        sources.iter().filter(|source| source.language == Language::Python).collect();
    let mut scripts = files.clone();
    scripts.retain(|script| !TOOL_SCRIPTS.contains(&&*script.stem()));
    if scripts.iter().any(|script| does_something(script)) {
        scripts.retain(|script| does_something(script));
    }
    let program = |script| Candidate::of(imported_by(script, &files), is_a_script(script));
    scripts.into_iter().map(program).collect()
}

/// It has a statement at the left edge, other than a definition or a plain value.
fn does_something(file: &Source) -> bool {
    file.text.lines().any(|line| {
        let first_word = line.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        match first_word.unwrap_or("") {
            "" | "def" | "class" | "import" | "from" => false,
            "if" | "while" | "for" | "with" | "try" => true,
            _ => line.contains('('),
        }
    })
}

/// A stricter test, for the teacher's files: it calls something as a statement of its own. A module
/// may well have `Cell = namedtuple(…)`, `sys.setrecursionlimit(…)` or an example in `"""`.
fn is_a_script(file: &Source) -> bool {
    let code: String = file.text.replace("'''", "\"\"\"").split("\"\"\"").step_by(2).collect();
    let mut is_in_a_block = false;
    code.lines().any(|line| {
        let is_at_the_edge = line.starts_with(char::is_alphabetic);
        if is_at_the_edge {
            let openings = ["if ", "else", "for ", "while ", "with ", "try"];
            is_in_a_block = openings.iter().any(|it| line.starts_with(it));
        }
        let (called, _) = line.trim_start().split_once('(').unwrap_or_default();
        let is_a_call = called.split('.').all(is_word)
            && !called.starts_with("sys.set")
            && !called.starts_with("sys.path");
        is_a_call && (is_at_the_edge || is_in_a_block) || line.starts_with("if __name__")
    })
}

/// The script, and the files that it imports, directly or not.
fn imported_by<'a>(script: &'a Source, files: &[&'a Source]) -> Vec<&'a Source> {
    let (mut needed, mut next) = (vec![script], 0);
    while let Some(&user) = needed.get(next) {
        let words = imports(user).flat_map(|line| line.split([' ', '.', ',', '(', ')']));
        for word in words {
            let modules = files.iter().filter(|file| file.stem() == word);
            if let Some(module) = modules.min_by_key(|file| file.distance_from(user))
                && !needed.iter().any(|file| file.path == module.path)
            {
                needed.push(module);
            }
        }
        next += 1;
    }
    needed
}

fn imports(file: &Source) -> impl Iterator<Item = &str> {
    let lines = file.text.lines().map(str::trim);
    lines.filter(|line| line.starts_with("import ") || line.starts_with("from "))
}

/// `top` is the submission's folder.
pub fn launch(files: &[Source], python: &Path, top: &Path) -> Launch {
    let script = &files[0];
    // So that `from package import module` works, whichever folder the student ran it from.
    let mut search_path: Vec<_> = script.folder().ancestors().map(|it| top.join(it)).collect();
    search_path.extend(std::env::var_os("PYTHONPATH").iter().flat_map(std::env::split_paths));
    // A teacher's driver does not know which folder the student's module is in.
    let is_in_a_package = |folder: &PathBuf| folder.join("__init__.py").exists();
    let module_folders = files[1..].iter().map(|file| top.join(file.folder()));
    search_path.extend(module_folders.filter(|it| !is_in_a_package(it)));
    // `from .rat import Rat` works only in a file that is run as a part of its package.
    let arguments = match top.join(script.folder()).file_name() {
        Some(package) if imports(script).any(|line| line.starts_with("from .")) => {
            search_path.splice(..1, top.join(script.folder()).parent().map(Path::to_owned));
            vec!["-m".into(), format!("{}.{}", package.to_string_lossy(), script.stem()).into()]
        }
        _ => vec![top.join(&script.path).into()],
    };
    let mut environment =
        PYTHON_ENVIRONMENT.map(|(name, value)| (name, OsString::from(value))).to_vec();
    environment.extend(std::env::join_paths(search_path).map(|path| ("PYTHONPATH", path)));
    Launch { program: python.to_owned(), arguments, environment, is_users: false }
}
