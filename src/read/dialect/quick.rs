//! The fast path of a large batch: a small, cleanly written board, taken in one step.
//!
//! Invariant: whatever this accepts, the general reader would read the same way. It takes an
//! optional `# heading`, two or more rows of `B`/`W` or `0`/`1`, and a blank line.

use crate::puzzle::{Board, Digits, Size};
use crate::read::decode::pack;
use crate::support::gf2::{Bits, low_mask};

pub(in crate::read) struct Quick<'a> {
    pub board: Board,
    pub heading: Option<&'a str>,
    /// The bytes up to the end of the blank line.
    pub length: usize,
}

#[inline]
pub(in crate::read) fn read(text: &[u8]) -> Option<Quick<'_>> {
    let (heading, mut at) = match text {
        [b'#', b' ', a, b, ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => {
            let end = memchr::memchr(b'\n', &text[..text.len().min(256)])?;
            let heading = str::from_utf8(&text[2..end]).ok()?.trim_end();
            (
                Some(heading)
                    .filter(|heading| !heading.contains(['\r', '-']) && !heading.ends_with(':')),
                end + 1,
            )
        }
        _ => (None, 0),
    };
    let [dark, lit] = match text.get(at)? {
        _ if at > 0 && heading.is_none() => return None,
        b'B' | b'W' => *b"BW",
        b'0' | b'1' => *b"01",
        _ => return None,
    };
    let cols = text[at..].iter().take(33).position(|&byte| byte <= b'\r')?;
    let line_break: &[u8] = if text[at + cols] == b'\r' { b"\r\n" } else { b"\n" };
    let is_break = |at: usize| {
        text.get(at) == line_break.first() && text.get(at + line_break.len() - 1) == Some(&b'\n')
    };
    let (mut word, mut rows) = (0, 0);
    while !is_break(at) {
        if (rows + 1) * cols > 64 || !is_break(at + cols) {
            return None;
        }
        for col in (0..cols).step_by(8) {
            word |= eight_cells(text.get(at + col..)?.first_chunk()?, cols - col, dark, lit)?
                << (rows * cols + col);
        }
        (rows, at) = (rows + 1, at + cols + line_break.len());
    }
    let board = Board {
        size: Size { rows, cols },
        cells: Digits::Packed(Bits::from_word(rows * cols, word)),
        holes: None,
    };
    (rows > 1).then_some(Quick { board, heading, length: at + line_break.len() })
}

/// The first `count` of these bytes as bits, if each is `dark` or `lit`. In both alphabets the two
/// differ in their lowest bit.
#[inline]
fn eight_cells(bytes: &[u8; 8], count: usize, dark: u8, lit: u8) -> Option<u64> {
    let changes =
        (u64::from_le_bytes(*bytes) ^ u64::from_le_bytes([dark; 8])) & low_mask(8 * count);
    let flags = changes & pack::LOW_BITS;
    (flags * u64::from(dark ^ lit) == changes).then_some(pack::gather(flags).into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::puzzle::Rules;
    use crate::read::{Mode, ReadOptions, Reader};

    /// All that a batch gives. Bytes that arrive one at a time never take the fast path.
    fn transcript(text: &str, mode: Mode, chunk: usize) -> Vec<String> {
        let empty: Box<dyn std::io::Read + Send> = Box::new(std::io::empty());
        let source = text
            .as_bytes()
            .chunks(chunk)
            .fold(empty, |all, next| Box::new(std::io::Read::chain(all, next)));
        let (options, rules) = (ReadOptions { mode, ..ReadOptions::default() }, Rules::default());
        let entries = Reader::new(source, options, &rules);
        entries.map(|entry| format!("{entry:?}")).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(1500) })]

        #[test]
        fn the_fast_path_changes_nothing(
            text in r"((# (ab|ab c |a\rb|1|rules: --wrap|rules:)\n)?(([BW]{3}\n){1,4}|([01]{2}\r\n){2}\r|([01]{9}\n){2,8}|([BW0C#]{1,2}\n){2}|#\n)\n{0,2}){6}",
            mode in prop::sample::select(&[Mode::Batch, Mode::Several]),
        ) {
            prop_assert_eq!(transcript(&text, mode, 1 << 20), transcript(&text, mode, 1));
        }
    }
}
