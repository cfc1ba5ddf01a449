//! The words and the punctuation of one line, which every dialect of rows is made of.
//!
//! Invariant: nothing is dropped but spaces, invisible characters and a trailing comment. A symbol
//! that the user named is never punctuation.

use super::decode::Alphabet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// One cell or a run of them, if the alphabet agrees.
    Word,
    /// One of `,;|/` or a tab. Box-drawing bars are `|`.
    Separator(u8),
    Quote,
    /// With the byte that closes it.
    Open(u8),
    Close(u8),
    /// `[ ]`, once `dialect::boxes` has found it.
    EmptyBox,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    #[inline]
    pub fn of(self, text: &[u8]) -> &[u8] {
        &text[self.start..self.end]
    }
}

pub(super) struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
    alphabet: Alphabet<'a>,
    /// Whether a word or a bracket has gone by, so that a comment may follow.
    is_started: bool,
    /// The first word, which settles whether `#` is a cell in a board that has not shown it yet.
    first_word: Option<usize>,
    /// Whether the user has named no symbols.
    is_plain: bool,
    pub met_comment: bool,
}

/// The first character of `text` and its length. A stray byte is U+FFFD, of length one.
pub(super) fn first_char(text: &[u8]) -> (char, usize) {
    let chunk = text[..text.len().min(4)].utf8_chunks().next();
    let first = chunk.and_then(|chunk| chunk.valid().chars().next());
    first.map_or((char::REPLACEMENT_CHARACTER, 1), |first| (first, first.len_utf8()))
}

/// The length of what `text` starts with that has no width, such as an emoji's variation selector
/// or the Ctrl-Z that ends a DOS file.
#[inline]
pub(super) fn invisible_len(text: &[u8]) -> usize {
    let mut length = 0;
    while text.get(length).is_some_and(|byte| !byte.is_ascii_graphic())
        && let ('\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}' | '\u{1a}', size) =
            first_char(&text[length..])
    {
        length += size;
    }
    length
}

/// What the first character of `text` is, `None` being a space, and its length.
#[inline(always)]
fn classify(text: &[u8]) -> (Option<Kind>, usize) {
    let kind = match text[0] {
        b' ' => return (None, 1),
        separator @ (b',' | b';' | b'|' | b'/' | b'\t') => Kind::Separator(separator),
        b'"' | b'\'' => Kind::Quote,
        b'[' => Kind::Open(b']'),
        b'{' => Kind::Open(b'}'),
        b'(' => Kind::Open(b')'),
        close @ (b']' | b'}' | b')') => Kind::Close(close),
        0..0x80 => Kind::Word,
        _ => return classify_wide(text),
    };
    (Some(kind), 1)
}

fn classify_wide(text: &[u8]) -> (Option<Kind>, usize) {
    let (first, length) = first_char(text);
    let kind = match first {
        '“' | '”' | '‘' | '’' => Some(Kind::Quote),
        '│' | '┃' | '║' | '｜' => Some(Kind::Separator(b'|')),
        '，' | '、' => Some(Kind::Separator(b',')),
        _ if first.is_whitespace() && !first.is_control() => None,
        _ => Some(Kind::Word),
    };
    (kind, length)
}

/// The length of the whole blocks at the start of `text` that are all `B`, `W`, `0` and the like.
/// Giant rows go by at the speed of this loop, which vectorises.
fn clean_blocks(text: &[u8], has_hashes: bool) -> usize {
    let is_clean = |byte: u8| {
        let is_letter = (byte | 0x20).wrapping_sub(b'a') < 26;
        let is_mark =
            (byte == b'.') | (byte == b'-') | (byte == b'*') | (has_hashes & (byte == b'#'));
        is_letter | (byte.wrapping_sub(b'0') < 10) | is_mark
    };
    let blocks = text.as_chunks::<64>().0.iter();
    64 * blocks
        .take_while(|block| block.iter().fold(true, |all, &byte| all & is_clean(byte)))
        .count()
}

