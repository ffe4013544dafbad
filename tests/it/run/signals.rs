//! Jobs that are cancelled or killed, and children that outlive them.

use super::{PLAIN, with_configuration};
use crate::support::*;

fn wait_until(sandbox: &Sandbox, condition: &str) {
    sandbox.ok(&format!("for _ in $(seq 600); do if {condition}; then exit; fi; sleep 0.1; done; exit 1"));
}

#[test]
fn an_interrupt_reaches_the_command_once_and_its_last_words_are_filtered() {
    let sandbox = Sandbox::new();
    let script = "trap 'echo interrupted; stop=1' INT; echo ready; while [ -z $stop ]; do sleep 0.1; done";
    sandbox.program("job", &format!("{script}; sleep 0.5; sleep 0.5; echo Bearer {TOKEN}; exit 5"));
    for whole_group in [true, false] {
        let mut running = sandbox.start("tfredact run -q --live -- job");
        running.wait_for("ready");
        running.signal("INT", whole_group);
        assert_eq!(running.finish(), (Some(5), "ready\ninterrupted\nBearer secret-caefa331\n".to_owned()));
    }
}

#[test]
fn what_is_held_is_written_before_a_kill_can_come_and_files_are_written_again_at_the_end() {
    let sandbox = Sandbox::new();
    let say = "say() { echo \"$1\"; echo \"$1\" >> $TF_LOG_PATH; }";
    sandbox.program("job", &format!("trap '' TERM; {say}; say 'call {PLAIN}'; say 'Bearer {TOKEN}'; touch ready; read line; say \"password='{PLAIN}'\""));
    sandbox.write("debug.log", "earlier\n");
    let mut running = sandbox.start("env TF_LOG_PATH=debug.log tfredact run -q -o all.log -- job");
    wait_until(&sandbox, "test -e ready");
    running.signal("TERM", false);
    running.wait_for("Bearer secret-caefa331\n");
    ["all.log", "debug.log"].iter().for_each(|name| assert_has(&sandbox.read(name), &["Bearer secret-"]));
    let (code, output) = running.finish();
    assert_eq!((code, output.lines().count()), (Some(0), 3), "{output}");
    assert_has(&output, &["caefa331\npassword='secret-"]);
    assert_has(&sandbox.read("all.log"), &["call secret-", "password='secret-"]);
    assert_eq!(sandbox.read("debug.log"), format!("earlier\n{}", sandbox.read("all.log")));
}

#[test]
#[cfg(target_os = "linux")]
fn under_nohup_a_hang_up_does_not_end_the_command() {
    let sandbox = Sandbox::new();
    let mut running = sandbox.start("nohup tfredact run -q --live -- sh -c 'echo ready; kill -HUP $$; cat'");
    running.wait_for("ready");
    running.signal("HUP", true);
    running.send("alive\n");
    assert_eq!(running.finish(), (Some(0), "ready\nalive\n".to_owned()));
}

#[test]
fn a_child_that_is_left_behind_does_not_hold_the_log_back() {
    let sandbox = Sandbox::new();
    let job = "sh -c '(trap \"\" TERM; while echo tick; do touch ready; sleep 0.1; done) &'";
    for is_cancelled in [true, false] {
        let running = sandbox.start(&format!("tfredact run -o all.log -- {job}"));
        if is_cancelled {
            wait_until(&sandbox, "test -e ready");
            running.signal("TERM", false);
        }
        assert_has(&running.finish().1, &["tick\n", "left a process behind"]);
        assert_has(&sandbox.read("all.log"), &["tick\n"]);
    }
}

#[test]
fn a_slow_reader_gets_the_last_line_of_a_child() {
    let sandbox = Sandbox::new();
    sandbox.program("job", "yes line | head -n 50000; (sleep 1; echo last) &");
    for pace in ["", "--live"] {
        assert_eq!(sandbox.ok(&format!("tfredact run {pace} -- job | (sleep 4; tail -n 1)")), "last\n");
    }
}

#[test]
fn a_live_reader_that_leaves_interrupts_the_command() {
    let sandbox = Sandbox::new();
    sandbox
        .program("job", "trap 'echo stopping; touch stopped; exit' INT; while echo line; do sleep 0.2; done");
    assert_eq!(sandbox.run("tfredact run --live -- job | head -n 1").out, "line\n");
    assert!(sandbox.path("stopped").exists());
}

#[test]
fn if_tfredact_is_killed_the_command_is_interrupted_once_and_can_still_write() {
    for is_cancelled_first in [false, true] {
        let sandbox = Sandbox::new();
        let stop = "seq 99999 && seq 99999 >&2 && seq 99999 > $TF_LOG_PATH && touch stopped";
        let wait = "until [ -e killed ] && [ -e signals ]; do sleep 0.1; done; sleep 1";
        sandbox.program("job", &format!("trap 'echo one >> signals' INT; echo ready; {wait}; {stop}"));
        let mut running = sandbox.start("env TF_LOG_PATH=debug.log tfredact run --live -- job");
        running.wait_for("ready");
        if is_cancelled_first {
            running.signal("INT", false);
            wait_until(&sandbox, "test -e signals");
        }
        running.signal("KILL", true);
        sandbox.write("killed", "");
        assert_eq!(running.finish().0, None);
        wait_until(&sandbox, "test -e stopped -a -z \"$(ls ../tmp)\"");
        assert_eq!(sandbox.read("signals"), "one\n");
    }
}

#[test]
#[ignore = "needs OpenTofu"]
fn if_tfredact_is_killed_opentofu_saves_its_state_and_gives_up_its_lock() {
    let sandbox = with_configuration();
    let running = sandbox.start("env TF_LOG=trace TF_LOG_PATH=debug.log tfredact run -- tofu apply -auto-approve -var 'command=touch ready; sleep 600'");
    wait_until(&sandbox, "test -e ready -a -e .terraform.tfstate.lock.info");
    running.signal("KILL", true);
    running.finish();
    wait_until(&sandbox, "test ! -e .terraform.tfstate.lock.info");
    assert_has(&sandbox.read("terraform.tfstate"), &["tainted"]);
}
