//! A run's result as text, in each form that `run` offers.

use std::io::{self, Write};
use std::iter;

use crate::cli::json::RunJson;
use crate::cli::source::Source;
use crate::formats::MazeFile;
use crate::mouse::Mouse;
use crate::strategies::{Run, StrategyName};
use crate::support::json::write_json_line;
use crate::support::memory::Buffer;
use crate::view::colour::ColourMode;
use crate::view::report;
use crate::view::route::{Notation, RouteWriter};
use crate::walk::Step;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Report,
    Headline,
    Route(Notation),
    Json,
}

pub struct RunResult<'a> {
    pub source: &'a Source,
    pub file: &'a MazeFile,
    pub strategy: StrategyName,
    pub run: Run,
}

impl RunResult<'_> {
    pub fn write(&self, form: Form, colours: ColourMode, out: &mut dyn Write) -> io::Result<()> {
        let RunResult { source, file, strategy, run } = self;
        match form {
            Form::Report => report::write(file, run, colours, out),
            Form::Headline => report::write_headline(file.format(), &run.summary, colours, out),
            Form::Route(notation) => {
                self.write_route(notation, out)?;
                writeln!(out)
            }
            Form::Json => {
                let mut route = Buffer::default();
                self.write_route(Notation::Compass, &mut route)?;
                let mut json = RunJson::of(source, file, *strategy, &run.summary);
                json.route = str::from_utf8(&route.0).ok();
                write_json_line(&json, out)
            }
        }
    }

    pub fn write_trace(&self, out: &mut dyn Write) -> io::Result<()> {
        let poses = self.run.recording.steps().map(Step::pose);
        for pose in iter::once(self.file.maze.start()).chain(poses) {
            writeln!(out, "{}", Mouse { pose })?;
        }
        writeln!(out)
    }

    fn write_route(&self, notation: Notation, out: &mut dyn Write) -> io::Result<()> {
        let writer = RouteWriter::new(notation, self.file.maze.start().heading, self.strategy);
        writer.write(self.run.recording.moves(), out)
    }
}
