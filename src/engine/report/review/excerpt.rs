//! A few lines of redacted text around something of interest.

use bstr::ByteSlice;

use crate::engine::decode::Plain;
use crate::engine::text::{Span, line_end, line_start};

const BESIDE: usize = 110;
const NEIGHBOUR: usize = 160;

pub struct Excerpt {
    pub file: String,
    pub line: usize,
    pub before: String,
    pub marked: String,
    pub after: String,
}

/// Counts lines forwards through one file.
#[derive(Clone, Default)]
pub struct Place {
    file: String,
    lines: usize,
    /// In the current chunk.
    counted_up_to: usize,
}

impl Place {
    pub fn at_start_of(file: String) -> Place {
        Place { file, ..Place::default() }
    }

    pub fn after(mut self, chunk: &[u8]) -> Place {
        self.count_up_to(chunk, chunk.len());
        Place { counted_up_to: 0, ..self }
    }

    fn count_up_to(&mut self, chunk: &[u8], at: usize) {
        self.lines += memchr::memchr_iter(b'\n', &chunk[self.counted_up_to.min(at)..at]).count();
        self.counted_up_to = self.counted_up_to.max(at);
    }

    pub fn excerpt(&mut self, chunk: &[u8], span: Span) -> Excerpt {
        self.count_up_to(chunk, span.start);
        let floor = span.start.saturating_sub(BESIDE + NEIGHBOUR);
        let near = &chunk[floor..chunk.len().min(span.end + BESIDE + NEIGHBOUR)];
        let (start, end) = (span.start - floor, span.end - floor);
        let (line, line_ends) = (line_start(near, start), line_end(near, end));
        let before = match start - line > BESIDE {
            true => format!("…{}", shown(&near[start - BESIDE..start])),
            false => {
                let from = line_start(near, line.saturating_sub(1));
                format!("{}{}", if from == 0 && floor > 0 { "…" } else { "" }, shown(&near[from..start]))
            }
        };
        let after = match line_ends - end > BESIDE {
            true => format!("{}…", shown(&near[end..end + BESIDE])),
            false => {
                let to = line_end(near, line_ends + 1);
                format!(
                    "{}{}",
                    shown(&near[end..to]).trim_end(),
                    if floor + to < chunk.len() && to == near.len() { "…" } else { "" }
                )
            }
        };
        Excerpt {
            file: self.file.clone(),
            line: self.lines + 1,
            before,
            marked: shown(&near[start..end]),
            after,
        }
    }
}

/// Without colour codes and other control characters.
fn shown(text: &[u8]) -> String {
    let mut pieces = text.split_str("\x1b");
    let first = pieces.next().unwrap_or_default().to_vec();
    let uncoloured = pieces.fold(first, |mut text, piece| {
        let code = piece.iter().position(u8::is_ascii_alphabetic).map_or(0, |last| last + 1);
        let is_code = Plain::new(&[b"\x1b", &piece[..code]].concat()).text().is_empty();
        text.extend_from_slice(&piece[if is_code { code } else { 0 }..]);
        text
    });
    uncoloured.chars().filter(|&c| !c.is_control() || c == '\n' || c == '\t').collect()
}
