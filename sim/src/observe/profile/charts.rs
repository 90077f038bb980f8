//! The page's charts, each an `svg` element.

use super::data::{Data, Interval};
use anyhow::Result;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const WIDTH: u32 = 580;
const HEIGHT: u32 = 260;
const ROW_HEIGHT: u32 = 20;
/// The flame graph's style sets this size for the whole page.
const FONT: (&str, u32) = ("sans-serif", 15);
const SHOWN_OPCODES: usize = 20;
/// Collections closer than this part of the window share a bar.
const PAUSE_BARS: f64 = 400.0;

pub const BROWN: RGBColor = RGBColor(0x9c, 0x5a, 0x2d);
pub const BLUE: RGBColor = RGBColor(0x3b, 0x75, 0xaf);
/// For the micro-ops, and then for each cause of stalls.
const SHARE_COLOURS: [u32; 10] =
    [0xd9c7b4, 0x3b75af, 0xc53a32, 0x8d69b8, 0x519e3e, 0xef8636, 0xd57dbe, 0x58bbcc, 0xbcbd45, 0x7f7f7f];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// A bar, in parts.
struct Bar {
    name: String,
    parts: Vec<(f64, RGBColor)>,
    label: String,
}

fn drawing(height: u32, draw: impl FnOnce(&Area) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    draw(&SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area())?;
    Ok(svg)
}

fn bars(bars: &[Bar]) -> Result<String> {
    const NAME_WIDTH: i32 = 150;
    const LABEL_WIDTH: i32 = 150;
    let longest = bars.iter().map(|bar| bar.parts.iter().map(|part| part.0).sum()).fold(f64::MIN_POSITIVE, f64::max);
    let style = |side| TextStyle::from(FONT).pos(Pos::new(side, VPos::Center));
    drawing(ROW_HEIGHT * bars.len().max(1) as u32, |area| {
        for (bar, middle) in bars.iter().zip((ROW_HEIGHT as i32 / 2..).step_by(ROW_HEIGHT as usize)) {
            area.draw_text(&bar.name, &style(HPos::Right), (NAME_WIDTH - 8, middle))?;
            let mut left = NAME_WIDTH;
            for (size, colour) in &bar.parts {
                let right = left + (size / longest * f64::from(WIDTH as i32 - NAME_WIDTH - LABEL_WIDTH)) as i32;
                area.draw(&Rectangle::new([(left, middle - 7), (right, middle + 7)], colour.filled()))?;
                left = right;
            }
            area.draw_text(&bar.label, &style(HPos::Left), (left + 6, middle))?;
        }
        Ok(())
    })
}

pub fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// The micro-ops' cycles, and then each cause's, with their colours.
fn shares<'a>(
    micro_ops: u64,
    stalls: impl IntoIterator<Item = (&'a String, &'a u64)>,
) -> impl Iterator<Item = (&'a str, u64, RGBColor)> {
    let all =
        [("micro-ops", micro_ops)].into_iter().chain(stalls.into_iter().map(|(cause, cycles)| (&**cause, *cycles)));
    all.zip(SHARE_COLOURS.iter().cycle()).map(|((name, cycles), colour)| {
        let [_, red, green, blue] = colour.to_be_bytes();
        (name, cycles, RGBColor(red, green, blue))
    })
}

pub fn cycles_per_bytecode(data: &Data) -> Result<String> {
    let stats = &data.stats;
    let bar = |(name, cycles, colour): (&str, u64, RGBColor)| {
        let share = format!("{:.1}%", percent(cycles, stats.cycles));
        // The collector's window, for one, has no bytecodes.
        let label = match stats.bytecodes {
            0 => share,
            bytecodes => format!("{:.3} ({share})", cycles as f64 / bytecodes as f64),
        };
        Bar { name: name.into(), parts: vec![(cycles as f64, colour)], label }
    };
    bars(&shares(stats.micro_ops, &stats.stall_cycles).map(bar).collect::<Vec<_>>())
}

pub fn opcode_mix(data: &Data) -> Result<String> {
    let rows = data.opcodes.iter().take(SHOWN_OPCODES).map(|row| {
        let (share, folded) = (percent(row.count, data.stats.bytecodes), percent(row.folded, row.count));
        Bar {
            name: row.name.clone(),
            parts: vec![(row.folded as f64, BLUE), ((row.count - row.folded) as f64, BROWN)],
            label: if row.folded == 0 { format!("{share:.1}%") } else { format!("{share:.1}%, {folded:.0}% folded") },
        }
    });
    bars(&rows.collect::<Vec<_>>())
}

