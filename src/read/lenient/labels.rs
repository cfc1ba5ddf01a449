//! Labels: a header or a first column that counts, as `A B C`, `0 1 2`, `V1 V2`, `[,1]` or `Row 1:`.
//!
//! What counts is taken for labels only if something else shows it to be: a table's
//! rule, an empty corner, or a value that is no state.

use super::classify::{Classified, Kind};
use super::row::Rows;
use crate::read::exact::alphabet::{Alphabet, Notation};
use crate::read::note::{Note, NoteKind};
use crate::support::error::ReadError;
use crate::support::text::prefix;

const GAP: [char; 7] = [' ', '\t', ',', ';', '|', '"', '\''];
const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

#[derive(Clone, Copy)]
pub(in crate::read) struct Label<'t> {
    /// The label's text, with its punctuation.
    text: &'t str,
    start: usize,
    /// How many separators come before the label.
    field: usize,
    /// What comes before its digits, as the `V` of `V1`; `None` if it counts in letters.
    prefix: Option<&'t str>,
    /// The label's number, where `A` is 1. A mere name has none.
    number: Option<usize>,
}

impl<'t> Label<'t> {
    /// The next label from byte `from` on, if a word that could be one comes next.
    fn next(line: &'t str, from: usize) -> Option<Self> {
        let rest = line[from..].trim_start_matches(GAP);
        let (start, head) = (line.len() - rest.len(), prefix(rest, 24));
        let word_length = head.find(GAP).unwrap_or(head.len());
        // numpy writes a point after every cell, and a list only after its number.
        let is_numpy = || {
            rest[word_length..]
                .split(GAP)
                .any(|it| it.starts_with(char::is_numeric) && it.contains('.'))
        };
        let length = match head.find([':', ')', ']']) {
            Some(end) if end < word_length || head.starts_with('[') => end + 1,
            // A word and a number, as in `Row 1:`.
            Some(end)
                if head[..word_length].chars().all(char::is_alphabetic)
                    && head[word_length + 1..end].parse::<u32>().is_ok() =>
            {
                end + 1
            }
            _ => word_length,
        };
        let text = &head[..length];
        let bare = match text.strip_prefix('[') {
            Some(index) => {
                index.strip_suffix(']').filter(|index| index.contains(','))?.trim_matches(',')
            }
            None => text
                .strip_suffix('.')
                .filter(|_| !is_numpy())
                .unwrap_or(text)
                .trim_matches(['*', '`'])
                .trim_end_matches([':', ')']),
        };
        let digits = bare.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == ' ');
        let letters = &bare[..bare.len() - digits.len()];
        let (prefix, number) = match digits.as_bytes() {
            _ if bare.is_empty() || !digits.chars().all(|c| c.is_ascii_alphanumeric()) => {
                return None;
            }
            [] => (
                None,
                (letters.len() <= 3).then(|| {
                    letters.bytes().fold(0, |sum, letter| 26 * sum + usize::from(letter & 31))
                }),
            ),
            // `01` is a run of cells.
            [b'0', _, ..] => (None, None),
            _ => (Some(letters), digits.parse().ok()),
        };
        Some(Self {
            text,
            start,
            field: line[from..start].matches(SEPARATORS).count(),
            prefix,
            number,
        })
    }

    /// The label of a row, if a word that could be one has something after it.
    pub fn of_row(line: &'t Classified) -> Option<Self> {
        let text = &line.line.text;
        let label =
            matches!(line.kind, Kind::Rows(_) | Kind::Text).then(|| Self::next(text, 0))??;
        (label.number.is_some() && !text[label.end()..].trim_matches(' ').is_empty())
            .then_some(label)
    }

    /// The label of a row, if a count could start with it.
    pub fn of_first_row(line: &'t Classified) -> Option<Self> {
        Self::of_row(line).filter(Self::starts_count)
    }

    /// Whether `line` is a label that could start a count, and then cells.
    pub fn starts_rows(line: &'t Classified, notation: &Notation) -> bool {
        Self::of_first_row(line).is_some_and(|label| label.rest(line, notation).is_some())
    }

    /// The cells of a line that starts with any label.
    pub fn cells_after(line: &'t Classified, notation: &Notation) -> Option<Rows> {
        Self::of_row(line)?.rest(line, notation)
    }

    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    fn starts_count(&self) -> bool {
        self.number.is_some_and(|number| number <= 1)
    }

    fn follows(&self, previous: &Self) -> bool {
        self.prefix.map(str::len) == previous.prefix.map(str::len)
            && self.number.is_some()
            && self.number == previous.number.map(|number| number + 1)
    }

    fn is_state(&self, notation: &Notation) -> bool {
        notation.accepts(Alphabet::default(), self.text.trim_matches(['*', '`']))
    }

    /// The line with spaces in place of this label and its own separator.
    fn erased_from(&self, line: &str, notation: &Notation) -> String {
        let rest = line[self.end()..].trim_start_matches([' ', '"', '\'']);
        let rest = rest.strip_prefix(SEPARATORS).unwrap_or(&line[self.end()..]);
        let bar = if line.trim_start().starts_with('|') { "|" } else { " " };
        let width = line.len() - rest.len();
        // What is left of `A||1|` must not look like a table's row.
        let rest = if bar == "|" || rest.trim().contains(' ') || notation.claims("|") {
            rest.into()
        } else {
            rest.trim_end().strip_suffix('|').unwrap_or(rest).replace('|', ",")
        };
        format!("{bar:width$}{rest}")
    }

    /// The cells after this label.
    fn rest(&self, line: &Classified, notation: &Notation) -> Option<Rows> {
        Rows::parse(&self.erased_from(&line.line.text, notation), Alphabet::default(), notation)
            .ok()
    }
}

