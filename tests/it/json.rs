//! JSON that parsed still parses.

use serde_json::{Value, json};

use crate::support::*;

const STAND_IN: &str = "secret-caefa331";

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error}:\n{text}"))
}

fn hiding(value: &str, input: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("in.json", input);
    sandbox.ok(&format!("tfredact --hide '{value}' in.json"))
}

#[test]
fn json_with_a_numeric_account_and_a_list_of_headers_keeps_its_shape() {
    let input = r#"{"Account":731905284617,"ids":[7,731905284617],"Authorization":["Bearer Vb7wq2Lr9Tz4"],"body":"{\"a\":731905284617}"}"#;
    let output = parsed(&redact(input));
    assert_eq!(output["Authorization"], json!([format!("Bearer {STAND_IN}")]));
    assert_eq!(output["ids"], json!([7, output["Account"]]));
    assert_eq!(parsed(output["body"].as_str().unwrap())["a"], output["Account"]);
}

#[test]
fn a_number_after_an_object_in_an_indented_list_becomes_a_string() {
    let output = parsed(&redact(&format!("{:#}", json!([{"Account": "731905284617"}, 731905284617u64]))));
    assert_eq!(output[1], output[0]["Account"]);
}

#[test]
fn a_number_that_is_no_json_gets_no_quotes() {
    assert!(!redact("account_id=731905284617\n731905284617\n7,731905284617\n").contains('"'));
}

#[test]
fn a_list_of_bytes_becomes_one_string() {
    let input = json!({"password": TOKEN, "data": TOKEN.as_bytes()}).to_string();
    assert_eq!(parsed(&redact(&input)), json!({"password": STAND_IN, "data": [STAND_IN]}));
}

#[test]
fn a_value_that_spans_two_strings_is_hidden_in_each() {
    let output = hiding(r#"lumi","sade"#, r#"["a lumi","sade b"]"#);
    assert_hidden(&output, &["lumi", "sade"]);
    assert_eq!(parsed(&output).as_array().map(Vec::len), Some(2));
}

#[test]
fn a_number_in_a_string_that_starts_like_a_field_gets_no_quotes() {
    let output = parsed(&redact(r#"{"Account":"731905284617","note":": 731905284617,"}"#));
    assert_eq!(output["note"], format!(": {},", output["Account"].as_str().unwrap()));
}

/// One line of over 2 MiB, whose marks lie far from some of the values that they are for.
fn large_plan() -> String {
    let filler = json!({"address": "null_resource.main", "values": {"note": "all is well ".repeat(40)}});
    let mut resources = vec![filler; 6000];
    resources[0] = json!({"values": {"motto": "winter"}, "sensitive_values": {"motto": true}});
    resources[5999] = json!({"values": {"copy": "winter", "account_id": 731905284617u64}});
    let values = json!({"root_module": {"child_modules": [{"resources": resources}]}});
    let marks = json!({"root_module": {"variables": {"size": {"sensitive": true}}}});
    format!(
        r#"{{"format_version":"1.2","variables":{{"size":{{"value":40718}}}},"planned_values":{values},"configuration":{marks}}}"#
    )
}

#[test]
fn a_plan_that_is_read_in_parts_is_redacted_as_a_whole_one_is() {
    let plan = large_plan();
    let in_parts = redact(&format!("{plan}\nall is well\n"));
    assert_hidden(&in_parts, &["winter", "40718", "731905284617"]);
    // No plan starts with this key, so the line is read in one piece.
    let whole = redact(&format!("{}\nall is well\n", plan.replace("format_version", "output_version")));
    assert!(in_parts == whole.replace("output_version", "format_version"));
    parsed(in_parts.lines().next().unwrap());
}

#[test]
fn explain_follows_a_line_through_its_parts() {
    let (sandbox, plan) = (Sandbox::new(), large_plan());
    sandbox.write("plan.json", format!("{plan}\npassword={TOKEN}\n"));
    let hidden = |line| sandbox.ok(&format!("tfredact explain plan.json --line {line} | grep -w hide"));
    let column = plan.find("731905284617").unwrap() + 1;
    assert_has(&hidden(1), &[&format!("{column}-{}", column + 11)]);
    assert_has(&hidden(2), &["10-21"]);
}

#[test]
fn json_in_a_secret_heredoc_is_redacted_once_and_for_all() {
    let once = redact("private_key = <<-EOT\n{\n  \"lumi\": [\"sade\", 4711],\n  \"halla\": 31\n}\nEOT\n");
    assert_hidden(&once, &["lumi", "sade", "4711", "halla"]);
    assert_eq!(redact(&once), once);
}
