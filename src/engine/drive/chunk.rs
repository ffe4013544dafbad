//! A chunk, with the lines on either side that show how its own are laid out.

use std::collections::VecDeque;

use crate::engine::text::Span;

/// However long those lines are.
const LONGEST_MARGIN: usize = 16 << 10;

pub struct Chunk {
    pub bytes: Vec<u8>,
    pub own: Span,
    /// Whether it is a part of a longer line, and ends where that may be cut.
    pub ends_between_resources: bool,
}

/// Where the margin before `at` starts.
pub fn margin_start(text: &[u8], at: usize, lines: usize) -> usize {
    let floor = at.saturating_sub(LONGEST_MARGIN);
    memchr::memrchr_iter(b'\n', &text[floor..at]).nth(lines).map_or(floor, |end| floor + end + 1)
}

/// Where the margin after `at` ends, unless the text ends first.
pub fn margin_end(text: &[u8], at: usize, lines: usize) -> Option<usize> {
    let near = &text[at..text.len().min(at + LONGEST_MARGIN)];
    let end = memchr::memchr_iter(b'\n', near).nth(lines).map(|end| at + end + 1);
    end.or((near.len() == LONGEST_MARGIN).then_some(at + LONGEST_MARGIN))
}

impl Chunk {
    pub fn new(bytes: Vec<u8>, own: Span) -> Chunk {
        Chunk { bytes, own, ends_between_resources: false }
    }

    pub fn alone(text: &[u8]) -> Chunk {
        Chunk::new(text.to_vec(), 0..text.len())
    }

    pub fn is_last(&self) -> bool {
        self.own.end == self.bytes.len()
    }

    /// Takes in the chunk that follows it.
    pub fn append(&mut self, next: &Chunk) {
        self.bytes.truncate(self.own.end);
        self.bytes.extend_from_slice(&next.bytes[next.own.start..]);
        self.own.end += next.own.len();
    }

    /// What is its own from `at` on, as a chunk.
    pub fn rest(&self, at: usize, lines: usize) -> Chunk {
        let start = margin_start(&self.bytes, at, lines);
        Chunk::new(self.bytes[start..].to_vec(), at - start..self.own.end - start)
    }
}

/// Gives each piece of a text its margins.
pub fn with_margins<E>(
    mut pieces: impl Iterator<Item = Result<Vec<u8>, E>>,
    lines: usize,
) -> impl Iterator<Item = Result<Chunk, E>> {
    let (mut before, mut waiting) = (Vec::new(), VecDeque::<Vec<u8>>::new());
    std::iter::from_fn(move || {
        let own = match waiting.pop_front().map(Ok).or_else(|| pieces.next())? {
            Ok(own) => own,
            Err(error) => return Some(Err(error)),
        };
        let mut bytes = own;
        bytes.splice(..0, before.iter().copied());
        let own = before.len()..bytes.len();
        for next in 0.. {
            if next == waiting.len() {
                match pieces.next() {
                    Some(Ok(piece)) => waiting.push_back(piece),
                    Some(Err(error)) => return Some(Err(error)),
                    None => break,
                }
            }
            bytes.extend_from_slice(
                &waiting[next][..margin_end(&waiting[next], 0, lines).unwrap_or(waiting[next].len())],
            );
            if let Some(end) = margin_end(&bytes, own.end, lines) {
                bytes.truncate(end);
                break;
            }
        }
        before = bytes[margin_start(&bytes, own.end, lines)..own.end].to_vec();
        Some(Ok(Chunk::new(bytes, own)))
    })
}