/// A line that is nothing but labels that count, perhaps after a name for the corner.
pub(in crate::read) struct Header<'t> {
    pub columns: usize,
    first: Label<'t>,
    pub has_named_corner: bool,
    is_all_states: bool,
}

impl<'t> Header<'t> {
    pub fn of(line: &'t Classified, notation: &Notation) -> Option<Self> {
        // `Case 1:` is a title.
        let text = Some(&line.line.text).filter(|text| !text.trim_end().ends_with(':'))?;
        let corner =
            matches!(line.kind, Kind::Rows(_) | Kind::Text).then(|| Label::next(text, 0))??;
        let first = if corner.starts_count() {
            corner
        } else {
            Label::next(text, corner.end()).filter(Label::starts_count)?
        };
        let (mut last, mut columns) = (first, 1);
        while !text[last.end()..].trim_start_matches(GAP).is_empty() {
            (last, columns) =
                (Label::next(text, last.end()).filter(|next| next.follows(&last))?, columns + 1);
        }
        let is_all_states = first.is_state(notation) && last.is_state(notation);
        Some(Self { columns, first, has_named_corner: !corner.starts_count(), is_all_states })
    }

    /// Whether this header names the cells of `row`, which has no label.
    fn names(&self, row: &Classified) -> bool {
        // The rows of a sheet may stop short.
        let fits = |rows: &Rows| {
            rows.fields() == self.columns
                || (rows.width() == self.columns && self.columns > 1)
                || (rows.width() + 1..self.columns).contains(&rows.fields())
        };
        !self.has_named_corner
            && (row.rows().is_some_and(fits)
                || matches!(&row.kind, Kind::CleanRows(run) if run.size.cols == self.columns))
    }

    /// Whether this header's first name stands over the field of `label`, in a row that it names the
    /// whole of.
    fn stands_over(&self, label: &Label, row: &Classified) -> bool {
        row.rows().is_some_and(|rows| {
            rows.fields() == self.columns
                || (rows.width() == self.columns && self.first.field <= label.field)
        })
    }

    /// Whether this header names the cells after `label`, in the first of a board's `rows`. Unless it
    /// `is_shown` to be labels already, that takes an empty corner.
    fn names_rest(
        &self,
        label: &Label,
        row: &Classified,
        rows: usize,
        is_shown: bool,
        notation: &Notation,
    ) -> bool {
        let is_indented = self.first.field > label.field;
        // A bad cell is reported later, at its own place.
        let Some(rest) = label.rest(row, notation) else { return is_shown && is_indented };
        let is_leftmost = label.field == usize::from(row.line.text.trim_start().starts_with('|'));
        let has_corner = !self.has_named_corner
            && is_leftmost
            && (is_indented || self.first.start > label.end());
        // `,1` over `1,1` is a sheet with one dark cell: nothing in it counts.
        let counts =
            self.columns > 1 || rows > 1 || rest.cells.contains(&0) || label.number == Some(0);
        let fits = [rest.width(), rest.fields()].contains(&self.columns)
            || (is_indented && rest.fields() < self.columns);
        fits && ((is_shown && (self.columns > 1 || is_indented)) || (has_corner && counts))
    }
}

