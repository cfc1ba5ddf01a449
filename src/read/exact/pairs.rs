//! Text that lists pairs of words, such as edges or places: a line each, or in brackets.
//!
//! Words make a pair only where punctuation or spacing says so. Three are never cut to two.

use itertools::Itertools;

use crate::read::lines::{Line, Lines};
use crate::read::note::Note;
use crate::support::error::ReadError;
use crate::support::text::offset_in;

pub(in crate::read) const OPENING: [char; 3] = ['(', '[', '{'];
pub(in crate::read) const CLOSING: [char; 3] = [')', ']', '}'];

/// The words of `text` without comments and code fences, each with its quotes if it has them.
fn quoted_words(mut text: &str, is_end: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;".contains(c);
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_gap);
        while text.starts_with(['#', '%']) || text.starts_with("```") {
            text = text[text.find('\n')?..].trim_start_matches(is_gap);
        }
        let first = text.chars().next()?;
        let quote = "\"'"
            .contains(first)
            .then(|| text[1..].find([first, '\n']).filter(|&at| text[at + 1..].starts_with(first)))
            .flatten();
        let bare =
            || text.find(|c| is_gap(c) || is_end(c)).unwrap_or(text.len()).max(first.len_utf8());
        let word;
        (word, text) = text.split_at(quote.map_or_else(bare, |inside| inside + 2));
        Some(word)
    })
}

pub(super) fn unquoted(word: &str) -> &str {
    let inside = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).filter(|inside| !inside.trim().is_empty()).unwrap_or(word)
}

/// The words of a line, without a link between two of them, as in `a -- b`.
pub(super) fn words(text: &str) -> Vec<&str> {
    match quoted_words(text, |_| false).map(unquoted).collect_vec()[..] {
        [from, "--", to] => vec![from, to],
        ref words => words.into(),
    }
}

/// A line without the dictionary that networkx writes after an edge.
pub(super) fn without_data(line: &str) -> &str {
    let edge = line.split_once('{').filter(|_| line.trim_end().ends_with('}')).map(|it| it.0);
    edge.filter(|edge| edge.ends_with([' ', '\t', ',', ';']) && words(edge).len() == 2)
        .unwrap_or(line)
}

/// The groups of words in a line: one, or several pairs such as `1,1 2,3` or nauty's `0 1  1 2`.
pub(super) fn in_line(text: &str) -> Vec<Vec<&str>> {
    let all = words(text);
    let pairs = |gap: &&str| {
        let pairs = text
            .split(gap)
            .map(words)
            .filter(|words| !words.is_empty())
            .take(all.len() / 2)
            .collect_vec();
        (2 * pairs.len() == all.len() && pairs.iter().all(|pair| pair.len() == 2)).then_some(pairs)
    };
    let several = (all.len() > 2).then(|| ["  ", " ", ";"].iter().find_map(pairs)).flatten();
    several.unwrap_or_else(|| vec![all])
}

/// All the lines that are left, if the next one starts a list in brackets, perhaps after code.
pub(super) fn take_list(lines: &mut Lines) -> Result<Option<Line>, ReadError> {
    let is_list = |text: &str| {
        let (code, list) = text.split_at(text.find(OPENING).unwrap_or(text.len()));
        let is_code = code.trim().is_empty()
            || code.trim_end().ends_with(['=', ':'])
            || list.starts_with("([");
        // `[a] [b]` are two names.
        let is_name = list
            .get(1..)
            .and_then(|rest| rest.split_once(CLOSING))
            .is_some_and(|(first, _)| words(first).len() == 1);
        !list.is_empty() && is_code && !is_name
    };
    lines.cursor().line().is_some_and(is_list).then(|| lines.take_rest(usize::MAX)).transpose()
}

/// Calls `visit` with the words of each innermost list. A dictionary in one is left out.
pub(super) fn each_in_list<'t>(
    list: &'t Line,
    notes: &mut Vec<Note>,
    mut visit: impl FnMut(&[&'t str]) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let (code, text) = list.text.split_at(list.text.find(OPENING).unwrap_or(0));
    notes.extend((!code.trim().is_empty()).then(|| Note::left_out_of(list.number, code)));
    let help = "write each pair as (1, 2), with quotes around a name that has brackets";
    let deepest = 2 + usize::from(code.ends_with(char::is_alphanumeric));
    let mut tokens = quoted_words(text, |c| OPENING.contains(&c) || CLOSING.contains(&c));
    let (mut depth, mut pair_depth, mut pair) = (0usize, None, Vec::new());
    while let Some(token) = tokens.next() {
        if token == "{" && pair.len() == 2 {
            if tokens.by_ref().take_while(|&token| token != "}").count() > 0 && notes.len() < 2 {
                let data = list.text[offset_in(&list.text, token)..].split_inclusive('}').next();
                notes.push(Note::left_out_of(list.place_of(token).line, data.unwrap_or(token)));
            }
        } else if token.starts_with(OPENING) && pair.is_empty() {
            depth += 1;
        } else if token.starts_with(CLOSING) && depth > 0 {
            if !pair.is_empty() {
                visit(&pair)?;
            }
            pair.clear();
            depth -= 1;
        } else if token.starts_with(OPENING)
            || *pair_depth.get_or_insert(depth) != depth
            || !(1..=deepest).contains(&depth)
        {
            return Err(list.place_of(token).error("this is not in a pair like the others", help));
        } else {
            pair.push(unquoted(token));
        }
    }
    if depth == 0 { Ok(()) } else { Err(unclosed(list)) }
}

pub(in crate::read) fn unclosed(list: &Line) -> ReadError {
    let end = list.place(list.text.trim_end().len());
    end.error("the text ends inside a list", "close every bracket")
}
