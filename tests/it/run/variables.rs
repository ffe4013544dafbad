//! What `run` learns from the module before the command starts.

use super::PLAIN;
use crate::support::*;

const DECLARED: &str = "variable \"greeting\" {\n  sensitive = true\n}\n";

/// What is left of `PLAIN` after a run with these files, for which `tofu` only prints it.
fn printed(files: &[(&str, &str)], command: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.program("tofu", &format!("echo call {PLAIN} now"));
    files.iter().for_each(|(name, text)| sandbox.write(name, text.replace("VALUE", PLAIN)));
    sandbox.run(&command.replace("VALUE", PLAIN)).exits(0)
}

#[track_caller]
fn assert_learned(files: &[(&str, &str)], command: &str) -> Ran {
    let ran = printed(files, command);
    assert!(
        ran.out.starts_with("call secret-") && ran.out.ends_with(" now\n"),
        "{command} {files:?}: {ran:?}"
    );
    ran
}

#[test]
fn a_sensitive_value_is_learned_from_the_command_line_and_the_environment() {
    for command in [
        "TF_VAR_greeting='VALUE' tfredact run -- tofu plan",
        "TF_VAR_greeting='VALUE' tfredact run --no-env -- tofu plan",
        "TF_VAR_greeting='{ first = [\"VALUE\"] }' tfredact run -- tofu plan",
        "TF_CLI_ARGS_plan=\"-var 'greeting=VALUE'\" tfredact run -- tofu plan",
        "tfredact run -- tofu plan -var 'greeting=VALUE' -var greeting=",
        "tfredact run -- tofu plan '--var=greeting=VALUE'",
        "tfredact run -- env 'TF_VAR_greeting=VALUE' tofu plan",
        "tfredact run -- sh -c \"true && tofu plan -var 'greeting=VALUE'\"",
    ] {
        assert_eq!(assert_learned(&[("main.tf", DECLARED)], &command.replace("run ", "run -q ")).err, "");
    }
}

#[test]
fn a_sensitive_value_is_learned_from_each_file_under_chdir() {
    for file in [
        ("app/terraform.tfvars", "\u{feff}greeting = \"VALUE\"\r\n"),
        ("app/terraform.tfvars.json", r#"{"greeting": "VALUE"}"#),
        ("app/a.auto.tfvars", "greeting = <<-END\n  VALUE\n  END\n"),
        ("app/a.auto.tfvars.json", r#"{"greeting": {"first": "VALUE"}}"#),
        ("app/env/stage", "greeting = [\"VALUE\"]"),
        ("app/override.tofu", "variable \"greeting\" { default = \"VALUE\" }"),
        ("app/more.tf.json", r#"{"variable": {"other": {"sensitive": true, "default": "VALUE"}}}"#),
        ("app/more.tf", "variable other {\n  ephemeral = true\n  default = <<END\nVALUE\nEND\n}\n"),
    ] {
        let command = "tfredact run -q -- tofu -chdir=app plan -var-file env/stage";
        assert_eq!(assert_learned(&[("app/main.tf", DECLARED), file], command).err, "");
    }
}

#[test]
fn of_the_other_variables_only_those_named_like_a_secret_are_learned() {
    let with = |name: &str| (format!("variable \"{name}\" {{}}"), format!("{name} = \"VALUE\""));
    for (name, is_secret) in [("db_password", true), ("greeting", false)] {
        let (declared, values) = with(name);
        let ran =
            printed(&[("main.tf", &declared), ("terraform.tfvars", &values)], "tfredact run -- tofu plan");
        assert_eq!(ran.out.contains(PLAIN), !is_secret, "{ran:?}");
    }
}

#[test]
fn a_file_that_cannot_be_parsed_is_named_and_hides_more() {
    let deep = format!("variable \"greeting\" {{ default = {}", "[".repeat(100_000));
    for (declared, values) in [
        (DECLARED, "greeting = \"VALUE\n"),
        ("variable \"greeting\" {", "greeting = \"VALUE\""),
        (&deep, "greeting = \"VALUE\""),
    ] {
        let ran = assert_learned(
            &[("main.tf", declared), ("terraform.tfvars", values)],
            "tfredact run -- tofu plan",
        );
        assert_has(&ran.err, &["cannot be parsed"]);
    }
}

#[test]
fn a_pipe_of_variables_is_left_for_the_command() {
    let ran = Sandbox::new().run("echo text | tfredact run -- sh -c cat tofu -var-file=/dev/stdin").exits(0);
    assert_eq!(ran.out, "text\n");
    assert_has(&ran.err, &["cannot be read ahead"]);
}

#[test]
#[ignore = "needs OpenTofu"]
fn a_failed_provisioner_does_not_show_a_sensitive_value_even_from_a_saved_plan() {
    let sandbox = Sandbox::new();
    let provisioner = "provisioner \"local-exec\" { command = \"false ${var.greeting}\" }";
    sandbox
        .write("app/main.tf", format!("{DECLARED}resource \"terraform_data\" \"a\" {{\n{provisioner}\n}}\n"));
    sandbox.ok(&format!("tofu -chdir=app plan -out saved -var 'greeting={PLAIN}'"));
    for arguments in ["saved".to_owned(), format!("-auto-approve -var 'greeting={PLAIN}'")] {
        let ran =
            sandbox.run(&format!("tfredact run -- tofu -chdir=app apply -no-color {arguments}")).exits(1);
        assert_has(&ran.err, &["Error running command 'false secret-"]);
        assert_hidden(&ran.all(), &[PLAIN]);
    }
}
