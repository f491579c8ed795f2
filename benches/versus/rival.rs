//! The same job, as a Rust programmer who minds speed would write it on `pathfinding`: small
//! nodes, no allocation for a node's neighbours, and buffered output.

use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use pathfinding::prelude::{astar, bfs, dfs, dijkstra};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    row: u32,
    column: u32,
}

/// The file is in the rat lab's format, or else a grid of digits with `#`, `S` and `E`.
pub fn main(strategy: &str, file: &str) -> Result<()> {
    let text = std::fs::read_to_string(file)?;
    if text.starts_with('#') { with_costs(strategy, text) } else { rat_maze(strategy, text) }
}

fn rat_maze(strategy: &str, text: String) -> Result<()> {
    let mut grid =
        Grid(text.lines().skip(1).map(|line| line.bytes().step_by(2).collect()).collect());
    drop(text);
    let (start, cheese) = (grid.last(b'X')?, grid.last(b'D')?);
    let neighbours = |&node: &Node| grid.neighbours(node, b'H');
    let is_cheese = |&node: &Node| node == cheese;
    let route = match strategy {
        "bfs" => bfs(&start, neighbours, is_cheese),
        "dfs" => dfs(start, neighbours, is_cheese),
        _ => {
            let steps = |node: &Node| neighbours(node).map(|next| (next, 1));
            astar(&start, steps, |node| node.distance(cheese), is_cheese).map(|(route, _)| route)
        }
    };
    for node in route.context("no route")? {
        grid.set(node, if node == cheese { b'&' } else { b'*' });
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    write!(out, "Munch! Munch! Munch!\n\nMaze:\n")?;
    for row in grid.0 {
        let mut line: Vec<u8> = row.into_iter().flat_map(|cell| [cell, b' ']).collect();
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(out.flush()?)
}

fn with_costs(strategy: &str, text: String) -> Result<()> {
    let mut grid = Grid(text.lines().map(|line| line.as_bytes().to_vec()).collect());
    drop(text);
    let (start, goal) = (grid.last(b'S')?, grid.last(b'E')?);
    let cost = |node| grid.at(node).and_then(|cell| char::from(cell).to_digit(10)).unwrap_or(1);
    let steps = |&node: &Node| grid.neighbours(node, b'#').map(|next| (next, cost(next)));
    let found = match strategy {
        "dijkstra" => dijkstra(&start, steps, |&node| node == goal),
        _ => astar(&start, steps, |node| node.distance(goal), |&node| node == goal),
    };
    let (route, cost) = found.context("no route")?;
    route[1..route.len() - 1].iter().for_each(|&node| grid.set(node, b'*'));
    let mut out = BufWriter::new(std::io::stdout().lock());
    write!(out, "Reached the goal in {} steps, at a cost of {cost}.\n\nMaze:\n", route.len() - 1)?;
    for row in grid.0 {
        out.write_all(&row)?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

impl Node {
    fn distance(self, other: Node) -> u32 {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

struct Grid(Vec<Vec<u8>>);

impl Grid {
    /// In the last row that has the symbol.
    fn last(&self, symbol: u8) -> Result<Node> {
        let found = self.0.iter().enumerate().rev().find_map(|(row, cells)| {
            let column = cells.iter().position(|&cell| cell == symbol)?;
            Some(Node { row: row as u32, column: column as u32 })
        });
        found.with_context(|| format!("no {}", char::from(symbol)))
    }

    fn at(&self, node: Node) -> Option<u8> {
        self.0.get(node.row as usize)?.get(node.column as usize).copied()
    }

    fn set(&mut self, node: Node, symbol: u8) {
        self.0[node.row as usize][node.column as usize] = symbol;
    }

    fn neighbours(&self, Node { row, column }: Node, wall: u8) -> impl Iterator<Item = Node> {
        let up = Node { row: row.wrapping_sub(1), column };
        let left = Node { row, column: column.wrapping_sub(1) };
        let (right, down) = (Node { row, column: column + 1 }, Node { row: row + 1, column });
        let is_floor = move |&node: &Node| self.at(node).is_some_and(|cell| cell != wall);
        [up, left, right, down].into_iter().filter(is_floor)
    }
}
