//! The C and C++ programs among a submission's files, and compiling them.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::candidate::Candidate;
use super::copy::copy_folder;
use super::tools::{c_compiler, no_trap_option, run_build};
use crate::grade::error::GradeError;
use crate::grade::run::{Launch, Workspace};
use crate::grade::source::{Language, Source, is_word, tokens};
use crate::lab::Lab;

/// The usual standard, and a newer one. Each accepts some programs that the other refuses.
const CPP_STANDARDS: [&str; 2] = ["-std=gnu++17", "-std=gnu++2a"];
const C_STANDARDS: [&str; 2] = ["-std=gnu11", "-std=gnu2x"];
/// With these, a new compiler accepts what an older one only warned of. `-w` alone is not enough.
const C_OPTIONS: &str = "-fcommon -fpermissive -Wno-implicit-function-declaration -Wno-implicit-int \
                         -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-type";
const CPP_OPTIONS: &str = "-fpermissive -Wno-narrowing -Wno-register -Wno-return-type";
/// Headers that one compiler's `<iostream>` or `<vector>` brings with it and another's does not,
/// each with the words that need it.
const CPP_HEADERS: [(&str, &str); 14] = [
    ("algorithm", "sort reverse find find_if fill count remove min_element max_element any_of"),
    ("array", "array"),
    ("climits", "INT_MAX INT_MIN UINT_MAX LONG_MAX LLONG_MAX"),
    ("cmath", "sqrt pow fabs"),
    ("cstdint", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t SIZE_MAX"),
    ("cstring", "strlen strcmp strcpy strcat strtok memset memcpy"),
    ("functional", "function"),
    ("limits", "numeric_limits"),
    ("memory", "unique_ptr shared_ptr"),
    ("sstream", "stringstream istringstream ostringstream"),
    ("stdexcept", "runtime_error invalid_argument out_of_range"),
    ("tuple", "tuple tie"),
    ("unordered_map", "unordered_map"),
    ("vector", "vector"),
];
/// From C23 these words need no header.
const C_HEADERS: [(&str, &str); 1] = [("stdbool.h", "bool true false")];

struct CFile<'a> {
    source: &'a Source,
    words: BTreeSet<&'a str>,
    /// The functions and variables that it defines for other files.
    defined: BTreeSet<&'a str>,
}

/// One for each file that has a `main`. If none has, the linker will say so. A teacher's driver
/// may use a file that has a `main` of its own.
pub fn programs<'a>(sources: &'a [Source], lab: &Lab) -> Vec<Candidate<'a>> {
    let languages = [Language::C, Language::Cpp, Language::Header];
    let sources = sources.iter().filter(|source| languages.contains(&source.language));
    let files: Vec<CFile> = sources.map(CFile::read).collect();
    let mut starts: Vec<&CFile> = files.iter().filter(|file| !file.is_header()).collect();
    if starts.iter().any(|file| file.has_main()) {
        starts.retain(|file| file.has_main());
    }
    let program = |start: &CFile<'a>| {
        let may_use = |file: &&CFile| {
            !file.has_main() || start.source.is_teachers(lab) && !file.source.is_teachers(lab)
        };
        Candidate::of(needed_by(start, files.iter().filter(may_use).collect()), start.has_main())
    };
    starts.into_iter().map(program).collect()
}

/// The file, what it includes, and the files that define what it uses.
fn needed_by<'a>(start: &CFile<'a>, mut others: Vec<&CFile<'a>>) -> Vec<&'a Source> {
    others.sort_by_cached_key(|file| {
        let source = file.source;
        (file.has_main(), source.distance_from(start.source), source.is_named_like_a_test())
    });
    let mut needed = vec![start];
    loop {
        let is_new = |file: &&&CFile| {
            needed.iter().all(|had| had.source.path.file_name() != file.source.path.file_name())
        };
        let is_included =
            |file: &&&CFile| needed.iter().any(|had| includes(had.source, file.source));
        let is_missing = |name: &&str| {
            needed.iter().any(|had| had.words.contains(name))
                && !needed.iter().any(|had| !had.is_header() && had.defined.contains(name))
        };
        let is_linked = |file: &&&CFile| {
            let has_its_header = needed.iter().any(|had| had.source.stem() == file.source.stem());
            !file.is_header() && (has_its_header || file.defined.iter().any(is_missing))
        };
        let new = || others.iter().filter(is_new);
        match new().find(is_included).or_else(|| new().find(is_linked)) {
            Some(file) => needed.push(file),
            None => return needed.iter().map(|file| file.source).collect(),
        }
    }
}

