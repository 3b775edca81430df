//! Draws charts as SVG, with plotters. They are narrow, so that their text can be read on a phone.

use std::ops::Range;

use kingrace_arena::stats::Estimate;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    Cartesian2d, ChartBuilder, ChartContext, Circle, Color, DrawingArea, DrawingAreaErrorKind,
    IntoDrawingArea, IntoFont, LineSeries, PathElement, RGBColor, Rectangle, SVGBackend, TextStyle,
    WHITE,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::lettering::{width, wrapped};
use super::{IntervalRow, Line, Plot, printable};
use crate::phrase;

// The style sheet finds these colours by value, to restyle them for a dark page.
const INK: RGBColor = RGBColor(0x1f, 0x29, 0x33);
const MUTED: RGBColor = RGBColor(0x5f, 0x6b, 0x76);
const RULE: RGBColor = RGBColor(0xe4, 0xe2, 0xdc);
const SERIES: [RGBColor; 4] = [
    RGBColor(0x17, 0x69, 0xaa),
    RGBColor(0xd9, 0x66, 0x0b),
    RGBColor(0x2e, 0x9e, 0x6b),
    RGBColor(0xa3, 0x63, 0xc9),
];

const WIDTH: u32 = 420;
const ROW_HEIGHT: u32 = 30;
const AXIS_HEIGHT: u32 = 42;
/// The room at the right for the last tick's label.
const MARGIN: u32 = 22;
/// A wider label gets whole lines above its row, so that none is ever cut.
const WIDEST_LABEL: u32 = 200;
/// The room for a line of text that runs across the chart.
const LINE_WIDTH: u32 = WIDTH - 2 * MARGIN;
const LINE_HEIGHT: u32 = 16;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Axes<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

impl Plot {
    /// The chart as an SVG element, which is also a whole SVG file.
    pub(crate) fn svg(&self) -> String {
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, (WIDTH, self.height())).into_drawing_area();
        self.draw(area).expect("drawing into a string cannot fail");
        svg
    }

    fn height(&self) -> u32 {
        let rows_height = |labels: Vec<&str>, row: u32| {
            let above = LINE_HEIGHT * lines_above(&labels);
            above + (row + above) * labels.len().max(1) as u32
        };
        let plot = match self {
            Self::Intervals { series, rows, .. } => {
                let row = ROW_HEIGHT + if series.len() > 1 { 8 } else { 0 };
                rows_height(rows.iter().map(|row| &*row.label).collect(), row) + AXIS_HEIGHT
            }
            Self::Shares(rows) => rows_height(rows.iter().map(|row| &*row.0).collect(), ROW_HEIGHT),
            Self::Histogram { .. } | Self::Lines { .. } | Self::Scores { .. } => 220,
        };
        self.legend().height + plot
    }

    fn legend(&self) -> Legend {
        match self {
            Self::Intervals { series, .. } => {
                Legend::of(series.iter().map(String::as_str).collect())
            }
            Self::Lines { lines, .. } | Self::Scores { lines, .. } => {
                Legend::of(lines.iter().map(|line| &*line.name).collect())
            }
            Self::Shares(_) | Self::Histogram { .. } => Legend::default(),
        }
    }

    fn draw(&self, whole: Area<'_>) -> Drawn {
        whole.fill(&WHITE)?;
        let (area, axis) = (&self.legend().draw(&whole)?, self.axis());
        match self {
            Self::Intervals { rows, reference, .. } => intervals(area, axis, rows, *reference)?,
            Self::Shares(rows) => shares(area, rows)?,
            Self::Histogram { bin_width, counts, .. } => {
                histogram(area, axis, f64::from(*bin_width), counts)?;
            }
            Self::Lines { lines: paths, levels, .. } => lines(area, axis, paths, levels, None)?,
            Self::Scores { lines: paths, ply } => {
                lines(area, axis, paths, &[(String::new(), 0.0)], Some(*ply))?;
            }
        }
        whole.present()
    }
}

