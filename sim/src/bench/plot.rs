//! The benchmarks' results as bar charts in SVG.

use super::bars::{BAR_PITCH, BROWN, Bar, FONT, draw_bars, draw_page, scale_for};
use anyhow::Result;

const WIDTH: u32 = 720;
const NAME_WIDTH: u32 = 130;
const MARGIN: u32 = 12;
const TITLE_HEIGHT: u32 = 30;

/// One chart for each title, with a value for each name.
pub fn plot(names: &[&str], charts: &[(&str, Vec<f64>)]) -> Result<String> {
    let chart_height = 2 * MARGIN + TITLE_HEIGHT + BAR_PITCH * names.len() as u32;
    draw_page((WIDTH, chart_height * charts.len() as u32), |page| {
        for (panel, (title, values)) in page.split_evenly((charts.len(), 1)).iter().zip(charts) {
            let bar = |(name, &value): (&&str, _)| Bar { name: name.to_string(), value, pale: 0.0, colour: BROWN };
            let bars: Vec<_> = names.iter().zip(values).map(bar).collect();
            let panel = panel.margin(MARGIN, 0, MARGIN, MARGIN).titled(title, (FONT, 20))?;
            draw_bars(&panel, &bars, scale_for(values), NAME_WIDTH)?;
        }
        Ok(())
    })
}
