//! Judges someone's moves against the best solution.

use crate::puzzle::Puzzle;
use crate::puzzle::answer::{Answer, Status};
use crate::read::{Moves, Note};
use crate::solve::{Options, Solver};
use crate::support::error::{Error, Refusal};

/// Someone's moves. [`check`] has an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Attempt<'a> {
    /// Each press as (row, column) from 1.
    Places(&'a [(usize, usize)]),
    /// Anything that `lightsout check` reads.
    Text(&'a str),
    /// Anything that `lightsout check --base 0` reads.
    TextFromZero(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Loses,
    /// The moves win, and a better solution is known.
    Longer,
    /// The moves win, and the search stopped before it could rank them.
    Unranked,
    Best,
}

/// How some moves did. [`check`] has an example.
#[derive(Clone, Debug)]
pub struct Check {
    pub(crate) moves: Moves,
    pub(crate) end: Puzzle,
    /// How many moves come before the first that is not allowed, if there is one.
    pub(crate) allowed: Option<usize>,
    pub(crate) best: Answer,
    pub(crate) judgement: Judgement,
}

/// Replays an `attempt`, and compares it with the best solution.
///
/// ```
/// use lightsout::{Attempt, Check, Options, check};
///
/// let attempt = Attempt::Text("Not (1,2). Answer: (1,1), (2,2), (2,2)");
/// let verdict: Check = check(&"WW\nWB".parse()?, attempt, &Options::default())?;
///
/// assert_eq!((verdict.wins(), verdict.is_minimal()), (true, Some(false)));
/// assert_eq!((verdict.presses(), verdict.best().presses()), (3, Some(1)));
/// assert!(verdict.final_board().is_won() && verdict.illegal_move().is_none());
/// assert!(verdict.moves().eq([(1, 1), (2, 2), (2, 2)]));
/// assert_eq!(verdict.notes()[0].to_string(), "left out all but the final answer, in line 1");
/// # Ok::<(), lightsout::Error>(())
/// ```
///
/// # Errors
/// If the moves cannot be read, one of them is at no working button, or the puzzle is past a limit.
pub fn check(puzzle: &Puzzle, attempt: Attempt, options: &Options) -> Result<Check, Error> {
    Solver::new(options.clone()).check(puzzle, attempt)
}

impl Solver {
    /// As [`check`], and faster for more than one puzzle.
    ///
    /// # Errors
    /// As for [`check`].
    pub fn check(&mut self, puzzle: &Puzzle, attempt: Attempt) -> Result<Check, Error> {
        let mut moves = Moves::none(puzzle);
        match attempt {
            Attempt::Text(text) => moves = Moves::from_text(text, &puzzle.numbered_from(1))?,
            Attempt::TextFromZero(text) => {
                moves = Moves::from_text(text, &puzzle.numbered_from(0))?
            }
            Attempt::Places(places) => {
                for &(row, col) in places {
                    moves.press(
                        puzzle,
                        puzzle.button_at(row, col).ok_or(Refusal::NoButton { row, col })?,
                        1,
                    );
                }
            }
        }
        Ok(Check::new(puzzle, moves, self.solve(puzzle)?))
    }
}

impl Check {
    pub(crate) fn new(puzzle: &Puzzle, moves: Moves, best: Answer) -> Self {
        let (end, played) = match puzzle.only {
            Some(_) => puzzle.play(&moves.buttons().collect::<Vec<_>>()),
            None => (puzzle.replay(&moves.presses), 0),
        };
        let end = puzzle.with_lights(end);
        let allowed =
            Some(played).filter(|&played| puzzle.only.is_some() && (played as u64) < moves.count);
        let is_beaten =
            best.solution().is_some_and(|best| (best.cost, best.count) < (moves.cost, moves.count));
        let judgement = match best.status() {
            _ if allowed.is_some() || !end.is_won() => Judgement::Loses,
            _ if is_beaten => Judgement::Longer,
            Status::Optimal => Judgement::Best,
            _ => Judgement::Unranked,
        };
        Self { moves, end, allowed, best, judgement }
    }

    /// Whether every move is allowed, and together they meet the goal.
    pub fn wins(&self) -> bool {
        self.judgement != Judgement::Loses
    }

    /// Whether the moves win and no solution is better. `None` if time ran out before that was known.
    pub fn is_minimal(&self) -> Option<bool> {
        (self.judgement != Judgement::Unranked).then_some(self.judgement == Judgement::Best)
    }

    /// How many moves there are, even those that cancel.
    pub fn presses(&self) -> u64 {
        self.moves.count
    }

    /// The moves as they were understood, each as (row, column) from 1.
    pub fn moves(&self) -> impl Iterator<Item = (usize, usize)> {
        self.end.button_size().places(self.moves.buttons())
    }

    /// The solver's own answer.
    pub fn best(&self) -> &Answer {
        &self.best
    }

    /// The board that the moves leave, up to the first that is not allowed.
    pub fn final_board(&self) -> &Puzzle {
        &self.end
    }

    /// The number of the first move that [`Only`](crate::Only) does not allow, from 1.
    pub fn illegal_move(&self) -> Option<usize> {
        self.allowed.map(|allowed| allowed + 1)
    }

    /// A note, if numbers outside the final answer of a text were left out.
    pub fn notes(&self) -> &[Note] {
        &self.moves.notes
    }
}
