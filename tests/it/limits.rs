//! Large input is handled, and input past a limit is refused or hidden whole.

use std::collections::HashSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::support::*;

/// In kilobytes of data and seconds of processor time.
const CAPPED: &str = "ulimit -d 1000000 -t 120;";

#[test]
fn one_line_of_100_mb_is_redacted_and_nothing_is_cut() {
    let sandbox = Sandbox::new();
    let line = |[a, b, c]: [&str; 3]| {
        format!("Bearer {a} {0} Bearer {b} {0} Bearer {c}", "still creating ".repeat(3_400_000))
    };
    let secrets = [TOKEN, "q7Zt2LmX9vRb", "k3Vb9QmT2aNw"];
    sandbox.write("long.log", line(secrets));
    let pseudonyms = secrets.map(|secret| redact(&format!("Bearer {secret}")).replace("Bearer ", ""));
    sandbox.write("expected", line(pseudonyms.each_ref().map(String::as_str)));
    sandbox.ok(&format!("{CAPPED} cat long.log | tfredact | cmp - expected"));
}

#[test]
fn a_record_past_the_limit_is_refused() {
    Sandbox::new()
        .run(&format!("{CAPPED} head -c 300000000 /dev/zero | tr '\\0' a | tfredact"))
        .refuses("more than 256 MiB");
}

#[test]
fn memory_is_flat_on_a_long_stream() {
    let sandbox = Sandbox::with_sample();
    let count = sandbox.ok("ulimit -d 200000; set +o pipefail; yes \"$(cat debug.log)\" | head -n 3200000 | tfredact --threads 2 | wc -l");
    assert_eq!(count.trim(), "3200000");
}

#[test]
fn a_long_table_is_not_read_in_one_piece() {
    let rows = "(echo time,name,status; yes 10:00:00,api,200) | head -n 3000000";
    let count = Sandbox::new()
        .ok(&format!("ulimit -d 200000; set +o pipefail; {rows} | tfredact --threads 2 | wc -l"));
    assert_eq!(count.trim(), "3000000");
}

#[test]
fn the_heading_of_passwords_reaches_the_end_of_a_long_table() {
    assert_hidden(
        &redact(&format!("id,password\n{}7,winter\n", "1234567,null\n".repeat(200_000))),
        &["winter"],
    );
}

#[test]
fn many_distinct_identifiers_each_get_their_own_pseudonym() {
    let input: String = (0..50_000).map(|number| format!("mv{number}x /home/mv{number}x\n")).collect();
    let output = redact(&input);
    assert!(!output.contains("mv"));
    let pairs: HashSet<_> = output.lines().map(|line| line.split_once(" /home/").unwrap()).collect();
    assert!(pairs.iter().all(|(bare, marked)| bare == marked));
    // Tags have 32 bits, so among this many, chance alone may make one or two pairs equal.
    assert!(pairs.len() >= 49_998, "only {} pseudonyms differ", pairs.len());
}

#[test]
fn a_compression_bomb_is_refused() {
    let (sandbox, bomb) = (Sandbox::new(), "a\n".repeat(40 << 20));
    sandbox.write("bomb.gz", gzip(bomb.as_bytes()));
    sandbox.write("bomb.zip", zip(&[("a.log", bomb.as_bytes())]));
    for name in ["bomb.gz", "bomb.zip"] {
        sandbox.run(&format!("{CAPPED} tfredact {name} -o out")).refuses("expands to more than");
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn an_archive_of_too_many_bytes_or_members_is_refused() {
    let (sandbox, mut header) = (Sandbox::new(), tar::Header::new_gnu());
    header.set_path("huge.log").unwrap();
    header.set_size(17 << 30);
    header.set_cksum();
    sandbox.write("huge.tar", [header.as_bytes().as_slice(), &[0; 1024]].concat());
    let mut many = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    (0..=200_000).for_each(|number| {
        many.add_directory(number.to_string(), zip::write::SimpleFileOptions::default()).unwrap()
    });
    sandbox.write("many.zip", many.finish().unwrap().into_inner());
    for name in ["huge.tar", "many.zip"] {
        sandbox
            .run(&format!("{CAPPED} tfredact {name} -o out"))
            .refuses("more than 16 GiB or 200000 members");
    }
}

#[test]
fn settings_that_never_end_are_refused() {
    for flag in ["--config", "--secrets-from"] {
        Sandbox::new().run(&format!("{CAPPED} tfredact {flag} /dev/zero")).refuses("larger than 256 MiB");
    }
}

#[test]
fn archives_nested_past_the_limit_are_refused() {
    let sandbox = Sandbox::new();
    let nested = |depth| (0..depth).fold(b"text".to_vec(), |inner, _| zip(&[("inner", &inner)]));
    sandbox.write("four.zip", nested(4));
    sandbox.write("five.zip", nested(5));
    sandbox.ok("tfredact four.zip -o out.zip");
    sandbox.run("tfredact five.zip -o out.zip").refuses("more than 4 deep");
}

#[test]
fn encoded_text_past_a_limit_is_hidden_whole() {
    let nested = |depth| {
        (0..depth).fold("nothing to hide in here".to_owned(), |inner, _| BASE64_STANDARD.encode(inner))
    };
    // The net would take it for a random string.
    assert_eq!(Sandbox::new().ok(&format!("printf {} | tfredact --skip unknown", nested(6))), nested(6));
    assert!(redact(&nested(7)).starts_with("encoded-"));
    assert!(redact(&BASE64_STANDARD.encode(gzip(&vec![b'a'; 10 << 20]))).starts_with("encoded-"));
}
