//! The types that all stages share.

pub mod address;
mod cover;
mod kind;
pub mod label;
mod value;
mod verdict;

pub use cover::Cover;
pub use kind::Kind;
pub use value::{Form, Value};
pub use verdict::{Fact, Reason, RuleId, Ruling, Verdict};
