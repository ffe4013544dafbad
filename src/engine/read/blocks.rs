//! Values that go on over the lines below their key: heredocs, block scalars, and quotes left open.

use bstr::ByteSlice;

use super::field::FieldId;
use super::frame::{self, Line};
use super::indentation::Levels;
use super::scan::{Bracket, Opening};
use crate::engine::text::{Span, byte_at, is_alphanumeric, is_blank, is_line_break, rest, skip_back};

/// The lines of one value.
pub struct Block {
    pub field: FieldId,
    /// Of the text that the lines lie in.
    pub span: Span,
    pub nesting: u8,
}

/// A block whose end has not come. What was open around it waits here.
pub struct OpenBlock {
    pub field: FieldId,
    pub opening: Opening,
    pub opener: Line,
    /// Whether a logger's prefix stands before the key, and not before the lines below.
    pub has_own_prefix: bool,
    /// Whether a diagnostic quotes the opener, and so perhaps not the end.
    pub is_excerpt: bool,
    pub brackets: Vec<Bracket>,
    pub levels: Levels,
}

/// What a line is to an open block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Inside,
    /// The block ends at this offset of the line.
    Ends(usize),
    /// The quote was only cut off.
    WasNoBlock,
}

impl OpenBlock {
    pub fn is_quote(&self) -> bool {
        matches!(self.opening, Opening::Quote(_))
    }

    pub fn step(&self, text: &[u8], line: &Line) -> Step {
        let ends = match &self.opening {
            Opening::Heredoc(tag) => {
                let after = byte_at(text, line.text + tag.len());
                let is_whole = after.is_ascii() && !is_alphanumeric(after);
                let is_tag = rest(text, line.text).starts_with(&text[tag.clone()]) && is_whole;
                // A logger cut the heredoc short, and its next record has come.
                is_tag
                    || (self.is_excerpt && is_line_break(byte_at(text, line.text)))
                    || (self.has_own_prefix
                        && frame::shared(&text[self.opener.start..], &text[line.start..]).0 > 0)
            }
            Opening::BlockScalar => {
                line.column() <= self.opener.column() && !is_line_break(byte_at(text, line.text))
            }
            Opening::Quote(quote) => return quoted_step(text, line, *quote),
        };
        if ends { Step::Ends(line.start) } else { Step::Inside }
    }
}

/// Whether the number of a line of source stands before the key at `key`, padded as Terraform pads it.
pub fn follows_line_number(text: &[u8], key: usize) -> bool {
    let before = &text[..skip_back(text, key, is_blank)];
    matches!(before, [.., b' ' | b'\n', b' ', b' ' | b'0'..=b'9', b' ' | b'0'..=b'9', b'0'..=b'9', b':'])
}

/// A string runs over lines only if the next quote is the last thing on its line.
fn quoted_step(text: &[u8], line: &Line, quote: u8) -> Step {
    let Some(found) = rest(text, line.content).find_byteset([quote, b'"', b'\n', b'\r']) else {
        return Step::Inside;
    };
    let at = line.content + found;
    let after = rest(text, at + 1).iter().find(|byte| !b" ,;)".contains(byte));
    match text[at] {
        b'\n' | b'\r' => Step::Inside,
        byte if byte == quote && after.is_none_or(|&byte| is_line_break(byte)) => Step::Ends(at),
        _ => Step::WasNoBlock,
    }
}
