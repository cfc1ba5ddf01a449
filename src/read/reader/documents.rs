//! Puzzles that are not rows of cells: JSON objects, TOML, graphs and the like.

use super::Reader;
use crate::puzzle::fields::states_of;
use crate::puzzle::{Puzzle, Rules};
use crate::read::exact::alphabet::Notation;
use crate::read::exact::json::{self, Object};
use crate::read::exact::level::{BOARD_FIELDS, LevelRules};
use crate::read::exact::{Document, GraphCount, level};
use crate::read::lenient::assemble::{About, start_of};
use crate::read::lenient::field::board_in;
use crate::read::lines::Line;
use crate::read::note::{Note, NoteKind, quote};
use crate::read::options::{InputFormat, Mode, ReadOptions};
use crate::support::error::{Error, Mistake, Place};

impl Reader<'_> {
    pub(super) fn read_document(
        &mut self,
        document: Document,
        about: &mut About,
    ) -> Result<Puzzle, Error> {
        about.start = self.lines.peek(0).as_ref().map(start_of).unwrap_or_default();
        (self.lines.undecoded, about.is_toml) = (None, document == Document::Toml);
        if document == Document::Json {
            self.objects = json::take_objects(&mut self.lines)?;
            let first = self.objects.pop_front().unwrap_or_default();
            return self.read_object(first, about);
        }
        if self.options.mode != Mode::Batch {
            self.graph_count = GraphCount::OneGraph;
        }
        let puzzle = document.read(
            &mut self.lines,
            self.rules.as_ref().unwrap_or(&self.given),
            &self.options,
            &mut self.graph_count,
            &mut about.notes,
        );
        if puzzle.is_err()
            && matches!(document, Document::Named(format) if ![InputFormat::Graph6, InputFormat::Sparse6].contains(&format))
        {
            self.lines.close();
        }
        let puzzle = self.rules().and(puzzle)?;
        about.notes.extend(self.unused_options(false, false));
        about.notes.extend(self.unused_size(&puzzle));
        self.check_names(puzzle)
    }

    /// Refuses names in which bytes were not UTF-8, since two of them may have become one.
    fn check_names(&self, puzzle: Puzzle) -> Result<Puzzle, Error> {
        let buttons = puzzle.wiring.named_buttons().unwrap_or_default().iter().map(|it| &it.name);
        let mut names = buttons.chain(puzzle.wiring.light_names()).chain(puzzle.symbols());
        let is_broken = |_: &usize| names.any(|name| name.contains(char::REPLACEMENT_CHARACTER));
        let Some(line) = self.lines.undecoded.filter(is_broken) else { return Ok(puzzle) };
        Err(Place::line(line).error("a name is not UTF-8", "save the file as UTF-8").into())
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
        about.object = Some(text.text.into());
        self.check_names(puzzle?)
    }

    fn puzzle_in(&self, text: &Line, about: &mut About) -> Result<Puzzle, Error> {
        about.start = start_of(text);
        let object = Object::parse(text)?;
        let own = LevelRules::of(&object, &mut about.notes)?;
        let rules = match &own {
            Some(own) => self.given.or(own.rules.clone()),
            None => self.rules.clone()?,
        };
        let read = self.board_of(&object, own.as_ref(), &rules);
        // A rule that stands beside the board would be left out, and the answer be for another game.
        for field in object.fields.iter().filter(|_| self.options.field.is_none()) {
            let Some(rule) = level::rule_in(field) else { continue };
            let with_rule =
                self.board_of(&object, own.as_ref(), &self.given.or(rule.or(rules.clone())));
            let Ok((_, other, _)) = with_rule else { continue };
            if !read.as_ref().is_ok_and(|(name, it, _)| {
                *name == field.0 || it.rule_options() == other.rule_options()
            }) {
                let problem = format!("the field {} would change the rules", quote(&field.0));
                let error = text.place_of(field.1).error(problem, r#"move it into "rules": {…}"#);
                return Err(error.of_kind(Mistake::NeedsField).into());
            }
        }
        let (name, puzzle, notes) = read?;
        let sizes = object.check_sizes(&puzzle)?;
        let is_about_moves = |other: &str| {
            self.options.is_moves(other) || (other == "base" && self.options.is_moves("moves"))
        };
        let is_of_level = |other: &str| own.is_some() && level::FIELDS.contains(&other);
        let others = object.note_on_others(|other| {
            other == name || sizes.contains(&other) || is_about_moves(other) || is_of_level(other)
        });
        if own.is_some() {
            about.title =
                object.get("level").map(|level| format!("level {level}")).or(about.title.take());
        }
        if !is_of_level(name) && (others.is_some() || self.options.field.is_none()) {
            let from = format!("from the field {}", quote(name));
            about.notes.push(Note::new(NoteKind::Field, Some(text.number), from));
        }
        about.notes.extend(others.into_iter().chain(notes));
        Ok(puzzle)
    }

    /// The name of the field that is an object's board, its puzzle under `rules`, and the notes on it.
    fn board_of<'o>(
        &self,
        object: &'o Object,
        own: Option<&LevelRules>,
        rules: &Rules,
    ) -> Result<(&'o str, Puzzle, Vec<Note>), Error> {
        let is_board = |name: &str| match &self.options.field {
            Some(field) => field == name,
            None => BOARD_FIELDS.contains(&name),
        };
        if let Some((own, (name, value))) = own.zip(object.fields.iter().find(|it| is_board(&it.0)))
            && let Some(rows) = own.rows_in(value)
        {
            let puzzle = own.fields.wire(rules, &rows)?;
            let notes = self.unused_options(true, false).chain(self.unused_size(&puzzle));
            return Ok((name, puzzle, notes.collect()));
        }
        let notation = Notation::new(rules, &self.options);
        let ((name, value), cells) = board_in(object, &self.options, &notation)?;
        let wiring = own.map(|own| &own.fields).filter(|fields| fields.has_buttons());
        let options = ReadOptions { field: None, ..self.options.clone() };
        let cell_rules = wiring.map_or(rules.clone(), |_| rules.notation());
        let entry = Reader::from_text(&cells, &cell_rules, &options).only();
        let board = entry.puzzle.map_err(|error| match error {
            Error::Read(error) => {
                let within = format!("in the field {}: ", quote(name));
                error.moved_to(object.text.place_of(value), &within).into()
            }
            other => other,
        })?;
        let wired = wiring.map(|fields| fields.wire(rules, &states_of(&board.cells())?));
        Ok((name, wired.unwrap_or(Ok(board))?, entry.notes))
    }

    /// The notes on options that mean nothing for a puzzle, unless it `is_object` or `has_cells`.
    pub(super) fn unused_options(
        &self,
        is_object: bool,
        has_cells: bool,
    ) -> impl Iterator<Item = Note> {
        let ReadOptions { on, off, field, .. } = &self.options;
        let unused = |text| Note::new(NoteKind::UnusedOption, None, text);
        let field = (field.is_some() && !is_object)
            .then(|| unused("the field that was named does not apply, as this is no JSON object"));
        let symbols = ((on.is_some() || off.is_some()) && !has_cells)
            .then(|| unused("the symbols that were named do not apply to this format"));
        field.into_iter().chain(symbols)
    }
}
