//! Collects the lines of one board, and so decides where it ends and the next begins.

use super::classify::Kind;
use super::draft::Draft;
use super::preamble::{Note, Preamble, SizeLine};
use super::scan::Miss;
use super::{GridReader, Mode, syntax};
use crate::support::error::{Place, ReadError};

pub(super) enum Gathered {
    /// The draft has them, or is empty at the end of the input.
    Rows,
    /// The current line is one.
    GameId,
}

/// How the lines of a board have been spaced so far.
#[derive(Default)]
pub(super) struct Spacing {
    pub lines: usize,
    /// How many of them came right after a blank line.
    after_blank: usize,
    is_after_blank: bool,
}

impl Spacing {
    /// Whether a blank line has come before every line but the first.
    fn is_double(&self) -> bool {
        self.lines == self.after_blank + 1
    }
}

impl GridReader<'_> {
    /// Reads the lines of one board into `draft`, unless it meets a game ID first.
    #[inline]
    pub(super) fn gather(
        &mut self,
        draft: &mut Draft,
        preamble: &mut Preamble,
        spacing: &mut Spacing,
    ) -> Result<Gathered, ReadError> {
        while !(draft.is_closed && (self.is_mid_line || self.scanner.open.is_empty())) {
            let is_resumed = std::mem::take(&mut self.is_mid_line);
            if !is_resumed && !self.lines.advance()? {
                return self.check_lists_closed().map(|()| Gathered::Rows);
            }
            if draft.is_empty() {
                self.first_line = self.lines.number();
                self.first_text.clear();
                self.first_text.extend(self.lines.text().iter().take(200));
            }
            let kind = match if is_resumed { Kind::Cells } else { self.classify(draft)? } {
                Kind::Size(..) if preamble.size_line.is_some() => {
                    self.read_cells(Kind::Cells, false, draft, preamble, spacing)?
                }
                kind @ (Kind::Cells | Kind::Hashed) => {
                    self.read_cells(kind, is_resumed, draft, preamble, spacing)?
                }
                kind => kind,
            };
            match kind {
                Kind::Blank if !self.scanner.open.is_empty() => {}
                Kind::Blank if !draft.is_empty() => {
                    let is_sized = self.options.size.is_some()
                        || preamble
                            .size_line
                            .as_ref()
                            .is_some_and(|size_line| size_line.size.rows > draft.rows);
                    if !spacing.is_double() || (self.options.mode == Mode::Batch && !is_sized) {
                        break;
                    }
                    spacing.is_after_blank = true;
                }
                Kind::Blank if self.boards > 0 && preamble.is_stray() => break,
                Kind::Blank => preamble.add_blank(),
                Kind::Comment if draft.is_empty() => {
                    preamble.add_comment(Note::comment(&self.lines))
                }
                Kind::Comment => {
                    Note::comment(&self.lines).check(draft)?;
                    if spacing.is_after_blank {
                        // It heads another board.
                        self.lines.hold();
                        break;
                    }
                }
                Kind::Size(size, is_lone) => {
                    self.size_line(SizeLine { size, is_lone, place: self.lines.place(0) }, preamble)
                }
                Kind::GameId => return Ok(Gathered::GameId),
                Kind::Rule | Kind::Cells | Kind::Hashed => {}
            }
        }
        Ok(Gathered::Rows)
    }

    /// Whether a size line here could be the number of boards instead.
    pub(super) fn may_count_boards(&self, is_lone: bool) -> bool {
        is_lone && self.boards == 0 && self.options.mode != Mode::Single
    }

    fn size_line(&mut self, size_line: SizeLine, preamble: &mut Preamble) {
        let may_count = self.may_count_boards(size_line.is_lone) && self.count.is_none();
        let slot = if may_count { &mut self.count } else { &mut preamble.size_line };
        *slot = Some(size_line);
    }

    /// Scans a line that may be cells, and says what it turned out to be.
    #[inline]
    fn read_cells(
        &mut self,
        kind: Kind,
        is_resumed: bool,
        draft: &mut Draft,
        preamble: &mut Preamble,
        spacing: &mut Spacing,
    ) -> Result<Kind, ReadError> {
        let (cells, alphabet, depth) = (draft.cells.len(), draft.alphabet, self.scanner.open.len());
        let is_fresh = cells == 0 && depth == 0;
        if !is_resumed {
            self.scanner.at = if is_fresh { syntax::list_prefix(self.lines.text()) } else { 0 };
        }
        match self.scanner.scan(&mut self.lines, draft) {
            Ok(is_mid_line) => self.is_mid_line = is_mid_line,
            Err(Miss::NotCells(_)) if matches!(kind, Kind::Hashed) && self.lines.is_whole() => {
                self.scanner.forget_line(depth);
                draft.rewind(cells, alphabet);
                return Ok(Kind::Comment);
            }
            Err(Miss::NotCells(failure)) if is_fresh => {
                draft.rewind(0, alphabet);
                preamble.add_title(&self.lines, failure, draft)?;
                self.scanner.forget_line(0);
                return Ok(Kind::Rule);
            }
            Err(Miss::NotCells(error) | Miss::Broken(error)) => return Err(error),
        }
        if draft.cells.len() == cells {
            return Ok(if depth == 0 && self.scanner.open.is_empty() {
                Kind::Blank
            } else {
                Kind::Rule
            });
        }
        spacing.lines += 1;
        spacing.after_blank += usize::from(std::mem::take(&mut spacing.is_after_blank));
        if spacing.after_blank > 0 && !spacing.is_double() {
            let cure = "put blank lines between all rows or none; for several boards, add --batch";
            return Err(self
                .lines
                .place(0)
                .error("there is a blank line between some rows, but not before this one", cure));
        }
        Ok(Kind::Cells)
    }

    fn check_lists_closed(&mut self) -> Result<(), ReadError> {
        match std::mem::take(&mut self.scanner).open.last() {
            None => Ok(()),
            Some(&close) => Err(Place::line(self.lines.number() - 1).error(
                "the file ends inside a list",
                format!("close it with `{}`", char::from(close)),
            )),
        }
    }
}
