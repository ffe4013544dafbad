//! Files, folders and archives: reading them twice, and writing their redacted copies.

pub mod input;
pub mod named;
pub mod output;
pub mod tree;

pub use tree::study_file;
