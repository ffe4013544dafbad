//! The types that all stages share.

mod kind;
mod value;

pub use kind::Kind;
pub use value::{Form, Value};
