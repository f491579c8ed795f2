//! Reading a stack trace: what went wrong, and at which of the student's own lines.

use std::path::Path;

use super::output::{Exit, lines, names_an_error, tidy};
use crate::grade::source::{Language, Source};
use crate::support::text::Printable;

pub(super) const PYTHON_HEADING: &str = "Traceback (most recent call last)";
const JAVA_HEADING: &str = "Exception in thread \"";
const RUST_HEADING: &str = " panicked at ";
/// The line itself, and the line that called it.
const LINES_QUOTED: usize = 2;

pub struct Trace {
    /// Such as `java.lang.NullPointerException: …`. Empty in a thread dump.
    pub error: Printable,
    /// The innermost first.
    frames: Vec<Frame>,
}

struct Frame {
    /// As Java prints it, such as `Maze.read(Maze.java:31)`. Empty for Python.
    call: String,
    file: String,
    line: usize,
}

/// A line of the student's source. JSON gives only its place.
#[derive(Clone, PartialEq, serde::Serialize)]
pub struct QuotedLine {
    pub file: String,
    #[serde(rename = "line")]
    pub number: usize,
    #[serde(skip)]
    pub code: String,
}

impl QuotedLine {
    pub fn place(&self) -> String {
        format!("{}:{}", self.file, self.number)
    }
}

impl Trace {
    /// The exception that ended the program, or else the first that it caught and printed.
    pub fn of_error(output: &str) -> Option<Self> {
        let lines: Vec<&str> = lines(output).collect();
        java_error(&lines).or_else(|| python_error(&lines))
    }

    /// From a Java thread dump, or the traceback of an interrupted Python.
    pub fn of_stopped(stack: &str) -> Option<Self> {
        let mut main = stack.lines().skip_while(|line| !line.starts_with("\"main\"")).peekable();
        let frames = match main.peek() {
            Some(_) => main.take_while(|line| !line.is_empty()).filter_map(java_frame).collect(),
            None => python_error(&lines(stack).collect::<Vec<_>>())?.frames,
        };
        Some(Trace { error: Printable::default(), frames })
    }

    /// The error's name without its package, such as `NullPointerException`.
    pub fn kind(&self) -> &str {
        let name = self.error.split(':').next().unwrap_or("");
        name.rsplit('.').next().unwrap_or(name)
    }

    /// The error without its package.
    pub fn short_error(&self) -> String {
        let message = self.error.find(':').map_or("", |colon| &self.error[colon..]);
        format!("{}{message}", self.kind())
    }

    /// The error and its place, on one line.
    pub fn summary(&self) -> Printable {
        let place = self.frames.iter().find(|frame| !frame.is_in_a_library()).map(|frame| {
            let Frame { call, file, line } = frame;
            if call.is_empty() { format!(", at {file}:{line}") } else { format!(", at {call}") }
        });
        Printable::new(format!("{}{}", self.error, tidy(&place.unwrap_or_default())))
    }

    /// The program read beyond the end of its input, or of some file. An empty queue throws the
    /// same exception in Java.
    pub fn is_end_of_input(&self) -> bool {
        let is_reading = self.passes_through("Scanner") || self.passes_through("StringTokenizer");
        matches!(self.kind(), "EOFError" | "EOFException")
            || self.kind() == "NoSuchElementException" && is_reading
    }

    /// Whether some Java method on the stack has this in its full name.
    pub fn passes_through(&self, method: &str) -> bool {
        self.frames.iter().any(|frame| frame.call.contains(method))
    }

    /// The student's innermost lines.
    pub fn own_lines(&self, sources: &[Source]) -> Vec<QuotedLine> {
        let mut quoted: Vec<QuotedLine> = Vec::new();
        for line in self.own_frames(sources).filter_map(|(source, line)| quote(source, line)) {
            if quoted.len() == LINES_QUOTED || quoted.contains(&line) {
                break;
            }
            quoted.push(line);
        }
        quoted
    }

    /// The student's `while` loop that was running, in the outermost call that has one.
    pub fn own_loop(&self, sources: &[Source]) -> Option<QuotedLine> {
        let loops = self.own_frames(sources);
        loops.filter_map(|(source, line)| quote(source, source.while_loop_round(line)?)).last()
    }

    fn own_frames<'a>(&self, sources: &'a [Source]) -> impl Iterator<Item = (&'a Source, usize)> {
        self.frames.iter().filter_map(|frame| Some((frame.source_among(sources)?, frame.line)))
    }
}

impl Frame {
    fn is_in_a_library(&self) -> bool {
        let file = self.file.replace('\\', "/");
        ["java.", "javax.", "jdk.", "sun."].iter().any(|package| self.call.starts_with(package))
            || ["<", "/lib/python", "/Lib/"].iter().any(|part| file.contains(part))
    }

    /// `None` unless exactly one source can be meant.
    fn source_among<'a>(&self, sources: &'a [Source]) -> Option<&'a Source> {
        if self.is_in_a_library() {
            return None;
        }
        let path = Path::new(&self.file);
        let class = path.file_stem()?.to_string_lossy();
        let tests: [&dyn Fn(&&Source) -> bool; 3] = [
            &|source| source.path == path,
            &|source| source.path.ends_with(path),
            // We compile `Maze (1).java` as `Maze.java`.
            &|source| source.language == Language::Java && source.declares(&class),
        ];
        let mut found = tests.iter().map(|test| sources.iter().filter(test).collect::<Vec<_>>());
        let [source] = found.find(|matches| !matches.is_empty())?[..] else { return None };
        Some(source)
    }
}

