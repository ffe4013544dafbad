//! Bytes, gzip and UTF-16 into chunks of whole records.

mod chunks;
pub mod formats;
pub mod limits;
pub mod records;
mod refusal;
mod transcode;

pub use chunks::Chunks;
pub use refusal::Refusal;
pub use transcode::{as_text, gunzipped};
