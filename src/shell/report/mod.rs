//! The reports of `check`.

pub mod formats;
mod sarif;
