//! Reads one escape: backslash, percent, XML entity or colour code.
//!
//! The aim is one spelling for a value however often it was escaped, not the exact original. So a
//! run of backslashes counts as one, and a backslash before punctuation is dropped.

use bstr::ByteSlice;

use super::Depth;
use crate::engine::model::label::{NUMBER_START, starts_pseudonym};
use crate::engine::text::{
    byte_at, byte_before, is_alphanumeric, is_digit, is_quote, line_start_within, rest, skip, skip_back,
};

/// What an escape can start with.
pub const FIRST_BYTES: [u8; 6] = [b'\\', b'%', b'&', ESC, NO_BREAK_SPACE_START, CURLY_QUOTE_START];
const ESC: u8 = 0x1b;
const NO_BREAK_SPACE_START: u8 = 0xc2;
const CURLY_QUOTE_START: u8 = 0xe2;
/// Further into a line, a string may have opened out of sight.
const LONGEST_UNQUOTED: usize = 1024;

pub struct Escape {
    pub start: usize,
    pub end: usize,
    pub meaning: Meaning,
    pub depth: Depth,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Nothing,
    Byte(u8),
    Char(char),
}

pub struct Escapes<'a> {
    raw: &'a [u8],
    /// The latest run of backslashes that was a separator in a Windows path: its end and spelling.
    separator: Option<(usize, usize)>,
}

impl<'a> Escapes<'a> {
    pub fn new(raw: &'a [u8]) -> Self {
        Escapes { raw, separator: None }
    }

    /// The escape that starts at `start`, undone for as long as it spells the start of another:
    /// `%2520`, `\u0026amp;`, `\u001b[31m`.
    pub fn read(&mut self, start: usize) -> Option<Escape> {
        if rest(self.raw, start).starts_with(br"\''") && byte_before(self.raw, start) == b'\'' {
            // The shell's way to put a quote inside quotes.
            let depth = Depth::default().escaped(1);
            return Some(Escape { start: start - 1, end: start + 3, meaning: Meaning::Byte(b'\''), depth });
        }
        let meaning = Meaning::Byte(self.raw[start]);
        let mut escape = Escape { start, end: start + 1, meaning, depth: Depth::default() };
        while let Some(deeper) = self.undo(&escape).filter(|deeper| !cuts_pseudonym(self.raw, deeper)) {
            escape = deeper;
        }
        (escape.end > start + 1).then_some(escape)
    }

    fn undo(&mut self, outer: &Escape) -> Option<Escape> {
        let (at, depth) = (outer.end, outer.depth);
        let (end, meaning, depth) = match outer.meaning {
            Meaning::Byte(b'%') => (at + 2, self.percent(outer)?, depth.percent_encoded()),
            Meaning::Byte(b'&') => {
                let (length, meaning) = entity(rest(self.raw, at))?;
                (at + length, meaning, depth.escaped(1))
            }
            // Text that is copied from a web page has no-break spaces.
            Meaning::Byte(NO_BREAK_SPACE_START) if byte_at(self.raw, at) == 0xa0 => {
                (at + 1, Meaning::Byte(b' '), depth)
            }
            // A word processor or a chat program curls quotes. One such closes no straight string.
            Meaning::Byte(CURLY_QUOTE_START) => match rest(self.raw, at) {
                [0x80, 0x9c | 0x9d, ..] => (at + 2, Meaning::Byte(b'"'), depth.escaped(1)),
                [0x80, 0x98 | 0x99, ..] => (at + 2, Meaning::Byte(b'\''), depth.escaped(1)),
                _ => return None,
            },
            Meaning::Byte(ESC) => (at + colour_code(rest(self.raw, at))?, Meaning::Nothing, depth),
            // Backslashes that were read already stand for one backslash and start nothing new, and an
            // encoded one cannot escape a quote that is not encoded with it.
            Meaning::Byte(b'\\')
                if at == outer.start + 1
                    || (self.raw[at - 1] != b'\\' && is_alphanumeric(byte_at(self.raw, at))) =>
            {
                let (end, meaning, levels) = self.backslash(at)?;
                (end, meaning, depth.escaped(levels))
            }
            _ => return None,
        };
        Some(Escape { start: outer.start, end, meaning, depth })
    }

