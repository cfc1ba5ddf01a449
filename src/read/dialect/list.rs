//! Bracketed lists, as programs print them: of cells, of rows, or of whole boards.
//!
//! A row ends with the inner list that holds its cells. In a list that is not nested, it ends with
//! the line, or with an item of several cells, as in `["WB", "BW"]`.

use smallvec::SmallVec;

use super::{Split, boxes, groups};
use crate::read::decode::{Alphabet, Draft, empty_cell};
use crate::read::lines::Line;
use crate::read::tokens::{Kind, Token, Tokens};

/// A list of boards, each a list of rows, each a list of cells.
const MAX_DEPTH: usize = 3;
const COMMA: Kind = Kind::Separator(b',');

#[derive(Default)]
pub(in crate::read) struct List {
    /// The byte that closes each open list.
    open: SmallVec<[u8; 8]>,
    /// How many lists the cells are inside; 0 until there are some.
    pub cell_depth: usize,
    /// The rows above the list that is open, if it is not nested.
    rows_above: usize,
    /// Whether that list has had a line break among its cells.
    is_wrapped: bool,
    pub is_complete: bool,
    /// The tokens since the last bracket.
    items: Vec<Token>,
}

/// Where the first bracket is, if `text` starts a list, perhaps after `board =` or `np.array(`.
#[inline]
pub(in crate::read) fn start(text: &[u8], alphabet: Alphabet) -> Option<usize> {
    let indent = text.len() - text.trim_ascii_start().len();
    match text.get(indent)? {
        _ if alphabet.claims(&text[indent..]) => None,
        b'[' => (!boxes::is_row(text, alphabet)).then_some(indent),
        b'{' | b'(' => Some(indent),
        first if first.is_ascii_alphabetic() => {
            let at = text
                .iter()
                .take(200)
                .position(|byte| !byte.is_ascii_alphanumeric() && !b"_.:=( \t".contains(byte))?;
            (b"[{".contains(&text[at]) && b"=:(".contains(text[..at].trim_ascii().last()?))
                .then_some(at)
        }
        _ => None,
    }
}

impl List {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// The bracket that the innermost list still needs.
    pub fn missing_bracket(&self) -> Option<char> {
        self.open.last().copied().map(char::from)
    }

    /// Whether it was a flat list printed with an item on each line, which is a row and no column.
    pub fn is_upright_row(&self, draft: &Draft) -> bool {
        self.is_wrapped && self.cell_depth == 1 && draft.width == 1
    }

    /// The same list of boards, ready for the next one in it.
    pub fn for_next_board(self) -> Option<Self> {
        (self.open.len() == 1 && self.cell_depth == MAX_DEPTH).then_some(Self {
            is_complete: false,
            rows_above: 0,
            ..self
        })
    }

    pub fn split(&mut self, line: Line, draft: &mut Draft) -> Split {
        let is_fresh = !self.is_open() && line.skipped == 0;
        let from = is_fresh.then(|| start(line.text, draft.alphabet)).flatten().unwrap_or(0);
        let mut tokens = Tokens::new(line.text, from, draft.alphabet);
        let mut is_after_list = false;
        for token in &mut tokens {
            let refuse = |problem: &str, cure: &str| line.place(token.start).error(problem, cure);
            match token.kind {
                // Such as numpy's `dtype=uint8)`, which goes on to the end of the line.
                Kind::Word if is_after_list && token.of(line.text).contains(&b'=') => {
                    return Split::Comment;
                }
                Kind::Word if is_after_list && token.of(line.text) == b"." => {}
                Kind::Close(b')') | Kind::Separator(_) if is_after_list => {}
                Kind::Word | Kind::Open(_) if self.is_complete => draft.fail(|| {
                    refuse("there is more after the board", "start each board on a new line")
                }),
                Kind::Word if is_after_list => {
                    draft.fail(|| refuse("there is more after the list", "remove it"))
                }
                Kind::Open(close) => {
                    if self.open.len() >= MAX_DEPTH
                        || draft.is_mid_row()
                        || self.items.iter().any(|item| item.kind == Kind::Word)
                    {
                        draft.fail(|| {
                            refuse(
                                "the lists are nested too deeply",
                                "write a list of rows, such as [[1,0],[0,1]]",
                            )
                        });
                    }
                    self.items.clear();
                    self.open.push(close);
                    (self.rows_above, is_after_list) = (draft.rows, false);
                }
                Kind::Close(close) => {
                    if self.open.last() != Some(&close) {
                        draft.fail(|| {
                            refuse(
                                "this bracket closes no list of its kind",
                                "make the brackets match",
                            )
                        });
                    }
                    self.close(line, token, draft);
                    is_after_list = !self.is_open();
                    if self.is_complete && self.open.len() == 1 {
                        return Split::EndsAt(token.end);
                    }
                }
                _ => self.items.push(token),
            }
        }
        self.flush(line, draft);
        if self.open.len() <= 1 && (!line.continues || tokens.met_comment) {
            self.is_wrapped |= self.is_open() && draft.is_mid_row();
            draft.end_row(line, line.text.len());
        }
        if tokens.met_comment { Split::Comment } else { Split::MoreMayFollow }
    }

