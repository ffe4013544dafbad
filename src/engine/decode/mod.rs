//! Plain-text views of a chunk, each with a map back to where it came from, so that rules are
//! written once, against plain text.
//!
//! Escapes are undone in place ([`Plain`]). Encodings that hide their text altogether become a
//! [`Blob`], which the later stages treat as a small input of its own.

pub mod base64;
mod bytes;
mod dumps;
mod escapes;
mod plain;

pub use escapes::FIRST_BYTES;
pub use plain::{Depth, Plain};

use crate::engine::text::Span;

/// How many blobs may lie inside each other. A deeper one is hidden unread.
pub const MAX_NESTING: usize = 6;
/// So many printable bytes in a row hardly come by chance.
const SHORTEST_TEXT: usize = 16;
/// Less binary than this may be a value in an old code page.
const SHORTEST_NOISE: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Base64,
    Hex,
    List,
    Dump,
}

impl Encoding {
    /// How many digits are read together.
    pub fn group(self) -> usize {
        match self {
            Encoding::Base64 => 4,
            Encoding::Hex => 2,
            Encoding::List | Encoding::Dump => 1,
        }
    }

    /// How far the encoded text around `at` goes, and its blob if it is one.
    pub fn read(self, text: &[u8], at: usize) -> (usize, Option<Blob>) {
        match self {
            Encoding::Base64 => base64::blob_at(text, at),
            Encoding::Hex => bytes::hex_at(text, at),
            Encoding::List => bytes::list_at(text, at),
            Encoding::Dump => dumps::dump_at(text, at),
        }
    }
}

/// A decoded stretch of its parent text.
pub struct Blob {
    pub bytes: Vec<u8>,
    /// Where the encoded text lies in the parent, one piece a line.
    pub pieces: Vec<Piece>,
    pub layout: Layout,
}

pub struct Piece {
    pub encoded: Span,
    /// The part of the blob's bytes that this piece spells.
    pub decoded: Span,
}

/// How much of a blob must go when something inside it is hidden.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// All of it.
    Opaque,
    /// The rows that hold the value.
    Rows,
    /// The value alone: the pieces are the text itself, only wrapped.
    Wrapped,
    /// All of it, whatever is found: it lies past a limit of size or depth, and was not read.
    Unread,
}

impl Blob {
    fn opaque(encoded: Span, bytes: Vec<u8>) -> Blob {
        let pieces = vec![Piece { encoded, decoded: 0..bytes.len() }];
        Blob { bytes, pieces, layout: Layout::Opaque }
    }

    /// The same blob with its pieces placed in the raw text of its parent.
    pub fn in_raw(mut self, parent: &Plain) -> Blob {
        self.pieces.retain(|piece| !piece.encoded.is_empty());
        self.pieces.iter_mut().for_each(|piece| piece.encoded = parent.to_raw(&piece.encoded));
        if self.layout == Layout::Wrapped {
            let plain = std::mem::take(&mut self.bytes);
            let mut copied = 0;
            for piece in &mut self.pieces {
                self.bytes.extend_from_slice(&plain[copied..piece.decoded.start]);
                (copied, piece.decoded.start) = (piece.decoded.end, self.bytes.len());
                self.bytes.extend_from_slice(&parent.raw()[piece.encoded.clone()]);
                piece.decoded.end = self.bytes.len();
            }
        }
        self
    }

    /// Whether it is binary with no text in it, as what any long token decodes to.
    pub fn is_noise(&self) -> bool {
        let has_text =
            || self.bytes.split(|byte| !(b' '..=b'~').contains(byte)).any(|run| run.len() >= SHORTEST_TEXT);
        self.layout == Layout::Opaque
            && self.bytes.len() >= SHORTEST_NOISE
            && !has_text()
            && str::from_utf8(&self.bytes).is_err()
    }

    /// Whether it holds lines or an object, as opposed to binary or a lone value.
    pub fn is_document(&self) -> bool {
        let text = self.bytes.trim_ascii();
        let is_text = || {
            text.utf8_chunks().all(|chunk| chunk.invalid().len() < 2) && !text.iter().any(|&byte| byte < 0x07)
        };
        let is_laid_out = text.starts_with(b"{\"")
            || text.contains(&b'\n')
            || text.iter().filter(|&&byte| byte == b' ').count() > 3;
        self.layout == Layout::Wrapped
            || (is_laid_out
                && is_text()
                && text.iter().filter(|byte| !byte.is_ascii()).count() * 8 < text.len())
    }

    pub fn start(&self) -> usize {
        self.pieces.first().map_or(0, |piece| piece.encoded.start)
    }

    pub fn encoded_size(&self) -> usize {
        self.pieces.iter().map(|piece| piece.encoded.len()).sum()
    }

    pub fn end(&self) -> usize {
        self.pieces.last().map_or(0, |piece| piece.encoded.end)
    }
}

/// The text that a whole value spells, if the value is base64 or a list of bytes.
pub fn whole_value(value: &[u8]) -> Option<Vec<u8>> {
    let decoded = base64::exact(value).or_else(|| bytes::exact_list(value))?;
    let text = str::from_utf8(&decoded).ok()?.trim_ascii();
    let printable = text.chars().all(|c| !c.is_control() || c.is_ascii_whitespace());
    (printable && text.len() >= 5).then(|| Plain::new(text.as_bytes()).text().to_vec())
}
