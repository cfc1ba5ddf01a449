//! Puzzles that are not rows of cells: JSON objects, TOML, graphs and the like.
//!
//! Invariant: an option that such a puzzle has no use for gets a note.

use super::Reader;
use crate::puzzle::Puzzle;
use crate::read::exact::json::{self, Object};
use crate::read::exact::{Document, Listing, level};
use crate::read::lenient::assemble::{About, start_of};
use crate::read::lenient::field::board_in;
use crate::read::lines::Line;
use crate::read::note::{Note, NoteKind, quote};
use crate::read::options::{InputFormat, Mode, ReadOptions};
use crate::support::error::Error;

impl Reader<'_> {
    pub(super) fn read_document(
        &mut self,
        document: Document,
        about: &mut About,
    ) -> Result<Puzzle, Error> {
        about.start = self.lines.peek(0).as_ref().map(start_of).unwrap_or_default();
        if document == Document::Json {
            self.objects = json::take_objects(&mut self.lines)?;
            let first = self.objects.pop_front().unwrap_or_default();
            return self.read_object(first, about);
        }
        if self.mode != Mode::Batch {
            self.listing = Listing::OneGraph;
        }
        let puzzle = document.read(
            &mut self.lines,
            self.rules.as_ref().unwrap_or(&self.given),
            &self.options,
            &mut self.listing,
            &mut about.notes,
        );
        if puzzle.is_err()
            && matches!(document, Document::Named(format) if ![InputFormat::Graph6, InputFormat::Sparse6].contains(&format))
        {
            self.lines.close();
        }
        let puzzle = self.rules.clone().map_err(Error::from).and(puzzle)?;
        about.notes.extend(self.unused_options(false, false));
        about.notes.extend(self.unused_size(&puzzle));
        Ok(puzzle)
    }

    fn unused_size(&self, puzzle: &Puzzle) -> Option<Note> {
        let text = "the size that was given does not apply, as this puzzle has its own";
        let is_unused = self
            .size()
            .ok()?
            .is_some_and(|size| size != puzzle.size || puzzle.wiring.named_buttons().is_some());
        is_unused.then(|| Note::new(NoteKind::UnusedOption, None, text))
    }

    pub(super) fn read_object(&mut self, text: Line, about: &mut About) -> Result<Puzzle, Error> {
        let puzzle = self.puzzle_in(&text, about);
        self.last_object = Some(text.text);
        puzzle
    }

    fn puzzle_in(&self, text: &Line, about: &mut About) -> Result<Puzzle, Error> {
        about.start = start_of(text);
        let object = Object::parse(text)?;
        let may_be_level = self.options.field.as_ref().is_none_or(|field| field == "board");
        if may_be_level && let Some(puzzle) = level::read(&object, &self.given, &mut about.notes) {
            about.title =
                object.get("level").map(|level| format!("level {level}")).or(about.title.take());
            let puzzle = puzzle?;
            about.notes.extend(object.note_on_others(|name| {
                level::FIELDS.contains(&name) || self.options.is_moves(name)
            }));
            about.notes.extend(self.unused_options(true, false).chain(self.unused_size(&puzzle)));
            return Ok(puzzle);
        }
        let ((name, value), cells) = board_in(&object, &self.options, &self.notation)?;
        let options = ReadOptions { field: None, ..self.options.clone() };
        let mut entry = Reader::from_text(&cells, &self.rules.clone()?, &options).only();
        let puzzle = entry.puzzle.map_err(|error| match error {
            Error::Read(error) => error
                .moved_to(text.place_of(value), &format!("in the field {}: ", quote(name)))
                .into(),
            other => other,
        })?;
        let sizes = object.check_sizes(&puzzle, &mut entry.notes)?;
        let is_about_moves = |other: &str| {
            self.options.is_moves(other) || (other == "base" && self.options.is_moves("moves"))
        };
        let others = object.note_on_others(|other| {
            other == name || sizes.contains(&other) || is_about_moves(other)
        });
        if others.is_some() || self.options.field.is_none() {
            about.notes.push(Note::new(
                NoteKind::Field,
                Some(text.number),
                format!("from the field {}", quote(name)),
            ));
        }
        about.notes.extend(others);
        about.notes.append(&mut entry.notes);
        Ok(puzzle)
    }

    /// The notes on options that mean nothing for a puzzle, unless it `is_object` or `has_cells`.
    pub(super) fn unused_options(
        &self,
        is_object: bool,
        has_cells: bool,
    ) -> impl Iterator<Item = Note> {
        let ReadOptions { on, off, field, .. } = &self.options;
        let unused = [
            (
                field.is_some() && !is_object,
                "the field that was named does not apply, as this is no JSON object",
            ),
            (
                (on.is_some() || off.is_some()) && !has_cells,
                "the symbols that were named do not apply to this format",
            ),
        ];
        unused
            .into_iter()
            .filter(|&(is_unused, _)| is_unused)
            .map(|(_, text)| Note::new(NoteKind::UnusedOption, None, text))
    }
}
