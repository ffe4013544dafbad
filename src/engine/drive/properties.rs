//! Seeded property tests of the promises. Inputs are the rules' own examples, mixed and mangled.

use std::sync::LazyLock;

use bstr::ByteSlice;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::live::{LiveStream, Moment};
use super::promises::{self, ENGINE};
use super::{OneThread, Workers};
use crate::engine::input::{Chunks, Refusal};
use crate::engine::rules;

const HARMLESS: [&[u8]; 12] = [
    b"2026-03-02T09:14:07.112Z [INFO]  Terraform version: 1.9.5",
    b"github.com/hashicorp/terraform-plugin-go@v0.31.0/server.go:783",
    b"tf_req_id=3f6c1b7e-52d0-94aa-07c8-e1b94d26f053",
    b"aws_iam_access_key.ci",
    b"h1:q7Zt2LmX9vRb4Kc8Nw3Yh6Ds1Fg5Pe0Aj/UiOzu8JxE=",
    b"127.0.0.1:8080",
    b"\x1b[31m",
    b"\xff\xc3",
    b"a\0\0b",
    b"\r\n",
    b"\n\n",
    br#"\"%25&amp;"#,
];

static EXAMPLES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let specs = rules::built_in_with_examples()
        .into_iter()
        .filter(|spec| spec.source.is_none() || spec.pattern.is_none() || !spec.fields.is_empty());
    specs
        .flat_map(|spec| [spec.examples, spec.near_misses].concat())
        .map(|text| text.replace(['«', '»'], ""))
        .collect()
});

/// Works from the last chunk to the first.
struct Backwards;

impl Workers for Backwards {
    fn in_order<I: Send, O: Send, E>(
        &self,
        items: impl Iterator<Item = Result<(usize, I), E>>,
        work: impl Fn(I) -> O + Sync,
        take: impl FnMut(O) -> Result<(), E>,
    ) -> Result<(), E> {
        let items = items.collect::<Result<Vec<_>, _>>()?;
        let results: Vec<_> = items.into_iter().rev().map(|(_, item)| work(item)).collect();
        results.into_iter().rev().try_for_each(take)
    }
}

fn redact(input: &[u8]) -> Vec<u8> {
    promises::whole(&ENGINE, input).unwrap().0
}

fn log() -> impl Strategy<Value = Vec<u8>> {
    let record = prop::sample::select(&EXAMPLES[..])
        .prop_map(|text| format!("{text}\nStill going (10s)\nStill going (20s)\n"));
    prop::collection::vec(record, 1..12).prop_map(|records| records.concat().into_bytes())
}

fn mangled() -> impl Strategy<Value = Vec<u8>> {
    (log(), prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..6)).prop_map(
        |(mut text, changes)| {
            for (place, byte) in changes {
                let at = place.index(text.len());
                text[at] = byte;
            }
            text
        },
    )
}

fn in_chunks(input: &[u8], size: usize) -> Vec<u8> {
    let (mut study, mut output) = (ENGINE.study(), Vec::new());
    let notes = study.read_pieces(Chunks::of_size(input, size), &Backwards).unwrap();
    let take = |redacted: crate::engine::rewrite::Redacted| {
        output.extend(redacted.text);
        Ok::<_, Refusal>(())
    };
    study.finish().rewrite(input, notes, &Backwards, take).unwrap();
    output
}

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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::with_cases(1500) })]

    #[test]
    fn clean_bytes_come_out_the_same(parts in prop::collection::vec(prop::sample::select(&HARMLESS[..]), 0..30)) {
        let input = bstr::join(" ", parts);
        prop_assert_eq!(redact(&input), input);
    }

    #[test]
    fn twice_equals_once(input in log()) {
        promises::twice_equals_once(&input);
    }

    #[test]
    fn a_planted_value_never_survives(input in mangled()) {
        promises::pipeline(&input);
        promises::settles(&input);
    }

    #[test]
    fn a_planted_value_is_hidden_in_every_encoding(bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        promises::decoders(&bytes);
    }

    #[test]
    fn json_stays_json(input in mangled()) {
        promises::pairs(&input.replace("Still going (10s)", "\u{1}"));
    }

    #[test]
    fn chunks_do_not_depend_on_how_reads_are_cut(input in mangled()) {
        promises::records(&input);
    }

    #[test]
    fn output_depends_neither_on_the_order_of_work_nor_on_chunks(input in log(), size in 16..400usize) {
        let (whole, cut) = (redact(&input), in_chunks(&input, size));
        prop_assert_eq!(whole.as_bstr(), cut.as_bstr());
    }
}

#[test]
fn a_pause_at_any_offset_changes_nothing() {
    let input = "Authorization: Bearer Vb7wq2Lr9Tz4\nreading /home/mvirtanen/a\npassword = \"lumi sade 31\"\n\
        -----BEGIN PRIVATE KEY-----\nMHcCAQEEIq7Zt2LmX9vRb4Kc8Nw3Yh6Ds1Fg5Pe0AjUiOzu8JxEoAoGCCqGSM49x\nk3Vb9Q==\n-----END PRIVATE KEY-----\n\
        data:\n  motto: cGxhaW4gd29yZHM=\nkind: Secret\n{\"value\": \"salted plums\", \"sensitive\": true}\ndone"
        .as_bytes();
    let whole = redact(input);
    assert_eq!(whole.find_iter("secret-").count(), 5);
    for at in 0..input.len() {
        assert_eq!(live([&input[..at], &input[at..]].into_iter()).as_bstr(), whole.as_bstr(), "cut at {at}");
    }
    assert_eq!(live(input.chunks(1)).as_bstr(), whole.as_bstr());
}

#[test]
fn a_file_that_changes_between_the_readings_is_never_written_raw() {
    let rewritten = |second: &[u8]| {
        let (mut study, mut output) = (ENGINE.study(), Vec::new());
        let notes = study.read(&b"all is quiet on this line\n"[..], &OneThread).unwrap();
        let take = |redacted: crate::engine::rewrite::Redacted| {
            output.extend(redacted.text);
            Ok::<_, Refusal>(())
        };
        (study.finish().rewrite(second, notes, &OneThread, take).map_err(|error| error.to_string()), output)
    };
    let changed = (Err(Refusal::Changed.to_string()), Vec::new());
    assert_eq!(rewritten(b"all is quiet"), changed);
    assert_eq!(rewritten(b"password=Vb7wq2Lr9Tz4 now\n"), changed);
    let grown = rewritten(b"all is quiet on this line\npassword=Vb7wq2Lr9Tz4\n");
    assert_eq!(grown, (Ok(()), b"all is quiet on this line\n".to_vec()));
}
