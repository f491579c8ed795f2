//! The seeded files to measure on.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::BINARY;

#[derive(Clone, Copy)]
pub enum Kind {
    Corridors,
    Loops,
    Field,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["corridors", "with loops", "open field"][*self as usize])
    }
}

/// How a maze is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Rat,
    /// `#` and `.`, with `S` and `E`.
    Text,
    /// The same, but each cell of floor is a random digit from 1 to 9.
    Costs,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Corridors, Kind::Loops, Kind::Field];

    /// Made the first time it is asked for.
    pub fn file(self, form: Form, side: usize, folder: &Path) -> Result<PathBuf> {
        let path = folder.join(format!("{self} {form:?} {side}.txt"));
        match self {
            _ if path.exists() => {}
            _ if form != Form::Rat => {
                respell(&self.file(Form::Rat, side, folder)?, form, side, &path)?
            }
            Kind::Corridors => generate(side, "0", &path)?,
            Kind::Loops => generate(side, "10", &path)?,
            Kind::Field => scatter(side, &path)?,
        }
        Ok(path)
    }
}

fn generate(side: usize, loops: &str, path: &Path) -> Result<()> {
    let mut command = Command::new(BINARY);
    command.args([
        "generate",
        "--seed",
        "1",
        "--solvable-by",
        "right-wall",
        "--loops",
        loops,
        "--size",
    ]);
    ensure!(command.arg(side.to_string()).arg("-o").arg(path).status()?.success());
    Ok(())
}

/// A quarter of the cells are wall. The start and the cheese are in opposite corners, kept clear.
fn scatter(side: usize, path: &Path) -> Result<()> {
    let mut random = Pcg32::new(1, 1);
    let mut out = BufWriter::new(File::create(path)?);
    let last = side - 1;
    writeln!(out, "{side}")?;
    for row in 0..side {
        for column in 0..side {
            let symbol = match [row, column] {
                start if start == [last, 1] => b'X',
                cheese if cheese == [1, last - 1] => b'D',
                _ if [row, column].iter().any(|&index| index == 0 || index == last) => b'H',
                _ if row.abs_diff(column) + 10 > side => b'X',
                _ if random.next_u32().is_multiple_of(4) => b'H',
                _ => b'X',
            };
            out.write_all(&[symbol, if column == last { b'\n' } else { b' ' }])?;
        }
    }
    Ok(out.flush()?)
}

/// The same maze as the rat's file holds.
fn respell(rat: &Path, form: Form, side: usize, path: &Path) -> Result<()> {
    let mut random = Pcg32::new(2, 1);
    let mut out = BufWriter::new(File::create(path)?);
    for (row, line) in BufReader::new(File::open(rat)?).lines().skip(1).enumerate() {
        for cell in line?.bytes().step_by(2) {
            let symbol = match cell {
                b'H' => b'#',
                b'D' => b'E',
                _ if row == side - 1 => b'S',
                _ if form == Form::Costs => b'1' + (random.next_u32() % 9) as u8,
                _ => b'.',
            };
            out.write_all(&[symbol])?;
        }
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
