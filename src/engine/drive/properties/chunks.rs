//! Neither the place of a cut nor a pause changes the output.

use bstr::ByteSlice;
use proptest::prelude::*;

use super::inputs::{DOCUMENTS, documents, mangled};
use super::layout::{LaidOut, frame, unmarked};
use super::{promises, redact, seeded};
use crate::engine::drive::live::{LiveStream, Moment};
use crate::engine::drive::promises::ENGINE;

/// With a pause after each piece.
fn live<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let (mut rewriter, mut stream, mut output) = (ENGINE.study().finish(), LiveStream::default(), Vec::new());
    for piece in pieces {
        stream.push(piece);
        output.extend(stream.flush(&mut rewriter, Moment::Paused).unwrap().text);
    }
    output.extend(stream.flush(&mut rewriter, Moment::Ended).unwrap().text);
    output
}

/// For each line, whether a piece ends with it.
fn cuts() -> impl Strategy<Value = Vec<bool>> {
    prop_oneof![Just(vec![true]), prop::collection::vec(prop::bool::weighted(0.3), 2..40)]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn chunks_do_not_depend_on_how_reads_are_cut(input in mangled()) {
        promises::records(&input);
    }

    #[test]
    fn a_cut_at_any_line_end_changes_nothing(input in mangled(), cuts in cuts()) {
        promises::reader(&input);
        promises::any_cuts(&input, &cuts);
    }

    #[test]
    fn a_cut_inside_a_frame_changes_nothing(marked in documents(), frame in frame(), cuts in cuts()) {
        promises::any_cuts(LaidOut::framed(&unmarked(&marked), &frame).text.as_bytes(), &cuts);
    }

    #[test]
    fn a_pause_inside_a_frame_changes_nothing(marked in documents(), frame in frame(), size in 5..90usize) {
        let input = LaidOut::framed(&unmarked(&marked), &frame).text.into_bytes();
        let (paused, whole) = (live(input.chunks(size)), redact(&input));
        prop_assert_eq!(paused.as_bstr(), whole.as_bstr());
    }
}

#[test]
fn a_pause_at_any_offset_changes_nothing() {
    let lines =
        "Authorization: Bearer Vb7wq2Lr9Tz4\nreading /home/mvirtanen/a\npassword = \"lumi sade 31\"\ndone";
    for input in DOCUMENTS.into_iter().chain([lines]).map(|marked| unmarked(marked).into_bytes()) {
        let whole = redact(&input);
        assert_ne!(whole, input);
        for at in 0..input.len() {
            let paused = live([&input[..at], &input[at..]].into_iter());
            assert_eq!(paused.as_bstr(), whole.as_bstr(), "cut at {at}");
        }
        assert_eq!(live(input.chunks(1)).as_bstr(), whole.as_bstr());
    }
}

#[test]
fn no_cut_parts_the_lines_of_an_elements_text() {
    promises::any_cuts(b"<SessionToken>salted\nplums</SessionToken>\n", &[true]);
    promises::reader(b"<Secret \r[>winter</>\n ");
}

#[test]
fn no_cut_falls_at_a_carriage_return() {
    promises::reader(format!("{:<80}\nW", "$ docker login \r-u ci -p winter").as_bytes());
}

#[test]
fn no_cut_falls_at_an_escaped_line_break() {
    promises::reader(b"\\rkvb\\ \"\\\\rRKVB\\oona\" {\n ");
}
