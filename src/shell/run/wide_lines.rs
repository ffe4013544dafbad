//! Replaces each line of UTF-16 among 8-bit text, as a provisioner on Windows prints it. No rule can read
//! such a line, and it should not cost the rest of the log.

use crate::engine::formats;

const NOTICE: &[u8] = b"[a line that is not 8-bit text was left out]\n";
/// A longer line is judged piece by piece.
const LONGEST_LINE: usize = 1 << 20;

#[derive(Default)]
pub struct WideLines {
    /// An unfinished line that has a NUL. One that has none passes at once, since it may be a prompt.
    waiting: Vec<u8>,
    has_started: bool,
    pub replaced: usize,
}

impl WideLines {
    pub fn pass(&mut self, text: Vec<u8>) -> Vec<u8> {
        if self.waiting.is_empty() && !text.contains(&0) {
            self.has_started = true;
            return text;
        }
        let mut passed = Vec::with_capacity(text.len());
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            self.waiting.extend_from_slice(piece);
            if piece.ends_with(b"\n") || self.waiting.len() > LONGEST_LINE || !self.waiting.contains(&0) {
                passed.extend(self.take_line());
            }
        }
        passed
    }

    /// The line that is waiting, or what stands in for it.
    pub fn take_line(&mut self) -> Vec<u8> {
        let line = std::mem::take(&mut self.waiting);
        // The start of a binary file stays, so that it is refused as a whole.
        let is_binary = !std::mem::replace(&mut self.has_started, true) && line.iter().any(is_unprintable);
        if is_binary || !is_wide(&line) {
            return line;
        }
        self.replaced += 1;
        NOTICE.to_vec()
    }
}

fn is_unprintable(byte: &u8) -> bool {
    byte.is_ascii_control() && !byte.is_ascii_whitespace() && !b"\0\x1b".contains(byte)
}

fn is_wide(line: &[u8]) -> bool {
    let has_wide_letter = line.windows(3).any(|bytes| matches!(bytes, [0, 1..=u8::MAX, 0]));
    line.contains(&0) && (has_wide_letter || line.ends_with(b"\0\n") || formats::check(line, false).is_err())
}
