//! `generate --lab FILE`: holding the options to the lab's promises.

use std::sync::Arc;

use super::plan::{Kind, USUAL_SIDE};
use crate::cli::error::UserError;
use crate::generate::{Algorithm, Texture};
use crate::grid::Size;
use crate::lab::Lab;

/// Without `loops`, a percentage, it has a few, if the lab allows them.
pub fn kind(
    lab: Lab,
    size: Option<Size>,
    algorithm: Algorithm,
    loops: Option<f64>,
) -> Result<Kind, UserError> {
    let form = &lab.maze;
    let size = size.unwrap_or(Size::square(USUAL_SIDE.min(form.max_size)));
    if size.shorter_side() < form.min_size() || size.longer_side() > form.max_size {
        return Err(UserError::new(
            format!(
                "this lab's mazes have sides from {} to {}, so {size} does not fit",
                form.min_size(),
                form.max_size
            ),
            "give another --size, or raise `max_size` in the lab file",
        ));
    } else if form.is_square && size.rows != size.columns {
        return Err(UserError::new(
            format!("this lab's mazes are square, and {size} is not"),
            "give --size one number",
        ));
    } else if !form.may_have_loops && loops > Some(0.0) {
        return Err(UserError::new(
            "the lab file promises mazes with no loops",
            "leave out --loops",
        ));
    }
    let texture = match loops {
        Some(percent) => Texture::with_share_of_loops(algorithm, percent, size, form),
        None => Texture::with_a_few_loops(algorithm, size, form),
    };
    Ok(Kind::LabFile { lab: Arc::new(lab), size, texture })
}
