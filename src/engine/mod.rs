//! Bytes in, bytes out. Nothing here uses a file, a variable, a clock, a thread, a process or
//! randomness.
//!
//! An [`Engine`] starts a [`Study`], which learns from every input and then becomes the [`Rewriter`]
//! of those inputs.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod decode;
mod detect;
mod drive;
mod input;
mod judge;
mod learn;
mod lexicon;
mod memo;
mod model;
mod pseudonym;
mod read;
mod report;
mod rewrite;
mod rules;
mod text;
mod wide;

#[cfg(any(test, fuzzing))]
pub use drive::promises;
pub use drive::{
    Engine, Explanation, LiveStream, Meanings, Moment, Notes, OneThread, Outcome, Revealed, Rewriter,
    RulesTested, Study, Workers, is_identifier_byte, test_rules,
};
pub use input::{Chunks, Compression, Refusal, as_text, decompressed, formats, limits};
pub use model::{Form, Kind, Value};
pub use report::{Finding, Locator, Review, Summary, counted};
pub use rewrite::{Redacted, Replacement};
pub use rules::built_in_with_examples;
pub use rules::settings::{Mistake, Settings};
pub use rules::spec::Spec;
pub use text::{line_at, printable};
