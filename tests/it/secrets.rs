//! Secrets that span lines, or that only their surroundings reveal.

use crate::support::*;

const BODY: [&str; 3] = [
    "MHcCAQEEIq7Zt2LmX9vRb4Kc8Nw3Yh6Ds1Fg5Pe0AjUiOzu8JxEoAoGCCqGSM49x",
    "u8Jq2mZx/T4vLk9Rb7Nw+Yc3Hs6Df1Ge5Pa0KiOzr5Tn8Bw2Qy6Lc4Vm7Xd1Hk3J",
    "k3Vb9QmT2a==",
];

#[test]
fn a_private_key_is_hidden_whatever_ends_its_lines() {
    let prefix = "\n2026-03-02T09:14:07.112Z [DEBUG] provider.terraform-provider-tls_v4.0.5_x5: ";
    for gap in ["\n", "\r\n", "\\n", "\\\\n", " ", prefix, "\nweb-1 | "] {
        let unended = format!("-----BEGIN RSA PRIVATE KEY-----{gap}{}", BODY.join(gap));
        for input in [
            format!("{unended}{gap}-----END RSA PRIVATE KEY-----\nnext line"),
            format!("{unended}\nnext line"),
        ] {
            let output = redact(&input);
            assert_hidden(&output, &BODY);
            assert_has(&output, &["-----BEGIN RSA PRIVATE KEY-----", "next line"]);
        }
    }
}

#[test]
fn a_password_is_hidden_in_every_form_of_a_plan() {
    let plan = r#"
      + password = "added-k3Vb9"
      - password = "removed-q7Zt2" -> null
      ~ password = "before-LmX9v" -> "after-Rb4Kc"
        password = "unchanged-8Nw3Y"
      ~ values   = <<-EOT
            auth:
          -   password: older-h6Ds1
          +   password: newer-Fg5Pe
        EOT"#;
    let values = [
        "added-k3Vb9",
        "removed-q7Zt2",
        "before-LmX9v",
        "after-Rb4Kc",
        "unchanged-8Nw3Y",
        "older-h6Ds1",
        "newer-Fg5Pe",
    ];
    assert_hidden(&redact(plan), &values);
    assert_hidden(&redact(&plan.replace('\n', "\r\n")), &values);
}

#[test]
fn each_copy_of_a_kubernetes_secret_is_hidden() {
    for copy in [
        "apiVersion: v1\ndata:\n  motto: c2FsdGVkIHBsdW1z\nkind: Secret\n",
        "- data:\n-   motto: c2FsdGVkIHBsdW1z\n- kind: Secret\n",
        "{\n  \"data\": {\n    \"motto\": \"c2FsdGVkIHBsdW1z\"\n  },\n  \"kind\": \"Secret\"\n}",
        "last-applied-configuration: |\n  {\"kind\":\"Secret\",\"stringData\":{\"motto\":\"salted plums\"}}\n",
        r#"Error: cannot patch "app" with kind Secret: "" is invalid: patch: Invalid value: "{\"data\":{\"motto\":\"c2FsdGVkIHBsdW1z\"}}""#,
        r#"{"manifest":"---\nkind: Secret\nstringData:\n  motto: salted plums"}"#,
    ] {
        for copy in [copy.to_owned(), copy.replace('\n', "\r\n")] {
            let output = redact(&format!("earlier: salted plums\n{copy}"));
            assert_hidden(&output, &["salted plums", "c2FsdGVkIHBsdW1z"]);
            assert_has(&output, &["motto"]);
        }
    }
}

#[test]
fn only_the_secret_of_a_list_is_hidden() {
    let list =
        "items:\n- data:\n    a: winter\n  kind: ConfigMap\n- data:\n    a: c3VtbWVy\n  kind: Secret\n";
    assert_has(&redact(list), &["a: winter", "a: secret-"]);
}

#[test]
fn a_plain_value_that_a_plan_marks_megabytes_later_is_hidden_in_every_copy() {
    let plan = serde_json::json!({
        "format_version": "1.2",
        "variables": {"motto": {"value": "winter"}, "size": {"value": "large"}},
        "w_changes": vec![serde_json::json!({"after": {"copy": "winter", "padding": "x".repeat(300)}}); 40_000],
    });
    let configuration = r#","configuration":{"root_module":{"variables":{"motto":{"sensitive":true}}}}}"#;
    for text in [plan.to_string(), format!("{plan:#}")] {
        let output = redact(&format!("{}{configuration}\n", text.strip_suffix('}').unwrap().trim_end()));
        assert!(!output.contains("winter") && output.contains("large"));
    }
}

#[test]
fn a_secret_that_is_an_object_keeps_its_keys_and_teaches_its_values() {
    let output =
        redact(r#"salted plums {"SecretString":"{\"motto\":\"salted plums\",\"engine\":\"postgres\"}"}"#);
    assert_hidden(&output, &["salted plums"]);
    assert_has(&output, &["motto", "postgres"]);
}

#[test]
fn stars_somewhere_in_a_secret_do_not_pass_for_a_mask() {
    assert_hidden(&redact(r#"{"password":"Vb7wq2Lr9Tz4\nsee ***"}"#), &[TOKEN]);
}

#[test]
fn a_pattern_stops_at_the_end_of_the_string_that_it_runs_in() {
    let output = redact(r#"{"script":"list:\n  - root:Vb7wq2Lr9Tz4","next":1}"#);
    assert_eq!(output, r#"{"script":"list:\n  - root:secret-caefa331","next":1}"#);
}

#[test]
fn an_object_that_is_cut_off_ends_with_the_string_that_holds_it() {
    let output = redact(r#"{"error":"with kind Secret: {\"data\":{\"motto\":\"winter","next":"kept"}"#);
    assert_hidden(&output, &["winter"]);
    assert!(output.ends_with(r#"","next":"kept"}"#), "{output}");
}

#[test]
fn a_key_between_the_two_sides_of_a_diff_is_read() {
    assert_hidden(&redact(r#""password":Diff{Old:"a", pwd:"winter", New:"b"}"#), &["winter"]);
}

#[test]
fn an_unclosed_single_quote_ends_with_the_string_that_holds_it() {
    let output = redact(r#"{"error":"password='Vb7wq2Lr9Tz4","next":"kept"}"#);
    assert_eq!(output, r#"{"error":"password='secret-caefa331","next":"kept"}"#);
}

#[test]
fn a_long_phrase_is_not_cut_inside_a_character() {
    assert!(redact(&format!("password: winter a{}", "€".repeat(100))).starts_with("password: secret-"));
}

#[test]
fn a_password_inside_a_secret_heredoc_is_learned_too() {
    assert_hidden(
        &redact("got Vb7wq2Lr9Tz4\nsecret_key = <<EOT\na\nb\npassword=Vb7wq2Lr9Tz4\nEOT\n"),
        &[TOKEN],
    );
}

#[test]
fn a_stray_escaped_quote_does_not_let_a_body_run_out_of_its_string() {
    let output = redact(r#"[{"a":"\"x PUT /v1/secret/app {\"b\n{\"c\":}"},"kept"]"#);
    assert!(output.ends_with(r#""},"kept"]"#), "{output}");
}

#[test]
fn log_lines_before_a_secret_are_no_part_of_it() {
    assert_hidden(
        &redact("Starting up\nStill going\nkind: Secret\nstringData:\n  motto: salted plums\n"),
        &["salted plums"],
    );
}

#[test]
fn a_text_may_end_inside_the_note_before_a_value() {
    assert!(redact("Token:(*bool)(0x password:(0x").starts_with("Token:"));
}
