//! A rat maze's cells in reading order, before its shape is certain.

use crate::grid::{Cell, Size};
use crate::support::memory::{self, OutOfMemory, TryPush};

/// Blocks of equal length, each allocated when its first cell arrives. If the length was guessed
/// right, the blocks are the maze's rows and nothing is copied.
pub struct Cells {
    blocks: Vec<Vec<Cell>>,
    block_length: usize,
    count: usize,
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

    /// `size` holds exactly the cells appended.
    pub fn take_rows(&mut self, size: Size) -> Result<Vec<Vec<Cell>>, OutOfMemory> {
        let blocks = std::mem::take(&mut self.blocks);
        if size.columns == self.block_length {
            return Ok(blocks);
        }
        let mut rows = Cells::in_blocks_of(size.columns);
        for block in blocks {
            rows.append(&block)?;
        }
        Ok(rows.blocks)
    }
}
