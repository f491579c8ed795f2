//! The arrowheads that show which way a route goes.

use super::area::Area;
use super::scale::Scale;
use super::shapes::{self, Marker};
use crate::grid::Pose;
use crate::view::scene::Scene;

/// The cell that each leaves, in reading order.
#[derive(Default)]
pub struct Arrows(Vec<Pose>);

impl Arrows {
    /// Every second step where cells are large; else one in each block of cells.
    pub fn along_route(scene: &Scene, scale: Scale) -> Self {
        let (size, start) = (scene.maze.size(), scene.maze.start().position);
        let block = if size.longer_side() <= 24 {
            1
        } else {
            (3 * scale.marker_size() / scale.cell).max(4)
        };
        // For each column of blocks, the last row of blocks that got an arrow.
        let mut last_block_row = vec![None; size.columns.div_ceil(block)];
        let mut arrows = Vec::new();
        for position in size.positions() {
            let exits = scene.traces(position).exits();
            let is_odd_step = position.manhattan_distance(start) % 2 == 1;
            if exits.is_empty() || !is_odd_step {
                continue;
            }
            let block_row = position.row / block;
            if last_block_row[position.column / block].replace(block_row) != Some(block_row) {
                arrows.extend(exits.iter().map(|side| position.headed(side)));
            }
        }
        Arrows(arrows)
    }

    /// Those that may touch the area.
    pub fn near(&self, area: &Area, scale: Scale) -> impl Iterator<Item = Marker> {
        let rows = scale.rows_in(&area.grown(scale.marker_size() + 2 * scale.cell));
        let first_from = |row| self.0.partition_point(|pose| pose.position.row < row);
        let near = &self.0[first_from(rows.start)..first_from(rows.end.max(rows.start))];
        near.iter().map(move |&pose| arrowhead(pose, scale))
    }
}

/// On the border between two cells, where the route is always straight.
fn arrowhead(Pose { position, heading }: Pose, scale: Scale) -> Marker {
    let size = scale.inside().max(4 * scale.route_width()).max(7 * scale.marker_size() / 10);
    let centre = scale.line(position, position.toward(heading), scale.inside()).centre();
    Marker { heading, ..Marker::new(shapes::ARROWHEAD, centre, size) }
}
