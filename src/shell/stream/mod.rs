//! Input that comes bit by bit: pipes, holding them back, and the timing of live output.

pub mod cancellation;
pub mod held;
pub mod paced;
pub mod pipe;
pub mod piped;

use std::env;
use std::io::IsTerminal;

/// Whether a person is at this stream. What a CI job writes is kept, even if the job has a terminal.
pub fn is_watched(stream: impl IsTerminal) -> bool {
    let is_off = |value: &str| ["", "0", "false"].iter().any(|off| value.eq_ignore_ascii_case(off));
    stream.is_terminal() && is_off(&env::var_os("CI").unwrap_or_default().to_string_lossy())
}
