//! The same job, as a Rust programmer who minds speed would write it on `pathfinding`: small
//! nodes, no allocation for a node's neighbours, and buffered output.

use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use pathfinding::prelude::{astar, bfs};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    row: u32,
    column: u32,
}

pub fn main(strategy: &str, file: &str) -> Result<()> {
    let mut grid: Vec<Vec<u8>> = std::fs::read_to_string(file)?
        .lines()
        .skip(1)
        .map(|line| line.bytes().step_by(2).collect())
        .collect();
    let find = |symbol| {
        grid.iter().enumerate().rev().find_map(|(row, cells)| {
            let column = cells.iter().position(|&cell| cell == symbol)?;
            Some(Node { row: row as u32, column: column as u32 })
        })
    };
    let (start, cheese) = (find(b'X').context("no start")?, find(b'D').context("no cheese")?);

    let is_floor = |node: &Node| {
        let cell = grid.get(node.row as usize).and_then(|row| row.get(node.column as usize));
        cell.is_some_and(|&cell| cell != b'H')
    };
    let neighbours = |&Node { row, column }: &Node| {
        let up = Node { row: row.wrapping_sub(1), column };
        let left = Node { row, column: column.wrapping_sub(1) };
        let (right, down) = (Node { row, column: column + 1 }, Node { row: row + 1, column });
        [up, left, right, down].into_iter().filter(is_floor)
    };
    let distance =
        |node: &Node| node.row.abs_diff(cheese.row) + node.column.abs_diff(cheese.column);
    let route = match strategy {
        "bfs" => bfs(&start, neighbours, |&node| node == cheese),
        _ => astar(
            &start,
            |node| neighbours(node).map(|next| (next, 1)),
            distance,
            |&node| node == cheese,
        )
        .map(|(route, _)| route),
    };

    for node in route.context("no route")? {
        grid[node.row as usize][node.column as usize] = if node == cheese { b'&' } else { b'*' };
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    write!(out, "Munch! Munch! Munch!\n\nMaze:\n")?;
    for row in grid {
        let mut line: Vec<u8> = row.into_iter().flat_map(|cell| [cell, b' ']).collect();
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(out.flush()?)
}
