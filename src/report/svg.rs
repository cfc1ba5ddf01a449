//! What every picture shares: the page, and text that stays text.
//!
//! Each picture brings its own opaque background, so it reads the same on light and dark pages.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::support::text::printable;

const PAPER: &str = "#f6f8fa";
pub(super) const INK: &str = "#1b1f24";

pub(super) fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// A generous estimate of how wide `text` is at the default font size.
pub(super) fn text_width(text: &str) -> usize {
    printable(text).width() * 8
}

/// Starts a picture on a card with a border.
pub(super) fn open(
    width: usize,
    height: usize,
    title: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    open_blank(width, height, title, out)?;
    let (width, height) = (width - 1, height - 1);
    writeln!(
        out,
        r##"<rect x="0.5" y="0.5" width="{width}" height="{height}" rx="8" fill="{PAPER}" stroke="#8c959f"/>"##
    )
}

/// Starts a picture that draws its own background.
pub(super) fn open_blank(
    width: usize,
    height: usize,
    title: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}""#
    )?;
    writeln!(out, r#" role="img" font-family="sans-serif" font-size="13" fill="{INK}">"#)?;
    writeln!(out, "<title>{}</title>", escape(title))
}

/// Writes a text element. `attributes` is this program's own markup, and starts with a space unless it
/// is empty.
pub(super) fn text(
    x: usize,
    y: usize,
    attributes: &str,
    content: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, r#"<text x="{x}" y="{y}"{attributes}>{}</text>"#, escape(content))
}

pub(super) fn close(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "</svg>")
}
