//! What every other module builds on: packed bits, SIMD, deadlines, threads and errors.

pub(crate) mod checkpoint;
pub(crate) mod choice;
pub(crate) mod deadline;
pub(crate) mod error;
pub(crate) mod forecast;
pub(crate) mod gf2;
pub(crate) mod hooks;
pub(crate) mod memory;
pub(crate) mod modular;
pub(crate) mod progress;
pub(crate) mod simd;
pub(crate) mod stats;
pub(crate) mod text;
pub(crate) mod threads;
