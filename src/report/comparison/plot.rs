//! A line for each competitor: its boards from the easiest to the hardest (a cactus plot), or in a
//! series of sizes its median at each.
//!
//! Series differ in marker and in dash, so that a plot reads without colour.

use std::io::{self, Write};

use itertools::Itertools;

use crate::report::svg::{self, INK};
use crate::tools::compare::{Figure, Measurement, Run, RunStatus, Spread};

/// Okabe and Ito's palette, which holds up without colour vision.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#e69f00", "#56b4e9"];
/// The SVG path of each marker, from its centre.
const MARKERS: [&str; 5] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
    "m-4 -4h8v8h-8z",
    "m0 -5l5 9h-10z",
    "m0 -5l5 5l-5 5l-5 -5z",
    "m0 5l5 -9h-10z",
];
const CROSS: &str = "m-4 -4l8 8m0 -8l-8 8";
const DASHES: [&str; 6] = ["none", "8 4", "2 3", "10 3 2 3", "4 4", "14 4"];
const WHITE: &str = "#fff";
const LEFT: usize = 92;
const TOP: usize = 44;
const WIDTH: usize = 480;
const HEIGHT: usize = 320;
const LINE: usize = 20;
/// The room between the first or the last value and the end of the horizontal axis.
const MARGIN: usize = 12;

/// What a plot shows on its vertical axis, which is logarithmic.
pub(crate) struct Quantity {
    name: &'static str,
    figure: Figure,
    /// The least value that is drawn. Anything less is drawn as this.
    least: f64,
}

pub(crate) const SECONDS: Quantity =
    Quantity { name: "seconds", figure: Run::seconds, least: 1e-6 };
pub(crate) const CONFLICTS: Quantity =
    Quantity { name: "conflicts", figure: Run::conflicts, least: 1.0 };

/// The runs of one competitor at one place on the horizontal axis.
struct Point {
    place: usize,
    spread: Spread,
    /// Whether the median run was proven, so that the line goes through it.
    is_proven: bool,
    /// The figure of each run that was stopped.
    stops: Vec<f64>,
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
        LEFT + MARGIN + (WIDTH - 2 * MARGIN) * (value - first) / (last - first).max(1)
    }

    fn y(&self, value: f64) -> usize {
        let [low, high] = self.decades.map(f64::from);
        TOP + (HEIGHT as f64 * (high - value.log10()) / (high - low)).round() as usize
    }
}

impl Quantity {
    /// In a series of sizes, a place has all the runs of that size. Otherwise the nth place has the
    /// nth easiest board of each round of runs.
    fn points(&self, measurement: &Measurement, competitor: usize) -> Vec<Point> {
        let own = measurement
            .runs
            .iter()
            .filter(|run| run.competitor == competitor && run.outcome <= RunStatus::Stopped);
        let own = own.filter_map(|run| Some((run, (self.figure)(run)?.max(self.least))));
        let key = |run: &Run| (run.number, run.outcome.is_proven());
        let ranked = own.sorted_by(|(a, x), (b, y)| {
            key(a).0.cmp(&key(b).0).then(key(b).1.cmp(&key(a).1)).then(x.total_cmp(y))
        });
        let ranked = ranked.collect_vec();
        let rounds = ranked.chunk_by(|(a, _), (b, _)| a.number == b.number);
        let placed = rounds.flat_map(|round| round.iter().zip(1..)).map(|(&(run, value), rank)| {
            let size = measurement.boards[run.board].size;
            (size.map_or(rank, |size| size as usize), (value, run.outcome.is_proven()))
        });
        let point = |(place, values): (usize, Vec<(f64, bool)>)| {
            let stops =
                values.iter().filter(|(_, is_proven)| !is_proven).map(|it| it.0).collect_vec();
            let (spread, is_proven) =
                (Spread::of(values.iter().copied())?, 2 * stops.len() < values.len());
            Some(Point { place, spread, is_proven, stops })
        };
        placed.into_group_map().into_iter().filter_map(point).sorted_by_key(|it| it.place).collect()
    }

