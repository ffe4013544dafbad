//! The main job: a log in, a safe log out.

use std::fs;

use crate::support::*;

#[test]
fn the_sample_loses_its_values_and_keeps_what_a_maintainer_needs() {
    let ran = Sandbox::with_sample().run("tfredact < debug.log").exits(0);
    assert_hidden(&ran.all(), &SAMPLE_VALUES);
    assert_has(
        &ran.out,
        &["version: 1.9.5", "hashicorp/aws/5.67.0", "3f6c1b7e-52d0", "helm_release.api", "i/o timeout"],
    );
    assert_has(&ran.err, &["hid ", "2 secret"]);
}

#[test]
fn a_file_a_pipe_and_an_output_path_give_the_same_bytes() {
    let sandbox = Sandbox::with_sample();
    for script in [
        "tfredact debug.log",
        "cat debug.log | tfredact",
        "tfredact <(cat debug.log)",
        "tfredact debug.log -o out; cat out",
    ] {
        assert_eq!(sandbox.ok(script), redact(SAMPLE), "{script}");
    }
    assert_eq!(sandbox.run("tfredact -q debug.log").err, "");
}

#[test]
fn every_rule_passes_its_examples() {
    let sandbox = Sandbox::new();
    assert_has(&sandbox.run("tfredact rules test").exits(0).err, &[" 0 faults"]);
    let listing = sandbox.ok("tfredact rules list --sources");
    assert!(
        listing.lines().filter(|line| line.contains(" secret ") && line.contains(" <https://")).count()
            >= 150
    );
}

#[test]
fn bytes_that_are_not_findings_are_untouched() {
    let input = b"\xef\xbb\xbfa\xff\xfe\0b\r\n\r\n\n\x1b[31mred\x1b[0m %zz \\q no last newline";
    assert_eq!(builder().build().unwrap().redact(input).unwrap(), input);
}

#[test]
fn versions_checksums_and_addresses_are_not_over_redacted() {
    let input = "v1.2.3.4 java 21.0.4.1 at 2026-03-02T09:14:07.112Z sha256:7c1f0e92b4d86a35c09e17f2a8b3d46e \
        module.app.aws_lb.internal 127.0.0.1 ::1 0.0.0.0/0 registry.terraform.io/hashicorp/aws go.uber.org/atomic@v1.11.0";
    assert_eq!(redact(input), input);
}

#[test]
fn every_value_on_a_line_is_hidden_with_the_fast_scanner_and_without() {
    let line = "88.12.40.1 88.12.40.2 88.12.40.3 /home/mvirtanen /home/okoskinen 88.12.40.4 88.12.40.5\n";
    assert_hidden(&redact(line), &["88.12.40", "mvirtanen", "okoskinen"]);
    assert_eq!(redact(&line.repeat(10_000)), redact(line).repeat(10_000));
}

#[test]
fn overlapping_values_are_hidden_as_one_in_any_order() {
    let values = ["alphabravo", "alphabravocharlie", "charliedeltaecho"];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let redactor =
            order.iter().fold(builder(), |builder, &index| builder.hide(values[index])).build().unwrap();
        let output = String::from_utf8(redactor.redact(b"<alphabravocharliedeltaecho>").unwrap()).unwrap();
        assert!(output.starts_with("<name-") && output.len() == "<name-12345678>".len(), "{output}");
    }
}

#[test]
fn a_name_is_not_replaced_inside_an_ordinary_word() {
    let output = redact("environment /home/viron/x viron-api");
    assert!(
        output.starts_with("environment /home/user-") && output.matches("viron").count() == 1,
        "{output}"
    );
}

#[test]
fn a_name_learned_from_the_last_file_is_hidden_in_the_first() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", "release mvirtanen-api\n");
    sandbox.write("b.log", "reading /home/mvirtanen/x\n");
    assert_hidden(&sandbox.ok("tfredact a.log b.log"), &["mvirtanen"]);
}

#[test]
fn an_access_key_id_gives_away_its_account() {
    assert_hidden(&redact("layer 731905284617 of ASIA2U2HULIEUWITYXTX"), &["731905284617"]);
}

