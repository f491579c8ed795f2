//! Collecting a maze's cells in reading order, even before the length of a row is known.

use crate::grid::Cell;
use crate::support::memory::{self, OutOfMemory, TryPush};

/// Blocks of equal length, each allocated when its first cell arrives. If that is a row's
/// length, the blocks are the maze's rows and nothing is copied.
pub struct Cells {
    blocks: Vec<Vec<Cell>>,
    block_length: usize,
    count: usize,
}

impl Default for Cells {
    fn default() -> Self {
        Cells::in_blocks_of(1 << 16)
    }
}

impl Cells {
    pub fn in_blocks_of(block_length: usize) -> Self {
        Cells { blocks: Vec::new(), block_length, count: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn get(&self, index: usize) -> Cell {
        self.blocks[index / self.block_length][index % self.block_length]
    }

    pub fn append(&mut self, mut cells: &[Cell]) -> Result<(), OutOfMemory> {
        self.count += cells.len();
        while !cells.is_empty() {
            match self.blocks.last_mut().filter(|block| block.len() < self.block_length) {
                Some(block) => {
                    let room = self.block_length - block.len();
                    let (fitting, rest) = cells.split_at(room.min(cells.len()));
                    block.extend_from_slice(fitting);
                    cells = rest;
                }
                None => self.blocks.try_push(memory::with_capacity(self.block_length)?)?,
            }
        }
        Ok(())
    }

    /// The number of cells must be a multiple of `columns`.
    pub fn take_rows(&mut self, columns: usize) -> Result<Vec<Vec<Cell>>, OutOfMemory> {
        let blocks = std::mem::take(&mut self.blocks);
        if columns == self.block_length {
            return Ok(blocks);
        }
        let mut rows = Cells::in_blocks_of(columns);
        for block in blocks {
            rows.append(&block)?;
        }
        Ok(rows.blocks)
    }
}
