//! Which of the students' files no output may replace.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::cli::output::Inputs;
use crate::grade::report::{feedback, html};

#[rustfmt::skip]
const SOURCE_EXTENSIONS: &[&str] = &[
    "java", "class", "jar", "py", "c", "h", "cc", "cpp", "cxx", "hpp", "cs", "go", "js", "kt", "rb",
    "rs", "sh", "ts",
];

/// `class` is the folder or zip of all the submissions. Without one, the current folder is graded.
pub fn add_submissions(class: Option<&Path>, inputs: &mut Inputs) {
    match class {
        Some(class) => {
            inputs.add_file("the class's download", class);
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
pub fn is_earlier_result(file: &Path) -> bool {
    File::open(file)
        .and_then(|file| Ok(begins_like_ours(&file)? || ends_like_ours(&file)?))
        .unwrap_or(false)
}

fn begins_like_ours(file: &File) -> io::Result<bool> {
    const BEGINNINGS: [&str; 6] = [
        "name,passed,routes,",
        "\u{feff}student,id,late,score,",
        "{\"submissions\":[",
        "{\"score\":",
        "submission ",
        html::BEGINNING,
    ];
    let mut beginning = Vec::new();
    file.take(1024).read_to_end(&mut beginning)?;
    let text = String::from_utf8_lossy(&beginning);
    // Feedback has a name, perhaps a score, an empty line, and then the result.
    let mut below_the_name = text.lines().skip(1).skip_while(|line| line.starts_with("Score: "));
    let is_feedback = below_the_name.next() == Some("")
        && below_the_name.next().is_some_and(|line| line.starts_with("Passed "));
    Ok(is_feedback || BEGINNINGS.iter().any(|own| text.starts_with(own)))
}

/// A zip ends with its comment.
fn ends_like_ours(mut file: &File) -> io::Result<bool> {
    file.seek(SeekFrom::End(-(feedback::ZIP_COMMENT.len() as i64)))?;
    Ok(io::read_to_string(file)? == feedback::ZIP_COMMENT)
}
