//! A row a line: plain rows of symbols, and sheets with `,`, `;`, `|` or tabs between their fields.
//!
//! Invariant: an empty field is a field. What it means is for `decode` to say.

use super::{Split, boxes, groups, table};
use crate::read::decode::Draft;
use crate::read::lines::Line;
use crate::read::tokens::{Kind, Token, Tokens};

#[derive(Default)]
pub(in crate::read) struct Delimited {
    /// From the first row.
    style: Option<Style>,
    /// Whether the first line held several rows, and so the whole board.
    pub is_complete: bool,
    /// Of the line being read, which may come in pieces.
    field: Field,
    tokens: Vec<Token>,
}

#[derive(Clone, Copy)]
struct Style {
    /// Whether a tab ends a field, or is only a space.
    has_tabs: bool,
    is_table: bool,
    /// What separates rows within a line, besides `/`.
    row_break: Option<u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Field {
    #[default]
    First,
    AfterSeparator,
    Filled,
}

impl Style {
    fn sniff(tokens: &[Token], line: Line, is_table: bool, draft: &Draft) -> Self {
        let has = |separators: &[u8]| {
            tokens.iter().any(
                |token| matches!(token.kind, Kind::Separator(own) if separators.contains(&own)),
            )
        };
        // Tabs that stand around several cells are only indentation.
        let is_plain = || {
            let mut fields = tokens.split(|token| token.kind == Kind::Separator(b'\t'));
            fields.any(|field| groups::has_several_cells(field, line.text, draft.alphabet))
        };
        Self {
            has_tabs: !has(b",;|") && !is_plain(),
            is_table,
            row_break: groups::row_break(tokens, line.text, draft.alphabet),
        }
    }
}

impl Delimited {
    /// Splits `line` from byte `from` on, which is past its label if it has one.
    #[inline]
    pub fn split(&mut self, line: Line, from: usize, draft: &mut Draft) -> Split {
        let mut lexer = Tokens::new(line.text, from, draft.alphabet);
        self.tokens.clear();
        self.tokens.extend(&mut lexer);
        boxes::unwrap(&mut self.tokens);
        let (is_first, rows_above) = (self.style.is_none(), draft.rows);
        let ends_line = !line.continues || lexer.met_comment;
        let is_table =
            self.style.map_or_else(|| table::is_table(&self.tokens), |style| style.is_table);
        if is_table {
            table::unwrap(&mut self.tokens, line, ends_line);
        }
        let style =
            *self.style.get_or_insert_with(|| Style::sniff(&self.tokens, line, is_table, draft));
        if from > 0
            && !is_table
            && let Some(at) = self.tokens.iter().position(|token| token.kind != Kind::Quote)
            && matches!(self.tokens[at].kind, Kind::Separator(_))
        {
            // It is the label's own separator.
            self.tokens.remove(at);
            self.field = Field::AfterSeparator;
        }
        for &token in &self.tokens {
            self.field = take(token, self.field, style, line, draft);
        }
        if ends_line {
            // In a sheet one column wide, an empty row is `""` or `| |`.
            let is_lone_blank = self.field == Field::First && draft.rows == rows_above;
            if self.field == Field::AfterSeparator || is_lone_blank {
                draft.empty_field();
            }
            draft.end_row(line, line.text.len());
            self.field = Field::First;
        }
        self.is_complete |= (is_first || line.skipped > 0) && draft.rows > rows_above + 1;
        if lexer.met_comment { Split::Comment } else { Split::MoreMayFollow }
    }
}

/// Hands one token to the draft, and gives the state of the field after it.
#[inline]
fn take(token: Token, field: Field, style: Style, line: Line, draft: &mut Draft) -> Field {
    match token.kind {
        Kind::Quote => field,
        Kind::Separator(b'\t') if !style.has_tabs => field,
        Kind::Separator(own) if own == b'/' || Some(own) == style.row_break => {
            draft.end_row(line, token.start);
            Field::First
        }
        Kind::Separator(_) => {
            if field != Field::Filled {
                draft.empty_field();
            }
            Field::AfterSeparator
        }
        Kind::EmptyBox => {
            draft.empty_box(line, token);
            Field::Filled
        }
        // A stray bracket is reported as the unknown symbol that it is.
        Kind::Word | Kind::Open(_) | Kind::Close(_) => {
            draft.word(line, token);
            Field::Filled
        }
    }
}