/// The names of several series, in as many rows as they need.
#[derive(Default)]
struct Legend {
    /// Where each name begins, and its lines.
    entries: Vec<((i32, i32), Vec<String>)>,
    height: u32,
}

impl Legend {
    fn of(names: Vec<&str>) -> Self {
        let (mut legend, mut x, mut y) = (Self::default(), 10, 12);
        for name in names.iter().filter(|_| names.len() > 1) {
            if x > 10 && x + width(name) > LINE_WIDTH {
                (x, y) = (10, legend.height - 14 + LINE_HEIGHT);
            }
            let lines = wrapped(name, LINE_WIDTH);
            legend.height = y + 14 + LINE_HEIGHT * (lines.len() as u32 - 1);
            legend.entries.push(((x as i32, y as i32), lines));
            x += width(name) + 22;
        }
        legend
    }

    /// Returns the area that is left below it.
    fn draw<'a>(&self, area: &Area<'a>) -> Drawn<Area<'a>> {
        for (series, ((x, y), lines)) in self.entries.iter().enumerate() {
            area.draw(&Circle::new((*x, *y), 4, colour(series).filled()))?;
            for (line, down) in lines.iter().zip(0..) {
                let place = (x + 9, y + down * LINE_HEIGHT as i32);
                area.draw_text(line, &style(INK, HPos::Left), place)?;
            }
        }
        Ok(area.margin(self.height, 0, 0, 0))
    }
}

fn intervals(area: &Area<'_>, axis: &str, rows: &[IntervalRow], reference: f64) -> Drawn {
    let estimates = rows.iter().flat_map(|row| &row.estimates);
    let ends = estimates.flat_map(|estimate| [estimate.low, estimate.high]);
    let labels: Vec<&str> = rows.iter().map(|row| row.label.as_str()).collect();
    let mut axes = labelled_rows(area, &labels, span(ends.chain([reference])), AXIS_HEIGHT)?;
    grid(area, &mut axes, axis, false)?;
    let top = rows.len() as f64;
    axes.draw_series([PathElement::new([(reference, 0.0), (reference, top)], MUTED)])?;
    for (index, row) in rows.iter().enumerate() {
        let first = top - 0.5 - index as f64 + 0.15 * (row.estimates.len() as f64 - 1.0);
        for (series, &Estimate { value, low, high }) in row.estimates.iter().enumerate() {
            let (y, colour) = (first - 0.3 * series as f64, colour(series));
            axes.draw_series([PathElement::new([(low, y), (high, y)], colour.stroke_width(2))])?;
            axes.draw_series([Circle::new((value, y), 4, colour.filled())])?;
        }
    }
    Ok(())
}

fn shares(area: &Area<'_>, rows: &[(String, f64)]) -> Drawn {
    let largest = rows.iter().map(|row| row.1).fold(0.01, f64::max);
    let labels: Vec<&str> = rows.iter().map(|row| row.0.as_str()).collect();
    // The longest bar leaves room for its figure.
    let room = f64::from(WIDTH - MARGIN - left_margin(&labels));
    let figure = rows.iter().map(|row| width(&phrase::percent(row.1))).max().unwrap_or(0);
    let mut axes =
        labelled_rows(area, &labels, 0.0..largest * room / (room - f64::from(figure)), 0)?;
    for (index, &(_, share)) in rows.iter().enumerate() {
        let y = (rows.len() - index) as f64 - 0.5;
        axes.draw_series([Rectangle::new([(0.0, y - 0.3), (share, y + 0.3)], colour(0).filled())])?;
        write_at(area, &axes, &phrase::percent(share), (share, y), (6, 0), (MUTED, HPos::Left))?;
    }
    Ok(())
}