pub(in crate::read) fn is_rule(line: &Classified) -> bool {
    let text = line.text();
    matches!(line.kind, Kind::Border)
        || (line.may_be_drawn()
            && (text.trim_start_matches(['|', ' ']).starts_with("--")
                || (text.contains("-|") && !text.contains("| "))))
}

/// Whether a rule sets the first of `lines` apart from the rest. A grid has one under every row.
pub(in crate::read) fn has_heading_rule(lines: &[Classified]) -> bool {
    let is_grid = lines.get(3).is_some_and(|line| matches!(line.kind, Kind::Border));
    let is_special = |rule: &str| {
        rule.contains(['=', '═'])
            || (rule.contains('|') && !rule.contains('+') && !lines[3].line.text.contains("|-"))
    };
    lines.get(1).is_some_and(|rule| is_rule(rule) && (!is_grid || is_special(&rule.line.text)))
}

/// The lines from `from` on whose labels count up, each with its label.
fn counting_rows(lines: &[Classified], from: usize) -> Vec<(usize, Label<'_>)> {
    let mut column = Vec::<(usize, Label)>::new();
    let is_between =
        |line: &Classified| matches!(line.kind, Kind::Blank | Kind::Comment) || is_rule(line);
    for (index, line) in lines.iter().enumerate().skip(from).filter(|(_, line)| !is_between(line)) {
        let is_next = |label: &Label| {
            column.last().map_or(label.starts_count(), |(_, last)| {
                label.follows(last) && label.field == last.field
            })
        };
        let Some(label) = Label::of_row(line).filter(is_next) else { break };
        column.push((index, label));
    }
    column
}

