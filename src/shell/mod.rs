//! All that touches the world: files, variables, clocks, threads and processes.

mod bug_report;
mod cli;
mod config;
mod error;
mod files;
mod git;
mod library;
mod owner;
mod report;
mod run;
mod stream;
mod terraform;
mod threads;

pub use cli::run_command_line;
pub use error::Error;
pub use library::{Builder, Key, Redactor};
