//! A list of edges: two names a line, one for a lone vertex, or pairs in brackets.
//!
//! Invariant: a first line that is taken for a header or for counts gets a note.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Graph, check_size, is_nauty_title, numbered_from};
use crate::puzzle::parse_count;
use crate::read::exact::pairs;
use crate::read::exact::sheet::{DELIMITERS, fields};
use crate::read::lines::{Line, Lines};
use crate::read::note::{Note, NoteKind, quote};
use crate::support::error::ReadError;

/// What a sheet may call the two ends of an edge.
const COLUMN_NAMES: [[&str; 2]; 4] =
    [["source", "target"], ["from", "to"], ["src", "dst"], ["node1", "node2"]];

const MAX_TITLE_LINES: usize = 6;

#[derive(Default)]
struct Builder {
    graph: Graph,
    numbers: FxHashMap<String, usize>,
    has_lone_vertex: bool,
    /// The note on the first weight.
    weight: Option<Note>,
}

impl Builder {
    fn vertex(&mut self, name: &str) -> usize {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.graph.names.push(name.into());
            self.numbers.insert(name.into(), self.graph.names.len());
            self.graph.names.len()
        })
    }

    /// A third word is a slice of `line`.
    fn add(&mut self, line: &Line, words: &[&str]) -> Result<(), ReadError> {
        match *words {
            [] => return Ok(()),
            [name] => self.has_lone_vertex |= self.vertex(name) > 0,
            [from, to] => {
                let edge = (self.vertex(from), self.vertex(to));
                self.graph.edges.push(edge);
            }
            [from, to, weight] if weight.parse::<f64>().is_ok_and(f64::is_finite) => {
                self.weight.get_or_insert_with(|| {
                    let line = line.place_of(weight).line;
                    let text =
                        format!("left out the weights, such as {} in line {line}", quote(weight));
                    Note::new(NoteKind::LeftOut, Some(line), text)
                });
                return self.add(line, &[from, to]);
            }
            [_, _, extra, ..] => {
                let help = "put quotes around a name with spaces";
                return Err(line
                    .place_of(extra)
                    .error("an edge is two names, but here is a third", help));
            }
        }
        check_size(self.graph.names.len(), self.graph.edges.len(), || line.place(0))
    }
}

/// The columns of a sheet whose header says where the ends are.
struct Sheet {
    delimiter: char,
    ends: [usize; 2],
    width: usize,
}

impl Sheet {
    fn of(header: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| header.contains(delimiter))?;
        let names = fields(&header.to_lowercase(), delimiter);
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        let named = COLUMN_NAMES.iter().find_map(|&[from, to]| Some([column(from)?, column(to)?]));
        // pandas leaves the name of its index empty.
        let ends = named.or((names == ["", "0", "1"] && delimiter == ',').then_some([1, 2]))?;
        Some(Self { delimiter, ends, width: names.len() })
    }
}

