//! Spaces and commas that may not be what they seem: dark cells, or decimal points. Both are refused.

use itertools::Itertools;

use crate::puzzle::Shape;
use crate::read::decode::{Draft, Family};
use crate::read::lines::{Line, Lines};
use crate::support::error::ReadError;

/// Watches for a picture in one mark, whose spaces would be its dark cells.
#[derive(Default)]
pub(in crate::read) struct Spaces {
    /// The first row, without trailing spaces.
    first: Option<Vec<u8>>,
    doubt: Option<ReadError>,
}

impl Spaces {
    /// Sees each line of a board that has no dark cell so far, blank ones too.
    pub fn see(&mut self, line: Line) {
        let text = line.text.trim_ascii_end();
        if self.doubt.is_some()
            || line.continues
            || line.text.iter().any(|byte| b",;|/\t[".contains(byte))
        {
            return;
        }
        let first = self.first.get_or_insert_with(|| text.to_vec());
        let gaps = |text: &[u8]| text.iter().map(|&byte| byte == b' ').collect::<Vec<_>>();
        let is_uneven = match text {
            [] => !line.text.is_empty() && line.text.len() >= first.len(),
            // The words of a comment.
            _ if text.windows(3).any(|three| {
                three[0].is_ascii_alphabetic()
                    && three[1].is_ascii_alphabetic()
                    && three[0] != three[1]
            }) =>
            {
                false
            }
            _ if !text.contains(&b' ') && !first.contains(&b' ') => false,
            _ => {
                gaps(text) != gaps(first)
                    || !text
                        .split(|&byte| byte == b' ')
                        .map(<[u8]>::len)
                        .filter(|&length| length > 0)
                        .all_equal()
            }
        };
        if is_uneven {
            let cure = "write a symbol such as `.` for each dark cell";
            self.doubt = Some(
                line.place(0)
                    .error("spaces may be the dark cells here, but they also separate cells", cure),
            );
        }
    }

    pub fn check(self, draft: &Draft) -> Result<(), ReadError> {
        let is_one_mark = !draft.writes_dark
            && draft.alphabet.notation.shape != Shape::Hex
            && draft.alphabet.notation.states == 2
            && matches!(draft.alphabet.family, Some(Family::Marks | Family::Emoji | Family::Named));
        self.doubt.filter(|_| is_one_mark).map_or(Ok(()), Err)
    }
}

/// The error for a sheet whose numbers are written `1,0;0,0`, if the current line starts one.
#[inline]
pub(in crate::read) fn decimal_commas(lines: &mut Lines) -> Option<ReadError> {
    let is_decimal = |line: Line| {
        let fields = || {
            line.text
                .split(|byte| b";\t\"".contains(byte))
                .map(<[u8]>::trim_ascii)
                .filter(|field| field.len() > 1)
        };
        fields().all(|field| matches!(field, [b'0'..=b'9', b',', zeros @ ..] if !zeros.is_empty() && zeros.iter().all(|&byte| byte == b'0'))) && fields().nth(1).is_some()
    };
    // On one line with semicolons, it is a board two cells wide.
    let first = Some(lines.current()).filter(|&line| {
        line.text.get(..16).unwrap_or(line.text).windows(2).any(|pair| pair == b",0")
            && is_decimal(line)
    })?;
    let error = first.place(0).error(
        "these numbers have decimal commas, but a comma also separates cells",
        "format the cells without decimals, and save again",
    );
    (!first.text.contains(&b';') || lines.peek(1).is_some_and(is_decimal)).then_some(error)
}
