//! Pipes that stay open, and signals.

use crate::run::PLAIN;
use crate::support::*;

#[test]
fn lines_and_prompts_appear_while_the_input_is_open_and_a_split_token_stays_hidden() {
    let sandbox = Sandbox::new();
    let mut running = sandbox.start("tfredact --live");
    running.send("first line\n");
    running.wait_for("first line\n");
    running.send("Enter a value: ");
    running.wait_for("Enter a value: ");
    running.send("yes\nBearer Vb7wq2");
    running.wait_for("Bearer ");
    running.send("Lr9Tz4\nin /home/mvirtanen\n");
    let (code, output) = running.finish();
    assert_eq!(code, Some(0));
    assert_has(&output, &["Bearer secret-caefa331\n", "learned after the first output"]);
}

#[test]
fn a_cancelled_pipe_is_still_read_whole() {
    for (arguments, signal) in [("", "INT"), ("-o safe.log", "TERM")] {
        let sandbox = Sandbox::new();
        let mut running = sandbox.start(&format!("tfredact {arguments}"));
        running.send(&format!("call {PLAIN}\n"));
        running.wait_for("--live writes at once");
        running.signal(signal, true);
        running.wait_for("waiting for the pipe's writer");
        running.send(&format!("password='{PLAIN}'\n"));
        let (code, output) = running.finish();
        assert_eq!(code, Some(0));
        assert_has(&(output + &sandbox.run("cat safe.log").out), &["call secret-", "password='secret-"]);
    }
}

#[test]
fn a_writer_that_outlives_a_signal_has_its_lines_written_and_no_signal_closes_the_pipe() {
    let sandbox = Sandbox::new();
    let mut running = sandbox.start("tfredact");
    running.send("in /home/mvirtanen\nBearer Vb7wq2");
    running.wait_for("--live writes at once");
    running.signal("TERM", false);
    running.wait_for("still waiting");
    running.wait_for("in /home/user-");
    running.signal("TERM", false);
    running.send("Lr9Tz4\nstopping mvirtanen-api\n");
    let (code, output) = running.finish();
    assert_eq!((code, output.matches("in /home/").count()), (Some(0), 1));
    assert_has(&output, &["Bearer secret-caefa331\n", "stopping user-"]);
    assert_hidden(&output, &["mvirtanen", "Vb7wq2"]);
}

#[test]
fn an_output_file_that_was_written_early_is_written_again_whole() {
    let sandbox = Sandbox::new();
    let mut running = sandbox.start("tfredact -o safe.log");
    running.send(&format!("call {PLAIN}\n"));
    running.wait_for("--live writes at once");
    running.signal("TERM", false);
    running.wait_for("still waiting");
    assert_has(&sandbox.read("safe.log"), &["call "]);
    running.send(&format!("password='{PLAIN}'\n"));
    assert_eq!(running.finish().0, Some(0));
    assert_has(&sandbox.read("safe.log"), &["call secret-", "password='secret-"]);
    assert_hidden(&sandbox.read("safe.log"), &[PLAIN]);
}
