//! The fields of one line of CSV, where their quotes matter.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

pub(in crate::read) const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The fields of a line, each without its quotes or the spaces around it.
pub(in crate::read) fn fields(text: &str, delimiter: char) -> Vec<String> {
    thread_local! {
        // Making a parser takes far longer than parsing a short line.
        static PARSERS: RefCell<[Reader; 3]> = RefCell::new(DELIMITERS.map(|delimiter| {
            ReaderBuilder::new().delimiter(delimiter as u8).terminator(Terminator::Any(0xff)).build()
        }));
    }
    PARSERS.with_borrow_mut(|parsers| {
        let parser = &mut parsers[DELIMITERS.iter().position(|&it| it == delimiter).unwrap_or(0)];
        parser.reset();
        let (mut fields, mut field, mut rest) =
            (Vec::new(), vec![0; text.len() + 1], text.as_bytes());
        let mut length = 0;
        loop {
            let (result, read, written) = parser.read_field(rest, &mut field[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::End => return fields,
                ReadFieldResult::Field { .. } => {
                    let field = String::from_utf8_lossy(&field[..std::mem::take(&mut length)]);
                    fields.push(field.trim().into());
                }
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        }
    })
}
