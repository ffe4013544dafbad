//! A break inside a diagnostic's border, or at a console's width, changes no verdict.

use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::layout::{LaidOut, frame, unmarked};
use super::{promises, seeded};

/// Each key has a word before it, since one of the prose could change its meaning: `ask password`.
const TELLING: [&str; 8] = [
    "the password = \"«salted plums»\"",
    "with client_secret: «orchard-gate-41»",
    "--token «velvet-anchor-7»",
    "Authorization: Bearer «Vb7wq2Lr9Tz4»",
    "arn:aws:iam::«731905284617»:role/«QuoteDeployer»",
    "postgres://«mvirtanen»:«copper-kettle»@localhost:5432/app",
    "/home/«ovaskainen»/.kube/config",
    "dial tcp «88.12.40.7»:443",
];

const PROSE: &str = "the request could not be completed because a remote service answered with an unexpected \
    status while waiting for this operation to finish and nothing was changed after several attempts so check \
    your configuration before trying again or ask whoever maintains it about any recent upgrade";

fn prose(words: Range<usize>) -> impl Strategy<Value = String> {
    subsequence(PROSE.split(' ').collect::<Vec<_>>(), words).prop_shuffle().prop_map(|words| words.join(" "))
}

/// Its width and its line end.
fn console() -> impl Strategy<Value = (usize, &'static str)> {
    (prop_oneof![40..100usize, Just(80), Just(120)], select(&["\n", "\r\n"][..]))
}

/// One long line, in which each telling part may fall at any column. The two differ, since rows that
/// start alike are taken for repeats of a message, and not for the parts of one.
fn message() -> impl Strategy<Value = String> {
    let telling = subsequence(&TELLING[..], 2).prop_shuffle();
    (prose(1..30), prose(1..12), prose(35..40), telling)
        .prop_map(|(a, b, c, telling)| unmarked(&format!("{a} {} ({b}) {} ({c})", telling[0], telling[1])))
}

fn in_border(message: &str, width: usize) -> LaidOut {
    let (mut laid, mut column) = (LaidOut::default(), 0);
    laid.insert("╷\n│ Error: the request failed\n│ \n│ ");
    for word in message.split(' ') {
        if column > 0 {
            let fits = column + word.len() <= width;
            laid.respell(' ', if fits { " " } else { "\n│ " });
            column = if fits { column } else { 0 };
        }
        laid.copy(word);
        column += word.len() + 1;
    }
    laid.insert("\n╵\n");
    laid
}

fn on_console(message: &str, width: usize, line_end: &str) -> LaidOut {
    let mut laid = LaidOut::default();
    laid.insert(&format!("Starting{line_end}"));
    for row in message.as_bytes().chunks(width) {
        laid.copy(str::from_utf8(row).unwrap());
        laid.insert(line_end);
    }
    laid
}

#[test]
fn a_line_that_has_a_consoles_width_by_chance_leaves_its_object_whole() {
    for width in 40..130 {
        let to_width =
            |start: &str, end: &str| format!("{start}{}{end}", "a".repeat(width - start.len() - end.len()));
        let (witness, header) =
            (to_width("Reading ", ""), to_width("  + resource \"aws_s3_bucket\" \"", "\" {"));
        let plan =
            format!("{witness}\n\n{header}\n      + tags = {{}}\n      + name = \"paper-boats\"\n    }}\n");
        let secret = format!("{witness}\n\ndata:\n{}\nkind: Secret\n", to_width("  motto: paper boats ", ""));
        for text in [plan, secret] {
            assert!(!LaidOut::plain(&text).verdicts().contains("boats"), "\n{text}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_break_inside_a_border_changes_no_verdict(message in message(), width in 30..130usize) {
        let laid = in_border(&message, width);
        prop_assert_eq!(laid.verdicts(), LaidOut::plain(&message).verdicts(), "\n{}", laid.text);
    }

    #[test]
    fn a_frame_before_a_border_changes_no_verdict(message in message(), frame in frame()) {
        let text = in_border(&message, 76).text;
        let laid = LaidOut::framed(&text, &frame);
        prop_assert_eq!(laid.verdicts(), LaidOut::plain(&text).verdicts(), "\n{}", laid.text);
    }

    /// It may hide more. A pseudonym changes its row's width, so a second run would see the halves of
    /// the words at that row's ends, and what that run would hide goes in the first.
    #[test]
    fn a_break_at_a_consoles_width_lets_nothing_through(message in message(), (width, line_end) in console()) {
        let laid = on_console(&message, width, line_end);
        let (wrapped, plain) = (laid.verdicts(), LaidOut::plain(&message).verdicts());
        let leaks = wrapped.bytes().zip(plain.bytes()).any(|(found, wanted)| wanted == b'*' && found != b'*');
        prop_assert!(!leaks, "\n{}{wrapped}", laid.text);
    }

    #[test]
    fn harmless_prose_at_a_consoles_width_is_kept(message in prose(39..40), (width, line_end) in console()) {
        let laid = on_console(&message, width, line_end);
        prop_assert_eq!(laid.verdicts(), message, "\n{}", laid.text);
    }

    #[test]
    fn a_wrapped_password_goes_whatever_stands_around_it(bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        promises::wraps(&bytes);
    }
}
