//! A list of edges: two names a line, one for a lone vertex, or pairs in brackets.
//!
//! A first line that is taken for a header or for counts gets a note.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::csv::{COLUMN_NAMES, Csv};
use super::{Graph, check_size, is_nauty_title, numbered_from};
use crate::puzzle::parse_count;
use crate::read::exact::pairs;
use crate::read::lines::{Line, Lines};
use crate::read::note::{Note, NoteKind, quote};
use crate::support::error::{Place, ReadError};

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

    /// Adds the vertex or the edge that is these `words`, at `place`.
    fn add(&mut self, words: &[&str], place: &dyn Fn() -> Place) -> Result<(), ReadError> {
        match *words {
            [] => return Ok(()),
            [name] => self.has_lone_vertex |= self.vertex(name) > 0,
            [from, to] => {
                let edge = (self.vertex(from), self.vertex(to));
                self.graph.edges.push(edge);
            }
            [from, to, weight] if weight.parse::<f64>().is_ok_and(f64::is_finite) => {
                self.weight.get_or_insert_with(|| {
                    let line = place().line;
                    let text =
                        format!("left out the weights, such as {} in line {line}", quote(weight));
                    Note::new(NoteKind::LeftOut, Some(line), text)
                });
                return self.add(&[from, to], place);
            }
            [_, _, extra, ..] => {
                let problem =
                    format!("an edge is two names, but here is a third, {}", quote(extra));
                let help = "quote a name with spaces, or name the columns in a header such as source,target";
                return Err(place().error(problem, help));
            }
        }
        check_size(self.graph.names.len(), self.graph.edges.len(), place)
    }
}

pub(super) fn read(lines: &mut Lines, notes: &mut Vec<Note>) -> Result<Graph, ReadError> {
    let mut builder = Builder::default();
    if let Some(list) = pairs::take_list(lines)? {
        let is_two_tuples =
            |it: &str| it.matches(") (").count() == 1 && it.matches('(').count() == 2;
        if list.text.lines().all(is_two_tuples) {
            let help = "put a comma between edges, or quotes around each name";
            return Err(list.error("these may be two edges, or the two ends of one", help));
        }
        pairs::each_in_list(&list, notes, |words| builder.add(words, &|| list.place_of(words[0])))?;
        notes.extend(builder.weight);
        return check_size(builder.graph.names.len(), 0, || list.place(0)).map(|()| builder.graph);
    }
    let title = lines.next_if(is_nauty_title);
    let is_nauty = title.is_some();
    notes.extend(title.map(|title| Note::left_out(&title)));
    let first = lines.next_if(|line| !is_nauty_title(line)).unwrap_or_default();
    let mut text = first.clone();
    while let Some(line) = lines.next_if(|line| !is_nauty_title(line)) {
        text.append(&line)?;
    }
    let mut records =
        text.text.lines().zip(text.number..).map(|(it, number)| Line { number, text: it.into() });
    let mut csv = Csv::of(&text.text);
    if let Some(csv) = &mut csv {
        // Titles may stand above a header, but no edge.
        let is_title = |it: &Line| csv.header(&it.text).is_none() && Csv::of(&it.text).is_none();
        let titles = records.clone().take(MAX_TITLE_LINES).take_while(is_title).count();
        csv.ends = records.clone().nth(titles).and_then(|header| csv.header(&header.text));
        let above = records.by_ref().take(csv.ends.map_or(0, |_| titles + 1));
        let above = above.filter(|line| !pairs::words(&line.text).is_empty());
        notes.extend(above.map(|line| Note::left_out(&line)));
    }
    while let Some(mut record) = records.next() {
        while csv.as_ref().is_some_and(|csv| csv.is_open(&record.text)) {
            let unclosed = || record.error("a quote is not closed", "close it");
            record.append(&records.next().ok_or_else(unclosed)?)?;
        }
        let (edge, place) = (pairs::without_data(&record.text), || record.place(0));
        let data = record.text[edge.len()..].trim();
        notes.extend((data.len() > "{}".len()).then(|| Note::left_out_of(record.number, data)));
        match csv.as_ref().map(|csv| csv.names(&record)).transpose()?.flatten() {
            Some(names) => builder.add(&names.iter().map(String::as_str).collect_vec(), &place)?,
            None => pairs::in_line(edge).iter().try_for_each(|words| builder.add(words, &place))?,
        }
    }
    let Builder { mut graph, has_lone_vertex, weight, .. } = builder;
    notes.extend(weight);
    if let Some((count, pairs)) = as_counted(&graph).filter(|_| !has_lone_vertex) {
        check_size(count, 0, || first.place(0))?;
        if let Some(graph) = numbered_from(usize::from(!is_nauty), count, &pairs) {
            let doubt = "was read as the counts of vertices and edges";
            notes.extend((!is_nauty).then(|| Note::doubt(&first, doubt)));
            return Ok(graph);
        }
    }
    let may_have_header =
        csv.map_or(pairs::words(&first.text).len() == 2, |csv| csv.ends.is_none());
    if may_have_header && is_first_edge_apart(&graph) {
        let numbers =
            |names: &[String]| names.iter().filter(|it| parse_count(it).is_some()).count();
        let (own, others) = graph.names.split_at(2);
        let is_above_numbers = numbers(others) == others.len();
        if are_column_names(own) || (is_above_numbers && numbers(own) == 0) {
            notes.push(Note::left_out(&first));
            graph = Graph {
                names: graph.names.split_off(2),
                edges: graph.edges[1..].iter().map(|(from, to)| (from - 2, to - 2)).collect(),
            };
        } else if !(is_above_numbers && numbers(own) == 2) {
            notes.push(Note::doubt(&first, "may be a header, but was read as an edge"));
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
