//! The places and the net: what is hidden because it is not known to be public.

use crate::support::*;

fn is_kept(line: &str) {
    assert_eq!(redact(line), line);
}

#[test]
fn an_unknown_word_goes_in_every_case_and_encoding_under_one_tag() {
    let output = redact("waiting for tuulikello\nTUULIKELLO_URL\n?q=%74uulikello\n");
    let tag = output.lines().next().unwrap().replace("waiting for ", "");
    assert!(tag.starts_with("anon-"));
    assert_eq!(output.matches(&tag).count(), 3);
}

#[test]
fn an_english_word_stays_in_prose_and_goes_as_a_name() {
    is_kept("a heron stood in the water\n");
    assert_hidden(
        &redact("namespace = \"walnut-heron\"\nsee Walnut_Heron\n").to_lowercase(),
        &["walnut", "heron"],
    );
}

#[test]
fn a_name_that_is_glued_from_public_words_is_then_hidden_in_prose_too() {
    assert_hidden(&redact("cd /srv/datacorp-api\nBuilding Datacorp now\n").to_lowercase(), &["datacorp"]);
}

#[test]
fn a_name_of_three_letters_is_learned_too() {
    assert_hidden(&redact("namespace: txq\nevicted txq/api and api-txq from txq\n"), &["txq"]);
    assert_hidden(&redact("namespace: txq-prod\nevicted txq/api and api-txq\n"), &["txq"]);
}

#[test]
fn a_digest_in_a_learned_name_stays_whole() {
    let digest = "sha256:7c1f0e92b4d86a35c09e17f2a8b3d46e51a09c3bdeaf4c1f0e92b4d86a35c09e";
    assert_has(&redact(&format!("Container ID: localhost/silver@{digest}\n")), &[digest]);
}

#[test]
fn a_made_up_word_takes_only_its_own_part_of_a_value() {
    assert_has(&redact("database = \"jdbc:tuulikello\"\n"), &["jdbc:anon-"]);
}

#[test]
fn a_public_host_stays_whole_but_not_one_for_its_owners_staff() {
    is_kept("Host: objectstorage.ap-chuncheon-1.oraclecloud.com\n");
    assert_hidden(&redact("GET https://tuulikello.example.com/\n"), &["tuulikello"]);
    assert_hidden(&redact("GET https://internal.mit.edu/\n"), &["mit.edu"]);
}

#[test]
fn a_number_in_hex_or_with_its_unit_is_no_word() {
    is_kept("mapped 0xfec00000 and 0xcdfbdeae in 12.5µs\n");
}

#[test]
fn a_pseudonym_in_a_value_exempts_only_itself() {
    let output = redact("GET /v1/projects/tuulikello-org-4f9a2c1e\n");
    assert_hidden(&output, &["tuulikello"]);
    assert_has(&output, &["-org-4f9a2c1e"]);
}

#[test]
fn a_provider_keeps_its_name_only_where_it_is_the_providers() {
    let output = redact(
        "- Installing tuulikello/sorvari v1.2.0...\nsorvari_server.web: Creating...\nSORVARI_TEAM=1\n",
    );
    assert_has(&output, &["Installing tuulikello/sorvari", "sorvari_server.web"]);
    assert!(!output.contains("SORVARI"));
}

#[test]
fn a_providers_namespace_may_be_in_camel_case() {
    is_kept("- Installing TuuliKello/sorvari v1.2.0...\n");
}

#[test]
fn keep_takes_a_word_back_and_skip_leaves_the_rules_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", format!("tuulikello sent q7Zt2LmX9vRb4Kc8 with Bearer {TOKEN}\n"));
    let ran = sandbox.run("tfredact a.log").exits(0);
    assert_has(&ran.err, &["hid 1 value: 1 secret; and 2 unknown"]);
    assert_has(&sandbox.ok("tfredact --keep tuulikello a.log"), &["tuulikello sent opaque-"]);
    assert_has(
        &sandbox.ok("tfredact --skip unknown a.log"),
        &["tuulikello sent q7Zt2LmX9vRb4Kc8 with Bearer secret-"],
    );
}

#[test]
fn reveal_restores_words_and_not_random_strings() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", "tuulikello sent q7Zt2LmX9vRb4Kc8\n");
    assert_has(&sandbox.ok("tfredact a.log | tfredact reveal --from a.log"), &["tuulikello sent opaque-"]);
}

