//! A row to judge doubtful lines by: `###` may be a row or a banner, and `---` a row or a border.

use super::{border, comment, is_blank, labels};
use crate::read::decode::{Alphabet, Draft};
use crate::read::dialect::Delimited;
use crate::read::lines::{Line, Lines};

/// How many lines a rule may look ahead.
pub(in crate::read) const REACH: usize = 72;

#[derive(Clone, Copy)]
pub(in crate::read) struct Sample<'a> {
    pub alphabet: Alphabet<'a>,
    /// More than one, if the line has separators between rows. The rest is about the first.
    pub rows: usize,
    pub cells: usize,
    /// Its cells and its empty fields.
    pub fields: usize,
    pub writes_dark: bool,
    /// In characters, without the indentation.
    pub length: usize,
    /// Whether spaces stand between its bars and its cells.
    pub is_padded: bool,
}

pub(in crate::read) fn length(text: &[u8]) -> usize {
    text.trim_ascii().iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

pub(in crate::read) fn is_padded(text: &[u8]) -> bool {
    text.trim_ascii().windows(2).take(8).any(|pair| pair == b"| ")
}

impl<'a> Sample<'a> {
    /// The row that `line` is from byte `from` on, if it is one.
    pub fn of(line: Line, from: usize, alphabet: Alphabet<'a>) -> Option<Self> {
        let mut draft = Draft::new(alphabet, None);
        Delimited::default().split(Line { continues: false, ..line }, from, &mut draft);
        draft.mistake.is_none().then(|| Self {
            alphabet: draft.alphabet,
            rows: draft.rows,
            cells: draft.width,
            fields: draft.fields,
            writes_dark: draft.writes_dark,
            length: length(line.text),
            is_padded: is_padded(line.text),
        })
    }

    /// The same, with or without a label.
    pub fn of_any(line: Line, alphabet: Alphabet<'a>) -> Option<Self> {
        Self::of(line, 0, alphabet)
            .or_else(|| Self::of(line, labels::first(line.text, 0)?.end, alphabet))
    }

    /// The first row below the current line that is not in doubt itself, or else the last that is.
    /// With `past_blanks`, a line that stands alone is judged by the paragraph after it.
    pub fn below(lines: &mut Lines, alphabet: Alphabet<'a>, past_blanks: bool) -> Option<Self> {
        let (mut doubtful, mut run) = (None, 1);
        for index in 1..REACH {
            let Some(line) = lines.peek(index) else { break };
            if is_blank(line.text) && (run > 1 || !past_blanks) {
                break;
            }
            let is_drawn = line.text.iter().all(|byte| b"#-*| \t".contains(byte));
            let is_other = is_blank(line.text)
                || border::is_sure(line.text)
                || comment::is_sure(line, alphabet);
            match Self::of_any(line, alphabet).filter(|sample| !is_other && sample.cells > 0) {
                Some(sample) if is_drawn => (doubtful, run) = (Some(sample), run + 1),
                Some(sample) => return Some(sample),
                None => run = 0,
            }
        }
        doubtful
    }
}
