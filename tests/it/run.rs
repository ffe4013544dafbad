//! `tfredact run`.

use crate::support::*;

const CONFIGURATION: &str = r#"
variable "db_password" { default = "" }
variable "command" { default = "true" }
resource "terraform_data" "a" {
  provisioner "local-exec" { command = var.command }
}
"#;

#[test]
fn streams_stay_apart_and_share_a_dictionary() {
    let sandbox = Sandbox::new();
    sandbox.program("job", "read name; echo \"in /home/$name\" >&2; sleep 1; echo \"$name-api\"");
    let ran = sandbox.run("echo mvirtanen | tfredact run -q -- job").exits(0);
    assert_hidden(&ran.all(), &["mvirtanen"]);
    assert!(ran.out.ends_with("-api\n") && ran.err.starts_with("in /home/user-"), "{ran:?}");
}

#[test]
fn the_exit_code_is_the_commands() {
    let sandbox = Sandbox::new();
    for code in [0, 1, 2, 11] {
        sandbox.run(&format!("tfredact run -- sh -c 'exit {code}'")).exits(code);
    }
    sandbox.run("tfredact run -- sh -c 'kill -KILL $$'").exits(137);
    sandbox.run("tfredact run -- absent-program").exits(125);
}

#[test]
fn the_key_is_kept_from_the_command() {
    assert_eq!(Sandbox::new().ok("tfredact run -- sh -c 'echo ${TFREDACT_KEY:-unset}'"), "unset\n");
}

#[test]
fn the_saved_copy_is_redacted_as_a_whole() {
    let sandbox = Sandbox::new();
    sandbox.program("job", "echo mvirtanen-api; sleep 1; echo in /home/mvirtanen >&2; exit 3");
    sandbox.run("tfredact run -o all.log -- job").exits(3);
    assert_hidden(&sandbox.read("all.log"), &["mvirtanen"]);
    assert_has(&sandbox.read("all.log"), &["-api\nin /home/user-"]);
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_command_starts() {
    let sandbox = Sandbox::new();
    sandbox.run("tfredact run -o absent/all.log -- touch started").exits(125);
    sandbox.run("TF_LOG_PATH=absent/debug.log tfredact run -- touch started").exits(125);
    assert!(!sandbox.path("started").exists());
}

#[test]
fn output_that_is_not_text_is_dropped_and_the_command_finishes() {
    let sandbox = Sandbox::new();
    sandbox.run(r"tfredact run -- sh -c 'printf \\177ELF; seq 100000; touch finished'").exits(125);
    assert!(sandbox.path("finished").exists());
}

#[test]
fn an_interrupt_reaches_the_command_once_and_its_last_words_are_filtered() {
    let sandbox = Sandbox::new();
    let script = "trap 'echo interrupted; stop=1' INT; echo ready; while [ -z $stop ]; do sleep 0.1; done";
    sandbox.program("job", &format!("{script}; sleep 0.5; sleep 0.5; echo Bearer {TOKEN}; exit 5"));
    for whole_group in [true, false] {
        let mut running = sandbox.start("tfredact run -q -- job");
        running.wait_for("ready");
        running.signal("INT", whole_group);
        assert_eq!(running.finish(), (Some(5), "ready\ninterrupted\nBearer secret-caefa331\n".to_owned()));
    }
}

fn with_configuration() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("main.tf", CONFIGURATION);
    sandbox
}

#[test]
#[ignore = "needs OpenTofu"]
fn a_prompt_can_be_answered_and_detailed_exit_codes_pass_through() {
    let sandbox = with_configuration();
    sandbox.run("tfredact run -- tofu plan -detailed-exitcode").exits(2);
    let mut running = sandbox.start("tfredact run -- tofu apply");
    running.wait_for("Enter a value:");
    running.send("yes\n");
    running.wait_for("Apply complete");
    assert_eq!(running.finish().0, Some(0));
    sandbox.run("tfredact run -- tofu plan -detailed-exitcode").exits(0);
    sandbox.run("tfredact run -- tofu plan -detailed-exitcode -var unknown=1").exits(1);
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

#[test]
#[ignore = "needs OpenTofu"]
fn the_log_file_is_appended_to_and_never_raw() {
    let sandbox = with_configuration();
    sandbox.write("debug.log", "earlier\n");
    let spy = "-var \"command=cp debug.log during.log\"";
    sandbox.ok(&format!("TF_LOG=trace TF_LOG_PATH=debug.log tfredact run -- tofu apply -auto-approve -var db_password={TOKEN} {spy}"));
    assert_has(&sandbox.read("debug.log"), &["earlier\n", "db_password=secret-caefa331"]);
    assert_hidden(&(sandbox.read("debug.log") + &sandbox.read("during.log")), &[TOKEN]);
    assert_eq!(sandbox.ok("ls -A ../tmp"), "");
}