    /// A byte above ASCII is never alone in UTF-8, which tells `%C3%B8` from `%DATE%`.
    fn percent(&self, outer: &Escape) -> Option<Meaning> {
        let byte = number(self.raw, outer.end, 2, 16)? as u8;
        let is_high = |at: usize| number(self.raw, at, 2, 16).is_some_and(|byte| byte >= 0x80);
        let continues = byte_at(self.raw, outer.end + 2) == b'%';
        let follows = outer.start >= 3 && is_high(outer.start - 2);
        (byte.is_ascii() || continues || follows).then_some(Meaning::Byte(byte))
    }

    /// Reads on from `at`, just after a backslash. Gives the end, the meaning, and how many times
    /// the text was escaped.
    fn backslash(&mut self, at: usize) -> Option<(usize, Meaning, u32)> {
        let raw = self.raw;
        let next = skip(raw, at, |byte| byte == b'\\');
        let (run, byte) = (next - at + 1, byte_at(raw, next));
        let literal = |end: usize| (end > at).then_some((end, Meaning::Byte(b'\\'), 0));
        if byte == b'"' {
            // A quote has 1, 3, 7 ... backslashes; those before them are literal.
            let levels = run.trailing_ones();
            return match (1 << levels) - 1 {
                own if own == run => Some((next + 1, Meaning::Byte(byte), levels)),
                own => literal(next - own),
            };
        }
        let numeric = numeric_escape(raw, next);
        let is_unicode = byte == b'u' && numeric.is_some() && !is_staff_number(raw, next);
        let in_path = !is_unicode && self.is_separator(at - 1, next);
        match numeric.or_else(|| letter_escape(raw, next)).filter(|_| !in_path) {
            // Other escapes have 1, 2, 4 ... backslashes.
            Some((end, meaning)) => match run.trailing_zeros() {
                zeros if run == 1 << zeros => Some((end, meaning, zeros + 1)),
                zeros => literal(next - (1 << zeros)),
            },
            None => {
                self.separator = is_alphanumeric(byte).then_some((next, spelling(raw, at - 1, next)));
                literal(next)
            }
        }
    }

    /// Whether the backslashes in `start..end` belong to `C:\temp\new`, `\\nas\x` or `CORP\nora`.
    fn is_separator(&mut self, start: usize, end: usize) -> bool {
        let (raw, run) = (self.raw, end - start);
        if let Some((since, length)) = self.separator {
            let same_path = since <= start && raw[since..start].find_byteset(b"\"\n").is_none();
            self.separator = same_path.then_some((start, length));
            if same_path && length == spelling(raw, start, end) {
                return true;
            }
        }
        let word = skip_back(raw, start, |byte| byte.is_ascii_uppercase() || is_digit(byte));
        let is_drive = matches!(raw[..start], [.., before, letter, b':']
            if letter.is_ascii_uppercase() && !is_alphanumeric(before));
        let is_drive = is_drive || (start == 2 && raw[1] == b':');
        let is_outside = |quotes: &[u8]| {
            let line = line_start_within(raw, start, LONGEST_UNQUOTED);
            line.is_some_and(|line| raw[line..start].find_byteset(quotes).is_none())
        };
        let unquoted = || is_outside(b"\"'");
        let before = byte_before(raw, word);
        // SQL Server's message. Other quoted text has real escapes.
        let is_named_user = || raw[..word].ends_with(b"user '") && is_outside(b"\"");
        let is_domain = start - word >= 3
            && raw[word].is_ascii_uppercase()
            && !before.is_ascii_lowercase()
            && (byte_at(raw, end + 1).is_ascii_lowercase() || is_staff_number(raw, end))
            && ((run == 2 && is_quote(before)) || is_named_user() || unquoted());
        let is_share = run == 2 && byte_before(raw, start).is_ascii_whitespace() && unquoted();
        let is_login = is_staff_number(raw, end) && byte_at(raw, end) == b'u' && unquoted();
        (is_drive && (run > 1 || unquoted())) || is_domain || is_share || is_login
    }
}

/// A login such as `u482913`.
fn is_staff_number(raw: &[u8], at: usize) -> bool {
    byte_at(raw, at).is_ascii_lowercase() && skip(raw, at + 1, is_digit) > at + 5
}

