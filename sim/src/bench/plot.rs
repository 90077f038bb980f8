//! The benchmarks' results as bar charts in SVG.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const PANEL_SIZE: (u32, u32) = (720, 230);
/// The scale is logarithmic, since floating point costs a hundred times what the rest does.
const AXIS_START: f64 = 0.5;
const BAR_COLOUR: RGBColor = RGBColor(0x9c, 0x5a, 0x2d);

/// One chart for each title, with a value for each name.
pub fn plot(names: &[&str], charts: &[(&str, Vec<f64>)]) -> Result<String> {
    let mut svg = String::new();
    let page =
        SVGBackend::with_string(&mut svg, (PANEL_SIZE.0, PANEL_SIZE.1 * charts.len() as u32)).into_drawing_area();
    page.fill(&WHITE)?;
    let rows = names.len() as i32;
    for (panel, (title, values)) in page.split_evenly((charts.len(), 1)).iter().zip(charts) {
        let widest = values.iter().copied().fold(0.0, f64::max);
        let mut chart = ChartBuilder::on(panel)
            .caption(format!("{title} (logarithmic scale)"), ("sans-serif", 20))
            .margin(12)
            .y_label_area_size(130)
            .build_cartesian_2d((AXIS_START..widest * 2.0).log_scale(), (0..rows - 1).into_segmented())?;
        let name_of = |row: &SegmentValue<i32>| match row {
            SegmentValue::CenterOf(row) => names[(rows - 1 - row) as usize].to_string(),
            _ => String::new(),
        };
        chart.configure_mesh().disable_mesh().y_label_formatter(&name_of).label_style(("sans-serif", 16)).draw()?;
        let bars = values.iter().zip((0..rows).rev());
        chart.draw_series(
            Histogram::horizontal(&chart)
                .style(BAR_COLOUR.filled())
                .baseline(AXIS_START)
                .margin(6)
                .data(bars.clone().map(|(value, row)| (row, *value))),
        )?;
        let label = TextStyle::from(("sans-serif", 16)).pos(Pos::new(HPos::Left, VPos::Center));
        chart.draw_series(bars.map(|(value, row)| {
            Text::new(format!("{value:.2}"), (value * 1.05, SegmentValue::CenterOf(row)), label.clone())
        }))?;
    }
    drop(page);
    Ok(svg)
}
