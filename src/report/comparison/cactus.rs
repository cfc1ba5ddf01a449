//! A cactus plot: for each contender, how many boards it proves within each time.
//!
//! Invariant: series differ in marker or dash as well as colour.

use std::io::{self, Write};

use itertools::Itertools;

use crate::report::svg::{self, INK};
use crate::tools::compare::Row;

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
const LEFT: usize = 76;
const TOP: usize = 44;
const WIDTH: usize = 480;
const HEIGHT: usize = 320;
const LINE: usize = 20;

struct Series {
    label: String,
    /// Of the proven rows, in rising order.
    seconds: Vec<f64>,
}

struct Axes {
    boards: usize,
    /// The powers of ten at the bottom and the top.
    decades: [i32; 2],
}

impl Axes {
    fn x(&self, boards: usize) -> usize {
        LEFT + WIDTH * boards / self.boards
    }

    fn y(&self, seconds: f64) -> usize {
        let [low, high] = self.decades.map(f64::from);
        TOP + (HEIGHT as f64 * (high - seconds.log10()) / (high - low)).round() as usize
    }
}

/// One series per contender, labelled by the options that differ between them.
fn series(rows: &[Row]) -> Vec<Series> {
    let contenders = rows.iter().map(Row::contender).unique().collect_vec();
    let is_shown = |&part: &usize| {
        contenders.len() == 1 || !contenders.iter().map(|contender| contender[part]).all_equal()
    };
    let one = |contender: &[&str; 5]| {
        let mut names = (0..5).filter(is_shown).map(|part| {
            if part == 4 { format!("presolve {}", contender[4]) } else { contender[part].into() }
        });
        let proven = rows.iter().filter(|row| row.is_proven() && row.contender() == *contender);
        let seconds =
            proven.map(|row| row.seconds.max(1e-6)).sorted_by(f64::total_cmp).collect_vec();
        Series { label: format!("{} ({})", names.join(", "), seconds.len()), seconds }
    };
    contenders.iter().map(one).collect()
}

pub(super) fn write(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let series = series(rows);
    let (fastest, slowest) = series
        .iter()
        .flat_map(|series| &series.seconds)
        .copied()
        .minmax()
        .into_option()
        .unwrap_or((0.001, 1.0));
    let low = fastest.log10().floor() as i32;
    let axes = Axes {
        boards: rows.iter().map(|row| &row.board).dedup().count().max(1),
        decades: [low, (slowest.log10().ceil() as i32).max(low + 1)],
    };
    let legend = LEFT + WIDTH + 28;
    let width = legend
        + 52
        + series.iter().map(|series| svg::text_width(&series.label)).fold(150, usize::max);
    let title = "Boards proven within each time";
    svg::open(width, TOP + (HEIGHT + 56).max((series.len() + 2) * LINE), title, out)?;
    svg::text(LEFT, 26, r#" font-weight="bold""#, title, out)?;
    draw_axes(&axes, out)?;
    svg::text(legend, TOP + 4, r#" font-weight="bold""#, "setup (boards proven)", out)?;
    for (index, Series { label, seconds }) in series.iter().enumerate() {
        let points = seconds
            .iter()
            .enumerate()
            .map(|(done, &seconds)| (axes.x(done + 1), axes.y(seconds)))
            .collect_vec();
        draw_series(index, &points, points.len().div_ceil(25).max(1), out)?;
        let y = TOP + (index + 1) * LINE;
        draw_series(index, &[(legend, y), (legend + 34, y)], 1, out)?;
        svg::text(legend + 44, y + 4, "", label, out)?;
    }
    svg::close(out)
}

fn draw_axes(axes: &Axes, out: &mut dyn Write) -> io::Result<()> {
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
    for boards in (0..=axes.boards)
        .step_by(steps.into_iter().find(|step| step * 12 >= axes.boards).unwrap_or(1))
    {
        writeln!(out, r#"<path d="M{} {bottom}v5" stroke="{INK}"/>"#, axes.x(boards))?;
        svg::text(
            axes.x(boards),
            bottom + 20,
            r#" text-anchor="middle""#,
            &boards.to_string(),
            out,
        )?;
    }
    writeln!(out, r#"<path d="M{LEFT} {TOP}v{HEIGHT}h{WIDTH}" fill="none" stroke="{INK}"/>"#)?;
    svg::text(LEFT + WIDTH / 2, bottom + 42, r#" text-anchor="middle""#, "boards proven", out)?;
    let turned = format!(
        r#" text-anchor="middle" transform="translate(18 {}) rotate(-90)""#,
        TOP + HEIGHT / 2
    );
    svg::text(0, 0, &turned, "seconds for one board", out)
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