/// The first letters of a pseudonym end no escape: `CORP\anon-TAG`, `100%device-TAG`.
fn cuts_pseudonym(raw: &[u8], escape: &Escape) -> bool {
    let is_letter = |at: usize| byte_at(raw, at).is_ascii_lowercase();
    is_letter(escape.end)
        && (escape.start..escape.end)
            .rev()
            .take_while(|&at| is_letter(at))
            .any(|at| starts_pseudonym(&raw[at..]))
}

/// The length of a run of backslashes, or 0 for one that is encoded.
fn spelling(raw: &[u8], start: usize, end: usize) -> usize {
    if raw[start] == b'\\' { end - start } else { 0 }
}

fn number(raw: &[u8], at: usize, digits: usize, radix: u32) -> Option<u32> {
    let digit = |value: u32, &byte: &u8| Some(value * radix + char::from(byte).to_digit(radix)?);
    raw.get(at..at + digits)?.iter().try_fold(0, digit)
}

fn character(code: u32) -> Option<Meaning> {
    let character = char::from_u32(code)?;
    Some(if character.is_ascii() { Meaning::Byte(code as u8) } else { Meaning::Char(character) })
}

fn numeric_escape(raw: &[u8], at: usize) -> Option<(usize, Meaning)> {
    match byte_at(raw, at) {
        b'x' => Some((at + 3, Meaning::Byte(number(raw, at + 1, 2, 16)? as u8))),
        b'U' => Some((at + 9, character(number(raw, at + 1, 8, 16)?)?)),
        // The share `\\134.12.40.7` starts with no escape.
        b'0'..=b'3' if byte_at(raw, at + 3) == b'.' && is_digit(byte_at(raw, at + 4)) => None,
        // Nor does the stand-in of a number.
        b'0' if rest(raw, at).starts_with(NUMBER_START) => None,
        b'0'..=b'3' => Some((at + 3, Meaning::Byte(number(raw, at, 3, 8)? as u8))),
        b'u' => match number(raw, at + 1, 4, 16)? {
            high @ 0xd800..0xdc00 => {
                let next = skip(raw, at + 5, |byte| byte == b'\\');
                let low = number(raw, next + 1, 4, 16).filter(|_| raw[next] == b'u')?;
                let pair = char::decode_utf16([high as u16, low as u16]).next()?.ok()?;
                Some((next + 5, Meaning::Char(pair)))
            }
            code => Some((at + 5, character(code)?)),
        },
        _ => None,
    }
}

fn letter_escape(raw: &[u8], at: usize) -> Option<(usize, Meaning)> {
    let byte = match byte_at(raw, at) {
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'a' => 0x07,
        b'b' => 0x08,
        b'v' => 0x0b,
        b'f' => 0x0c,
        b'e' if byte_at(raw, at + 1) == b'[' => ESC,
        // These start file names more often than they are escaped.
        b'.' | b'_' | b'-' | b'~' => return None,
        byte if byte.is_ascii_punctuation() => byte,
        _ => return None,
    };
    Some((at + 1, Meaning::Byte(byte)))
}

/// The length and meaning of the entity whose `&` came just before `text`.
fn entity(text: &[u8]) -> Option<(usize, Meaning)> {
    let length = text.iter().take(9).position(|&byte| byte == b';')?;
    let code = match &text[..length] {
        b"amp" => b'&'.into(),
        b"lt" => b'<'.into(),
        b"gt" => b'>'.into(),
        b"quot" => b'"'.into(),
        b"apos" => b'\''.into(),
        [b'#', b'x' | b'X', _, ..] => number(text, 2, length - 2, 16)?,
        [b'#', _, ..] => number(text, 1, length - 1, 10)?,
        _ => return None,
    };
    Some((length + 1, character(code)?))
}

/// The length of the ECMA-48 control sequence whose ESC came just before `text`.
fn colour_code(text: &[u8]) -> Option<usize> {
    if text.starts_with(b"(B") {
        return Some(2);
    }
    let parameters = text.strip_prefix(b"[")?;
    let last = skip(parameters, 0, |byte| is_digit(byte) || b";:?".contains(&byte));
    byte_at(parameters, last).is_ascii_alphabetic().then_some(last + 2)
}
