//! What it means for a result that an archive beside the student's code could not be opened.

use super::results::Graded;
use crate::support::text::Printable;

/// If she got no route right, the rest of her program may be in that archive, so she has no score.
pub fn mention_shut_archive(graded: &mut Graded) {
    if let Some(reason) = graded.submission.shut_archive()
        && let Some(diagnosis) = &graded.diagnosis
    {
        graded.diagnosis =
            Some(Printable::new(format!("{diagnosis} Some files were left out: {reason}.")));
        graded.is_unopened = graded.routes() == 0;
    }
}
