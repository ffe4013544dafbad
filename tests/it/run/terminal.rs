//! A person at a terminal, and a CI job that has one.

use super::{PLAIN, with_configuration};
use crate::support::*;

fn with_late_marker() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.program(
        "job",
        &format!("echo call {PLAIN}; printf 'Enter a value: '; $1; echo \"password='{PLAIN}'\""),
    );
    sandbox
}

#[test]
#[ignore = "needs util-linux's script"]
fn a_person_sees_the_prompt_while_the_pipe_gets_the_whole() {
    let sandbox = with_late_marker();
    let mut running =
        sandbox.start("script -qec 'tfredact run -- job \"read line\" | cat > kept.log' /dev/null");
    running.wait_for("Enter a value: ");
    running.send("yes\n");
    running.wait_for("tfredact: ");
    running.finish();
    assert_has(&sandbox.read("kept.log"), &["call secret-", "Enter a value: "]);
}

#[test]
#[ignore = "needs util-linux's script"]
fn a_ci_job_with_a_terminal_is_read_whole() {
    let sandbox = with_late_marker();
    for command in [r#"tfredact run -- job "sleep 1""#, r#"job "sleep 1" | tfredact"#] {
        let shown = sandbox.ok(&format!("CI=true script -qec '{command}' /dev/null"));
        assert_has(&shown, &["call secret-"]);
        assert_hidden(&shown, &[PLAIN]);
    }
}

#[test]
#[ignore = "needs OpenTofu and util-linux's script"]
fn ctrl_c_at_a_terminal_stops_an_apply_gracefully() {
    let sandbox = with_configuration();
    let apply = "exec tfredact run -- tofu apply -auto-approve -var command=sleep\\ 60";
    let mut running = sandbox.start(&format!("script -qec '{apply}' /dev/null"));
    running.wait_for("Executing:");
    running.send("\x03");
    running.wait_for("tfredact: ");
    let (code, output) = running.finish();
    assert_eq!(code, Some(1));
    assert_has(&output, &["Gracefully shutting down"]);
    assert!(!output.contains("Two interrupts"), "{output}");
}
