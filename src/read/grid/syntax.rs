//! The punctuation of board files: what separates cells, and what starts a comment.

use super::alphabet::{Alphabet, char_len};

/// What may stand between cells, from the weakest claim to separate rows to the strongest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    Space,
    Comma,
    Bar,
    Semicolon,
    Slash,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Punctuation {
    Gap(Gap),
    Quote,
    /// An emoji's variation selector, or another character without width.
    Invisible,
    /// With the byte that closes it.
    Open(u8),
    Close(u8),
}

/// The punctuation that `text` starts with, and its length.
#[inline]
pub(super) fn punctuation(text: &[u8]) -> Option<(Punctuation, usize)> {
    let found = match text[0] {
        b' ' | b'\t' => Punctuation::Gap(Gap::Space),
        b',' => Punctuation::Gap(Gap::Comma),
        b'|' => Punctuation::Gap(Gap::Bar),
        b';' => Punctuation::Gap(Gap::Semicolon),
        b'/' => Punctuation::Gap(Gap::Slash),
        b'"' | b'\'' => Punctuation::Quote,
        b'[' => Punctuation::Open(b']'),
        b'{' => Punctuation::Open(b'}'),
        b'(' => Punctuation::Open(b')'),
        close @ (b']' | b'}' | b')') => Punctuation::Close(close),
        // DOS ends a file with Ctrl-Z.
        0x1a if text.len() == 1 => Punctuation::Invisible,
        0..0x80 => return None,
        _ => return wide_punctuation(text),
    };
    Some((found, 1))
}

fn wide_punctuation(text: &[u8]) -> Option<(Punctuation, usize)> {
    let first = str::from_utf8(&text[..char_len(text)]).ok()?.chars().next()?;
    let found = match first {
        '“' | '”' | '‘' | '’' => Punctuation::Quote,
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}' => Punctuation::Invisible,
        _ if first.is_whitespace() && !first.is_control() => Punctuation::Gap(Gap::Space),
        _ => return None,
    };
    Some((found, first.len_utf8()))
}

/// Whether a comment starts at `at`, which is after a cell or a bracket.
#[inline]
pub(super) fn is_trailing_comment(text: &[u8], at: usize, alphabet: &Alphabet) -> bool {
    let (marker, rest) = (text[at], &text[at + 1..]);
    if !matches!(marker, b'#' | b'%') {
        return marker == b'/' && rest.first() == Some(&b'/');
    }
    let is_apart = text[..at].last().is_none_or(|&byte| punctuation(&[byte, 0]).is_some());
    let is_prose = |rest: &[u8]| {
        let mut word = rest.iter().take_while(|byte| byte.is_ascii_alphabetic());
        word.clone().count() >= 2 && word.any(|&letter| !alphabet.knows(&[letter]))
    };
    if alphabet.claims(&[marker]) || (marker == b'#' && alphabet.takes_hash()) {
        // It may be a cell, so only words after it make it a comment.
        is_apart && is_prose(rest.trim_ascii_start())
    } else {
        // Wedged between cells, it is a typo.
        is_apart || rest.first().is_some_and(u8::is_ascii_whitespace) || is_prose(rest)
    }
}

/// The symbols of a line with their offsets, whatever they are, up to any trailing comment.
pub(super) fn symbols<'a>(text: &'a [u8], alphabet: &Alphabet) -> Vec<(usize, &'a [u8])> {
    let (mut found, mut at) = (Vec::<(usize, &[u8])>::new(), 0);
    while at < text.len() && (found.is_empty() || !is_trailing_comment(text, at, alphabet)) {
        let skipped = punctuation(&text[at..]).filter(|_| !alphabet.claims(&text[at..]));
        let end = at + skipped.map_or(char_len(&text[at..]), |(_, length)| length);
        match found.last_mut() {
            _ if skipped.is_some() => {}
            Some((start, word)) if alphabet.is_wordy() && *start + word.len() == at => {
                *word = &text[*start..end]
            }
            _ => found.push((at, &text[at..end])),
        }
        at = end;
    }
    found
}

/// The length of what makes a digit a float without changing it: `.`, `.0` or `.000e+00`.
#[inline]
pub(super) fn zero_fraction(text: &[u8]) -> usize {
    let Some(fraction) = text.strip_prefix(b".") else { return 0 };
    let zeros = |text: &[u8]| text.iter().take(32).take_while(|&&byte| byte == b'0').count();
    let mut length = 1 + zeros(fraction);
    if let [b'e' | b'E', b'+', b'0', exponent @ ..] = &text[length..] {
        length += 3 + zeros(exponent);
    }
    if length == text.len() || punctuation(&text[length..]).is_some() { length } else { 0 }
}

/// A Markdown code fence.
#[inline]
pub(super) fn is_fence(trimmed: &[u8]) -> bool {
    trimmed.starts_with(b"```") || trimmed.starts_with(b"~~~")
}

/// A line drawn across a table, such as `|---|---|`, `+---+` or `=====`.
pub(super) fn is_rule(trimmed: &[u8]) -> bool {
    let is_table = trimmed.starts_with(b"|")
        && trimmed.windows(2).any(|pair| matches!(pair, b"--" | b":-" | b"-:"));
    (is_table || trimmed.starts_with(b"+-") || trimmed.starts_with(b"=="))
        && trimmed.iter().all(|byte| b"|+-=: ".contains(byte))
}

/// The length of a program's lead-in to a list, such as `board = ` or `np.array(`.
pub(super) fn list_prefix(text: &[u8]) -> usize {
    let length = text
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"_.:=( \t".contains(byte))
        .count();
    let prefix = text[..length].trim_ascii();
    let is_lead_in = prefix.first().is_some_and(u8::is_ascii_alphabetic)
        && prefix.last().is_some_and(|last| b"=:(".contains(last));
    if is_lead_in && matches!(text.get(length), Some(b'[' | b'{')) { length } else { 0 }
}
