//! Each competitor's results over all the boards, and whether one is the best by more than noise.
//!
//! A run that proved nothing never counts in its competitor's favour.

use itertools::Itertools;

use super::{Competitor, Figure, Measurement, Row, Run, RunStatus, Spread};

/// A winner's lead must be less likely than this to arise by chance.
const SIGNIFICANCE: f64 = 0.01;
/// A winner's PAR-2 must be lower than the runner-up's by this share.
const LEAST_LEAD: f64 = 0.05;

pub(crate) struct Standing<'a> {
    pub competitor: &'a Competitor,
    /// The competitor's row for each board.
    pub rows: Vec<Row<'a>>,
    /// The mean time of a run, where one that proved nothing counts as twice the time limit.
    pub par2: f64,
}

pub(crate) struct Summary<'a> {
    /// Each competitor's standing, with the lowest PAR-2 first.
    pub standings: Vec<Standing<'a>>,
    /// Whether the first standing clearly beats the second.
    pub has_winner: bool,
}

impl Standing<'_> {
    pub fn runs(&self) -> impl Iterator<Item = &Run> + Clone {
        self.rows.iter().flat_map(|row| row.runs.iter().copied())
    }

    /// How a figure's median for each board spreads over the boards.
    pub fn spread(&self, figure: Figure) -> Option<Spread> {
        let median = |row: &Row| Some((row.spread(figure)?.median, row.outcome().is_proven()));
        Spread::of(self.rows.iter().filter_map(median))
    }
}

/// The two-sided sign test: the chance that tosses of a fair coin split at least so unevenly.
fn sign_test(wins: usize, losses: usize) -> f64 {
    let tosses = (wins + losses) as f64;
    // The terms are kept as logarithms, since 2 to the power of many tosses overflows.
    let first = -tosses * std::f64::consts::LN_2;
    let terms = (0..=wins.min(losses)).scan(first, |term, heads| {
        let next = *term + ((tosses - heads as f64) / (heads + 1) as f64).ln();
        Some(std::mem::replace(term, next).exp())
    });
    (2.0 * terms.sum::<f64>()).min(1.0)
}

impl Measurement {
    /// A run's time, or twice the limit if it proved nothing.
    fn score(&self, run: &Run) -> f64 {
        let penalty = self.time_limit.map_or(f64::INFINITY, |limit| 2.0 * limit.as_secs_f64());
        if run.outcome.is_proven() { run.found.time.as_secs_f64() } else { penalty }
    }

    /// A round that was interrupted is left out, as it would favour those who had no turn.
    pub fn summary(&self) -> Summary<'_> {
        let rows = self.rows_of(&self.runs[..self.complete_runs]);
        let rows = rows.into_iter().into_group_map_by(|row| row.runs[0].competitor);
        let standings = rows.into_iter().sorted_by_key(|(index, _)| *index).map(|(index, rows)| {
            let mean = |row: &Row| {
                row.runs.iter().map(|run| self.score(run)).sum::<f64>() / row.runs.len() as f64
            };
            let par2 = rows.iter().map(mean).sum::<f64>() / rows.len() as f64;
            Standing { competitor: &self.competitors[index], rows, par2 }
        });
        let standings = standings.sorted_by(|a, b| a.par2.total_cmp(&b.par2)).collect_vec();
        let has_winner = matches!(&standings[..], [best, next, ..] if self.beats(best, next));
        Summary { standings, has_winner }
    }

    /// Runs are paired by their board and their number.
    fn beats(&self, best: &Standing, next: &Standing) -> bool {
        let pairs = best.rows.iter().zip(&next.rows).flat_map(|(a, b)| a.runs.iter().zip(&b.runs));
        let scores = pairs.map(|(own, other)| (self.score(own), self.score(other)));
        let wins = scores.clone().filter(|(own, other)| own < other).count();
        let losses = scores.filter(|(own, other)| own > other).count();
        wins > losses
            && sign_test(wins, losses) < SIGNIFICANCE
            && best.par2 <= (1.0 - LEAST_LEAD) * next.par2
            && best.runs().all(|run| run.outcome <= RunStatus::Stopped)
    }
}

#[cfg(test)]
mod tests {
    /// The chances are those of SciPy's `binomtest`.
    #[test]
    fn the_sign_test_gives_the_binomial_chance() {
        let cases = [(8, 0, 0.0078125), (7, 0, 0.015625), (5, 5, 1.0), (1100, 900, 8.45709e-06)];
        for (wins, losses, chance) in cases {
            assert!(
                (super::sign_test(wins, losses) / chance - 1.0).abs() < 1e-4,
                "{wins} {losses}"
            );
        }
    }
}