fn includes(user: &Source, file: &Source) -> bool {
    user.text.lines().filter_map(Include::on).any(|include| include.may_mean(file))
}

struct Include<'a> {
    name: &'a str,
    /// It is in quotes, and not in `<>`.
    is_own: bool,
}

impl<'a> Include<'a> {
    fn on(line: &'a str) -> Option<Self> {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        let name = rest.split(['"', '<', '>']).nth(1)?;
        Some(Include { name, is_own: rest.trim_start().starts_with('"') })
    }

    /// Windows and macOS ignore the case of a file's name, but `<time.h>` is never our `Time.h`.
    fn may_mean(&self, file: &Source) -> bool {
        let name = self.name.rsplit(['/', '\\']).next().unwrap_or("");
        let is_meant = |it: &OsStr| it == name || self.is_own && it.eq_ignore_ascii_case(name);
        file.path.file_name().is_some_and(is_meant)
    }

    /// The name that works on every system, for `"Lab\rat.h"` or `<Stdio.h>`.
    fn portable_name(&self, user: &Source, files: &[Source], top: &Path) -> String {
        let headers = files.iter().filter(|file| file.language == Language::Header);
        let mut folders = headers.chain([user]).map(|file| top.join(file.folder()));
        if folders.any(|folder| folder.join(self.name).is_file()) {
            return self.name.to_owned();
        }
        match files.iter().find(|file| self.may_mean(file) && file.path != user.path) {
            Some(file) => {
                let up = "../".repeat(user.folder().iter().count());
                format!("{up}{}", file.path.to_string_lossy())
            }
            None if self.is_own || self.name.contains('/') => self.name.to_owned(),
            None => self.name.replace('\\', "/").to_lowercase(),
        }
    }
}

impl<'a> CFile<'a> {
    fn read(source: &'a Source) -> Self {
        let code = tokens(&source.text);
        CFile { source, defined: defined_names(&code), words: code.into_iter().collect() }
    }

    fn is_header(&self) -> bool {
        self.source.language == Language::Header
    }

    fn has_main(&self) -> bool {
        !self.is_header() && self.defined.contains("main")
    }
}

