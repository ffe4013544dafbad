//! Finds the line breaks that a program put into a line: at a console's width, or between the words
//! of a diagnostic.

use bstr::ByteSlice;

use super::frame::Line;
use super::tokens::BORDER;
use super::{console, pseudonyms};
use crate::engine::decode::Plain;
use crate::engine::text::{Span, ahead, byte_at, is_blank, is_line_break, rest, skip};

/// Terraform's, when its output is no terminal.
const DIAGNOSTIC_WIDTH: usize = 78;
const LONGEST_PSEUDONYM: usize = 40;

/// Text that a wrap put between two parts of a line.
pub struct Joint {
    pub gap: Span,
    /// Whether it took the place of a blank.
    pub was_blank: bool,
}

/// In order.
pub fn joints(view: &Plain, lines: &[Line], continuations: &[usize]) -> Vec<Joint> {
    let text = view.text();
    let mut joints: Vec<Joint> = continuations
        .iter()
        .map(|&start| Joint { gap: console::gap(text, start), was_blank: false })
        .collect();
    let own = || lines.iter().filter(|line| line.nesting == 0);
    let has_borders = text.contains_str(BORDER);
    let mut row = Line::default();
    for (above, below) in own().zip(own().skip(1)) {
        // The `\n` of `C:\new` starts no row of a diagnostic.
        let goes_on = has_borders && above.start > 0 && view.depth(above.start - 1).total() > 0;
        row = if goes_on && after_border(text, above).is_none() {
            Line { end: above.end, ..row }
        } else {
            *above
        };
        let start = has_borders.then(|| inside_border(text, &row, below)).flatten();
        let gap = start.or_else(|| at_diagnostic_width(text, above, below)).map(|start| above.end..start);
        joints.extend(gap.map(|gap| Joint { gap, was_blank: true }));
    }
    joints.extend(erasures(view));
    joints.retain(|joint| joint.gap.start > 0);
    joints.sort_by_key(|joint| joint.gap.start);
    joints
}

/// Each run of backspaces, with the characters that it erases. A pseudonym was never typed.
fn erasures(view: &Plain) -> Vec<Joint> {
    let (text, mut joints) = (view.text(), Vec::<Joint>::new());
    for backspace in memchr::memchr_iter(0x08, text).filter(|&at| view.depth(at).total() == 0) {
        let earlier = joints.pop_if(|last| last.gap.end == backspace);
        let start = earlier.as_ref().map_or(backspace, |last| last.gap.start);
        let before = &text[start.saturating_sub(LONGEST_PSEUDONYM)..start];
        let is_typed = pseudonyms::parts(before).all(|part| part.end < before.len());
        let erased = before.char_indices().next_back().filter(|&(.., last)| last >= ' ' && is_typed);
        let start = start - erased.map_or(0, |(from, to, _)| to - from);
        joints.push(Joint { gap: start..backspace + 1, was_blank: !is_typed });
    }
    joints
}

fn after_border(text: &[u8], line: &Line) -> Option<usize> {
    let head = ahead(&text[..line.end], line.start, line.content - line.start + 2 * BORDER.len());
    Some(line.start + head.find(BORDER)? + BORDER.len())
}

/// Where the text of `below` starts, if it may go on from `above` inside a diagnostic's border.
fn inside_border(text: &[u8], above: &Line, below: &Line) -> Option<usize> {
    let (first, second) = (after_border(text, above)?, after_border(text, below)?);
    let is_flush = byte_at(text, second) == b' ' && !byte_at(text, second + 1).is_ascii_whitespace();
    (is_flush && !is_line_break(byte_at(text, skip(text, first, is_blank)))).then_some(second + 1)
}

/// The same without a border: the first word of `below` would not have fitted on `above`.
fn at_diagnostic_width(text: &[u8], above: &Line, below: &Line) -> Option<usize> {
    let gap = usize::from(below.content > below.start);
    let (length, start) = (above.end.checked_sub(above.content + gap)?, below.content + gap);
    if !(DIAGNOSTIC_WIDTH / 4..=DIAGNOSTIC_WIDTH).contains(&length)
        || below.text != start
        || above.column() != gap
    {
        return None;
    }
    let word = skip(text, start, |byte| !byte.is_ascii_whitespace()) - start;
    let fits = below.end - start <= DIAGNOSTIC_WIDTH || start + word == below.end;
    let is_sentence = || rest(&text[..above.end], above.text).find_iter(" ").count() >= 2;
    let is_timed = || byte_at(text, start).is_ascii_digit() && text[start..start + word].contains(&b':');
    // A pseudonym has changed the width of its line.
    let is_as_printed = || pseudonyms::parts(&text[above.start..below.end]).next().is_none();
    (word > 0
        && length + 1 + word >= DIAGNOSTIC_WIDTH
        && fits
        && is_sentence()
        && !is_timed()
        && is_as_printed())
    .then_some(start)
}
