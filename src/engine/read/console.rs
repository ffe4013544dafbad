//! Finds the lines that a console cut at its width.

use bstr::ByteSlice;

use super::frame;
use super::tokens::{BORDER, is_key_byte};
use crate::engine::decode::Plain;
use crate::engine::text::{Span, byte_at, is_blank, is_digit, line_end, line_start, rest, skip};

/// How many lines on each side show the width at which a line is wrapped.
pub const NEIGHBOURS: usize = 8;
const NARROWEST_CONSOLE: usize = 40;
/// At these, one line is evidence enough.
const USUAL_WIDTHS: [usize; 2] = [80, 120];
/// No console is wider.
const WIDEST_CONSOLE: usize = 1000;
/// What comes with a pseudonym, such as the quotes where it stands for a number.
const MOST_ADDED: usize = 4;
/// Two lines do not start with this many equal bytes by chance.
const SAME_START: usize = 6;

/// The starts of the lines that go on where a console's width cut the line before.
pub fn continuations(view: &Plain, pseudonyms: &[Span]) -> Vec<usize> {
    let raw = view.raw();
    let lines: Vec<&[u8]> = raw.lines().collect();
    let start = |line: &[u8]| line.as_ptr().addr() - raw.as_ptr().addr();
    // A line with a pseudonym no longer has the width at which it was printed, but it had the rest.
    let mut least_widths: Vec<usize> = lines.iter().map(|line| width(line)).collect();
    let mut widths: Vec<Option<usize>> = least_widths.iter().copied().map(Some).collect();
    for span in pseudonyms.iter().map(|span| view.to_raw(span)) {
        let number = lines.partition_point(|line| start(line) <= span.start) - 1;
        widths[number] = None;
        least_widths[number] = least_widths[number].saturating_sub(span.len() + MOST_ADDED);
    }
    let is_cut = |number: usize| {
        let near = number.saturating_sub(NEIGHBOURS)..lines.len().min(number + NEIGHBOURS + 1);
        let is_widest = |&here: &usize| least_widths[near.clone()].iter().all(|&other| other <= here);
        let Some(here) = widths[number]
            .filter(|&here| (NARROWEST_CONSOLE..=WIDEST_CONSOLE).contains(&here))
            .filter(is_widest)
        else {
            return false;
        };
        let (above, below) = (lines[number], lines[number + 1]);
        let is_witness = |&other: &usize| {
            other != number
                && widths[other] == Some(here)
                && !have_same_blanks(above, lines[other])
                && !have_same_form(above, lines[other])
        };
        let has_witnesses = || {
            let needed = witnesses_needed(above, below, here).max(match () {
                () if have_same_form(above, below) => 3,
                // Among the rows of a wrapped line, that is chance.
                () if have_same_blanks(above, below) => {
                    2 - usize::from(number > 0 && is_witness(&(number - 1)))
                }
                () => 0,
            });
            near.clone().filter(is_witness).take(needed).count() == needed
        };
        (USUAL_WIDTHS.contains(&here) || near.clone().any(|other| is_witness(&other)))
            && widths[number + 1] != Some(0)
            && has_witnesses()
            && !below.contains_str(BORDER)
            && here >= NARROWEST_CONSOLE + frame_length(raw, start(below))
    };
    (1..lines.len())
        .filter(|&number| is_cut(number - 1))
        .map(|number| view.to_plain(start(lines[number])))
        .collect()
}

/// Lines have one width by chance often enough, so it takes more of them where `below` stands by itself.
fn witnesses_needed(above: &[u8], below: &[u8], width: usize) -> usize {
    let (start, other_start) = frame::shared(above, below);
    let (above, below) = (&above[start..], &below[other_start..]);
    let is_indented = skip(above, 0, is_blank) >= 2;
    let are_members = is_indented && starts_member(above) && starts_member(below);
    match USUAL_WIDTHS.contains(&width) {
        true => 2 * usize::from(are_members),
        false => 1 + usize::from(are_members || starts_sentence(below.trim_ascii_start())),
    }
}

/// An indented line is also read as a line of its own, since the width above it may be chance.
pub fn is_indented(text: &[u8], continuation: usize) -> bool {
    let content = gap(text, continuation).end;
    skip(text, content, is_blank) >= content + 2
}

/// `key: `, `"key" = `, or the bracket that closes an object.
fn starts_member(line: &[u8]) -> bool {
    let start = skip(line, 0, |byte| b" \t-+~\"".contains(&byte));
    let end = skip(line, start, is_key_byte);
    match rest(line, skip(line, end, |byte| b" \"".contains(&byte))) {
        [b':' | b'=', b' ', ..] | [b':'] => end > start,
        [b'}' | b']'] | [b'}' | b']', b','] => end == start,
        _ => false,
    }
}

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
fn have_same_blanks(first: &[u8], second: &[u8]) -> bool {
    let (both, either) = columns(first, second).1.fold((0u32, 0u32), |(both, either), (&a, &b)| {
        (both + u32::from(is_blank(a) & is_blank(b)), either + u32::from(is_blank(a) | is_blank(b)))
    });
    both > 1 && 2 * both >= either
}

/// Whether two lines start alike, or have cells in the same columns.
fn have_same_form(first: &[u8], second: &[u8]) -> bool {
    let is_alike = |(a, b): (&u8, &u8)| a == b || (is_digit(*a) && is_digit(*b));
    if first.iter().zip(second).take(first.len() / 2 + SAME_START).all(is_alike) {
        return true;
    }
    let (frame, columns) = columns(first, second);
    let starts_cell = |three: &[u8]| {
        matches!(three, [b' ', b' ', b'!'..=u8::MAX] | [b' ', b'|', b' '] | [b'-', b'+', b'-'])
    };
    let mut cells = first.windows(3).zip(second.windows(3)).filter(|(a, b)| starts_cell(a) && starts_cell(b));
    2 * frame > first.len()
        || columns.take_while(|(a, b)| a == b).count() >= SAME_START
        || cells.nth(1).is_some()
}

/// The length of the frame that two lines share, and their bytes after it and its blank, side by side.
fn columns<'a>(first: &'a [u8], second: &'a [u8]) -> (usize, impl Iterator<Item = (&'a u8, &'a u8)>) {
    let (start, other_start) = frame::shared(first, second);
    let gap = usize::from(start > 0);
    (start, rest(first, start + gap).iter().zip(rest(second, other_start + gap)))
}

/// What the console put before the continuation at `start`.
pub fn gap(text: &[u8], start: usize) -> Span {
    let end = start.saturating_sub(1 + usize::from(text[..start].ends_with(b"\r\n")));
    let frame = frame_length(text, start);
    end..start + frame + usize::from(frame > 0 && byte_at(text, start + frame) == b' ')
}

/// Of the row at `start`. Two rows may start alike by chance, so a word is no frame, and a third row
/// must have it too.
fn frame_length(text: &[u8], start: usize) -> usize {
    let up = |start: usize| start.checked_sub(1).map(|end| line_start(text, end));
    let Some(above) = up(start) else { return 0 };
    let frame = &text[start..][..frame::shared(&text[above..start], &text[start..]).1];
    if frame.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b' ') {
        return 0;
    }
    let others = [up(above), Some(line_end(text, start) + 1).filter(|&next| next < text.len())];
    let has_it = |other: &usize| frame::length_in(frame, &text[*other..]).is_some();
    if others == [None; 2] || others.iter().flatten().any(has_it) { frame.len() } else { 0 }
}
