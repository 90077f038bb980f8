//! A sweep's results in SVG: a row for each program, with a panel for each axis on the row's one scale.

use super::Results;
use super::axis::Axis;
use super::figures::Figures;
use crate::bench::bars::{BAR_PITCH, BROWN, Bar, FONT, Panel, draw_bars, draw_page, scale_for};
use anyhow::Result;
use plotters::prelude::*;

const PANEL_WIDTH: u32 = 290;
const NAME_WIDTH: u32 = 56;
const MARGIN: u32 = 14;
const LINE_HEIGHT: u32 = 28;
const GREY: RGBColor = RGBColor(0x6b, 0x7f, 0x8e);

/// Writes a line, and returns the area below it.
fn below_line<'a>(area: &Panel<'a>, text: &str, font: impl Into<TextStyle<'a>>, indent: u32) -> Result<Panel<'a>> {
    area.draw_text(text, &font.into(), (indent as i32, 6))?;
    Ok(area.margin(LINE_HEIGHT, 0, 0, 0))
}

fn draw_row(row: &Panel, program: &str, all: &[Figures]) -> Result<()> {
    let base = &all[0].config;
    let scale = scale_for(&Vec::from_iter(all.iter().map(Figures::cycles_per_bytecode)));
    let row = below_line(row, program, (FONT, 22, FontStyle::Bold), 0)?;
    for (panel, axis) in row.split_evenly((1, Axis::ALL.len())).iter().zip(Axis::ALL) {
        let machines = axis.machines(base);
        let along = machines.iter().filter_map(|config| all.iter().find(|figures| figures.config == *config));
        let bars = along.map(|figures| Bar {
            name: axis.setting(&figures.config),
            value: figures.cycles_per_bytecode(),
            pale: figures.cycles_per_bytecode() * figures.start_up_share(),
            colour: if figures.config == *base { BROWN } else { GREY },
        });
        draw_bars(&below_line(panel, axis.title(), (FONT, 18), NAME_WIDTH)?, &Vec::from_iter(bars), scale, NAME_WIDTH)?;
    }
    Ok(())
}

impl Results {
    pub fn plot(&self) -> Result<String> {
        let base = &self.programs[0].1[0].config;
        let most_bars = Axis::ALL.map(|axis| axis.machines(base).len() as u32).into_iter().max().unwrap_or_default();
        let row_height = 2 * LINE_HEIGHT + most_bars * BAR_PITCH + MARGIN;
        let height = MARGIN + LINE_HEIGHT + row_height * self.programs.len() as u32;
        draw_page((2 * MARGIN + PANEL_WIDTH * Axis::ALL.len() as u32, height), |page| {
            let pale = if self.has_start_up { " The pale part of a bar is start-up." } else { "" };
            let key = format!("{} The base machine is brown.{pale}", self.method());
            let rows = below_line(&page.margin(MARGIN, 0, MARGIN, MARGIN), &key, (FONT, 18), 0)?;
            let rows = rows.split_evenly((self.programs.len(), 1));
            rows.iter().zip(&self.programs).try_for_each(|(row, (program, all))| draw_row(row, program, all))
        })
    }
}
