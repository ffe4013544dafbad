//! Nothing in a file of settings or secrets is dropped in silence.

use crate::support::*;

#[test]
fn a_file_that_is_not_utf8_is_refused_by_its_line() {
    let sandbox = Sandbox::with_sample();
    for mark in [&b""[..], b"\xef\xbb\xbf"] {
        sandbox.write("a.tfvars", [mark, b"size = 1\r\npassword = \"bl\xe5b\xe4rssoppa\"\r\n"].concat());
        sandbox.write("a.toml", [mark, b"strict = true\nhide = [\"bl\xe5b\xe4rssoppa\"]\n"].concat());
        for flag in ["--secrets-from a.tfvars", "--config a.toml"] {
            let ran = sandbox.run(&format!("tfredact {flag} debug.log")).refuses("line 2: this is not UTF-8");
            assert_hidden(&ran.err, &["rssoppa"]);
        }
    }
}

#[test]
fn a_key_file_of_raw_bytes_keeps_its_tags() {
    let (sandbox, raw) =
        (Sandbox::with_sample(), (0..32u8).map(|at| at.wrapping_mul(37)).collect::<Vec<_>>());
    sandbox.write("../home/.config/tfredact/key", &raw);
    let key = tfredact::Key::new(String::from_utf8_lossy(&raw).replace('\r', "\n")).unwrap();
    let expected = tfredact::Redactor::builder(key).build().unwrap().redact(SAMPLE.as_bytes()).unwrap();
    assert_eq!(sandbox.ok("env -u TFREDACT_KEY tfredact --no-env debug.log").as_bytes(), expected);
}

#[test]
fn a_variable_may_have_the_name_of_a_field_of_state() {
    let sandbox = Sandbox::new();
    for (name, content) in [
        ("a.tfvars", "lineage = \"first\"\nserial = 1\nnote = \"salted plums\"\n"),
        ("a.tfvars.json", r#"{"format_version": "first", "values": [], "note": "salted plums"}"#),
        ("a.json", r#"{"lineage": "first", "note": "salted plums"}"#),
        (".env", "format_version=first\nnote='salted plums'\n"),
    ] {
        sandbox.write(name, content);
        assert_hidden(
            &sandbox.ok(&format!("echo got salted plums | tfredact --secrets-from {name}")),
            &["plums"],
        );
    }
}

#[test]
fn encrypted_state_is_refused() {
    let sandbox = Sandbox::with_sample();
    sandbox.write("a.tfstate", r#"{"serial": 1, "lineage": "first", "encrypted_data": "AAAA"}"#);
    sandbox.run("tfredact --secrets-from a.tfstate debug.log").refuses("is encrypted");
}

#[test]
fn escaped_template_marks_are_read_as_terraform_reads_them() {
    let sandbox = Sandbox::new();
    let file = "a = <<EOT\nsalted$${plums}\nEOT\nb = { c = <<-EOT\n  green%%{table}\n  EOT\n}\nd = local.other\ne = \"warm$${bread}\"\n";
    sandbox.write("a.tfvars", file);
    let output =
        sandbox.ok("echo 'got salted${plums} green%{table} warm${bread}' | tfredact --secrets-from a.tfvars");
    assert_hidden(&output, &["plums", "table", "bread"]);
}
