//! Each competitor's results over all the boards.
//!
//! Invariant: a board that a competitor did not prove never counts in its favour.

use std::time::Duration;

use itertools::Itertools;

use super::{Row, median};

pub(crate) struct Standing {
    /// The solver and its four options.
    pub competitor: [String; 5],
    pub boards: usize,
    pub proven: usize,
    pub median_seconds: f64,
    pub total_seconds: f64,
    /// The mean time, where a board that was not proven counts as twice the time limit. Without a
    /// limit, it then is infinite.
    pub par2: f64,
    /// How far the runs would move `par2`.
    pub spread: Option<f64>,
    /// Over the boards that it proved.
    pub median_conflicts: Option<u64>,
}

/// Best first. `rows` has the same number of `competitors` for each board, in the same order.
pub(crate) fn standings(
    rows: &[Row],
    competitors: usize,
    limit: Option<Duration>,
) -> Vec<Standing> {
    let penalty = limit.map_or(f64::INFINITY, |limit| 2.0 * limit.as_secs_f64());
    let standing = |first: usize| {
        let own = rows[first..].iter().step_by(competitors).collect_vec();
        let proven = own.iter().filter(|row| row.is_proven()).collect_vec();
        let times = own.iter().map(|row| row.seconds).collect_vec();
        let score = |row: &&Row| if row.is_proven() { row.seconds } else { penalty };
        let conflicts = proven.iter().flat_map(|row| row.stats.conflicts).map(|count| count as f64);
        let conflicts = Some(conflicts.collect_vec()).filter(|counts| !counts.is_empty());
        let spread: Option<f64> = proven.iter().map(|row| row.spread).sum();
        Standing {
            // A default may differ from board to board.
            competitor: std::array::from_fn(|at| {
                own.iter().map(|row| row.competitor()[at]).unique().join("/")
            }),
            boards: own.len(),
            proven: proven.len(),
            total_seconds: times.iter().sum(),
            median_seconds: median(times),
            par2: own.iter().map(score).sum::<f64>() / own.len() as f64,
            spread: spread.map(|spread| spread / own.len() as f64),
            median_conflicts: conflicts.map(|counts| median(counts).round() as u64),
        }
    };
    let standings = (0..competitors.min(rows.len())).map(standing);
    standings.sorted_by(|a, b| a.par2.total_cmp(&b.par2).then(b.proven.cmp(&a.proven))).collect()
}