/// As in `1.5 M`.
fn short(value: &f64) -> String {
    let (size, unit) =
        [(1e9, " G"), (1e6, " M"), (1e3, " k")].into_iter().find(|unit| *value >= unit.0).unwrap_or((1.0, ""));
    format!("{}{unit}", (value / size * 1e3).round() / 1e3)
}

fn over_time(data: &Data, highest: f64, draw: impl FnOnce(&mut Chart) -> Result<()>) -> Result<String> {
    drawing(HEIGHT, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(10)
            .margin_right(30)
            .x_label_area_size(40)
            .y_label_area_size(55)
            .build_cartesian_2d(0.0..data.stats.cycles as f64, 0.0..highest.max(1.0))?;
        let origin = if data.first_cycle == 0 { "reset".into() } else { format!("cycle {}", data.first_cycle) };
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .x_labels(7)
            .y_labels(6)
            .x_desc(format!("Cycles since {origin}"))
            .x_label_formatter(&short)
            .y_label_formatter(&short)
            .label_style(FONT)
            .draw()?;
        draw(&mut chart)
    })
}

/// A value that holds throughout each interval.
fn steps(data: &Data, value: impl Fn(&Interval) -> f64) -> Vec<(f64, f64)> {
    let corners = |interval: &Interval| {
        [interval.end - interval.cycles, interval.end].map(|at| ((at - data.first_cycle) as f64, value(interval)))
    };
    data.timeline.iter().flat_map(corners).collect()
}

fn lines(data: &Data, lines: &[(Vec<(f64, f64)>, RGBColor)]) -> Result<String> {
    let highest = lines.iter().flat_map(|line| &line.0).map(|point| point.1).fold(0.0, f64::max);
    over_time(data, highest * 1.05, |chart| {
        chart
            .draw_series(lines.iter().map(|(points, colour)| PathElement::new(&points[..], colour.stroke_width(2))))?;
        Ok(())
    })
}

pub fn stalls_over_time(data: &Data) -> Result<String> {
    let layers: Vec<_> = shares(0, &data.stats.stall_cycles).map(|share| share.2).enumerate().collect();
    over_time(data, 100.0, |chart| {
        // Each layer covers the lower part of the one above it.
        chart.draw_series(layers.into_iter().rev().map(|(layer, colour)| {
            let height = |interval: &Interval| {
                let below = shares(interval.micro_ops, &interval.stall_cycles).take(layer + 1);
                percent(below.map(|share| share.1).sum(), interval.cycles)
            };
            let floor = vec![(data.stats.cycles as f64, 0.0), (0.0, 0.0)];
            Polygon::new([steps(data, height), floor].concat(), colour.filled())
        }))?;
        Ok(())
    })
}

pub fn misses(data: &Data) -> Result<String> {
    let rate = |count: fn(&Interval) -> u64| steps(data, |interval| 10.0 * percent(count(interval), interval.cycles));
    lines(data, &[(rate(|interval| interval.instruction_misses), BLUE), (rate(|interval| interval.data_misses), BROWN)])
}

pub fn heap(data: &Data) -> Result<String> {
    let mut points: Vec<_> = data.timeline.iter().map(|interval| (interval.end, interval.heap_bytes)).collect();
    // With more collections than that, the samples show as much as the chart can.
    for pause in data.pauses.iter().filter(|_| data.pauses.len() < PAUSE_BARS as usize) {
        points.extend([(pause.start, pause.heap_bytes_before), (pause.start + pause.cycles, pause.heap_bytes_after)]);
    }
    points.sort();
    let points = points.into_iter().map(|(cycle, bytes)| ((cycle - data.first_cycle) as f64, f64::from(bytes)));
    lines(data, &[(points.collect(), BROWN)])
}

pub fn pauses(data: &Data) -> Result<String> {
    let width = data.stats.cycles as f64 / PAUSE_BARS;
    let place = |start: u64| ((start - data.first_cycle) as f64 / width).floor();
    let sharing = data.pauses.chunk_by(|one, next| place(one.start) == place(next.start));
    over_time(data, data.stats.gc.max_pause_cycles as f64 * 1.05, |chart| {
        chart.draw_series(sharing.map(|pauses| {
            let (left, longest) = (place(pauses[0].start) * width, pauses.iter().map(|pause| pause.cycles).max());
            let foot_and_head = [(left, 0.0), (left, longest.unwrap_or(0) as f64)];
            PathElement::new(foot_and_head, BROWN.stroke_width(3))
        }))?;
        Ok(())
    })
}