fn histogram(area: &Area<'_>, axis: &str, bin_width: f64, counts: &[u64]) -> Drawn {
    let highest = counts.iter().copied().max().unwrap_or(0).max(4) as f64;
    let across = 0.0..bin_width * counts.len().max(1) as f64;
    let mut axes = gridded(area, axis, across, 0.0..highest * 1.05)?;
    axes.draw_series(counts.iter().enumerate().map(|(bin, &count)| {
        let (left, right) = (bin as f64 * bin_width, (bin + 1) as f64 * bin_width);
        let mut bar = Rectangle::new([(left, 0.0), (right, count as f64)], colour(0).filled());
        bar.set_margin(0, 0, 0, 1);
        bar
    }))?;
    Ok(())
}

fn lines(
    area: &Area<'_>,
    axis: &str,
    lines: &[Line],
    levels: &[(String, f64)],
    ply: Option<usize>,
) -> Drawn {
    let points = || lines.iter().flat_map(|line| &line.points);
    let across = from_first(points().map(|point| point.0).chain(ply.map(|_| 0.0)));
    let up = span(points().map(|point| point.1).chain(levels.iter().map(|level| level.1)));
    let mut axes = gridded(area, axis, across.clone(), up.clone())?;
    for (label, level) in levels {
        axes.draw_series([PathElement::new(
            [(across.start, *level), (across.end, *level)],
            MUTED,
        )])?;
        write_at(area, &axes, label, (across.start, *level), (6, -8), (MUTED, HPos::Left))?;
    }
    if let Some(ply) = ply {
        let x = ply as f64;
        axes.draw_series([PathElement::new([(x, up.start), (x, up.end)], INK)])?;
        let (shift, anchor) =
            if x < across.end / 2.0 { (4, HPos::Left) } else { (-4, HPos::Right) };
        write_at(area, &axes, &format!("ply {ply}"), (x, up.end), (shift, 0), (INK, anchor))?;
    }
    for (series, line) in lines.iter().enumerate() {
        let style = colour(series).stroke_width(2);
        axes.draw_series(LineSeries::new(line.points.iter().copied(), style))?;
        let marked =
            line.points.iter().filter(|point| ply.is_some_and(|ply| point.0 == ply as f64));
        axes.draw_series(marked.map(|&point| Circle::new(point, 5, colour(series).filled())))?;
    }
    Ok(())
}

/// Axes with one unit of height for each label, the first on top.
fn labelled_rows<'a, 'b>(
    area: &'a Area<'b>,
    labels: &[&str],
    across: Range<f64>,
    axis_height: u32,
) -> Drawn<Axes<'a, 'b>> {
    let lines = lines_above(labels);
    let axes = ChartBuilder::on(area)
        .margin_top(lines * LINE_HEIGHT)
        .margin_left(left_margin(labels))
        .margin_right(MARGIN)
        .x_label_area_size(axis_height)
        .build_cartesian_2d(across.clone(), 0.0..labels.len().max(1) as f64)?;
    for (index, label) in labels.iter().enumerate() {
        let y = (labels.len() - index) as f64 - 0.5;
        for (line, up) in wrapped(label, LINE_WIDTH).iter().rev().zip(1..) {
            let (shift, anchor) = match lines {
                0 => ((-8, 0), HPos::Right),
                _ => ((0, -up * LINE_HEIGHT as i32), HPos::Left),
            };
            write_at(area, &axes, line, (across.start, y), shift, (INK, anchor))?;
        }
    }
    Ok(axes)
}

fn gridded<'a, 'b>(
    area: &'a Area<'b>,
    axis: &str,
    across: Range<f64>,
    up: Range<f64>,
) -> Drawn<Axes<'a, 'b>> {
    let mut axes = ChartBuilder::on(area)
        .margin_top(10)
        .margin_right(MARGIN)
        .x_label_area_size(AXIS_HEIGHT)
        .y_label_area_size(widest_tick(&up).max(MARGIN) + 10)
        .build_cartesian_2d(across, up)?;
    grid(area, &mut axes, axis, true)?;
    Ok(axes)
}

