//! A line's frame: whatever a runner put before every line of a block, with its digits free to change.
//!
//! No runner is known by name. A frame is what two neighbouring lines start with alike, up to the end
//! of a word. It only says where the indentation starts: the frame's own text is read like any other.

use crate::engine::text::{
    Span, ahead, byte_at, byte_before, is_blank, is_digit, is_line_break, rest, skip, skip_back, word_bytes,
};

const LONGEST_FRAME: usize = 400;

/// The lengths of the frame in two lines. Each text starts at its line and may run on past it.
pub fn shared(first: &[u8], second: &[u8]) -> (usize, usize) {
    let (mut a, mut b, mut frame) = (0, 0, (0, 0));
    let (mut open, mut in_quotes) = (0, false);
    while a < LONGEST_FRAME {
        let pairs = ahead(first, a, LONGEST_FRAME - a).iter().zip(rest(second, b));
        let alike = pairs.take_while(|&(x, y)| x == y && word_bytes!(b"._/=@")(*x)).count();
        // A number is compared as a whole.
        let alike = skip_back(rest(first, a), alike, is_digit);
        (a, b) = (a + alike, b + alike);
        let (x, y) = (byte_at(first, a), byte_at(second, b));
        let is_gap = |byte| is_blank(byte) || is_line_break(byte);
        if is_gap(x) || is_gap(y) {
            if is_gap(x) && is_gap(y) && a > 0 && open == 0 && !in_quotes {
                frame = (a, b);
            }
            let (next_a, next_b) = (skip(first, a, is_blank), skip(second, b, is_blank));
            let pads_number = is_digit(byte_at(first, next_a)) && is_digit(byte_at(second, next_b));
            if !pads_number && (next_a - a != next_b - b || next_a == a) {
                break;
            }
            (a, b) = (next_a, next_b);
        } else if is_digit(x) && is_digit(y) && !ends_in_word(&first[..a]) {
            (a, b) = (skip(first, a, is_digit), skip(second, b, is_digit));
        } else {
            // grep writes `12:` before a match and `13-` before its context.
            let is_greps = |byte: u8| byte == b':' || byte == b'-';
            let by_number = || is_digit(byte_before(first, a)) || is_digit(byte_at(first, a + 1));
            let starts_list = x == b'-' && is_blank(byte_at(first, a + 1)) && skip(first, 0, is_blank) == a;
            if (x != y && !(is_greps(x) && is_greps(y) && by_number())) || starts_list {
                break;
            }
            match x {
                b'[' | b'(' | b'{' => open += 1,
                b']' | b')' | b'}' => open = (open - 1).max(0),
                b'"' => in_quotes = !in_quotes,
                _ => {}
            }
            let ends =
                matches!(x, b':' | b'|' | b']' | b'>') || (x == b'-' && is_digit(byte_before(first, a)));
            (a, b) = (a + 1, b + 1);
            if ends && open == 0 && !in_quotes {
                frame = (a, b);
            }
        }
    }
    frame
}

/// The digits of `key1` and `key2` are part of a name.
fn ends_in_word(text: &[u8]) -> bool {
    matches!(text, [.., a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
}

/// Whether `line` and the one at `next` start with keys that differ, if only as `key_1:` and `key_2:` do.
pub fn are_two_keys(text: &[u8], line: &Line, next: usize) -> bool {
    let key = |at: usize| {
        let end = skip(text, at, word_bytes!(b"_.-"));
        let is_key = byte_at(text, end) == b':' && byte_at(text, end + 1).is_ascii_whitespace();
        (is_key && byte_at(text, at).is_ascii_alphabetic()).then(|| &text[at..end])
    };
    let other = length_in(&text[line.frame()], &text[next..]).map(|frame| skip(text, next + frame, is_blank));
    key(line.text).zip(other.and_then(key)).is_some_and(|(first, second)| first != second)
}

/// The length of `frame` in another line, if that has it.
pub fn length_in(frame: &[u8], line: &[u8]) -> Option<usize> {
    let (whole, length) = shared(frame, line);
    (whole == frame.len()).then_some(length)
}

/// A line, with its frame, its indentation and the marks of a list or a diff told apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    pub start: usize,
    /// Just after the frame.
    pub content: usize,
    /// Just after the indentation and the marks.
    pub text: usize,
    pub end: usize,
    /// Whether a dash just before the text starts an item of a list.
    pub is_item: bool,
    /// How many strings it lies inside.
    pub nesting: u8,
}

impl Line {
    /// Its end is not known until it has been read.
    pub fn framed(text: &[u8], start: usize, content: usize, nesting: u8) -> Line {
        let mut at = skip(text, content, is_blank);
        let is_mark = |at: usize| match byte_at(text, at) {
            b'+' if at == content && byte_at(text, at + 1) != b'+' => true,
            b'+' | b'-' | b'~' | b'!' => is_blank(byte_at(text, at + 1)),
            _ => false,
        };
        while is_mark(at) {
            at = skip(text, at + 1, is_blank);
        }
        Line { start, content, text: at, end: at, is_item: text[content..at].ends_with(b"- "), nesting }
    }

    pub fn column(&self) -> usize {
        self.text - self.content
    }

    pub fn frame(&self) -> Span {
        self.start..self.content
    }

    /// Whether it holds nothing, or only a comment.
    pub fn is_void(&self, text: &[u8]) -> bool {
        matches!(byte_at(text, self.text), b'\n' | b'\r' | b'#')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_ends_where_the_indentation_starts() {
        for (first, second, frame) in [
            ("tf-1  | {", "tf-1  |   \"a\": 1", "tf-1  |"),
            (
                "Mar  9 10:59:59 box app[7]: data:",
                "Mar 10 11:00:00 box app[7]:   a: b",
                "Mar  9 10:59:59 box app[7]:",
            ),
            ("a.log:9:kind: x", "a.log-10-data:", "a.log:9:"),
            ("[pod/a-1/b] x: 1", "[pod/a-1/b]", "[pod/a-1/b]"),
            ("key1: a", "key2: b", ""),
            ("  - name: a", "  - name: b", ""),
            ("{\"a\": 1}", "{\"a\": 2}", "{\"a\": 1}"),
            ("{\"a\": \"b c\",", "{\"a\": \"b d\",", ""),
        ] {
            assert_eq!(&first[..shared(first.as_bytes(), second.as_bytes()).0], frame);
        }
    }
}