/// Outside any braces: `name(…) {`, or `name` before `=`, `[` or `;`.
fn defined_names<'a>(code: &[&'a str]) -> BTreeSet<&'a str> {
    let (mut names, mut depth, mut start) = (BTreeSet::new(), 0_usize, 0);
    for (at, &token) in code.iter().enumerate().filter(|(_, it)| ["{", "}", ";"].contains(it)) {
        let statement = &code[start..at];
        start = at + 1;
        let has = |words: &[&str]| statement.iter().any(|word| words.contains(word));
        let before = |ends: &[&str]| statement.iter().take_while(|it| !ends.contains(it)).last();
        let name = match token {
            "{" if statement.windows(2).any(|two| two == ["main", "("]) => Some(&"main"),
            "{" if has(&["("]) => before(&["("]),
            _ if has(&["(", "using", "typedef", "class"]) || statement.len() < 2 => None,
            "{" if !has(&["="]) => None,
            _ => before(&["=", "["]),
        };
        if depth == 0 && !has(&["static", "extern"]) {
            names.extend(name.filter(|name| is_word(name)));
        }
        match token {
            "{" if !has(&["namespace"]) || has(&["("]) => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    names
}

pub fn build(files: &[Source], workspace: &Workspace) -> Result<Launch, GradeError> {
    let scratch = workspace.scratch;
    let is_cpp = files.iter().any(|file| file.language == Language::Cpp);
    let compiler = c_compiler(is_cpp)?;
    let ([usual, newer], options) =
        if is_cpp { (CPP_STANDARDS, CPP_OPTIONS) } else { (C_STANDARDS, C_OPTIONS) };
    let folder = &folder_to_compile_in(files, workspace)?;
    let program = scratch.join(format!("program{}", std::env::consts::EXE_SUFFIX));
    let compile = |standard, declarations: &str| {
        let mut command = Command::new(compiler);
        command.current_dir(folder).args([standard, "-w", "-pthread", "-o"]).arg(&program);
        command.args(options.split(' '));
        command.args(is_cpp.then(|| no_trap_option(compiler)).flatten());
        if !declarations.is_empty() {
            let header = scratch.join("declarations.h");
            fs::write(&header, declarations)?;
            command.arg("-include").arg(header);
        }
        for file in files {
            // Without the dot, a name that begins with `-` or `@` would be an option.
            let here = Path::new(".");
            if file.language == Language::Header {
                command.arg("-I").arg(here.join(file.folder()));
            } else if !files.iter().any(|user| includes(user, file)) {
                command.arg(here.join(&file.path));
            }
        }
        command.arg("-lm");
        run_build(command, &[], workspace)
    };
    let is_refused = |result: &Result<(), _>| matches!(result, Err(GradeError::NotBuilt(_)));
    let declarations = likely_declarations(files, is_cpp);
    let mut result = compile(usual, "");
    if is_refused(&result) && !declarations.is_empty() {
        result = compile(usual, &declarations);
    }
    // If both standards refuse it, the usual one's errors are shown.
    if is_refused(&result) {
        result = Some(compile(newer, &declarations)).filter(|it| !is_refused(it)).unwrap_or(result);
    }
    result.map(|()| Launch { program, ..Launch::default() })
}

/// The submission's own, or a copy of it if some file has to be changed for the compiler.
fn folder_to_compile_in(files: &[Source], workspace: &Workspace) -> io::Result<PathBuf> {
    let (mut folder, copy) = (workspace.folder.to_owned(), workspace.scratch.join("sources"));
    for (index, file) in files.iter().enumerate() {
        let portable = |line: &str| match Include::on(line) {
            Some(it) => line.replacen(it.name, &it.portable_name(file, files, workspace.folder), 1),
            None => line.to_owned(),
        };
        let mut text: String = file.text.split_inclusive('\n').map(portable).collect();
        if index > 0 && CFile::read(file).has_main() {
            text.insert_str(0, &format!("#define main unused_main_{index}\n#line 1\n"));
            text += "\n#undef main\n";
        }
        let is_utf_16 = fs::read(workspace.folder.join(&file.path))?.contains(&0);
        if is_utf_16 || text != file.text {
            // Written first, so that no link to the original stands in its place.
            fs::create_dir_all(copy.join(file.folder()))?;
            fs::write(copy.join(&file.path), text)?;
            folder = copy.clone();
        }
    }
    if folder == copy {
        copy_folder(workspace.folder, &copy, workspace.scratch)?;
    }
    Ok(folder)
}

/// What the student's compiler may have known without being told: the headers of some common words
/// and, in C, the `void` functions that are called above their definitions.
fn likely_declarations(files: &[Source], is_cpp: bool) -> String {
    let read: Vec<CFile> = files.iter().map(CFile::read).collect();
    let is_undefined = |word| {
        read.iter().any(|file| file.words.contains(word))
            && !read.iter().any(|file| file.defined.contains(word))
    };
    let headers = if is_cpp { &CPP_HEADERS[..] } else { &C_HEADERS };
    let headers = headers.iter().filter(|(_, words)| words.split(' ').any(is_undefined));
    let mut text: String = headers.map(|(header, _)| format!("#include <{header}>\n")).collect();
    for file in read.iter().filter(|_| !is_cpp) {
        let code = tokens(&file.source.text);
        for name in &file.defined {
            let mut uses =
                code.windows(2).filter(|two| two[1] == *name).map(|two| two[0] == "void");
            let is_in_a_header = read.iter().any(|it| it.is_header() && it.words.contains(name));
            if !is_in_a_header && uses.next() == Some(false) && uses.any(|is_void| is_void) {
                text += &format!("void {name}();\n");
            }
        }
    }
    text
}