    fn close(&mut self, line: Line, bracket: Token, draft: &mut Draft) {
        self.flush(line, draft);
        draft.end_row(line, bracket.start);
        let (depth, rows) = (self.open.len(), draft.rows - self.rows_above);
        if rows == 0
            && depth > 1
            && (depth == self.cell_depth || (self.cell_depth == 0 && !self.is_complete))
        {
            let cure = "give every row the same number of cells";
            draft.fail(|| line.place(bracket.start).error("this row is empty", cure));
        }
        self.open.pop();
        let ends_board = depth + 1 == self.cell_depth
            || (depth == 1 && (rows > 1 || draft.mistake.is_some() && self.cell_depth != 1));
        self.is_complete |= ends_board && !draft.is_empty();
    }

    /// Hands the items since the last bracket to the draft.
    #[inline]
    fn flush(&mut self, line: Line, draft: &mut Draft) {
        let (depth, alphabet) = (self.open.len(), draft.alphabet);
        let may_break =
            self.items.iter().any(|item| matches!(item.kind, Kind::Separator(b';' | b'|')));
        let row_break =
            may_break.then(|| groups::row_break(&self.items, line.text, alphabet)).flatten();
        let (mut quote, mut long_items) = (None, 0);
        for (index, &token) in self.items.iter().enumerate() {
            let item = match token.kind {
                Kind::Word => {
                    if self.cell_depth != depth
                        && std::mem::replace(&mut self.cell_depth, depth) > 0
                    {
                        let cure = "put every row in a list of its own";
                        draft.fail(|| {
                            line.place(token.start)
                                .error("this cell is not nested like those before it", cure)
                        });
                    }
                    draft.word(line, token);
                    let is_cut = line.continues && token.end == line.text.len();
                    (quote.is_none() && !is_cut && token.end - token.start > 1).then_some(index)
                }
                Kind::Quote => quote.take().or_else(|| quote.replace(index)),
                Kind::Separator(own) if own == b'/' || Some(own) == row_break => {
                    draft.end_row(line, token.start);
                    None
                }
                COMMA if index > 0 && self.items[index - 1].kind == COMMA => {
                    draft.fail(|| empty_cell(line, token.start));
                    None
                }
                _ => None,
            };
            let is_long = |first: usize| {
                groups::has_several_cells(&self.items[first..=index], line.text, alphabet)
            };
            if row_break.is_none() && item.is_some_and(is_long) {
                long_items += 1;
                if depth <= 1 {
                    draft.end_row(line, token.end);
                } else if long_items > 1 {
                    let cure = "write each board on a line of its own, without the outer list";
                    draft.fail(|| {
                        line.place(token.start)
                            .error("these lists of strings may be rows, or boards", cure)
                    });
                }
            }
        }
        self.items.clear();
    }
}