/// A board's header and the labels of its rows, each with the index of its line.
#[derive(Default)]
struct Labels<'t> {
    header: Option<(usize, Header<'t>)>,
    column: Vec<(usize, Label<'t>)>,
}

impl<'t> Labels<'t> {
    /// Finds a board's labels. `first` is the first line that is meant as cells, which may itself be
    /// the header.
    fn find(lines: &'t [Classified], first: usize, notation: &Notation) -> Self {
        // A table's rule, or rows of dark cells, may stand between the header and that line.
        let is_between =
            |line: &Classified| is_rule(line) || line.may_be_drawn() || line.is_empty_row();
        let above = lines[..first].iter().rposition(|line| !is_between(line));
        let mut headers = above.into_iter().chain([first]);
        headers
            .find_map(|index| Self::with_header(lines, index, notation))
            .or_else(|| Self::of_column_alone(lines, first, notation))
            .unwrap_or_default()
    }

    /// The labels, if the line at `index` is a header, with or without labels on the rows below it.
    fn with_header(lines: &'t [Classified], index: usize, notation: &Notation) -> Option<Self> {
        let header = Header::of(&lines[index], notation)?;
        let has_rule = lines.len() > index + 2 && is_rule(&lines[index + 1]);
        let below = index + 1 + usize::from(has_rule);
        let row = lines[below..].iter().find(|line| !line.is_blank())?;
        let is_shown =
            !header.is_all_states || (has_heading_rule(&lines[index..]) && header.columns > 1);
        let names_whole_row = is_shown && header.names(row);

        let column = counting_rows(lines, below);
        let has_column = column.first().is_some_and(|(at, label)| {
            // Under `A,B`, the rows `1,0` and `2,0` may count by chance.
            let is_a_cell = names_whole_row && header.stands_over(label, row);
            !is_a_cell && header.names_rest(label, &lines[*at], column.len(), is_shown, notation)
        });
        let column = if has_column { column } else { Vec::new() };
        (has_column || names_whole_row).then_some(Self { header: Some((index, header)), column })
    }

    /// The labels of rows that have no header. Only a value that is no state shows a first column to be
    /// labels.
    fn of_column_alone(lines: &'t [Classified], first: usize, notation: &Notation) -> Option<Self> {
        let column = counting_rows(lines, first);
        let (at, label) = column.first().filter(|(_, it)| column.len() > 1 || it.text == "1.")?;
        let is_shown = column.iter().any(|(_, label)| !label.is_state(notation));
        (is_shown && label.rest(&lines[*at], notation).is_some())
            .then_some(Self { header: None, column })
    }

    fn notes(&self, lines: &[Classified]) -> Vec<Note> {
        let header =
            self.header.iter().map(|(at, it)| (*at, &*lines[*at].line.text, it.first.number));
        let column = self.column.first().map(|(at, label)| (*at, label.text, label.number));
        let mut starts = header.chain(column);
        let Some((at, text, _)) = starts.clone().next() else { return Vec::new() };
        let line = Some(lines[at].line.number);
        let mut notes = vec![Note::labels(lines[at].line.number, text)];
        if starts.any(|(.., first)| first == Some(0)) {
            notes.push(Note::new(NoteKind::LabelsFromZero, line, "its labels count from 0"));
        }
        notes
    }
}

/// Takes a Markdown bullet off each row, if all have the same, and it could be no first column: the
/// other cells are run together, or are in other symbols.
fn remove_bullets(lines: &mut [Classified], notation: &Notation) -> Option<Note> {
    let bullet = ["* ", "- ", "+ "].into_iter().find(|it| lines[0].text().starts_with(it))?;
    let item = |line: &Classified| {
        let rest = line.text().strip_prefix(bullet)?.trim_matches([' ', '`']);
        let rows = Rows::parse(rest, Alphabet::default(), notation).ok()?;
        let is_apart = line.rows().is_none() || (rows.words == 1 && rows.cells.len() > 1);
        is_apart.then(|| (rest.to_owned(), rows.cells.contains(&0) || line.rows().is_none()))
    };
    let is_row = |line: &&mut Classified| {
        line.text().starts_with(bullet) || line.is_meant_as_cells(notation)
    };
    let items: Vec<_> = lines
        .iter_mut()
        .filter(is_row)
        .map(|line| Some((item(line)?, line)))
        .collect::<Option<_>>()?;
    // In a picture of one mark, the spaces may be its dark cells.
    items.iter().any(|((_, is_sure), _)| *is_sure).then_some(())?;
    items.into_iter().for_each(|((rest, _), line)| line.keep_only(rest, notation));
    Some(Note::new(NoteKind::Labels, Some(lines[0].line.number), "without its bullets"))
}

/// The note on a first row that counts, though nothing shows it to be a header.
fn doubt_about(lines: &[Classified], notation: &Notation) -> Option<Note> {
    let (first, below) = lines.split_first()?;
    Header::of(first, notation).filter(|header| header.columns > 2 && header.is_all_states)?;
    below
        .iter()
        .any(|line| line.alphabet().is_some())
        .then(|| Note::counts_like_header(&first.line))
}

/// What `remove` found.
pub(super) struct Removed {
    /// Which line was the header, and how many columns it names.
    pub header: Option<(usize, usize)>,
    pub is_labelled: bool,
}

/// Takes the labels out of the board whose cells start at line `body`.
pub(super) fn remove(
    lines: &mut [Classified],
    body: usize,
    notation: &Notation,
    notes: &mut Vec<Note>,
) -> Result<Removed, ReadError> {
    notes.extend(remove_bullets(&mut lines[body..], notation));
    let first = (body..lines.len()).find(|&index| !lines[index].may_be_drawn()).unwrap_or(body);
    let labels = Labels::find(lines, first, notation);
    let is_labelled = labels.header.is_some() || !labels.column.is_empty();
    notes.extend(labels.notes(lines));
    notes.extend((!is_labelled).then(|| doubt_about(&lines[first..], notation)).flatten());

    let header = labels.header.map(|(index, header)| (index, header.columns));
    let erase = |(index, label): (usize, Label)| {
        (index, label.erased_from(&lines[index].line.text, notation))
    };
    let erased: Vec<_> = labels.column.into_iter().map(erase).collect();
    if let Some(&(last, _)) = erased.last() {
        let is_row = |line: &&Classified| !line.may_be_drawn() && line.is_meant_as_cells(notation);
        if let Some(row) = lines[last + 1..].iter().find(is_row) {
            let problem = "this row's label is not the next in the count";
            return Err(row.line.error(problem, "label every row, in order"));
        }
        // Where rows have labels, an empty one without is padding.
        lines.iter_mut().filter(|it| it.is_empty_row()).for_each(|it| it.kind = Kind::Blank);
    }
    erased.into_iter().for_each(|(index, text)| lines[index].keep_only(text, notation));
    Ok(Removed { header, is_labelled })
}
