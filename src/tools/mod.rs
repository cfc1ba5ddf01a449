//! What is built on solving: judging moves, making levels, counting boards, comparing setups.

pub(crate) mod analyze;
pub(crate) mod check;
#[cfg(feature = "cli")]
pub(crate) mod compare;
pub(crate) mod encoding;
pub(crate) mod generate;
pub(crate) mod hardest;
pub(crate) mod trial;
