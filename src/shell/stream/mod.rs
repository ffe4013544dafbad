//! Input that comes bit by bit: pipes, and the timing of live output.

pub mod paced;
pub mod pipe;
pub mod piped;
