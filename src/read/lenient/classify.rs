//! Says what one line is, from its own text alone.
//!
//! It is a pure function. A line that only its board can settle, such as `###` or `10`,
//! is classed as a row, and can be asked what else it may be.

use std::borrow::Cow;
use std::cell::OnceCell;

use itertools::Itertools;

use super::likeness::meant_alphabet;
use super::list;
use super::row::{EMPTY, Rows, first_present};
use crate::puzzle::Size;
use crate::read::exact::alphabet::{Alphabet, Family, Notation};
use crate::read::exact::comment::{is_drawn_comment, is_fence, is_marked, rules_start};
use crate::read::exact::rows::CleanRows;
use crate::read::exact::sheet::{DELIMITERS, fields};
use crate::read::exact::size::SizeLine;
use crate::read::exact::words::symbols;
use crate::read::lines::Line;
use crate::read::note::Note;
use crate::support::error::ReadError;
use crate::support::text::prefix;

#[derive(Debug)]
pub(in crate::read) enum Kind {
    /// Nothing, or a code fence.
    Blank,
    /// `# rules:`, with where its options start.
    Rules(usize),
    Comment,
    /// A line of a frame or a table, which no alphabet could mistake for cells.
    Border,
    /// The start of a list, with where its first bracket is.
    ListStart(usize),
    Rows(Rows),
    /// Clean rows that the exact side has read together.
    CleanRows(Box<CleanRows>),
    /// A list that is no board.
    Bad(ReadError),
    /// Anything else: a title, a size, a header, a row with a label, or a mistyped row.
    Text,
}

#[derive(Debug)]
pub(in crate::read) struct Classified {
    /// The line without any comment at its end, and with ASCII in place of other spaces and
    /// punctuation.
    pub line: Line,
    /// The line's text as it was written, if that differs.
    original: Option<String>,
    pub kind: Kind,
    /// Whether the line's syntax says that it holds a whole board.
    pub is_whole_board: bool,
    /// Whether a label was taken off the line, so that it is surely a row.
    pub had_label: bool,
    /// Notes on what was left out of the line.
    pub notes: Vec<Note>,
    /// For text: whether it is mostly cells, and how many symbols it has.
    likeness: OnceCell<(bool, u16)>,
}

/// The text with ASCII for other spaces and punctuation, and without what is invisible.
fn normalised<'t>(text: &'t str, notation: &Notation) -> Cow<'t, str> {
    let text = without_escapes(text);
    if text.is_ascii() && !text.contains('\u{1a}') {
        return text;
    }
    let in_ascii = |(at, c): (usize, char)| match c {
        // An emoji's variation selectors, zero-width spaces, and the Ctrl-Z that ends a DOS file.
        '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\u{1a}' => None,
        _ if notation.claims(&text[at..]) => Some(c),
        '“' | '”' | '‘' | '’' => Some('"'),
        '│' | '┃' | '║' | '｜' => Some('|'),
        '，' | '、' => Some(','),
        _ => Some(if c.is_whitespace() && !c.is_control() { ' ' } else { c }),
    };
    text.char_indices().filter_map(in_ascii).collect()
}

/// Undoes JSON's escapes in a line of strings. A line break in one becomes `/`, which ends a row too.
fn without_escapes(text: &str) -> Cow<'_, str> {
    if !text.trim_start().starts_with(['"', '[']) || !text.contains('\\') {
        return text.into();
    }
    let unescape = |(index, part): (usize, &str)| {
        let string =
            serde_json::from_str::<String>(&format!("\"{part}\"")).ok().filter(|_| index % 2 == 1);
        string.map_or(part.into(), |string| string.replace('\r', "").replace('\n', "/"))
    };
    text.split('"').enumerate().map(unescape).join("\"").into()
}

