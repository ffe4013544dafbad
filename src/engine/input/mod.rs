//! Bytes, packed files and UTF-16 into chunks of whole records.

mod chunks;
mod compression;
pub mod formats;
pub mod limits;
mod marks;
mod refusal;
mod transcode;

pub use chunks::Chunks;
pub use compression::{Compression, decompressed};
pub use refusal::Refusal;
pub use transcode::as_text;
