//! Takes a JavaScript object apart, one field at a time.
//!
//! An error names the field and what it should be, and never a type of Rust's.

use lightsout::Error;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub struct Fields {
    left: Map<String, Value>,
    /// What the object is, for messages.
    name: &'static str,
}

impl Fields {
    pub fn of(object: Value, name: &'static str) -> Result<Self, Error> {
        match object {
            Value::Object(left) => Ok(Self { left, name }),
            _ => Err(Error::Invalid(format!("{name} must be an object"))),
        }
    }

    /// Takes a field's value, which is `null` if the field is not there.
    pub fn take_value(&mut self, field: &str) -> Value {
        self.left.remove(field).unwrap_or_default()
    }

    pub fn take<T: DeserializeOwned>(
        &mut self,
        field: &str,
        kind: &str,
    ) -> Result<Option<T>, Error> {
        serde_json::from_value(self.take_value(field))
            .map_err(|_| Error::Invalid(format!("{field} must be {kind}")))
    }

    /// Refuses any field that was not taken.
    pub fn finish(self) -> Result<(), Error> {
        self.left.keys().next().map_or(Ok(()), |field| {
            Err(Error::Invalid(format!("there is no field {field:?} in {}", self.name)))
        })
    }
}
