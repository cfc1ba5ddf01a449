//! What kind of line this is, where its first bytes leave that in doubt.
//!
//! `#####` may be a row or a banner, and `10` a row or a size. The lines ahead decide.

use super::alphabet::Family;
use super::draft::Draft;
use super::preamble::parse_size;
use super::syntax::{is_fence, is_rule, symbols};
use super::{GridReader, Mode};
use crate::puzzle::Size;
use crate::read::flip;
use crate::support::error::ReadError;

pub(super) enum Kind {
    Blank,
    /// A line across a table.
    Rule,
    Comment,
    /// With whether it is one number.
    Size(Size, bool),
    GameId,
    /// A row if it scans as one, and otherwise a comment.
    Hashed,
    /// A row if it scans as one, and otherwise a title or a mistake.
    Cells,
}

fn is_comment(trimmed: &[u8]) -> bool {
    matches!(trimmed, [b'#' | b'%', ..] | [b'/', b'/', ..])
}

impl GridReader<'_> {
    #[inline]
    pub(super) fn classify(&mut self, draft: &Draft) -> Result<Kind, ReadError> {
        let text = self.lines.text().trim_ascii();
        Ok(match text {
            [] if self.lines.continues() => Kind::Cells,
            [] => Kind::Blank,
            [b'B' | b'W' | b'0', ..] => Kind::Cells,
            [b'#', ..] if draft.alphabet.takes_hash() => self.classify_hashed(draft)?,
            [b'1'..=b'9' | b'"', ..] if draft.is_empty() && self.scanner.open.is_empty() => {
                self.classify_number(draft)?
            }
            _ if draft.alphabet.claims(text) => Kind::Cells,
            _ if is_comment(text) => Kind::Comment,
            _ if is_fence(text) => Kind::Blank,
            _ if is_rule(text) => Kind::Rule,
            [b'|', b'-', ..] if text.iter().all(|byte| b"|-".contains(byte)) => {
                self.classify_dashes(draft)?
            }
            _ => Kind::Cells,
        })
    }

    /// `|-|-|` is a dark row in a board of marks, and in any other the rule under a table's heading.
    fn classify_dashes(&mut self, draft: &Draft) -> Result<Kind, ReadError> {
        let is_other_alphabet = |line: &[u8]| {
            Some(matches!(
                symbols(line, &draft.alphabet)[..],
                [(_, [b'B' | b'W' | b'b' | b'w' | b'0' | b'1']), ..]
            ))
        };
        let is_rule = match draft.alphabet.family() {
            None => self.lines.peek(is_other_alphabet)? == Some(true),
            Some(family) => !matches!(family, Family::Marks | Family::Custom),
        };
        Ok(if is_rule { Kind::Rule } else { Kind::Cells })
    }

    fn classify_hashed(&mut self, draft: &Draft) -> Result<Kind, ReadError> {
        let text = self.lines.text().trim_ascii();
        if !draft.is_empty() {
            return Ok(if text == b"#" && draft.width > 1 { Kind::Comment } else { Kind::Hashed });
        }
        // Saves scanning, and wording an error for, the heading of every board in a batch.
        if matches!(text, [b'#', b' ', a, b, ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
            && draft.alphabet.family().is_none()
        {
            return Ok(Kind::Comment);
        }
        if !text.iter().all(|byte| b"#-* \t".contains(byte)) || draft.alphabet.family().is_some() {
            return Ok(Kind::Hashed);
        }
        let (is_lone, follows_marks) = (text == b"#", self.follows_marks);
        let is_banner = self.lines.peek(|line| match line.trim_ascii() {
            [] => follows_marks.then_some(false),
            line if is_lone && is_comment(line) => (line != b"#").then_some(true),
            line if is_fence(line) || (is_comment(line) && !line.contains(&b'.')) => None,
            [b'#' | b'.' | b'-' | 0xc2, ..] => Some(is_lone && line.trim_ascii().len() > 2),
            _ => Some(true),
        })?;
        Ok(if is_banner == Some(true) { Kind::Comment } else { Kind::Hashed })
    }

    #[inline]
    fn classify_number(&mut self, draft: &Draft) -> Result<Kind, ReadError> {
        let text = self.lines.text().trim_ascii();
        let (length, is_row) =
            (text.len(), text.iter().all(|&byte| byte.wrapping_sub(b'0') < self.options.states));
        let is_twin = |line: &[u8]| Some(line.len() == length && line[0].is_ascii_digit());
        if is_row
            && draft.alphabet.family().is_none()
            && (length > 10 || self.lines.peek(is_twin)? != Some(false))
        {
            return Ok(Kind::Cells);
        }
        self.classify_size(draft)
    }

    fn classify_size(&mut self, draft: &Draft) -> Result<Kind, ReadError> {
        let (text, alphabet) = (self.lines.text().trim_ascii(), draft.alphabet);
        if flip::is_game_id(text) {
            return Ok(Kind::GameId);
        }
        let Some((size, is_lone)) = parse_size(text).filter(|_| self.lines.is_whole()) else {
            return Ok(Kind::Cells);
        };
        let (own, mut trial) = (symbols(text, &alphabet), alphabet);
        if !own.iter().all(|(_, symbol)| trial.accept(symbol).is_some()) {
            return Ok(Kind::Size(size, is_lone));
        }
        // It is a valid row too, and stays one unless the next row shows otherwise.
        let width = own.len();
        let may_count = self.may_count_boards(is_lone);
        let ends_at_blank = self.options.mode == Mode::Batch && !may_count;
        let is_size = self.lines.peek(|line| {
            let line = line.trim_ascii();
            if line.is_empty() || is_fence(line) || (is_comment(line) && !line.contains(&b'.')) {
                return (line.is_empty() && ends_at_blank).then_some(false);
            }
            let next = symbols(line, &trial);
            let is_alike =
                2 * next.iter().filter(|(_, symbol)| trial.knows(symbol)).count() >= next.len();
            let fits =
                next.len() == size.cols || Some(next.len()) == size.rows.checked_mul(size.cols);
            Some(!is_alike || (next.len() != width && (fits || may_count)))
        })?;
        let is_run =
            self.options.size.is_some_and(|size| width > 2 && width.is_multiple_of(size.cols));
        Ok(if is_size == Some(true) && !is_run { Kind::Size(size, is_lone) } else { Kind::Cells })
    }
}