pub(super) fn read(lines: &mut Lines, notes: &mut Vec<Note>) -> Result<Graph, ReadError> {
    let mut builder = Builder::default();
    if let Some(list) = pairs::take_list(lines)? {
        if list
            .text
            .lines()
            .all(|line| line.matches(") (").count() == 1 && line.matches('(').count() == 2)
        {
            let help = "put a comma between edges, or quotes around each name";
            return Err(list
                .place(0)
                .error("these may be two edges, or the two ends of one", help));
        }
        pairs::each_in_list(&list, notes, |words| builder.add(&list, words))?;
        notes.extend(builder.weight);
        return check_size(builder.graph.names.len(), 0, || list.place(0)).map(|()| builder.graph);
    }
    // Titles may stand above a header.
    let header =
        (0..MAX_TITLE_LINES).find_map(|index| Some((index, Sheet::of(&lines.peek(index)?.text)?)));
    for _ in 0..header.as_ref().map_or(0, |&(index, _)| index) {
        let (title, delimiter) = (
            lines.next().unwrap_or_default(),
            header.as_ref().map_or(',', |(_, sheet)| sheet.delimiter),
        );
        if fields(&title.text, delimiter).iter().filter(|field| !field.is_empty()).count() == 2 {
            notes.push(Note::doubt(
                title.number,
                &title.text,
                "is read as an edge, though a header follows",
            ));
            lines.put_back(title);
            break;
        }
        notes.extend(
            (!pairs::words(&title.text).is_empty())
                .then(|| Note::left_out(title.number, &title.text)),
        );
    }
    let title = lines.next_if(is_nauty_title);
    let is_nauty = title.is_some();
    notes.extend(title.map(|title| Note::left_out(title.number, &title.text)));
    let first = lines.peek(0).unwrap_or_default();
    let sheet = Sheet::of(&first.text);
    if sheet.as_ref().is_some_and(|sheet| sheet.width > 2) {
        notes.extend(lines.next().map(|header| {
            Note::doubt(
                header.number,
                &header.text,
                "is a header; only the two ends of each edge were read",
            )
        }));
    }
    while let Some(line) = lines.next_if(|line| !is_nauty_title(line)) {
        let row = sheet.as_ref().map(|sheet| (sheet, fields(&line.text, sheet.delimiter)));
        if let Some((sheet, row)) =
            row.filter(|(sheet, row)| row.len() == sheet.width && !line.text.contains(['#', '%']))
        {
            builder.add(
                &line,
                &sheet
                    .ends
                    .iter()
                    .map(|&end| &*row[end])
                    .filter(|name| !name.is_empty())
                    .collect_vec(),
            )?;
            continue;
        }
        // networkx follows each edge with a dictionary.
        let data = line.text.find(" {").filter(|&at| {
            line.text.trim_end().ends_with('}') && pairs::words(&line.text[..at]).len() == 2
        });
        let (edge, data) = line.text.split_at(data.unwrap_or(line.text.len()));
        notes
            .extend((data.trim().len() > "{}".len()).then(|| Note::left_out_of(line.number, data)));
        pairs::in_line(edge).iter().try_for_each(|words| builder.add(&line, words))?;
    }
    let Builder { mut graph, has_lone_vertex, weight, .. } = builder;
    notes.extend(weight);
    if let Some((count, pairs)) = as_counted(&graph).filter(|_| !has_lone_vertex) {
        check_size(count, 0, || first.place(0))?;
        if let Some(graph) = numbered_from(usize::from(!is_nauty), count, &pairs) {
            let doubt = "was read as the counts of vertices and edges";
            notes.extend((!is_nauty).then(|| Note::doubt(first.number, &first.text, doubt)));
            return Ok(graph);
        }
    }
    let has_two_names =
        sheet.is_none_or(|sheet| sheet.width == 2) && pairs::words(&first.text).len() == 2;
    if has_two_names && is_first_edge_apart(&graph) {
        let numbers =
            |names: &[String]| names.iter().filter(|it| parse_count(it).is_some()).count();
        let (own, others) = graph.names.split_at(2);
        let is_above_numbers = numbers(others) == others.len();
        if are_column_names(own) || (is_above_numbers && numbers(own) == 0) {
            notes.push(Note::left_out(first.number, &first.text));
            graph = Graph {
                names: graph.names.split_off(2),
                edges: graph.edges[1..].iter().map(|(from, to)| (from - 2, to - 2)).collect(),
            };
        } else if !(is_above_numbers && numbers(own) == 2) {
            notes.push(Note::doubt(
                first.number,
                &first.text,
                "may be a header, but was read as an edge",
            ));
        }
    }
    check_size(graph.names.len(), 0, || first.place(0)).map(|()| graph)
}

/// Whether the first edge touches no other, as a header would not.
fn is_first_edge_apart(Graph { edges, .. }: &Graph) -> bool {
    edges.len() > 1 && edges[0] == (1, 2) && edges[1..].iter().all(|&(from, to)| from.min(to) > 2)
}

fn are_column_names(names: &[String]) -> bool {
    let is_same = |(known, name): (&&str, &String)| name.eq_ignore_ascii_case(known);
    COLUMN_NAMES.iter().any(|known| known.iter().zip(names).all(is_same))
}

/// If the first edge is `N M` above exactly M other pairs of numbers: N, and those pairs.
fn as_counted(Graph { names, edges }: &Graph) -> Option<(usize, Vec<(usize, usize)>)> {
    let numbers = |&(from, to): &(usize, usize)| {
        parse_count(&names[from - 1]).zip(parse_count(&names[to - 1]))
    };
    let (count, _) = numbers(edges.first()?)
        .filter(|&(count, others)| count > 0 && others == edges.len() - 1)?;
    Some((count, edges[1..].iter().map(numbers).collect::<Option<_>>()?))
}
