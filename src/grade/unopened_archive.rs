//! What it means for a result that an archive beside the student's code could not be opened.

use super::results::Graded;
use crate::support::text::Printable;

/// Adds it to her diagnosis. If she passed, there is none, so this gives a note for the teacher.
pub fn mention_unopened_archive(graded: &mut Graded) -> Option<String> {
    let reason = graded.submission.unopened_archive()?;
    let Some(diagnosis) = &graded.diagnosis else {
        return Some(format!(
            "{} passed, but some files were left out: {reason}",
            graded.submission.label()
        ));
    };
    graded.diagnosis =
        Some(Printable::new(format!("{diagnosis} Some files were left out: {reason}.")));
    // The rest of her program may be in that archive, so a zero could be unfair.
    graded.is_unopened = graded.routes() == 0;
    None
}
