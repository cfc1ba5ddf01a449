//! A whole puzzle on one line: `[.##.] (3) (1,3) (0,2)` is the lights to change, and then the
//! lights of each button, from 0. Braces at the end are ignored.

use crate::puzzle::{Button, parse_count};
use crate::read::lines::Lines;
use crate::support::error::{Place, ReadError};

#[inline]
pub(super) fn is_machine(text: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(b"[") else { return false };
    let lights = rest.iter().take_while(|byte| b".#".contains(byte)).count();
    lights > 0
        && rest[lights..]
            .strip_prefix(b"]")
            .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"("))
}

/// Reads the current line, for which `is_machine` holds.
pub(in crate::read) fn read(lines: &mut Lines) -> Result<(Vec<u8>, Vec<Button>), ReadError> {
    let (number, line) = (lines.current().number, lines.take_text()?);
    let refuse = |part: &str, problem: String, cure: &str| {
        Place::new(number, 0, line.as_bytes(), part.as_ptr().addr() - line.as_ptr().addr())
            .error(problem, cure)
    };
    let (lights, mut rest) = line.trim()[1..].split_once(']').unwrap_or_default();
    let mut buttons = Vec::new();
    while let Some((list, after)) =
        rest.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'))
    {
        let mut own = Vec::new();
        for item in list.split(',').filter(|_| !list.trim().is_empty()) {
            let light = parse_count(item)
                .filter(|light| *light < lights.len() && !own.contains(&(light + 1)));
            let cure =
                || format!("name each light once, by a number from 0 to {}", lights.len() - 1);
            own.push(
                light.ok_or_else(|| {
                    refuse(item, "this is no light, or one named twice".into(), &cure())
                })? + 1,
            );
        }
        buttons.push(Button::new((buttons.len() + 1).to_string(), own));
        rest = after;
    }
    let rest = rest.trim_start();
    if !(rest.is_empty() || rest.starts_with('{') && rest.ends_with('}')) {
        return Err(refuse(
            rest,
            "this is not a button".into(),
            "write each button as its lights in brackets, such as (0,2)",
        ));
    }
    Ok((lights.bytes().map(|light| (light == b'#').into()).collect(), buttons))
}
