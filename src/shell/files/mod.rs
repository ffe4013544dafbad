//! Files, folders and archives: reading them twice, and writing their redacted copies.

pub mod access;
pub mod exclusions;
pub mod input;
pub mod named;
pub mod originals;
pub mod output;
mod place;
pub mod plan;
mod succession;
pub mod temporary;
pub mod tree;

pub use tree::study_file;
