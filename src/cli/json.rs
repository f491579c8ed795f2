//! A run as JSON, for `run` and `compare`.

use serde::Serialize;

use super::source::MazeSource;
use crate::formats::{Format, MazeFile};
use crate::grid::{Position, Size};
use crate::strategies::{Run, StrategyName};
use crate::walk::Outcome;

/// The fields with which every command's object for a maze begins.
#[derive(Serialize)]
pub struct MazeJson {
    file: String,
    format: Format,
    rows: usize,
    columns: usize,
}

impl MazeJson {
    pub fn of(source: &MazeSource, file: &MazeFile) -> Self {
        let Size { rows, columns } = file.maze.size();
        let name = source.path().to_string_lossy().into_owned();
        MazeJson { file: name, format: file.format, rows, columns }
    }
}

#[derive(Serialize)]
pub struct RunJson<'a> {
    #[serde(flatten)]
    maze: MazeJson,
    pub strategy: StrategyName,
    pub outcome: Outcome,
    start: Position,
    end: Position,
    pub steps: usize,
    pub visited: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<&'a str>,
}

impl<'a> RunJson<'a> {
    pub fn of(source: &MazeSource, file: &MazeFile, run: &Run, route: Option<&'a str>) -> Self {
        let Run { config, summary, .. } = run;
        RunJson {
            maze: MazeJson::of(source, file),
            strategy: config.name,
            outcome: summary.outcome,
            start: file.maze.start().position,
            end: summary.end.position,
            steps: summary.steps,
            visited: summary.visited,
            cost: summary.cost,
            route,
        }
    }
}
