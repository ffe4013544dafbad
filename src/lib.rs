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

#[doc(hidden)]
pub mod engine;
#[cfg(feature = "shell")]
mod shell;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub use engine::promises;
#[doc(inline)]
pub use engine::{Finding, Kind, Summary};
#[cfg(feature = "shell")]
pub use shell::{Builder, Error, Key, Redactor, run_command_line};