pub fn quote(source: &Source, number: usize) -> Option<QuotedLine> {
    let code = source.text.lines().nth(number.checked_sub(1)?)?;
    Some(QuotedLine { file: source.name(), number, code: tidy(code.trim()) })
}

fn java_error(lines: &[&str]) -> Option<Trace> {
    let is_before_a_frame = |pair: &[&str]| java_frame(pair[1]).is_some();
    let start = (lines.iter().position(|line| line.contains(JAVA_HEADING)))
        .or_else(|| lines.windows(2).position(is_before_a_frame))?;
    // An exception that wraps another is followed by it, and that one says more.
    let cause = lines[start..].iter().rposition(|line| line.starts_with("Caused by: "));
    let (heading, rest) = lines[start + cause.unwrap_or(0)..].split_first()?;
    let error = match heading.split_once(JAVA_HEADING) {
        Some((_, thread)) => thread.split_once("\" ").map_or(thread, |(_, error)| error),
        // A prompt may stand before it on the line.
        None => &heading[heading.find("java.").unwrap_or(0)..],
    };
    let frames = rest.iter().map(|line| java_frame(line)).skip_while(Option::is_none);
    let error = Printable::new(tidy(error.trim_start_matches("Caused by: ")));
    Some(Trace { error, frames: frames.map_while(|frame| frame).take(64).collect() })
}

/// From `at Maze.read(Maze.java:31)`. A frame with no line, as in native code, has line 0.
fn java_frame(line: &str) -> Option<Frame> {
    let call = line.strip_prefix(['\t', ' '])?.trim().strip_prefix("at ")?;
    let place = call.strip_suffix(')')?.rsplit_once('(')?.1;
    let (file, line) = place.rsplit_once(':').unwrap_or((place, "0"));
    Some(Frame { call: call.to_owned(), file: file.to_owned(), line: line.parse().ok()? })
}

fn python_error(lines: &[&str]) -> Option<Trace> {
    // A syntax error has no heading.
    let start = lines.iter().rposition(|line| line.contains(PYTHON_HEADING)).map(|at| at + 1);
    let start = start.or_else(|| lines.iter().position(|line| python_frame(line).is_some()))?;
    let end = start + lines[start..].iter().position(|line| !line.starts_with(' '))?;
    let frames = lines[start..end].iter().rev().filter_map(|line| python_frame(line));
    Some(Trace { error: Printable::new(tidy(lines[end])), frames: frames.take(64).collect() })
}

/// From `File "./maze.py", line 12, in read`.
fn python_frame(line: &str) -> Option<Frame> {
    let (file, rest) = line.strip_prefix("  File \"")?.split_once("\", line ")?;
    let file = file.trim_start_matches("./").trim_start_matches(".\\").to_owned();
    Some(Frame { call: String::new(), file, line: rest.split(',').next()?.trim().parse().ok()? })
}

/// Where the first stack trace in the text begins, in bytes.
pub fn start_of(text: &str) -> Option<usize> {
    [JAVA_HEADING, PYTHON_HEADING, RUST_HEADING].iter().filter_map(|it| text.find(it)).min()
}

/// For a run with no stack trace: the line that best says what went wrong.
pub fn error_line(stderr: &str, stdout: &str, exit: Exit) -> Option<Printable> {
    // At a terminal, errors come in the same output as everything else.
    let is_error = |line: &Printable| names_an_error(line) || line.starts_with("panicked");
    let in_stdout = || likeliest_error(stdout).filter(|line| !exit.is_success() && is_error(line));
    likeliest_error(stderr).or_else(in_stdout)
}

fn likeliest_error(output: &str) -> Option<Printable> {
    let lines = || lines(output).map(str::trim);
    let mut panic = lines().skip_while(|line| !line.contains(RUST_HEADING)).peekable();
    let line = if panic.peek().is_some() {
        // Rust: the place, then the message on a line of its own.
        let report = panic.take(2).collect::<Vec<_>>().join(" ");
        report[report.find("panicked at ").unwrap_or(0)..].to_owned()
    } else {
        let is_headline = |line: &&str| names_an_error(line) && !line.starts_with("throw ");
        lines().find(is_headline).or_else(|| lines().next_back())?.to_owned()
    };
    Some(Printable::new(tidy(&line)))
}

/// The output without the stack traces in it.
pub fn without_traces(output: &str) -> Vec<&str> {
    let all: Vec<&str> = lines(output).collect();
    let (mut kept, mut is_in_python_trace) = (Vec::new(), false);
    for (index, &line) in all.iter().enumerate() {
        if is_in_python_trace || python_frame(line).is_some() {
            is_in_python_trace = line.starts_with(' ');
        } else if let Some(at) = line.find(PYTHON_HEADING).or(line.find(JAVA_HEADING)) {
            is_in_python_trace = line.contains(PYTHON_HEADING);
            kept.extend(Some(&line[..at]).filter(|prompt| !prompt.trim().is_empty()));
        } else {
            let is_frame = |line: &&str| java_frame(line).is_some() || line.starts_with("\t... ");
            let is_in_java_trace = all[index..].iter().take(2).any(is_frame);
            kept.extend((!is_in_java_trace).then_some(line));
        }
    }
    kept
}
