//! Where a board's next line comes from: a run of clean rows, a whole list, or one classified line.

use itertools::Itertools;

use super::Gathering;
use crate::puzzle::Shape;
use crate::read::exact::clean::Settings;
use crate::read::exact::rows::{Breaks, CleanRows};
use crate::read::lenient::classify::{Classified, Kind, classify, within_list};
use crate::read::lenient::labels::Label;
use crate::read::lenient::list;
use crate::read::lines::{Line, Lines};
use crate::read::options::Mode;

/// After this many rows, a first column cannot be labels, and the rest need not be seen one by one.
const TALL: usize = 128;
/// A line of this many bytes is too long to be a banner.
const LONG: usize = 1 << 10;
/// How many lines below a drawn one are looked at to settle it.
const LOOK_AHEAD: usize = 16;

impl Gathering<'_> {
    /// The next rows together, if they are clean and none could be a label, a size or a drawn line.
    pub(super) fn clean_rows(&self, lines: &mut Lines) -> Option<Classified> {
        let (body, notation, mut cursor) = (&self.body, self.settings.notation, lines.cursor());
        // Rows that were no such run are tried again only now and then.
        let is_due = body.rows <= 1 || body.rows.is_multiple_of(TALL);
        let start = (is_due && notation.shape != Shape::Hex).then(|| cursor.text(LONG))?;
        let may_be_other = start.len() <= 2 || start.chars().all(|c| "#-*+=:| ".contains(c));
        let is_large = body.rows >= TALL || start.len() > LONG / 2;
        let most = match self.settings.size.or(self.block.size_line.as_ref().map(|line| line.size))
        {
            _ if may_be_other && !is_large => return None,
            _ if body.is_after_blank => 1,
            // Each line may be all of a board.
            Some(size)
                if start.len() >= size.rows.saturating_mul(size.cols).min(LONG)
                    && size.cols < LONG =>
            {
                1
            }
            Some(size) => size.rows.checked_sub(body.rows).filter(|&left| left > 0)?,
            None => usize::MAX,
        };
        let mut run = CleanRows::new(notation);
        run.read(&mut cursor, notation, most).then_some(())?;
        let is_sure = run.is_taken
            || body.rows >= TALL
            || (!run.has_gaps() && (is_large || run.size.rows > 1));
        (is_sure && run.breaks == Breaks::Lines).then(|| {
            cursor.commit();
            Classified::of_run(run, notation)
        })
    }

    /// Settles a line such as `###` or `---` by the next line that has cells. It is a row if that is in
    /// the same symbols, and otherwise a border. An underline or a banner around comments is a border
    /// too, and is refused where it could be a row of that next line's board.
    fn settle_drawn_line(&mut self, line: &mut Classified, lines: &mut Lines) {
        let (Settings { notation, size, mode, .. }, text) = (self.settings, line.text());
        let width = |line: &Classified| line.extent(notation).cols;
        let mut below = lines.cursor().take(LOOK_AHEAD).map(|it| classify(it, notation)).peekable();
        let comments = below.peeking_take_while(Classified::is_comment).count();
        // Where each board is one row, a comment may well stand between two that are alike.
        let is_whole =
            size.or(self.block.size_line.as_ref().map(|it| it.size)) == Some(line.extent(notation));
        let is_banner =
            below.next_if(|bar| comments > 0 && !is_whole && bar.text() == text).is_some();
        let is_title = |it: &Classified| it.is_text() && it.text().chars().count() == text.len();
        let is_underline =
            !text.contains(|c| c != '-') && self.block.lines.last().is_some_and(is_title);
        if !is_banner
            && !is_underline
            && (self.body.rows > 0 || is_whole || self.framer.follows_marks)
        {
            return;
        }
        let mut is_apart = false;
        let next = below.find(|it| {
            is_apart |= it.is_blank();
            it.is_meant_as_cells(notation) || Label::starts_rows(it, notation)
        });
        let is_alike = next.as_ref().is_none_or(|next| next.family() == line.family());
        let is_as_wide = next.as_ref().is_none_or(|next| width(next) == width(line));
        let touches_row = next.is_some() && is_as_wide && !is_apart;
        let is_row = touches_row || (is_alike && (is_as_wide || !is_apart || mode == Mode::Batch));
        line.kind = match is_banner || is_underline {
            true if touches_row && is_alike => {
                Kind::Bad(line.line.error("this may be a row, or belong to the title", "remove it"))
            }
            false if is_row => return,
            _ => Kind::Border,
        };
        let length = if is_banner { comments + 1 } else { 0 };
        let kind = |at| if at == length { Kind::Border } else { Kind::Comment };
        let rest = lines.take(length).zip(1..).map(|(it, at)| Classified::new(it, kind(at), false));
        self.framer.pending.extend(rest);
    }

    /// The next line. If it starts a list, that list's first board; the others will follow.
    pub(super) fn next_line(&mut self, lines: &mut Lines) -> Option<Classified> {
        let notation = self.settings.notation;
        let mut first = classify(lines.next()?, notation);
        if first.may_be_drawn() && !self.body.may_be_marks() {
            self.settle_drawn_line(&mut first, lines);
        }
        let Kind::ListStart(start) = first.kind else { return Some(first) };
        let (mut list, mut notes) = (first.line, first.notes);
        let mut depth = list::depth_change(&list.text);
        // In a batch with a list on each line, one that is not closed must not swallow the rest.
        let is_board = list.text.starts_with("[[") && !list.text.starts_with("[[[");
        let is_one_of_many = is_board && self.settings.mode != Mode::Single;
        while depth > 0
            && let Some(next) = lines.next()
        {
            let is_break = next.text.is_empty() && !list.text.ends_with(',');
            if is_one_of_many && (next.text.starts_with("[[") || is_break) {
                lines.put_back(next);
                break;
            }
            let next = within_list(next, notation, &mut notes);
            depth += list::depth_change(&next.text);
            list.append(&next).unwrap_or_else(|error| lines.abandon(error));
        }
        lines.failure.is_none().then_some(())?;
        let boards = list::parse(&list, start, notation, &mut notes);
        let (is_alone, mut number, mut counted) = (boards.len() == 1, list.number, 0);
        for list::Listed { offset, rows, is_nested } in boards {
            let passed = std::mem::replace(&mut counted, offset)..offset;
            number += list.text[passed].matches('\n').count();
            let is_whole = is_nested || rows.as_ref().is_ok_and(|rows| rows.ends.len() > 1);
            // In a list of boards, each is checked against its own first line only.
            let text = if is_alone { std::mem::take(&mut list.text) } else { String::new() };
            let line = Line { number, text };
            let mut board =
                Classified::new(line, rows.map_or_else(Kind::Bad, Kind::Rows), is_whole);
            board.notes = std::mem::take(&mut notes);
            self.framer.pending.push_back(board);
        }
        self.framer.pending.pop_front()
    }
}
