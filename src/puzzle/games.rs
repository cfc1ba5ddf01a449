//! The games that are known by name. `docs/rules.md` says where each one's rules are published.

use std::str::FromStr;

use itertools::Itertools;

use crate::support::error::Error;

/// A well-known game.
///
/// ```
/// use lightsout::{Game, Puzzle, Rules};
///
/// let mini: Game = "mini".parse()?;
/// assert_eq!((mini.title, mini.size, mini.options), ("Mini Lights Out", (4, 4), "--shape torus"));
/// assert!(Game::ALL.contains(&mini));
///
/// let mut puzzle = Puzzle::dark(&Rules::from_options([("game", mini.name)])?, 4, 4)?;
/// puzzle.press(1, 1)?;
/// assert_eq!(puzzle.cell(4, 1), Some(1));
/// # Ok::<(), lightsout::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The name that [`str::parse`] and the command take.
    pub name: &'static str,
    /// The name that players know.
    pub title: &'static str,
    /// Its rows and columns, or for a hexagon or a cube its side twice.
    pub size: (usize, usize),
    /// Its rules, as the command takes them.
    pub options: &'static str,
}

const fn game(
    name: &'static str,
    title: &'static str,
    size: (usize, usize),
    options: &'static str,
) -> Game {
    Game { name, title, size, options }
}

impl Game {
    /// Every game.
    pub const ALL: &[Self] = &[
        game("classic", "Lights Out", (5, 5), ""),
        game("mini", "Mini Lights Out", (4, 4), "--shape torus"),
        game("2000", "Lights Out 2000", (5, 5), "--states 3"),
        game("deluxe", "Lights Out Deluxe", (6, 6), ""),
        game("deluxe-lit", "Deluxe, lit only", (6, 6), "--only lit"),
        game("deluxe-toggle", "Deluxe, toggle", (6, 6), "--only lit,dark"),
        game("cube", "Lights Out Cube", (3, 3), "--shape cube"),
        game(
            "merlin",
            "Merlin's Magic Square",
            (3, 3),
            "--pattern merlin --goal [[1,1,1],[1,0,1],[1,1,1]]",
        ),
        game("alien-tiles", "Alien Tiles", (7, 7), "--pattern row-col --states 4"),
        game("all-on", "All lights on", (5, 5), "--goal on"),
        game("turning-cubes", "Turning cubes", (1, 4), "--symbols ↑,→,↓,← --goal same"),
        game("hexagon-arrows", "Hexagon arrows", (4, 4), "--shape hex --symbols ↑,↗,↘,↓,↙,↖"),
    ];
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = Self::ALL.iter().find(|game| game.name.eq_ignore_ascii_case(name));
        let names = || Self::ALL.iter().map(|game| game.name).join(", ");
        known.copied().ok_or_else(|| Error::Invalid(format!("use one of the games {}", names())))
    }
}