impl<'a> Tokens<'a> {
    /// Starts `from` bytes into `text`. Whether a line is a comment as a whole is not judged here.
    #[inline]
    pub fn new(text: &'a [u8], from: usize, alphabet: Alphabet<'a>) -> Self {
        Self {
            text,
            at: from,
            alphabet,
            is_started: false,
            first_word: None,
            is_plain: alphabet.notation.named.is_empty(),
            met_comment: false,
        }
    }

    #[inline]
    fn kind_at(&self, at: usize) -> (Option<Kind>, usize) {
        match classify(&self.text[at..]) {
            (kind, length)
                if kind == Some(Kind::Word) || !self.alphabet.claims(&self.text[at..]) =>
            {
                (kind, length)
            }
            (_, length) => (Some(Kind::Word), length),
        }
    }

    fn is_hash_a_cell(&self) -> bool {
        let mut alphabet = self.alphabet;
        self.first_word.map(|start| alphabet.accept(&self.text[start..]));
        alphabet.takes_hash()
    }

    #[inline]
    fn is_comment(&self, at: usize) -> bool {
        match self.text[at] {
            _ if !self.is_started => false,
            b'/' => self.text.get(at + 1) == Some(&b'/') && !self.alphabet.claims(b"/"),
            marker @ (b'#' | b'%') => self.is_marked_comment(marker, at),
            _ => false,
        }
    }

    fn is_marked_comment(&self, marker: u8, at: usize) -> bool {
        let is_apart =
            self.text[at - 1].is_ascii() && classify(&self.text[at - 1..]).0 != Some(Kind::Word);
        let is_prose = |rest: &[u8]| {
            let mut word = rest.iter().take_while(|byte| byte.is_ascii_alphabetic());
            word.clone().nth(1).is_some() && word.any(|&letter| !self.alphabet.knows(&[letter]))
        };
        let rest = &self.text[at + 1..];
        if is_apart && is_prose(rest.trim_ascii_start()) {
            return true;
        }
        // Wedged between cells, a marker is a typo.
        (is_apart || rest.first().is_some_and(u8::is_ascii_whitespace) || is_prose(rest))
            && !(self.alphabet.claims(&[marker]) || (marker == b'#' && self.is_hash_a_cell()))
    }

    #[inline]
    fn finish_word(&mut self, start: usize) {
        while self.at < self.text.len() {
            while self.at - start != 16
                && self.text.get(self.at).is_some_and(u8::is_ascii_alphanumeric)
            {
                self.at += 1;
            }
            if self.at - start == 16 {
                self.at += clean_blocks(&self.text[self.at..], self.is_hash_a_cell());
            }
            match self.text.get(self.at).map(|_| self.kind_at(self.at)) {
                Some((Some(Kind::Word), length)) if !self.is_comment(self.at) => self.at += length,
                _ => break,
            }
        }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        // Nearly every token of a large sheet or list is one of these.
        let start = self.at + usize::from(self.text.get(self.at) == Some(&b' '));
        let kind =
            match self.text.get(start..).filter(|_| self.is_plain && self.first_word.is_some()) {
                Some([b',', ..]) => Kind::Separator(b','),
                Some([b'0'..=b'9' | b'B' | b'W', b',' | b' ', ..]) => Kind::Word,
                _ => return self.next_of_any_kind(),
            };
        self.at = start + 1;
        Some(Token { kind, start, end: self.at })
    }
}

impl Tokens<'_> {
    fn next_of_any_kind(&mut self) -> Option<Token> {
        while self.at < self.text.len() {
            if self.is_comment(self.at) {
                self.met_comment = true;
                break;
            }
            let (start, (kind, length)) = (self.at, self.kind_at(self.at));
            self.at += length;
            let Some(kind) = kind.filter(|_| invisible_len(&self.text[start..]) == 0) else {
                continue;
            };
            self.is_started |= !matches!(kind, Kind::Separator(_) | Kind::Quote);
            if kind == Kind::Word {
                self.first_word.get_or_insert(start);
                self.finish_word(start);
            }
            return Some(Token { kind, start, end: self.at });
        }
        None
    }
}
