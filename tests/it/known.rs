//! What the user already knows: their environment and their files of secrets.

use crate::support::*;

#[test]
fn the_login_and_secret_named_variables_are_learned_unless_no_env() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", format!("mvirtanen sent {TOKEN} to eu-west-1\n"));
    let variables = format!("USER=mvirtanen API_TOKEN={TOKEN} AWS_REGION=eu-west-1");
    let output = sandbox.ok(&format!("{variables} tfredact --skip unknown a.log"));
    assert_hidden(&output, &["mvirtanen", TOKEN]);
    assert_has(&output, &["eu-west-1"]);
    assert_eq!(
        sandbox.ok(&format!("{variables} tfredact --no-env --skip unknown a.log")),
        sandbox.read("a.log")
    );
}

#[test]
fn values_come_from_tfvars_dotenv_and_state() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", "got salted plums in eu-west-1\n");
    for (name, content) in [
        ("a.tfvars", "region = \"eu-west-1\"\nmottos = { first = \"salted plums\" }\n"),
        ("A.TFVARS", "\u{feff}\r\nmotto = <<EOT\r\nsalted plums\r\nEOT\r\n"),
        ("a.tfvars.json", r#"{"motto": ["salted plums"]}"#),
        (".env", "# comment\n\nexport MOTTO='salted plums'\nREGION=eu-west-1\n"),
        (
            "a.tfstate",
            r#"{"lineage":"1","outputs":{"a":{"value":"salted plums","sensitive":true},"b":{"value":"eu-west-1"}}}"#,
        ),
    ] {
        sandbox.write(name, content);
        let ran = sandbox.run(&format!("tfredact --secrets-from {name} a.log")).exits(0);
        assert_hidden(&ran.all(), &["salted plums"]);
        assert_has(&ran.out, &["in eu-west-1"]);
    }
}

#[test]
fn a_dollar_in_a_dotenv_value_is_part_of_it() {
    let sandbox = Sandbox::new();
    sandbox.write(".env", "MOTTO=salted$plums77\n");
    assert_hidden(
        &sandbox.ok("echo 'got salted$plums77' | tfredact --secrets-from .env"),
        &["salted", "plums77"],
    );
}

#[test]
fn a_short_or_common_value_changes_nothing_and_is_reported_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write(".env", "EMPTY=\nONE=1\nFLAG=true\nWORD=postgres\nDOC='{\n  \"a\": 1\n}'\n");
    sandbox.write("a.log", "{\n  1 is true for postgres\n}\n");
    let ran = sandbox.run("tfredact --secrets-from .env a.log").exits(0);
    assert_eq!(ran.out, sandbox.read("a.log"));
    assert_has(&ran.err, &["DOC.a, FLAG, ONE, WORD"]);
    assert_hidden(&ran.err, &["postgres"]);
}

#[test]
fn a_broken_file_of_secrets_is_named_by_its_line_and_not_quoted() {
    let sandbox = Sandbox::new();
    for (name, content) in [
        ("a.tfvars", "a = 1\nb = \"Vb7wq2Lr9Tz4\" x\n"),
        (".env", "A=1\nB=Vb7wq2Lr9Tz4 x\n"),
        ("a.json", "{\n\"b\": Vb7wq2Lr9Tz4}"),
    ] {
        sandbox.write(name, content);
        assert_hidden(
            &sandbox.run(&format!("tfredact --secrets-from {name} < /dev/null")).refuses("line 2").err,
            &[TOKEN],
        );
    }
}
