//! A scene as a grid of tiles. A tile is a cell, but a maze with thin walls also has tiles for its
//! walls, doorways and posts, as in `grid/rooms.rs`.

use crate::grid::rooms::{self, Part};
use crate::grid::{Cell, Direction, Position, Sides, Size, ThinWalls};
use crate::view::scene::Scene;
use crate::view::traces::Searched;

/// The most important thing on a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    Wall,
    /// A piece of thin wall, which goes on to those sides.
    ThinWall(Sides),
    Floor,
    Start,
    Goal,
    Walker(Direction),
    Route,
    DeadEnd,
    Visited {
        shade: u8,
    },
    Frontier,
    Current,
}

#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub scene: &'a Scene<'a>,
}

impl Board<'_> {
    pub fn has_thin_walls(self) -> bool {
        self.scene.maze.thin_walls().is_some()
    }

    pub fn size(self) -> Size {
        let size = self.scene.maze.size();
        if self.has_thin_walls() { rooms::grid_size(size) } else { size }
    }

    /// Where a cell's own tile is.
    pub fn place_of(self, cell: Position) -> Position {
        if self.has_thin_walls() { rooms::cell_of(cell) } else { cell }
    }

    pub fn tile(self, place: Position) -> Tile {
        let Some(walls) = self.scene.maze.thin_walls() else { return self.cell(place) };
        match rooms::part_at(place) {
            Part::Room(room) => self.cell(room),
            Part::Side(room, side) if walls.has(room, side) => {
                Tile::ThinWall(Sides::default().with(side.left()).with(side.right()))
            }
            Part::Side(room, side) => self.doorway(room, side),
            Part::Post => Tile::ThinWall(walls_at_post(walls, place)),
        }
    }

    /// `None` if the tile costs 1 to enter, or is no cell.
    pub fn cost(self, place: Position) -> Option<u8> {
        let cost = if self.has_thin_walls() { 1 } else { self.scene.maze.cost_to_enter(place) };
        (cost > 1).then_some(cost)
    }

    fn cell(self, cell: Position) -> Tile {
        let scene = self.scene;
        let traces = scene.traces(cell);
        match (scene.maze[cell], traces.searched()) {
            (Cell::Wall, _) => Tile::Wall,
            _ if scene.shows_walker() && cell == scene.walker.position => {
                Tile::Walker(scene.walker.heading)
            }
            _ if !scene.shows_walker() && Some(cell) == scene.current => Tile::Current,
            (Cell::Goal, _) => Tile::Goal,
            _ if cell == scene.maze.start().position => Tile::Start,
            _ if !traces.route().is_empty() => Tile::Route,
            _ if traces.is_dead_end() => Tile::DeadEnd,
            (_, Searched::Visited { shade }) => Tile::Visited { shade },
            (_, Searched::Frontier) => Tile::Frontier,
            (_, Searched::Unseen) => Tile::Floor,
        }
    }

    fn doorway(self, room: Position, side: Direction) -> Tile {
        if !self.scene.maze.can_move(room, side) {
            return Tile::Floor;
        }
        let [here, there] = [room, room.toward(side)].map(|room| self.scene.traces(room));
        match (here.searched(), there.searched()) {
            _ if here.route().has(side) => Tile::Route,
            _ if here.retraced().has(side) => Tile::DeadEnd,
            (Searched::Visited { shade }, Searched::Visited { .. }) => Tile::Visited { shade },
            _ => Tile::Floor,
        }
    }
}

fn walls_at_post(walls: &ThinWalls, post: Position) -> Sides {
    let has_wall = |&direction: &Direction| {
        let next = post.toward(direction);
        let is_on_board = next.row != usize::MAX && next.column != usize::MAX;
        is_on_board
            && matches!(rooms::part_at(next), Part::Side(room, side) if walls.has(room, side))
    };
    Direction::ALL.into_iter().filter(has_wall).fold(Sides::default(), Sides::with)
}
