//! A line for each competitor: how many boards it proves within each time (a cactus plot), or in a
//! series of sizes its time at each.
//!
//! Invariant: series differ in marker or dash as well as colour.

use std::io::{self, Write};

use itertools::Itertools;

use crate::report::svg::{self, INK};
use crate::tools::compare::{Row, median};

/// Okabe and Ito's palette, which holds up without colour vision.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
/// Paths from a marker's centre.
const MARKERS: [&str; 5] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
    "m-4 -4h8v8h-8z",
    "m0 -5l5 9h-10z",
    "m0 -5l5 5l-5 5l-5 -5z",
    "m0 5l5 -9h-10z",
];
const DASHES: [&str; 4] = ["none", "7 4", "2 3", "9 3 2 3"];
const LEFT: usize = 92;
const TOP: usize = 44;
const WIDTH: usize = 480;
const HEIGHT: usize = 320;
const LINE: usize = 20;

struct Series {
    label: String,
    /// A place on the horizontal axis, and seconds.
    points: Vec<(usize, f64)>,
}

struct Axes {
    /// The values at the left and the right.
    span: [usize; 2],
    /// The powers of ten at the bottom and the top.
    decades: [i32; 2],
}

impl Axes {
    fn x(&self, value: usize) -> usize {
        let [first, last] = self.span;
        LEFT + WIDTH * (value - first) / (last - first).max(1)
    }

    fn y(&self, seconds: f64) -> usize {
        let [low, high] = self.decades.map(f64::from);
        TOP + (HEIGHT as f64 * (high - seconds.log10()) / (high - low)).round() as usize
    }
}

/// One series per competitor, labelled by the options that differ between them.
fn series(rows: &[Row]) -> Vec<Series> {
    let competitors = rows.iter().map(Row::competitor).unique().collect_vec();
    let is_shown = |&part: &usize| {
        competitors.len() == 1 || !competitors.iter().map(|competitor| competitor[part]).all_equal()
    };
    let one = |competitor: &[&str; 5]| {
        let mut names = (0..5).filter(is_shown).map(|part| {
            if part == 4 { format!("presolve {}", competitor[4]) } else { competitor[part].into() }
        });
        let its_rows = rows.iter().filter(|row| row.competitor() == *competitor).collect_vec();
        let proven = its_rows.iter().filter(|row| row.is_proven()).count();
        Series { label: format!("{} ({proven})", names.join(", ")), points: points(&its_rows) }
    };
    competitors.iter().map(one).collect()
}

/// What was not proven counts as endless, and has no point.
fn points(rows: &[&Row]) -> Vec<(usize, f64)> {
    let seconds = |row: &&Row| if row.is_proven() { row.seconds.max(1e-6) } else { f64::INFINITY };
    let at_size =
        |rows: &[&Row]| Some((rows[0].size? as usize, median(rows.iter().map(seconds).collect())));
    let by_size: Option<Vec<_>> = rows.chunk_by(|a, b| a.size == b.size).map(at_size).collect();
    let mut points = by_size
        .unwrap_or_else(|| (1..).zip(rows.iter().map(seconds).sorted_by(f64::total_cmp)).collect());
    points.retain(|(_, seconds)| seconds.is_finite());
    points
}

pub(super) fn write(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let series = series(rows);
    let (fastest, slowest) = series
        .iter()
        .flat_map(|series| &series.points)
        .map(|&(_, seconds)| seconds)
        .minmax()
        .into_option()
        .unwrap_or((0.001, 1.0));
    let low = fastest.log10().floor() as i32;
    let sizes = rows.iter().filter_map(|row| row.size).minmax().into_option();
    let boards = rows.iter().map(|row| &row.board).dedup().count().max(1);
    let axes = Axes {
        span: sizes.map_or([0, boards], |(first, last)| [first as usize, last as usize]),
        decades: [low, (slowest.log10().ceil() as i32).max(low + 1)],
    };
    let legend = LEFT + WIDTH + 28;
    let width = legend
        + 52
        + series.iter().map(|series| svg::text_width(&series.label)).fold(150, usize::max);
    let (title, names) = match sizes {
        Some(_) => ("Time to prove the minimum, by size", ["side of the board", "median seconds"]),
        None => ("Boards proven within each time", ["boards proven", "seconds for one board"]),
    };
    svg::open(width, TOP + (HEIGHT + 56).max((series.len() + 2) * LINE), title, out)?;
    svg::text(LEFT, 26, r#" font-weight="bold""#, title, out)?;
    draw_axes(&axes, names, out)?;
    svg::text(legend, TOP + 4, r#" font-weight="bold""#, "setup (boards proven)", out)?;
    for (index, Series { label, points }) in series.iter().enumerate() {
        let points =
            points.iter().map(|&(value, seconds)| (axes.x(value), axes.y(seconds))).collect_vec();
        draw_series(index, &points, points.len().div_ceil(25).max(1), out)?;
        let y = TOP + (index + 1) * LINE;
        draw_series(index, &[(legend, y), (legend + 34, y)], 1, out)?;
        svg::text(legend + 44, y + 4, "", label, out)?;
    }
    svg::close(out)
}

fn draw_axes(axes: &Axes, [across, up]: [&str; 2], out: &mut dyn Write) -> io::Result<()> {
    let bottom = TOP + HEIGHT;
    for decade in axes.decades[0]..=axes.decades[1] {
        let (seconds, places) = (10f64.powi(decade), usize::try_from(-decade).unwrap_or(0));
        writeln!(out, r##"<path d="M{LEFT} {}h{WIDTH}" stroke="#d0d7de"/>"##, axes.y(seconds))?;
        svg::text(
            LEFT - 8,
            axes.y(seconds) + 4,
            r#" text-anchor="end""#,
            &format!("{seconds:.places$}"),
            out,
        )?;
    }
    let steps = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
    let [first, last] = axes.span;
    for value in (first..=last)
        .step_by(steps.into_iter().find(|step| step * 16 >= last - first).unwrap_or(1))
    {
        writeln!(out, r#"<path d="M{} {bottom}v5" stroke="{INK}"/>"#, axes.x(value))?;
        svg::text(axes.x(value), bottom + 20, r#" text-anchor="middle""#, &value.to_string(), out)?;
    }
    writeln!(out, r#"<path d="M{LEFT} {TOP}v{HEIGHT}h{WIDTH}" fill="none" stroke="{INK}"/>"#)?;
    svg::text(LEFT + WIDTH / 2, bottom + 42, r#" text-anchor="middle""#, across, out)?;
    let turned = format!(
        r#" text-anchor="middle" transform="translate(18 {}) rotate(-90)""#,
        TOP + HEIGHT / 2
    );
    svg::text(0, 0, &turned, up, out)
}

/// A line through `points`, with a marker on every `stride`-th.
fn draw_series(
    index: usize,
    points: &[(usize, usize)],
    stride: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (colour, marker) = (COLOURS[index % COLOURS.len()], MARKERS[index % MARKERS.len()]);
    let dash = DASHES[index / MARKERS.len() % DASHES.len()];
    let line = points.iter().map(|(x, y)| format!("{x},{y}")).join(" ");
    writeln!(
        out,
        r#"<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="1.5" stroke-dasharray="{dash}"/>"#
    )?;
    let markers =
        points.iter().rev().step_by(stride).map(|(x, y)| format!("M{x} {y}{marker}")).join("");
    let fill = if (index / MARKERS.len()).is_multiple_of(2) { colour } else { svg::PAPER };
    writeln!(out, r#"<path d="{markers}" fill="{fill}" stroke="{colour}"/>"#)
}
