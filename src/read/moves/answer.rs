//! Finds the final answer in a longer text, as a language model marks it.

use crate::support::text::offset_in;

/// What Markdown may put around a word or a line.
const MARKDOWN: [char; 5] = ['*', '_', '`', ' ', '\t'];

/// The contents of the last `<answer>…</answer>` or `\boxed{…}`, or what follows the last `answer:`,
/// whichever of them starts last.
pub(super) fn final_answer(text: &str) -> Option<&str> {
    let words = memchr::memchr2_iter(b'w', b'W', text.as_bytes()).filter_map(|w| {
        let start = w.checked_sub("ans".len())?;
        let end = start + "answer".len();
        text.get(start..end).filter(|word| word.eq_ignore_ascii_case("answer"))?;
        let (before, after) = (&text[..start], &text[end..]);
        let is_word = !before.ends_with(char::is_alphanumeric);
        let answer = || in_tags(before, after).or_else(|| after_colon(after));
        Some((start, is_word.then(answer)??))
    });
    let boxes = text.rmatch_indices(r"\boxed{");
    let mut boxes =
        boxes.filter_map(|(start, open)| Some((start, in_braces(&text[start + open.len()..])?)));
    let last = words.rev().take(1).chain(boxes.next()).max_by_key(|&(start, _)| start);
    last.map(|(_, answer)| answer)
}

/// The text between `<answer>` and the next tag of that name, if that closes it.
fn in_tags<'t>(before: &str, after: &'t str) -> Option<&'t str> {
    let inside = after.strip_prefix('>').filter(|_| before.ends_with('<'))?;
    let is_at = |at: usize, tag: &str| {
        inside.get(at..at + tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag))
    };
    let mut tags = inside.match_indices('<').map(|(at, _)| at);
    let end = tags.find(|&at| is_at(at, "</answer>") || is_at(at, "<answer>"))?;
    is_at(end, "</answer>").then(|| &inside[..end])
}

/// The text up to the brace that closes an open one, unless another box comes first.
fn in_braces(text: &str) -> Option<&str> {
    let mut depth = 1;
    for (at, mark) in text.match_indices(['{', '}']) {
        depth += if mark == "{" { 1 } else { -1 };
        if depth == 0 {
            return Some(&text[..at]);
        } else if text[..at].ends_with(r"\boxed") {
            break;
        }
    }
    None
}

/// The rest of the line, or if that is empty the paragraph or the code fence below. With nothing
/// below, it is the colon itself, which is no move.
fn after_colon(text: &str) -> Option<&str> {
    let colon = text.trim_start_matches(MARKDOWN);
    let rest = colon.strip_prefix(':')?;
    let is_fence = |line: &str| ["```", "~~~"].iter().any(|it| line.trim_start().starts_with(it));
    let opens_fence = |line: &str| is_fence(line) && !line.contains(char::is_numeric);
    let is_blank = |line: &&str| line.trim().trim_matches(MARKDOWN).is_empty() && !is_fence(line);
    let mut lines = rest.split_inclusive('\n').enumerate().skip_while(|(_, line)| is_blank(line));
    let Some((index, first)) = lines.next() else { return Some(&colon[..1]) };
    let offset = |line: &str| offset_in(rest, line);
    let mut below = lines.map(|(_, line)| line);
    let end = match index {
        _ if opens_fence(first) => below.find(|line| is_fence(line)),
        0 => return Some(first),
        _ => {
            let mut is_in_fence = false;
            below.find(|line| {
                is_in_fence ^= is_fence(line);
                !is_in_fence && (is_fence(line) || line.trim().is_empty())
            })
        }
    };
    let start = offset(first) + if opens_fence(first) { first.len() } else { 0 };
    Some(&rest[start..end.map_or(rest.len(), offset)])
}