/// Where a comment starts after the cells of a line. Wedged between cells, a marker is a typo.
fn comment_start(text: &str, notation: &Notation) -> Option<usize> {
    let first = text.find(|c| !" \t,;|/\"'".contains(c))?;
    let mut alphabet = Alphabet::default();
    // Nothing but marks may follow a row's label, or the name of a list.
    let before_marks = std::cell::LazyCell::new(|| {
        text.trim_end_matches(|c: char| {
            "#.-·*XxOo \t,;|\"'[]{}()".contains(c) || notation.claims(c.encode_utf8(&mut [0; 4]))
        })
    });
    let is_after_label = |at: usize| {
        let label = before_marks.get(first..).unwrap_or_default();
        let is_word = label.len() <= 24
            && (!label.contains([' ', '\t', ',', ';']) || label.ends_with(['=', ':']));
        at >= before_marks.len()
            && is_word
            && (label.len() == 1
                || text[before_marks.len()..].trim() != "#"
                || label.parse::<u32>().is_err())
    };
    let is_comment = |&at: &usize| {
        let (marker, rest) = text[at..].split_at(1);
        if marker == "/" {
            return rest.starts_with('/') && !notation.claims(marker);
        }
        if alphabet.family.is_none() {
            notation.read_cell(
                &mut alphabet,
                text[first..].trim_start_matches(|c| "[{( \"'".contains(c)),
            );
        }
        let is_word = |rest: &str| {
            let word = &rest[..rest.bytes().take(32).take_while(u8::is_ascii_alphabetic).count()];
            word.len() > 1 && (0..word.len()).any(|at| !notation.accepts(alphabet, &word[at..=at]))
        };
        let is_apart = text[..at].ends_with(|c| " \t,;|/\"'[]{}()".contains(c));
        let is_cell = || {
            notation.claims(marker)
                || (marker == "#" && (notation.accepts(alphabet, "#") || is_after_label(at)))
        };
        (is_apart && is_word(rest.trim_start()))
            || ((is_apart || rest.starts_with([' ', '\t']) || is_word(rest)) && !is_cell())
    };
    memchr::memchr3_iter(b'#', b'%', b'/', text.as_bytes())
        .filter(|&at| at > first)
        .find(is_comment)
}

/// The fields of a sheet's line that are not empty.
fn written_fields(text: &str, notation: &Notation) -> Vec<String> {
    let unquoted: String = text.split('"').step_by(2).collect();
    let mut fields = fields(text, first_present(&unquoted, &DELIMITERS, notation).unwrap_or(','));
    fields.retain(|field| !field.is_empty());
    fields
}

/// Whether `text` is a border in any board: it has more than dashes and bars, or a table's long dashes.
fn is_border(text: &str) -> bool {
    let is_drawn = |c: char| matches!(c, '\u{2500}'..='\u{257f}');
    let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
    let has_columns = text.starts_with('|') && text.trim_matches('|').contains('|');
    text.chars().all(|c| "-|+:= ".contains(c) || is_drawn(c))
        && (text.contains(is_drawn)
            || has(&["+-", "+=", "+:", "==", "|=", ":-", "-:"])
            || (has_columns && has(&["--"])))
}

