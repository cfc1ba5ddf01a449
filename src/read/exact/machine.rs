//! A whole puzzle on one line: `[.##.] (3) (1,3) (0,2)` is the lights to change, and then the
//! lights of each button, from 0. Braces at the end are ignored.

use crate::puzzle::{Button, parse_count};
use crate::read::lines::Line;
use crate::support::error::ReadError;

pub(super) fn is_machine(text: &str) -> bool {
    let after = text.strip_prefix('[').map(|rest| rest.trim_start_matches(['.', '#']));
    let buttons = after
        .filter(|after| after.len() + 1 < text.len())
        .and_then(|after| after.strip_prefix(']'));
    buttons.is_some_and(|buttons| buttons.trim_start().starts_with('('))
}

/// The lights and the buttons of a line for which `is_machine` holds.
pub(super) fn parse(line: &Line) -> Result<(Vec<u8>, Vec<Button>), ReadError> {
    let (lights, mut rest) = line.text.trim()[1..].split_once(']').unwrap_or_default();
    let mut buttons = Vec::new();
    while let Some((list, after)) =
        rest.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'))
    {
        let mut own = Vec::new();
        for item in list.split(',').filter(|_| !list.trim().is_empty()) {
            let is_new = |light: &usize| *light < lights.len() && !own.contains(&(light + 1));
            let Some(light) = parse_count(item).filter(is_new) else {
                let help =
                    format!("name each light once, by a number from 0 to {}", lights.len() - 1);
                return Err(line
                    .place_of(item)
                    .error("this is no light, or one named twice", help));
            };
            own.push(light + 1);
        }
        buttons.push(Button::new((buttons.len() + 1).to_string(), own));
        rest = after;
    }
    let rest = rest.trim_start();
    if !(rest.is_empty() || rest.starts_with('{') && rest.ends_with('}')) {
        let help = "write each button as its lights in brackets, such as (0,2)";
        return Err(line.place_of(rest).error("this is not a button", help));
    }
    Ok((lights.bytes().map(|light| u8::from(light == b'#')).collect(), buttons))
}
