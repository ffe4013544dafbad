//! Makes a Terraform, OpenTofu, Helm or CI debug log safe to share.
//!
//! A [`Redactor`] replaces logins, hosts, accounts and secrets with stable keyed pseudonyms, and
//! leaves every other byte as it was.
//!
//! ```
//! use tfredact::{Key, Kind, Redactor};
//!
//! let redactor = Redactor::builder(Key::new("5c".repeat(32))?).hide("bluebird").build()?;
//! let log = b"reading /Users/ovaskainen/.kube/config\n";
//!
//! assert_eq!(redactor.redact(log)?, b"reading /Users/user-ef32dc55/.kube/config\n");
//!
//! let findings = redactor.findings(log)?;
//! assert_eq!((findings[0].kind(), findings[0].line()), (Kind::User, 1));
//! # Ok::<(), tfredact::Error>(())
//! ```

mod cli;
mod command;
mod config;
mod decode;
mod error;
mod find;
mod git;
mod input;
mod kind;
mod learn;
mod output;
mod paths;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod promises;
mod pseudonym;
mod redactor;
mod report;
mod rewrite;
mod rules;
mod text;
mod wide;

pub use cli::run_command_line;
pub use error::Error;
pub use kind::Kind;
pub use pseudonym::Key;
pub use redactor::{Builder, Redactor};
pub use report::{Finding, Summary};