    pub fn plot(&self, measurement: &Measurement, out: &mut dyn Write) -> io::Result<()> {
        let series =
            (0..measurement.competitors.len()).map(|at| self.points(measurement, at)).collect_vec();
        let values =
            series.iter().flatten().flat_map(|point| [point.spread.low, point.spread.high]);
        let (least, most) = values.minmax().into_option().unwrap_or((1.0, 1.0));
        let low = least.log10().floor() as i32;
        let sizes = measurement.boards.iter().filter_map(|board| board.size).minmax().into_option();
        let axes = Axes {
            span: sizes.map_or([1, measurement.boards.len()], |(a, b)| [a as usize, b as usize]),
            decades: [low, (most.log10().ceil() as i32).max(low + 1)],
        };
        let (across, spread) = match sizes {
            Some(_) => ("side of the board", "bar: range of boards and runs"),
            None => ("boards, from the easiest", "bar: range of the runs"),
        };
        let (labels, legend) = (labels(measurement), LEFT + WIDTH + 28);
        let width = legend + 52 + labels.iter().map(|it| svg::text_width(it)).fold(170, usize::max);
        let height = TOP + (HEIGHT + 56).max((labels.len() + 5) * LINE);
        let title = format!("Median {} to prove the minimum", self.name);
        svg::open_blank(width, height, &title, out)?;
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{WHITE}"/>"#)?;
        svg::text(LEFT, 26, r#" font-weight="bold""#, &title, out)?;
        draw_axes(&axes, [across, self.name], out)?;
        svg::text(legend, TOP + 4, r#" font-weight="bold""#, "setup (boards proven)", out)?;
        for (index, (points, label)) in series.iter().zip(&labels).enumerate() {
            // Series stand a little apart, so that one's bars do not hide another's.
            let shift = (2 * MARGIN - 8).min(3 * series.len()) as f64
                * ((index as f64 + 0.5) / series.len() as f64 - 0.5);
            draw_series(index, points, &axes, shift.round() as isize, out)?;
            let y = TOP + (index + 1) * LINE;
            draw_line(index, &[(legend, y), (legend + 36, y)], &[(legend + 18, y)], out)?;
            svg::text(legend + 44, y + 4, "", label, out)?;
        }
        let y = TOP + (labels.len() + 2) * LINE;
        svg::text(legend, y, "", spread, out)?;
        if series.iter().flatten().any(|point| !point.stops.is_empty()) {
            svg::text(legend, y + LINE, "", "×: a run that timed out", out)?;
        }
        svg::close(out)
    }
}

/// For each competitor, the options in which they differ, and how many boards it proved.
fn labels(measurement: &Measurement) -> Vec<String> {
    let (names, rows) =
        (measurement.competitors.iter().map(|it| it.names()).collect_vec(), measurement.rows());
    let is_shown = |&part: &usize| names.len() == 1 || !names.iter().map(|it| it[part]).all_equal();
    let label = |(index, own): (usize, &[&str; 5])| {
        let part = |part| format!("{}{}", if part == 4 { "presolve " } else { "" }, own[part]);
        let proven =
            rows.iter().filter(|row| row.runs[0].competitor == index && row.outcome().is_proven());
        format!("{} ({})", (0..5).filter(is_shown).map(part).join(", "), proven.count())
    };
    names.iter().enumerate().map(label).collect()
}

fn draw_axes(axes: &Axes, [across, up]: [&str; 2], out: &mut dyn Write) -> io::Result<()> {
    let (bottom, [low, high]) = (TOP + HEIGHT, axes.decades);
    // A short axis has marks between its powers of ten too.
    let multiples: &[f64] = if high - low <= 2 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    for (decade, multiple) in
        itertools::iproduct!(low..=high, multiples).filter(|it| it.0 < high || *it.1 == 1.0)
    {
        let (value, places) =
            (multiple * 10f64.powi(decade), usize::try_from(-decade).unwrap_or(0));
        writeln!(out, r##"<path d="M{LEFT} {}h{WIDTH}" stroke="#ddd"/>"##, axes.y(value))?;
        svg::text(
            LEFT - 8,
            axes.y(value) + 4,
            r#" text-anchor="end""#,
            &format!("{value:.places$}"),
            out,
        )?;
    }
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
    let [first, last] = axes.span;
    let step = steps.find(|step| step * 16 >= last - first).unwrap_or(1);
    for value in (first..=last).filter(|value| value % step == 0) {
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

/// Draws one series: its bars, its line and a cross for each stopped run, all moved sideways by
/// `shift`.
fn draw_series(
    index: usize,
    points: &[Point],
    axes: &Axes,
    shift: isize,
    out: &mut dyn Write,
) -> io::Result<()> {
    const MOST_MARKERS: usize = 25;
    let (colour, x) = (COLOURS[index % COLOURS.len()], |point: &Point| {
        axes.x(point.place).saturating_add_signed(shift)
    });
    let marked = points.iter().rev().step_by(points.len().div_ceil(MOST_MARKERS).max(1));
    let bar =
        |it: &Point| format!("M{} {}V{}", x(it), axes.y(it.spread.low), axes.y(it.spread.high));
    writeln!(
        out,
        r#"<path d="{}" stroke="{colour}" stroke-opacity="0.6"/>"#,
        marked.clone().map(bar).join("")
    )?;
    let centre = |it: &Point| it.is_proven.then(|| (x(it), axes.y(it.spread.median)));
    draw_line(
        index,
        &points.iter().filter_map(centre).collect_vec(),
        &marked.filter_map(centre).collect_vec(),
        out,
    )?;
    let stops = points.iter().flat_map(|it| it.stops.iter().map(|&value| (x(it), axes.y(value))));
    let crosses = stops.unique().map(|(x, y)| format!("M{x} {y}{CROSS}")).join("");
    writeln!(out, r#"<path d="{crosses}" stroke="{colour}" stroke-width="1.5"/>"#)
}

fn draw_line(
    index: usize,
    points: &[(usize, usize)],
    markers: &[(usize, usize)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (colour, dash) = (COLOURS[index % COLOURS.len()], DASHES[index % DASHES.len()]);
    let line = points.iter().map(|(x, y)| format!("{x},{y}")).join(" ");
    writeln!(
        out,
        r#"<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="1.5" stroke-dasharray="{dash}"/>"#
    )?;
    let marker = MARKERS[index % MARKERS.len()];
    let markers = markers.iter().map(|(x, y)| format!("M{x} {y}{marker}")).join("");
    let fill = if index.is_multiple_of(2) { colour } else { WHITE };
    writeln!(out, r#"<path d="{markers}" fill="{fill}" stroke="{colour}"/>"#)
}
