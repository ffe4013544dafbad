//! Finds the line breaks that a program put into a line: at a console's width, or between the words
//! of a diagnostic.

use bstr::ByteSlice;

use super::frame::{self, Line};
use super::pseudonyms;
use crate::engine::decode::Plain;
use crate::engine::text::{Span, ahead, byte_at, is_blank, is_line_break, rest, skip};

/// How many lines on each side show the width at which a line is wrapped.
pub const NEIGHBOURS: usize = 8;
const NARROWEST_CONSOLE: usize = 40;
/// At these, one line is evidence enough.
const USUAL_WIDTHS: [usize; 2] = [80, 120];
/// Terraform's, when its output is no terminal.
const DIAGNOSTIC_WIDTH: usize = 78;
const BORDER: &str = "│";

/// Text that a wrap put between two parts of a line.
pub struct Joint {
    pub gap: Span,
    /// Whether it took the place of a blank.
    pub was_blank: bool,
}

/// The starts of the lines that go on where a console's width cut the line before.
pub fn continuations(view: &Plain) -> Vec<usize> {
    let raw = view.raw();
    let lines: Vec<&[u8]> = raw.lines().collect();
    let widths: Vec<usize> = lines.iter().map(|line| width(line)).collect();
    let is_cut = |number: usize| {
        let (here, near) =
            (widths[number], number.saturating_sub(NEIGHBOURS)..lines.len().min(number + NEIGHBOURS + 1));
        // A pseudonym has changed the width of its line.
        let is_witness = |&other: &usize| {
            other != number
                && widths[other] == here
                && !are_alike(lines[number], lines[other])
                && pseudonyms::parts(lines[other]).next().is_none()
        };
        let has_witnesses =
            || near.clone().filter(is_witness).count() > usize::from(starts_sentence(lines[number + 1]));
        here >= NARROWEST_CONSOLE
            && widths[number + 1] > 0
            && widths[near.clone()].iter().all(|&other| other <= here)
            && (USUAL_WIDTHS.contains(&here) || has_witnesses())
            && !are_alike(lines[number], lines[number + 1])
    };
    let start = |number: usize| view.to_plain(lines[number].as_ptr().addr() - raw.as_ptr().addr());
    (1..lines.len()).filter(|&number| is_cut(number - 1)).map(start).collect()
}

/// Two lines have one width by chance often enough, so this weighs against a single witness.
fn starts_sentence(line: &[u8]) -> bool {
    let end = skip(line, 1, |byte| byte.is_ascii_lowercase());
    byte_at(line, 0).is_ascii_uppercase() && end > 3 && b" :".contains(&byte_at(line, end))
}

/// In characters, without colour codes.
fn width(line: &[u8]) -> usize {
    if line.is_ascii() && memchr::memchr(0x1b, line).is_none() {
        return line.len();
    }
    let code = |piece: &[u8]| piece.iter().position(u8::is_ascii_alphabetic).map_or(0, |last| last + 2);
    line.chars().count().saturating_sub(line.split_str("\x1b").skip(1).map(code).sum())
}

/// Rows of a table and repeats of a message have one width too, and their blanks in the same columns.
fn are_alike(first: &[u8], second: &[u8]) -> bool {
    let (start, other_start) = frame::shared(first, second);
    let columns = || first[start..].iter().zip(&second[other_start..]).skip(usize::from(start > 0));
    let both = columns().filter(|&(&a, &b)| is_blank(a) && is_blank(b)).count();
    let either = columns().filter(|&(&a, &b)| is_blank(a) || is_blank(b)).count();
    let same = columns().take_while(|(a, b)| a == b).count();
    2 * start > first.len() || same >= 6 || (both > 1 && 2 * both >= either)
}

/// In order.
pub fn joints(view: &Plain, lines: &[Line], continuations: &[usize]) -> Vec<Joint> {
    let text = view.text();
    let mut joints: Vec<Joint> = continuations.iter().map(|&start| at_console_width(text, start)).collect();
    let own = || lines.iter().filter(|line| line.nesting == 0);
    let has_borders = text.contains_str(BORDER);
    for (above, below) in own().zip(own().skip(1)) {
        let start = has_borders.then(|| inside_border(text, above, below)).flatten();
        let gap = start.or_else(|| at_diagnostic_width(text, above, below)).map(|start| above.end..start);
        joints.extend(gap.map(|gap| Joint { gap, was_blank: true }));
    }
    let erasures = memchr::memchr_iter(0x08, text).filter(|&at| view.depth(at).total() == 0);
    for backspace in erasures {
        let mut gap = backspace..backspace + 1;
        gap.start = joints
            .pop_if(|last| last.gap.end == backspace && text[backspace - 1] == 0x08)
            .map_or(gap.start, |last| last.gap.start);
        let erased = text[..gap.start].char_indices().next_back().filter(|&(.., erased)| erased >= ' ');
        joints.push(Joint { gap: erased.map_or(gap.start, |(start, ..)| start)..gap.end, was_blank: false });
    }
    joints.retain(|joint| joint.gap.start > 0);
    joints.sort_by_key(|joint| joint.gap.start);
    joints
}

fn at_console_width(text: &[u8], start: usize) -> Joint {
    let end = start.saturating_sub(1 + usize::from(text[..start].ends_with(b"\r\n")));
    let above = text[..end].rfind_byte(b'\n').map_or(0, |at| at + 1);
    let frame = frame::shared(&text[above..end], &text[start..]).1;
    let content = start + frame + usize::from(frame > 0 && byte_at(text, start + frame) == b' ');
    Joint { gap: end..content, was_blank: false }
}

/// Where the text of `below` starts, if it may go on from `above` inside a diagnostic's border.
fn inside_border(text: &[u8], above: &Line, below: &Line) -> Option<usize> {
    let after_border = |line: &Line| {
        let head = ahead(&text[..line.end], line.start, line.content - line.start + 2 * BORDER.len());
        Some(line.start + head.find(BORDER)? + BORDER.len())
    };
    let (first, second) = (after_border(above)?, after_border(below)?);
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
    (word > 0 && length + 1 + word >= DIAGNOSTIC_WIDTH && fits && is_sentence() && !is_timed())
        .then_some(start)
}
