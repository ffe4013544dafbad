//! Looks at the start of an input without using it up.

use std::io::{self, Cursor, Read};

const BLOCK: usize = 8 << 10;

/// Reads until the start holds one of `marks` or cannot come to, and gives it with the whole input. It
/// waits no longer than it must, so that a short prompt on a pipe gets through.
pub fn peek<R: Read>(mut input: R, marks: &[&[u8]]) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let (mut head, mut block) = (Vec::new(), [0; BLOCK]);
    while marks.iter().any(|mark| mark.len() > head.len() && mark.starts_with(&head)) {
        match input.read(&mut block) {
            Ok(0) => break,
            Ok(count) => head.extend(&block[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok((head.clone(), Cursor::new(head).chain(input)))
}