#[test]
fn addresses_and_hosts_are_hidden_in_their_other_spellings() {
    let strict = builder().strict(true).build().unwrap();
    let input = "ip-10-1-2-3 x-10.1.2.3 2A02:8084:51C3::7F: DB.KVARNBY.FI api.quotes.svc.cluster.local";
    let output = String::from_utf8(strict.redact(input.as_bytes()).unwrap()).unwrap();
    assert_hidden(&output, &["10-1-2-3", "10.1.2.3", "51C3", "kvarnby", "quotes"]);
    assert_has(&redact(input), &["ip-10-1-2-3 x-10.1.2.3", "api.quotes.svc.cluster.local"]);
}

#[test]
fn hide_wins_over_keep_and_skip_switches_off() {
    let sandbox = Sandbox::with_sample();
    assert_has(
        &sandbox.ok("tfredact --keep kvarnby.fi --keep 88.12.40.7 debug.log"),
        &["proxy.corp.kvarnby.fi", "88.12.40.7"],
    );
    assert_hidden(
        &sandbox.ok("tfredact --keep helm_release --hide HELM_release debug.log"),
        &["helm_release"],
    );
    assert_has(&sandbox.ok("tfredact --skip IP --skip home-path debug.log"), &["88.12.40.7"]);
    let ran = sandbox.run("tfredact --skip nonsense debug.log").exits(0);
    assert_eq!(ran.out, sandbox.ok("tfredact debug.log"));
    assert_has(&ran.err, &["warning", "neither a kind nor a rule"]);
}

#[test]
fn utf16_is_read_with_its_mark_and_refused_without() {
    let sandbox = Sandbox::new();
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let marked = utf16(&format!("\u{feff}{SAMPLE}"), to_bytes);
        sandbox.write("marked", &marked);
        assert_eq!(sandbox.ok("tfredact marked"), redact(SAMPLE));
        assert_eq!(sandbox.ok("cat marked | tfredact"), redact(SAMPLE));
        sandbox.write("odd", &marked[..marked.len() - 1]);
        assert_hidden(&sandbox.ok("tfredact odd"), &SAMPLE_VALUES);
        sandbox.write("bare", utf16(SAMPLE, to_bytes));
        sandbox.run("tfredact bare").refuses("UTF-16");
        sandbox.run("(echo appended; cat marked) | tfredact").refuses("UTF-16");
    }
}

#[test]
fn gzip_is_read_and_is_written_only_if_the_name_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("debug.log.gz", gzip(SAMPLE.as_bytes()));
    assert_eq!(sandbox.ok("cat debug.log.gz | tfredact"), redact(SAMPLE));
    assert_eq!(sandbox.ok("tfredact debug.log.gz -o safe.GZ; gzip -dc < safe.GZ"), redact(SAMPLE));
}

#[test]
fn what_is_not_text_is_refused_and_never_copied() {
    let (sandbox, packed) = (Sandbox::new(), gzip(SAMPLE.as_bytes()));
    sandbox.write("plan", zip(&[("tfplan", b"x"), ("tfstate", SAMPLE.as_bytes())]));
    sandbox.write("cut.gz", &packed[..packed.len() - 20]);
    sandbox.write("image.gz", gzip(b"\x89PNG and so on"));
    for (name, cause) in [
        ("plan", "saved Terraform plan"),
        ("cut.gz", "broken"),
        ("image.gz", "an image"),
        ("absent", "cannot be read"),
    ] {
        sandbox.run(&format!("tfredact {name} -o out")).refuses(cause);
        assert!(!sandbox.path("out").exists());
    }
    sandbox.run("cat plan | tfredact").refuses("saved Terraform plan");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 3);
}

#[test]
fn the_output_is_never_the_input() {
    let sandbox = Sandbox::with_sample();
    sandbox.ok("ln debug.log same.log");
    for script in [
        "debug.log -o debug.log",
        "debug.log -o same.log",
        "-o debug.log < debug.log",
        "debug.log >> debug.log",
    ] {
        sandbox.run(&format!("tfredact {script}")).refuses("is also the input");
    }
    assert_eq!(sandbox.read("debug.log"), SAMPLE);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let ran = Sandbox::new().run("seq 300000 > long; set -o pipefail; tfredact long | head -n 1").exits(0);
    assert_eq!(ran.all(), "1\n");
}

#[test]
fn help_leads_with_examples_and_there_are_completions_and_a_manual() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("tfredact --help");
    assert!(help.find("Examples:").unwrap() < help.find("Usage:").unwrap());
    sandbox.ok("tfredact completions bash > script; . ./script; complete -p tfredact");
    assert_has(&sandbox.ok("tfredact man"), &[".TH tfredact", "tfredact hook install", r"\-\-secrets\-from"]);
}