#[test]
fn the_summary_says_when_over_a_tenth_of_the_words_went() {
    let sandbox = Sandbox::new();
    let foreign: String = ('a'..='z').map(|letter| format!("the kvarnbyns{letter}uuli is ready\n")).collect();
    sandbox.write("foreign.log", foreign);
    assert_has(&sandbox.run("tfredact foreign.log").exits(0).err, &["over a tenth", "--skip unknown"]);
    assert_hidden(&sandbox.run("echo tuulikello | tfredact").exits(0).err, &["tenth"]);
}

#[test]
fn a_known_phrase_is_hidden_across_the_wrap_of_a_diagnostic() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", "│ Error running command: the last of all the arguments it got was garden window\n│ river stone: exit 1\n");
    assert_hidden(
        &sandbox.ok("DB_PASSWORD='garden window river stone' tfredact a.log"),
        &["garden", "stone"],
    );
}

#[test]
fn a_short_secret_and_the_password_of_a_connection_are_learned_from_the_environment() {
    let sandbox = Sandbox::new();
    for (variable, value) in [
        ("DB_PASSWORD=4829173", "4829173"),
        ("DATABASE_URL=postgres://a:salted%20plums@db/x", "salted plums"),
        ("PG_CONN_STR='host=db password=saltedplums'", "saltedplums"),
        ("TF_TOKEN_tfe_example_id=Qz8vLx2Tr9Wm.atlasv1", "Qz8vLx2Tr9Wm"),
    ] {
        let script = format!("echo 'dbctl {value}.atlasv1' | {variable} tfredact --skip unknown");
        assert_hidden(&sandbox.ok(&script), &[value]);
    }
}

#[test]
fn a_login_in_latin_1_is_hidden_whole() {
    let output = Sandbox::new().ok(r"printf '/home/j\xf6rgm\xfcller/x\n' | tfredact --skip unknown");
    assert_hidden(&output, &["rgm", "ller"]);
}

#[test]
fn a_pseudonym_after_a_backslash_is_no_escape() {
    let redacted = "as org-4f9a2c1e\\anon-d2e80388 and org-4f9a2c1e\\anonxace51463\n";
    assert_eq!(redact(redacted), redacted);
}

#[test]
fn pseudonyms_that_touch_are_both_known() {
    assert_eq!(redact("got anon-5b93e277anon-991e3879\n"), "got anon-5b93e277anon-991e3879\n");
}

#[test]
fn an_address_after_backslashes_is_no_octal_escape() {
    assert_hidden(&redact(r#"{"share": "\\\\134.12.40.77\\logs"}"#), &["134.", ".40.77"]);
}

#[test]
fn a_cell_of_a_table_is_judged_by_its_heading() {
    let plain = "NAME   READY  NODE\napi-0  1/1    heron\napi-1  1/1    walnut\n";
    let framed: String = plain.lines().map(|line| format!("2026-03-02T09:14:07Z {line}\n")).collect();
    let ruled =
        "+----+----------+\n| id | hostname |\n+----+----------+\n| 1  | heron    |\n| 2  | walnut   |\n";
    for table in [plain, &framed, ruled] {
        assert_hidden(&redact(table), &["heron", "walnut"]);
    }
    is_kept("REASON  MESSAGE\nFailed  a heron\n");
}

#[test]
fn time_zones_flags_and_masks_stay() {
    is_kept("zone America/Argentina/Ushuaia, with -Dproxy and -Pnexus\npassword   : [secret]\n");
}

#[test]
fn pseudonyms_around_an_interpolation_are_redacted_already() {
    is_kept("password = \"secret-4f9a2c1e${var.stage}secret-7c1f0e92\"\n");
}

#[test]
fn a_given_name_does_not_pass_as_two_short_words() {
    assert_hidden(&redact("ask Ingrid about it\n"), &["Ingrid"]);
}

#[test]
fn a_string_that_only_a_hidden_word_explains_goes_in_the_first_run() {
    assert_hidden(&redact("tuulihash = \"7c1f0e92b4d86a35c09e17f2a8b3d46e\"\n"), &["7c1f0e92b4d86a35"]);
}

#[test]
fn a_line_that_a_pseudonym_brings_to_a_consoles_width_is_not_wrapped() {
    assert_has(&redact(&format!("host-4f9a2c1e{:>107}\nready\n", format!("Bearer {TOKEN}"))), &["\nready"]);
}
