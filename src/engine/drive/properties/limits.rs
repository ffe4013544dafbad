//! However long a secret is, its end is hidden as its start is.

use proptest::prelude::*;

use super::layout::{Frame, LaidOut, frame, starred, unmarked};
use super::seeded;

/// `part`, numbered at each `#`, until there are `count`. Values of plain words that all differ are
/// hidden neither by the net nor as copies.
fn repeated(part: &str, count: usize) -> String {
    (0..count).map(|number| part.replace('#', &number.to_string())).collect()
}

#[track_caller]
fn assert_just_the_marks_go(marked: &str, frame: Option<&Frame>) {
    let text = unmarked(marked);
    let laid = frame.map_or_else(|| LaidOut::plain(&text), |frame| LaidOut::framed(&text, frame));
    let (found, wanted) = (laid.verdicts(), starred(marked));
    let difference =
        found.split_inclusive(['\n', ';']).zip(wanted.split_inclusive(['\n', ';'])).find(|(a, b)| a != b);
    assert_eq!(difference, None);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(3) })]

    #[test]
    fn a_heredoc_of_thousands_of_lines(count in 2_001..9_000usize, frame in prop::option::of(frame())) {
        let lines = repeated("«plain words #»\n", count);
        assert_just_the_marks_go(&format!("password = <<EOT\n{lines}EOT\nretries = 3\n"), frame.as_ref());
    }

    #[test]
    fn a_quoted_secret_of_hundreds_of_lines(count in 101..3_000usize, frame in prop::option::of(frame())) {
        let lines = repeated("«plain words #»\n", count);
        assert_just_the_marks_go(&format!("password = \"{lines}«the end»\"\nretries = 3\n"), frame.as_ref());
    }

    #[test]
    fn a_vault_body_past_128_kib(count in 5_000..12_000usize, gap in "\n?") {
        let members = repeated(&format!("\"field_#\": \"«plain words #»\",{gap}"), count);
        let request = format!("PUT /v1/secret/data/app HTTP/1.1\n\n{{\"data\": {{{members}\"last\": \"«the end»\"}}}}\n");
        assert_just_the_marks_go(&request, None);
    }

    #[test]
    fn a_cookie_past_16_kib(count in 1_000..6_000usize) {
        assert_just_the_marks_go(&format!("Cookie: session=«{}»\n", repeated("plain#words", count)), None);
        assert_just_the_marks_go(&format!("Cookie: {}\n", repeated("session_#=«plain#words»; ", count)), None);
    }
}

#[test]
fn a_kubernetes_secret_whose_kind_comes_after_4_mib() {
    let entries = repeated(&format!("  field_#: «{}#»\n", "plain words ".repeat(80)), 4_500);
    assert!(entries.len() > 4 << 20);
    assert_just_the_marks_go(&format!("apiVersion: v1\ndata:\n{entries}kind: Secret\n"), None);
}
