//! An edge list whose names have a comma, a semicolon or a tab between them, which makes it CSV.

use itertools::Itertools;

use crate::puzzle::parse_count;
use crate::read::exact::pairs;
use crate::read::exact::sheet::{DELIMITERS, fields};
use crate::read::lines::Line;
use crate::support::error::ReadError;
use crate::support::text::offset_in;

/// What a sheet may call the two ends of an edge.
pub(super) const COLUMN_NAMES: [[&str; 2]; 4] =
    [["source", "target"], ["from", "to"], ["src", "dst"], ["node1", "node2"]];

pub(super) struct Csv {
    delimiter: char,
    /// The columns of an edge's ends, once a header has named them.
    pub ends: Option<[usize; 2]>,
}

impl Csv {
    /// The CSV form of `text`, if some line has a separator between two of its words, other than in a
    /// comment or in a dictionary that follows an edge.
    pub fn of(text: &str) -> Option<Self> {
        let delimiter_in = |line: &str| {
            let edge = pairs::without_data(line)
                .split(" # ")
                .next()
                .filter(|it| pairs::words(it).len() == 2);
            let line = edge.unwrap_or(line).replace(['#', '%'], "_");
            let offset = |word: &str| offset_in(&line, word);
            let words = pairs::words(&line);
            let gaps =
                || words.iter().tuple_windows().map(|(a, b)| &line[offset(a) + a.len()..offset(b)]);
            DELIMITERS.into_iter().find(|&delimiter| gaps().any(|gap| gap.contains(delimiter)))
        };
        let lines = text
            .lines()
            .filter(|line| line.contains(DELIMITERS) && !line.trim_start().starts_with(['#', '%']));
        lines.filter_map(delimiter_in).next().map(|delimiter| Self { delimiter, ends: None })
    }

    /// The columns of the ends, if `line` is a header that names them.
    pub fn header(&self, line: &str) -> Option<[usize; 2]> {
        let names = fields(&line.to_lowercase(), self.delimiter);
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        let named = COLUMN_NAMES.iter().find_map(|&[from, to]| Some([column(from)?, column(to)?]));
        // pandas leaves the name of its index empty.
        named.or((names == ["", "0", "1"] && self.delimiter == ',').then_some([1, 2]))
    }

    /// Whether `record` ends inside a quoted name, and so goes on in the next line.
    pub fn is_open(&self, record: &str) -> bool {
        let mut parts = record.rsplit('"');
        record.matches('"').count() % 2 == 1
            && parts
                .nth(1)
                .is_some_and(|before| before.is_empty() || before.ends_with(self.delimiter))
    }

    /// The names in a `record`, and any weight. `None` if it is numbers that need no separator.
    pub fn names(&self, record: &Line) -> Result<Option<Vec<String>>, ReadError> {
        let text = pairs::without_data(&record.text);
        let mut row = fields(text, self.delimiter);
        let is_comment = text.trim_start().starts_with(['#', '%'])
            && (self.ends.is_none() || row.len() < 2 || text.trim_start()[1..].starts_with(' '));
        let is_numbers = |words: &Vec<&str>| {
            words.len() == 2 && words.iter().all(|it| parse_count(it).is_some())
        };
        match self.ends {
            _ if is_comment || text.starts_with("```") => row.clear(),
            Some(ends) => row = ends.iter().filter_map(|&end| row.get(end).cloned()).collect(),
            None if pairs::in_line(text).iter().all(is_numbers) => return Ok(None),
            None if row.len() == 1 && pairs::words(text).len() > 1 => {
                let problem = "this may be an edge without its separator, or one name";
                return Err(record.error(problem, "add the separator, or quote the name"));
            }
            None => {}
        }
        Ok(Some(
            row.iter().filter(|it| !it.is_empty()).map(|it| pairs::unquoted(it).into()).collect(),
        ))
    }
}
