//! Comments: which lines are, which of them set rules, and which is a board's title.

use super::alphabet::Notation;
use crate::puzzle::options::RULE_OPTIONS;

#[inline]
pub(in crate::read) fn is_marked(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//")
}

/// Whether `text` opens or closes a block of code, which counts as a blank line.
#[inline]
pub(in crate::read) fn is_fence(text: &str, notation: &Notation) -> bool {
    ["```", "~~~"].iter().any(|fence| text.starts_with(fence) && !notation.claims(fence))
}

/// Whether a line that starts like a row is a comment. No row has a gap after its first cell and none
/// between the others.
pub(in crate::read) fn is_drawn_comment(text: &str) -> bool {
    text.starts_with("# ---") || text.starts_with("# ***")
}

/// Where the options start, if `text` is a line of rules.
pub(in crate::read) fn rules_start(text: &str) -> Option<usize> {
    let (word, rest) = text.trim_start().strip_prefix('#')?.trim_start().split_at_checked(6)?;
    let options = rest.trim_start();
    let is_options = options.trim_matches([',', ';']).is_empty()
        || options.starts_with("--")
        || names_a_rule(options);
    (word.eq_ignore_ascii_case("rules:") && is_options).then_some(text.len() - options.len())
}

/// Whether the first word is a rule option without its dashes, as in `wrap` or `states=3`.
pub(in crate::read) fn names_a_rule(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words
        .next()
        .is_some_and(|word| RULE_OPTIONS.iter().any(|it| it.name.eq_ignore_ascii_case(word)))
}

/// Whether a title or a comment sets rules, or nearly does, as `# rules: —wrap` and `// --wrap` do.
pub(in crate::read) fn speaks_of_rules(text: &str) -> bool {
    let text = text.trim_start_matches(['#', '%', '/', '"', ' ', '\t']);
    let after_word = text.split_at_checked(4).filter(|(word, _)| word.eq_ignore_ascii_case("rule"));
    let is_heading = after_word.is_some_and(|(_, rest)| {
        rest.trim_start_matches(['s', 'S', ' ']).starts_with([':', '=', '-', '–', '—'])
    });
    let names_option = |text: String| {
        RULE_OPTIONS.iter().any(|option| text.contains(&format!("--{}", option.name)))
    };
    is_heading || (text.as_bytes().contains(&b'-') && names_option(text.to_lowercase()))
}

/// The last line of prose above a board, or else the first comment of the last paragraph.
#[derive(Default)]
pub(in crate::read) struct Title {
    pub text: Option<String>,
    is_in_new_paragraph: bool,
}

/// A title without the quotes that a spreadsheet adds.
fn unquoted(text: &str) -> Option<String> {
    let inner = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let title = inner.filter(|inner| !inner.contains('"')).unwrap_or(text);
    (!title.is_empty()).then(|| title.into())
}

impl Title {
    #[inline]
    pub fn pass_blank(&mut self) {
        self.is_in_new_paragraph = true;
    }

    pub fn pass_comment(&mut self, text: &str) {
        if std::mem::take(&mut self.is_in_new_paragraph) || self.text.is_none() {
            self.text =
                unquoted(text.trim_start_matches(['#', '%', '/']).trim()).or(self.text.take());
        }
    }

    pub fn pass_prose(&mut self, text: &str) {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        *self = Self { text: unquoted(text), is_in_new_paragraph: false };
    }
}
