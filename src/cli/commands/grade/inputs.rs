//! Which of the students' files no output may replace.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::cli::output::Inputs;

#[rustfmt::skip]
const SOURCE_EXTENSIONS: &[&str] = &[
    "java", "class", "jar", "py", "c", "h", "cc", "cpp", "cxx", "hpp", "cs", "go", "js", "kt", "rb",
    "rs", "sh", "ts",
];

/// `class` is the folder of all the submissions. Without one, the current folder is graded.
pub fn add_submissions(class: Option<&Path>, inputs: &mut Inputs) {
    match class {
        Some(class) => {
            inputs
                .add_folder("a file in the class's folder", class, |file| !is_earlier_result(file));
        }
        None => inputs.add_folder("a file of the program", Path::new("."), is_source),
    }
}

fn is_source(file: &Path) -> bool {
    let has =
        |extension: &&str| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    SOURCE_EXTENSIONS.iter().any(has)
        || file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("makefile"))
}

/// A teacher who keeps her results in the class's folder may grade the class again.
fn is_earlier_result(file: &Path) -> bool {
    const BEGINNINGS: [&str; 4] =
        ["name,passed,routes,", "{\"submissions\":[", "{\"score\":", "submission "];
    let mut beginning = Vec::new();
    let is_read =
        File::open(file).and_then(|file| file.take(1024).read_to_end(&mut beginning)).is_ok();
    let text = String::from_utf8_lossy(&beginning);
    let is_feedback = text.lines().nth(2).is_some_and(|line| line.starts_with("Passed "));
    is_read && (is_feedback || BEGINNINGS.iter().any(|own| text.starts_with(own)))
}