/// The ticks, the title of the axis, and the grid's lines: level ones or upright ones.
fn grid(area: &Area<'_>, axes: &mut Axes<'_, '_>, axis: &str, level: bool) -> Drawn {
    let Range { start: left, end: right } = axes.plotting_area().get_pixel_range().0;
    let ticks = (right - left) as u32 / (widest_tick(&axes.x_range()) + 8);
    // The title is centred under the plot, as far as the chart's edge allows.
    let centre = ((left + right) / 2).min((WIDTH - width(axis).min(WIDTH) / 2) as i32);
    let bottom = area.dim_in_pixel().1 as i32;
    area.draw_text(&printable(axis), &style(MUTED, HPos::Center), (centre, bottom - 11))?;

    let mut mesh = axes.configure_mesh();
    if level {
        mesh.disable_x_mesh();
    } else {
        mesh.disable_y_mesh();
    }
    mesh.x_labels(ticks.clamp(3, 7) as usize)
        .y_labels(6)
        .max_light_lines(0)
        .bold_line_style(RULE)
        .axis_style(RULE)
        .set_all_tick_mark_size(3)
        .label_style(style(MUTED, HPos::Center))
        .x_label_formatter(&tick)
        .y_label_formatter(&tick)
        .draw()
}

/// Writes `text` at `shift` pixels from a point of the plot.
fn write_at(
    area: &Area<'_>,
    axes: &Axes<'_, '_>,
    text: &str,
    point: (f64, f64),
    shift: (i32, i32),
    (colour, anchor): (RGBColor, HPos),
) -> Drawn {
    let ((x, y), (left, top)) = (axes.backend_coord(&point), area.get_base_pixel());
    let position = (x - left + shift.0, y - top + shift.1);
    area.draw_text(&printable(text), &style(colour, anchor), position)
}

fn style(colour: RGBColor, anchor: HPos) -> TextStyle<'static> {
    ("sans-serif", 15.5).into_font().color(&colour).pos(Pos::new(anchor, VPos::Center))
}

fn colour(series: usize) -> RGBColor {
    SERIES[series % SERIES.len()]
}

fn tick(value: &f64) -> String {
    // Rounding hides the error of the tick's arithmetic, and adding 0 turns -0 into 0.
    let round = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
    match value.abs() {
        10_000.0.. => format!("{}k", round(value / 1000.0)),
        _ => round(*value).to_string(),
    }
}

/// The room that any tick's label needs on an axis of this range.
fn widest_tick(range: &Range<f64>) -> u32 {
    let step = 10_f64.powf(((range.end - range.start) / 7.0).log10().floor());
    let multiples = (range.start / step).ceil() as i64..=(range.end / step).floor() as i64;
    multiples.map(|multiple| width(&tick(&(multiple as f64 * step)))).max().unwrap_or(0)
}

/// The lines that the longest label takes, or 0 if all are short enough to stand beside their rows.
fn lines_above(labels: &[&str]) -> u32 {
    let are_short = labels.iter().all(|label| width(label) <= WIDEST_LABEL);
    let lines = labels.iter().map(|label| wrapped(label, LINE_WIDTH).len() as u32);
    if are_short { 0 } else { lines.max().unwrap_or(0) }
}

/// The room at the left of labelled rows.
fn left_margin(labels: &[&str]) -> u32 {
    let widest = labels.iter().map(|label| width(label)).max();
    (widest.filter(|&widest| widest <= WIDEST_LABEL).unwrap_or(0) + 10).max(MARGIN)
}

/// The least and the greatest of `values`.
fn ends(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let each = values.filter(|value| value.is_finite()).map(|value| (value, value));
    each.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 0.0))
}

/// A range from the least of `values` to a little past the greatest.
fn from_first(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = ends(values);
    low..low + 1.02 * if high > low { high - low } else { 1.0 }
}

/// A range that holds `values`, with a little room at both ends.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = ends(values);
    let room = if high - low > 1e-9 { 0.07 * (high - low) } else { 1.0 };
    low - room..high + room
}
