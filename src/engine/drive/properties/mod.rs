//! Seeded property tests of the promises, with a file for each way in which a reading can go wrong.

mod chunks;
mod frames;
mod inputs;
mod layout;
mod limits;
mod order;
mod wraps;

use bstr::ByteSlice;
use inputs::{log, mangled};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::OneThread;
use super::promises::{self, ENGINE};
use crate::engine::input::Refusal;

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

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        cases,
        ..ProptestConfig::default()
    }
}

fn redact(input: &[u8]) -> Vec<u8> {
    promises::whole(&ENGINE, input).unwrap().0
}

proptest! {
    #![proptest_config(seeded(1000))]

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
    fn twice_equals_once_on_mangled_text(input in mangled()) {
        promises::twice_equals_once(&input);
    }

    #[test]
    fn a_planted_value_never_survives(input in mangled()) {
        promises::pipeline(&input);
    }

    #[test]
    fn a_planted_value_is_hidden_in_every_encoding(bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        promises::decoders(&bytes);
    }

    #[test]
    fn valid_stand_ins_parse_and_pass_a_second_run(input in mangled()) {
        promises::valid(&input);
    }

    #[test]
    fn json_stays_json(input in mangled()) {
        promises::pairs(&input.replace("Still going (10s)", "\u{1}"));
    }

    #[test]
    fn the_net_takes_a_made_up_word_from_any_text(input in mangled()) {
        promises::net(&input);
    }
}

#[test]
fn a_pseudonym_that_completes_a_mark_hides_the_object_lines_later() {
    promises::twice_equals_once(
        b"PUT /secrets/\xc0otto?api-version=7.4 HTTP/1.1\nAccept: */*\n\n{\"value\":\"winter\"}",
    );
}

#[test]
fn a_word_that_is_hidden_explains_no_number_here_or_elsewhere() {
    promises::twice_equals_once(b"holds 648201937554 byte\xee\nstill 648201937554\n");
    promises::twice_equals_once(b"at v0.0.0-\xdc\xdc\xdc\xdc20210405180318-7c1f0e92b4d8");
    promises::twice_equals_once(b"kkkkkkkkkkkkkkkkkkkkccount: 73190528461 failed");
    promises::twice_equals_once(b"666666666ccount 322326558");
    promises::valid(b"111111612 kB/s)ble/mg[");
    promises::twice_equals_once(b"r_\xe1\xe1\xe1\xe1\xb9sg-7c1f0e92b4d86a35c\xe2");
    promises::valid(b"RequestId>7c1f0e92b4</7c1f0e92b4</pons\x08f");
}

#[test]
fn a_pseudonym_that_narrows_its_line_leaves_no_wrap_below_it_unread() {
    let wrapped = format!("the agent has sent us its answer for a garden\nset\n{}\nit\n", "0".repeat(45));
    promises::twice_equals_once(format!("{:<42}tuulikello\n{wrapped}", "at").as_bytes());
}

#[test]
fn a_record_that_no_longer_seems_wrapped_is_read_to_its_new_end() {
    promises::twice_equals_once(format!("{:x>80}\n\"\n  pe", " tuulikello username=[[").as_bytes());
}

#[test]
fn a_word_that_a_backspace_cuts_teaches_nothing() {
    promises::valid(b"errhe foll\x08\0");
}

#[test]
fn a_valid_address_is_no_secret_wherever_it_stands() {
    promises::valid(b"password=88.12.40.7\nUSER=88.12.40.8\n");
    promises::valid(b"at https://48201937554%40kvarnby.fi@p2.tarvolo.fi/\n");
}

#[test]
fn a_word_that_is_hidden_vouches_for_no_provider() {
    promises::twice_equals_once(b"name = \"qzv- Installing tuulinet/tuulicloud v1.2.0\"");
    promises::twice_equals_once(b"Installing tuulinet/tuulicloud v1.2.0..kvarnby.com/a");
    let wrapped = format!("{:x<80}\nx\n", "provider[\"registry.terraform.io/tuulinet/qzvxö ");
    promises::twice_equals_once(format!("{wrapped}terraform.io/tuulinet/qzvx\n").as_bytes());
}

#[test]
fn a_key_that_was_cut_off_reaches_no_further_once_it_is_hidden() {
    promises::valid(
        b"-----BEGIN PRIVATE KEY-----Vb7wq2Lr9Tz4Vb7wq2Lr9Tz4\n :\n-\nSetAAAARecordForTheNewServer",
    );
}

#[test]
fn brackets_that_json_keeps_do_not_take_their_record_with_them() {
    assert!(redact(b"a: 1\nstate: ready\n\nset:password = \"Zs\n,   {\n\"\nP").contains_str("state: ready"));
}

#[test]
fn a_stand_in_is_known_for_one_whatever_stands_beside_it() {
    promises::valid(b"D\\648201937554");
    promises::valid(b" \"2a02:6b8:c03::1:4f9:c012:2::");
    promises::valid(b"://oona@db1.kvarnby.fi@");
    promises::valid(b"%%\x0888-12-40-0");
    assert!(!redact(b"tuulikello\x1b[0m2").contains_str("\x1b[0m2"), "the digit would lengthen the tag");
    promises::valid(b"{\"data\":{\"data\":{\"\n 88.12.40.7/");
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
