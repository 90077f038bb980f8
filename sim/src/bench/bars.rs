//! A panel of horizontal bars on a linear scale, each with its name and its value.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub const FONT: &str = "sans-serif";
pub const BROWN: RGBColor = RGBColor(0x9c, 0x5a, 0x2d);
pub const BAR_PITCH: u32 = 24;
const BAR_GAP: u32 = 3;
const TEXT_SIZE: u32 = 16;
const TEXT_GAP: i32 = 6;
const VALUE_WIDTH: u32 = 64;
/// A value of more than so many times the median would flatten the rest, as floating point without an FPU does.
const OUTLIER_RATIO: f64 = 8.0;
/// A bar that is cut short still outgrows the others by this much, and has its break there.
const OUTLIER_ROOM: f64 = 1.25;

pub struct Bar {
    pub name: String,
    pub value: f64,
    /// How much of the value is drawn pale.
    pub pale: f64,
    pub colour: RGBColor,
}

/// The value of a bar that fills its panel.
pub fn scale_for(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let median = sorted.get(sorted.len() / 2).copied().unwrap_or_default();
    let (usual, outliers) = sorted.split_at(sorted.partition_point(|&value| value <= OUTLIER_RATIO * median));
    usual.last().copied().unwrap_or_default() * if outliers.is_empty() { 1.0 } else { OUTLIER_ROOM }
}

/// `name_width` is in pixels.
pub fn draw_bars(panel: &Panel, bars: &[Bar], scale: f64, name_width: u32) -> Result<()> {
    let length = f64::from(panel.dim_in_pixel().0 - name_width - VALUE_WIDTH);
    let x_of = |value: f64| name_width as i32 + (length * (value / scale).min(1.0)).round() as i32;
    let aligned = |side| TextStyle::from((FONT, TEXT_SIZE)).pos(Pos::new(side, VPos::Center));
    for (row, Bar { name, value, pale, colour }) in (0..).zip(bars) {
        let [top, middle, bottom] = [BAR_GAP, BAR_PITCH / 2, BAR_PITCH - BAR_GAP].map(|y| (row * BAR_PITCH + y) as i32);
        let (start, end) = (x_of(0.0), x_of(*value));
        let solid_end = x_of(value.min(scale) * (1.0 - pale / value));
        panel.draw(&Rectangle::new([(start, top), (end, bottom)], colour.mix(0.35).filled()))?;
        panel.draw(&Rectangle::new([(start, top), (solid_end, bottom)], colour.filled()))?;
        if *value > scale {
            let at = x_of(scale / OUTLIER_ROOM.sqrt());
            let corners = [(at, top - 1), (at + 5, top - 1), (at, bottom + 1), (at - 5, bottom + 1)];
            panel.draw(&Polygon::new(corners, WHITE))?;
        }
        panel.draw_text(name, &aligned(HPos::Right), (start - TEXT_GAP, middle))?;
        let decimals = if *value < 1000.0 { 2 } else { 0 };
        panel.draw_text(&format!("{value:.decimals$}"), &aligned(HPos::Left), (end + TEXT_GAP, middle))?;
    }
    Ok(())
}

/// A white page in SVG.
pub fn draw_page(size: (u32, u32), draw: impl FnOnce(&Panel) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    page.fill(&WHITE)?;
    draw(&page)?;
    drop(page);
    Ok(svg)
}
