//! Tells what was done: a summary, findings, and a page for review. Nothing here
//! is given a hidden value to print.

mod locate;
mod review;
mod share;
mod summary;

pub use locate::{Finding, Locator};
pub use review::Review;
pub use summary::{Summary, counted};
