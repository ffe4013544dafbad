//! `tfredact check` and its reports.

use serde_json::{Value, json};

use crate::support::*;

const FORMATS: [&str; 4] = ["text", "json", "sarif", "github"];

#[test]
fn the_text_report_gives_a_command_that_fixes_it() {
    let sandbox = Sandbox::new();
    sandbox.write("it's a.log", format!("fine\nis Bearer {TOKEN}\n"));
    let report = sandbox.run("tfredact check it*").exits(1).out;
    assert_has(&report, &["it's a.log:2:11: secret (bearer-token)"]);
    sandbox.ok(report.lines().last().unwrap());
    assert_eq!(sandbox.ok("tfredact check it*"), "");
}

#[test]
fn no_format_shows_a_hidden_value_even_from_a_name() {
    let sandbox = Sandbox::new();
    let content =
        "password=k3Vb9QmT2a Bearer Vb7wq2Lr9Tz4 cGFzc3dvcmQ9cTdadDJMbVg5dg== arn:aws:iam::731905284617:root";
    sandbox.write("logs/731905284617.log", content);
    sandbox.ok("ln -s /home/mvirtanen/x logs/link");
    for (format, path) in FORMATS.into_iter().flat_map(|format| [(format, "logs"), (format, "logs/7*")]) {
        let ran = sandbox.run(&format!("tfredact check --format {format} {path}")).exits(1);
        assert_hidden(
            &ran.all(),
            &["k3Vb9QmT2a", TOKEN, "cGFzc3dvcmQ9cTdadDJM", "q7Zt2LmX9v", "731905284617", "mvirtanen"],
        );
        assert_has(&ran.out, &["logs/account-"]);
    }
    assert_has(
        &sandbox.run("tfredact check logs").out,
        &["logs/link: user (home-path) in the file's name, owner or link target"],
    );
}

#[test]
fn the_json_report_has_these_fields() {
    let ran =
        Sandbox::new().run(&format!("printf 'a\\nå Bearer {TOKEN}' | tfredact check --format json")).exits(1);
    let finding = json!({"path": "stdin", "in": "content", "line": 2, "column": 10, "kind": "secret", "rule": "bearer-token"});
    assert_eq!(
        serde_json::from_str::<Value>(&ran.out).unwrap(),
        json!({"version": 1, "findings": [finding]})
    );
}

#[test]
fn sarif_has_what_github_requires() {
    let sandbox = Sandbox::new();
    sandbox.write("a b.log", format!("Bearer {TOKEN}"));
    let report: Value =
        serde_json::from_str(&sandbox.run("tfredact check --format sarif ./a*").exits(1).out).unwrap();
    let run = &report["runs"][0];
    let location = json!({"artifactLocation": {"uri": "a%20b.log"}, "region": {"startLine": 1, "startColumn": 8, "endLine": 1, "endColumn": 20}});
    assert_eq!(run["results"][0]["locations"][0]["physicalLocation"], location);
    assert_eq!(run["results"][0]["ruleId"], run["tool"]["driver"]["rules"][0]["id"]);
    for field in [
        "/tool/driver/name",
        "/tool/driver/rules/0/shortDescription/text",
        "/tool/driver/rules/0/fullDescription/text",
        "/tool/driver/rules/0/help/text",
        "/results/0/message/text",
        "/results/0/partialFingerprints/place~1v1",
    ] {
        assert!(run.pointer(field).and_then(Value::as_str).is_some_and(|text| !text.is_empty()), "{field}");
    }
    assert_eq!(run.pointer("/results/0/partialFingerprints/primaryLocationLineHash"), None);
}

#[test]
fn a_files_name_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.write("logs/a,b%:\n::error::x$(touch y).log", format!("Bearer {TOKEN}"));
    let annotation = sandbox.run("tfredact check --format github logs").exits(1).out;
    assert!(
        annotation.starts_with("::error file=logs/a%2Cb%25%3A%0A%3A%3Aerror%3A%3Ax$(touch y).log,line=1,"),
        "{annotation}"
    );
    assert!(sandbox.run("tfredact check logs/*").exits(1).out.lines().all(|line| !line.starts_with("::")));
}

#[test]
fn what_cannot_be_read_does_not_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("logs/shot.png", b"\x89PNG");
    sandbox.run("tfredact check logs").refuses("cannot check logs/shot.png");
    sandbox.run("tfredact check logs/shot.png").refuses("an image");
}

#[test]
fn it_goes_on_after_a_file_that_it_cannot_read() {
    let sandbox = Sandbox::with_sample();
    sandbox.write("a.png", b"\x89PNG");
    let ran = sandbox.run("tfredact check a.png debug.log").exits(2);
    assert_has(&ran.err, &["cannot check a.png", "convert it to text"]);
    assert_has(&ran.out, &["debug.log:"]);
}

#[test]
fn the_advice_works_and_replaces_no_original() {
    let sandbox = Sandbox::new();
    let line = format!("password={TOKEN}\n");
    [".env", "logs/a.log"].iter().for_each(|name| sandbox.write(name, &line));
    sandbox.write("logs/main.tf", "terraform {}\n");
    sandbox.write("logs.zip", zip(&[("b.log", line.as_bytes())]));
    for path in [".", ".env", "logs", "logs.zip"] {
        let report = sandbox.run(&format!("tfredact check {path}")).exits(1).out;
        assert_has(report.lines().last().unwrap(), &[" -o "]);
        sandbox.ok(report.lines().last().unwrap());
    }
    assert_eq!(sandbox.read(".env"), line);
}

#[test]
fn options_may_stand_before_the_command() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", "green table check\n");
    sandbox.write("check", "green\n");
    assert_eq!(sandbox.run("tfredact -q check a.log").exits(0).all(), "");
    let report = sandbox.run("tfredact --hide check check --hide green a.log").exits(1).out;
    assert_has(&report, &["2 findings"]);
    assert_eq!(
        sandbox.ok("tfredact -q -- check; tfredact a.log -q check"),
        "green\ngreen table check\ngreen\n"
    );
    assert_eq!(sandbox.ok("tfredact -q run -- echo check"), "check\n");
}
