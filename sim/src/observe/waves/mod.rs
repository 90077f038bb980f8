//! `--vcd` and `--fst`: a waveform, and a save file for GTKWave beside it.

mod fst;
mod pipeline;
mod save_file;
mod signals;
mod vcd;

pub use save_file::View;

use super::output::{self, unwritable};
use super::recorded_group::RecordedGroup;
use crate::engine::rtl::DesignDump;
use crate::inspect::Place;
use anyhow::{Context, Result};
use fst::Converter;
use pipeline::Pipeline;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{PathBuf, absolute};
use std::rc::Rc;
use vcd::Vcd;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaveFormat {
    Vcd,
    Fst,
}

#[derive(Clone, Debug)]
pub struct WaveFile {
    pub path: PathBuf,
    pub format: WaveFormat,
}

impl WaveFile {
    pub fn save_file(&self) -> PathBuf {
        self.path.with_extension("gtkw")
    }

    pub(super) fn check_tools(&self) -> Result<()> {
        if self.format == WaveFormat::Fst { fst::check_converter() } else { Ok(()) }
    }
}

/// It is made when there is a cycle to write, so that a window that never opens harms no earlier file.
struct Writing {
    vcd: Vcd<BufWriter<Box<dyn Write>>>,
    converter: Option<Converter>,
}

impl Writing {
    fn start(file: &WaveFile, design: Option<DesignDump>) -> Result<Writing> {
        let (converter, sink): (_, Box<dyn Write>) = match file.format {
            WaveFormat::Vcd => (None, Box::new(std::fs::File::create(&file.path)?)),
            WaveFormat::Fst => Converter::start().map(|(converter, input)| (Some(converter), Box::new(input) as _))?,
        };
        Ok(Writing { vcd: Vcd::new(BufWriter::with_capacity(output::BUFFER_BYTES, sink), design)?, converter })
    }

    fn finish(self, file: &WaveFile, end: u64) -> Result<()> {
        let Writing { mut vcd, converter } = self;
        let written = vcd.finish(end);
        drop(vcd);
        converter.map_or(Ok(()), |converter| converter.finish(&file.path))?;
        Ok(written?)
    }
}

pub struct Waves {
    file: WaveFile,
    cycles: Range<u64>,
    /// The first cycle that is not yet written.
    next: u64,
    pipeline: Pipeline,
    design: Option<DesignDump>,
    writing: Option<Writing>,
    view: View,
}

impl Waves {
    pub fn new(file: &WaveFile, cycles: Range<u64>, view: View, design: Option<DesignDump>, has_fpu: bool) -> Waves {
        let (start, pipeline, writing) = (cycles.start, Pipeline::new(has_fpu), None);
        let mut waves =
            Waves { file: file.clone(), cycles: start..start, next: start, pipeline, design, writing, view };
        waves.end_at(cycles.end);
        waves
    }

    pub fn end_at(&mut self, end: u64) {
        self.cycles.end = end;
        self.design.iter().for_each(|design| design.cover(self.cycles.clone()));
    }

    pub fn is_complete(&self) -> bool {
        self.next >= self.cycles.end
    }

    /// Writes the cycles of the pipeline's oldest passenger, and returns whether there was one.
    fn write_oldest(&mut self) -> Result<bool> {
        let Some(pictures) = self.pipeline.pictures() else { return Ok(false) };
        for picture in pictures.filter(|picture| self.cycles.contains(&picture.cycle)) {
            let writing = match &mut self.writing {
                Some(writing) => writing,
                None => self.writing.insert(Writing::start(&self.file, self.design.clone())?),
            };
            writing.vcd.write(&picture)?;
            self.view.consider(&picture);
            self.next = picture.cycle + 1;
        }
        self.pipeline.pop();
        Ok(true)
    }

    pub fn record(&mut self, place: Rc<Place>, fused_name: Option<String>, recorded: RecordedGroup) -> Result<()> {
        self.pipeline.push(place, fused_name, recorded);
        while self.pipeline.is_known() {
            self.write_oldest().with_context(|| unwritable(&self.file.path))?;
        }
        Ok(())
    }

    /// The cycles that were written, if any were.
    pub fn finish(mut self) -> Result<Option<Range<u64>>> {
        while self.write_oldest().with_context(|| unwritable(&self.file.path))? {}
        let Waves { file, writing: Some(writing), .. } = self else { return Ok(None) };
        writing.finish(&file, self.next).with_context(|| unwritable(&file.path))?;
        let own = file.save_file();
        output::write(&own, &save_file::text(&absolute(&file.path)?, &absolute(&own)?, &self.view)?)?;
        Ok(Some(self.cycles.start..self.next))
    }
}
