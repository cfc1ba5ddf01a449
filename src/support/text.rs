//! Small helpers for messages, and for keeping users' text harmless on a terminal.

use std::borrow::Cow;
use std::fmt::Display;

/// As many whole characters of `text` as fit in `bytes`.
#[inline]
pub(crate) fn prefix(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// Where `part`, which is a slice of `text`, starts in it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Whether a character can move the cursor, break a line or reorder what follows it.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` with every unprintable character written as an escape, such as `\n` or `\u{1b}`.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let escape =
        |c: char| if is_unprintable(c) { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// `text` in backticks, printable and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// A count with its noun: "1 row", "2 rows", "3 presses".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = match count.as_str() {
        "1" => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A time, no more exactly than an estimate deserves: "40 seconds", "3 hours".
pub(crate) fn rough_time(seconds: f64) -> String {
    const UNITS: [(&str, f64); 4] =
        [("year", 3.156e7), ("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)];
    let (unit, length) =
        UNITS.into_iter().find(|&(_, length)| seconds >= 2.0 * length).unwrap_or(("second", 1.0));
    match (seconds / length).round().max(1.0) {
        count if count < 1000.0 => counted(count, unit),
        count => counted(format_args!("10^{}", count.log10().round()), unit),
    }
}
