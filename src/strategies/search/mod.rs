//! The searches. They share one loop, in `frontier.rs`, and differ only in which cell of the
//! frontier they take next. Once a search has found a goal, `FoundRoute` walks there.

mod astar;
mod bfs;
mod buckets;
mod dfs;
mod dijkstra;
mod distance;
mod fast_bfs;
mod frontier;
mod greedy;
mod route;

pub use astar::AStar;
pub use bfs::Bfs;
pub use dfs::Dfs;
pub use dijkstra::Dijkstra;
pub use fast_bfs::fast_bfs;
pub use frontier::{Frontier, SearchResult, search};
pub use greedy::Greedy;
pub use route::FoundRoute;
