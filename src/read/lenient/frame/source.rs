//! Where a board's next line comes from: a run of clean rows, a whole list, or one classified line.
//!
//! Invariant: a list is read to its end before any of its boards is given.

use super::Gathering;
use crate::puzzle::Shape;
use crate::read::exact::rows::{Breaks, Run};
use crate::read::lenient::classify::{Classified, Kind, classify, within_list};
use crate::read::lenient::list;
use crate::read::lines::{Line, Lines};
use crate::read::options::Mode;

/// After this many rows, a first column is no labels, and the rest need not be seen one by one.
const TALL: usize = 128;
/// A line of so many bytes is no banner.
const LONG: usize = 1 << 10;
const MAX_BANNER_LINES: usize = 16;

fn is_underline(title: &Classified, line: &Classified) -> bool {
    title.is_text()
        && line.text().bytes().all(|byte| byte == b'-')
        && title.text().chars().count() == line.text().len()
}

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
        let mut run = Run::new(notation);
        run.read(&mut cursor, notation, most).then_some(())?;
        let is_sure = run.is_taken
            || body.rows >= TALL
            || (!run.has_gaps() && (is_large || run.size.rows > 1));
        (is_sure && run.breaks == Breaks::Lines).then(|| {
            cursor.commit();
            Classified::of_run(run, notation)
        })
    }

    /// If `line` underlines a title or opens a banner such as `###`, `# Hard`, `###`: how many more
    /// lines belong with it.
    fn rest_of_drawing(&self, line: &Classified, lines: &mut Lines) -> Option<usize> {
        if self.block.lines.last().is_some_and(|title| is_underline(title, line)) {
            return Some(0);
        }
        // Where each board is one row, a comment may well stand between two that are alike.
        let has_single_rows = self.settings.size.is_some_and(|size| size.rows == 1);
        (line.text().starts_with('#') && !has_single_rows).then_some(())?;
        let below =
            lines.cursor().take(MAX_BANNER_LINES).map(|it| classify(it, self.settings.notation));
        let (comments, bar) = below.enumerate().find(|(_, it)| !it.is_comment())?;
        (comments > 0 && bar.text() == line.text()).then_some(comments + 1)
    }

    /// Makes borders of an underline or a banner, unless what follows shows `line` to be a row.
    fn settle_drawn_line(&mut self, line: &mut Classified, lines: &mut Lines) {
        let Some(length) = self.rest_of_drawing(line, lines) else { return };
        let notation = self.settings.notation;
        let mut below = lines.cursor().skip(length).map(|it| classify(it, notation));
        let is_followed_by_row = below.next().is_some_and(|next| {
            let is_alike =
                next.family() == line.family() && next.extent(notation) == line.extent(notation);
            let mut opens_banner =
                || next.text().starts_with('#') && below.next().is_some_and(|it| it.is_comment());
            is_alike && !opens_banner()
        });
        if !is_followed_by_row {
            line.kind = Kind::Border;
            let kind = |at| if at == length { Kind::Border } else { Kind::Comment };
            let rest =
                lines.take(length).zip(1..).map(|(it, at)| Classified::new(it, kind(at), false));
            self.framer.pending.extend(rest);
        }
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