/// What a message puts before a line, and the rest: the `>` of a reply, or a chat's time and name.
fn split_quoting<'t>(text: &'t str, notation: &Notation) -> Option<(&'t str, &'t str)> {
    let text = Some(text.trim_start()).filter(|text| !notation.claims(text))?;
    if text.starts_with('>') {
        return Some((">", text.trim_start_matches(['>', ' '])));
    }
    let is_time = |it: &[u8]| matches!(it, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', after] if b",:] ".contains(after));
    let start = prefix(text, 80);
    let name_end =
        start.starts_with(|c: char| c == '[' || c.is_ascii_digit()).then(|| start.find(": "))??;
    let (start, rest) = text.split_at(name_end + 1);
    start.as_bytes().windows(5).any(is_time).then_some((start, rest.trim_start()))
}

pub(in crate::read) fn classify(mut line: Line, notation: &Notation) -> Classified {
    let mut notes = Vec::new();
    let mut text = normalised(&line.text, notation);
    // Tabs are only indentation if the cells are separated in another way.
    let rest = text.trim_start_matches('\t');
    if rest.len() < text.len() && !rest.contains('\t') && rest.trim().contains(['|', ',', ';', '/'])
    {
        text = text.replace('\t', " ").into();
    }
    // The stars of bold words in a table would outnumber its cells.
    if text.trim_start().starts_with('|')
        && text.contains("**")
        && text.contains(|c: char| c.is_alphanumeric())
        && !notation.claims("*")
    {
        text = text.replace("**", "  ").into();
    }
    if let Some((start, rest)) = split_quoting(&text, notation) {
        notes.push(Note::left_out_of(line.number, start));
        text = rest.to_owned().into();
    }
    // A spreadsheet quotes a line of rules, and pads it with empty fields.
    if text.starts_with("\"#")
        && let [rules] = &written_fields(&text, notation)[..]
        && rules_start(rules).is_some()
    {
        text = rules.clone().into();
    }
    let kind = kind_of(&mut text, line.number, notation, &mut notes);
    let is_whole = |rows: &Rows| rows.ends.len() > 1 && (rows.is_even() || text.contains('/'));
    let is_whole_board = matches!(&kind, Kind::Rows(rows) if is_whole(rows));
    let text = (*text != line.text).then(|| text.into_owned());
    let original = text.map(|text| std::mem::replace(&mut line.text, text));
    Classified { original, notes, ..Classified::new(line, kind, is_whole_board) }
}

/// A later line of a list, ready to be joined to it: normalised, and without its comment.
pub(in crate::read) fn within_list(line: Line, notation: &Notation, notes: &mut Vec<Note>) -> Line {
    let text = normalised(&line.text, notation);
    let text = text.strip_prefix('>').unwrap_or(&text);

    let is_comment = is_marked(text.trim_start())
        && matches!(classify(line.clone(), notation).kind, Kind::Comment)
        && !text.contains(']');
    let end = if is_comment { 0 } else { comment_start(text, notation).unwrap_or(text.len()) };
    notes.extend((end < text.len()).then(|| Note::left_out_of(line.number, &text[end..])));
    Line { text: text[..end].trim_end().into(), ..line }
}

/// What kind of line `text` is. It also takes out of `text` what is noted as left out.
fn kind_of(text: &mut Cow<str>, number: usize, notation: &Notation, notes: &mut Vec<Note>) -> Kind {
    let trimmed = text.trim_matches(|c: char| c.is_ascii_whitespace() && c != '\t');
    if trimmed.is_empty() || is_fence(trimmed.trim_start(), notation) {
        return Kind::Blank;
    }
    if let Some(start) = rules_start(text) {
        return Kind::Rules(start);
    }
    let trimmed = trimmed.trim();
    let is_symbol = notation.claims(trimmed);
    // With named symbols such as `+`, only the board's width can tell a row from a border.
    let is_of_table = || trimmed.starts_with('|') || trimmed.contains("+---");
    let may_be_cells = || {
        notation.has_named_symbols()
            && (notation.claims("+") || notation.claims("|") || !is_of_table())
            && trimmed.char_indices().any(|(at, _)| notation.claims(&trimmed[at..]))
            && Rows::parse(trimmed, Alphabet::default(), notation).is_ok()
    };
    if is_border(trimmed) && !may_be_cells() {
        return Kind::Border;
    }
    let end = comment_start(text, notation).unwrap_or(text.len());
    let rows = Rows::parse(&text[..end], Alphabet::default(), notation).ok();
    if rows.is_none()
        && trimmed.contains('-')
        && trimmed.len() > 2
        && trimmed.chars().all(|c| "-| ".contains(c))
    {
        return Kind::Border;
    }
    let is_hash_comment = trimmed.starts_with('#')
        && (rows.is_none()
            || is_drawn_comment(trimmed)
            || (end < text.len()
                && text[..end].trim() == "#"
                && !text[end..].contains(char::is_alphabetic)));
    if is_hash_comment || (!is_symbol && (trimmed.starts_with('%') || trimmed.starts_with("//"))) {
        return Kind::Comment;
    }
    if end < text.len() {
        notes.push(Note::left_out_of(number, &text[end..]));
        *text = text[..end].to_owned().into();
    }
    // `[1],[0]` is a list of two rows, but `[x],[ ]` is a row of boxes.
    let is_list = text.trim_start().starts_with('[')
        && text.contains("],")
        && !text.contains(['x', 'X'])
        && !text.contains("[ ]");
    if rows.as_ref().is_none_or(|rows| !rows.is_even())
        && let Some((board, others)) = board_among_fields(text, notation)
    {
        notes.push(Note::left_out_of(number, &others));
        *text = board.into();
        return kind_of(text, number, notation, notes);
    }
    match rows.filter(|_| !is_list) {
        Some(rows) => Kind::Rows(rows),
        None => list::start(text, notation).map_or(Kind::Text, Kind::ListStart),
    }
}

/// In a sheet with a board in each line, the one field that is a whole board, and the others.
fn board_among_fields(text: &str, notation: &Notation) -> Option<(String, String)> {
    let is_board = |field: &String| match Rows::parse(field, Alphabet::default(), notation) {
        Ok(rows) => rows.ends.len() > 1 && rows.iter().all(|(row, _)| row.len() > 1),
        Err(_) => field.starts_with("[[") && list::depth_change(field) == 0,
    };
    let may_hold_one = (text.contains('/') || text.contains("\"[["))
        && !text.trim_start().starts_with(['[', '{', '(']);
    let fields =
        may_hold_one.then(|| written_fields(text, notation)).filter(|fields| fields.len() > 1)?;
    let (mut boards, others): (Vec<_>, Vec<_>) = fields.into_iter().partition(is_board);
    boards.pop().filter(|_| boards.is_empty()).map(|board| (board, others.join(",")))
}

impl Classified {
    pub fn new(line: Line, kind: Kind, is_whole_board: bool) -> Self {
        let (notes, likeness) = (Vec::new(), OnceCell::new());
        Self { line, original: None, kind, is_whole_board, had_label: false, notes, likeness }
    }

    pub fn of_run(run: CleanRows, notation: &Notation) -> Self {
        // Its first cells stand for it in messages.
        let symbol = |cell| notation.symbol(run.alphabet, run.cells.get(cell)).unwrap_or_default();
        let line =
            Line { number: run.line, text: (0..run.size.cols.min(80)).map(symbol).collect() };
        Self::new(line, Kind::CleanRows(Box::new(run)), false)
    }

    pub fn text(&self) -> &str {
        self.line.text.trim()
    }

    /// Turns this line into the row `text`, which is what is left of it without its label.
    pub fn keep_only(&mut self, text: String, notation: &Notation) {
        (self.line.text, self.had_label) = (text, true);
        let rows = Rows::parse(&self.line.text, Alphabet::default(), notation);
        self.kind =
            rows.map_or_else(|misfit| Kind::Bad(misfit.error(&self.line, notation)), Kind::Rows);
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.kind, Kind::Comment)
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Blank)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text)
    }

    /// Whether this line is rows in which some cell has this state, or is `EMPTY`.
    pub fn has(&self, cell: u8) -> bool {
        self.rows().is_some_and(|rows| rows.cells.contains(&cell))
    }

    pub fn family(&self) -> Option<Family> {
        self.alphabet()?.family
    }

    pub fn alphabet(&self) -> Option<Alphabet> {
        match &self.kind {
            Kind::Rows(rows) => Some(rows.alphabet),
            Kind::CleanRows(run) => Some(run.alphabet),
            _ => None,
        }
    }

    pub fn written(&self) -> &str {
        self.original.as_deref().unwrap_or(&self.line.text)
    }

    /// The line as it was read.
    pub fn as_written(&self) -> Line {
        Line { text: self.written().into(), ..self.line }
    }

    pub fn rows(&self) -> Option<&Rows> {
        if let Kind::Rows(rows) = &self.kind { Some(rows) } else { None }
    }

    /// Whether this line is a row of empty fields.
    pub fn is_empty_row(&self) -> bool {
        self.rows().is_some_and(Rows::is_empty)
    }

    /// Whether this line is a row of marks that may be a banner or a border instead: `###`, `|-|-|`,
    /// `+-+`.
    pub fn may_be_drawn(&self) -> bool {
        let text = self.text();
        let marks = if text.starts_with('#') { "#-* " } else { "-| " };
        !self.had_label
            && self.rows().is_some_and(|rows| !rows.is_empty())
            && (text.chars().all(|c| marks.contains(c))
                || (text.starts_with(['+', '-', '=', ':']) && is_border(text)))
    }

    /// Whether this line has cells, or is plainly meant to: it is mostly cells, or has no letter or
    /// digit.
    pub fn is_meant_as_cells(&self, notation: &Notation) -> bool {
        let text = &self.line.text;
        match &self.kind {
            Kind::Rows(rows) => !rows.is_empty(),
            Kind::CleanRows(_) | Kind::Bad(_) | Kind::ListStart(_) => true,
            Kind::Text => {
                text.contains('\0')
                    || !text.contains(char::is_alphanumeric)
                    || self.likeness(notation).0
            }
            _ => false,
        }
    }

    /// How many rows this line has, and how many cells in each, or how many symbols if it is no row.
    pub fn extent(&self, notation: &Notation) -> Size {
        match &self.kind {
            Kind::Rows(rows) => Size { rows: rows.ends.len(), cols: rows.width() },
            Kind::CleanRows(run) => run.size,
            _ => Size { rows: 1, cols: self.likeness(notation).1.into() },
        }
    }

    fn likeness(&self, notation: &Notation) -> (bool, u16) {
        *self.likeness.get_or_init(|| {
            let meant = meant_alphabet(&self.line.text, notation);
            let count = symbols(&self.line.text, meant.unwrap_or_default(), notation).count();
            (meant.is_some(), count as u16)
        })
    }

    /// Whether this line's numbers may be written with decimal commas, as in `1,0;0,0`.
    pub fn has_decimal_commas(&self) -> bool {
        let mut fields = prefix(&self.line.text, 1 << 12)
            .split([';', '\t', '"'])
            .map(str::trim)
            .filter(|field| field.len() > 1);
        let is_decimal = |field: &str| {
            field.ends_with('0')
                && matches!(field.trim_end_matches('0').as_bytes(), [b'0'..=b'9', b','])
        };
        fields.clone().all(is_decimal) && fields.nth(1).is_some()
    }

    /// The size that this line gives, if it could be a size line. In a sheet, `2,,3` is a row.
    pub fn as_size(&self) -> Option<SizeLine> {
        let may_be_size = match &self.kind {
            Kind::Rows(rows) => rows.cells[rows.width()..].iter().all(|&cell| cell == EMPTY),
            Kind::CleanRows(_) => false,
            _ => true,
        };
        may_be_size.then(|| SizeLine::of(&self.line))?
    }
}
