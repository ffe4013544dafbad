//! `tfredact run`.

mod owner;
mod signals;
mod terminal;
mod variables;

use crate::support::*;

/// A secret that nothing but a marker or a declaration gives away.
pub const PLAIN: &str = "garden window river";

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
}

#[test]
fn its_own_failures_have_codes_that_terraform_does_not_use_and_leave_no_old_copy() {
    let sandbox = Sandbox::new();
    sandbox.write("plain", "");
    for (command, code, cause) in [
        ("TFREDACT_KEY= tfredact run -o all.log -- touch started", 125, "shorter than"),
        ("tfredact run -o all.log -- ./plain", 126, "cannot be started"),
        ("tfredact run -o all.log -- absent-program", 127, "cannot be started"),
        (
            r"tfredact run -o all.log -- sh -c 'printf \\177ELF\\2\\1\\1; head -c 999 /dev/zero; exit 2'",
            125,
            "not text",
        ),
    ] {
        sandbox.write("all.log", "from an earlier run");
        assert_has(&sandbox.run(command).exits(code).err, &[cause]);
        assert!(!sandbox.path("all.log").exists() && !sandbox.path("started").exists(), "{command}");
    }
    sandbox.run("tfredact run --absent -- true").exits(125);
    sandbox.run("tfredact run --help").exits(0);
}

#[test]
fn what_is_kept_is_read_whole_and_the_job_shows_progress() {
    let sandbox = Sandbox::new();
    sandbox.program(
        "job",
        &format!("echo call {PLAIN}; read line; echo \"password='{PLAIN}'\" >&2; printf end"),
    );
    let mut running = sandbox.start("tfredact run -- job");
    running.wait_for("holding 1 line until the command ends");
    let (_, output) = running.finish();
    assert_has(&output, &["call secret-", "password='secret-", "end"]);
    assert_hidden(&output, &[PLAIN]);
}

#[test]
fn live_output_comes_while_the_command_runs() {
    let sandbox = Sandbox::new();
    let mut running = sandbox.start(&format!("tfredact run -q --live -- sh -c 'echo Bearer {TOKEN}; cat'"));
    running.wait_for("Bearer secret-caefa331\n");
    assert_eq!(running.finish().0, Some(0));
}

#[test]
fn a_line_of_utf16_is_replaced_alone() {
    let sandbox = Sandbox::new();
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = utf16(&format!("password={TOKEN}\r\n"), to_bytes);
        sandbox.write("mixed", [b"before\n", &wide[..], b"after\n", &wide[..30]].concat());
        for pace in ["", "--live"] {
            let ran = sandbox.run(&format!("tfredact run {pace} -o all.log -- cat mixed")).exits(0);
            let notice = "[a line that is not 8-bit text was left out]\n";
            assert_eq!(ran.out.replace('\0', ""), format!("before\n{notice}after\n{notice}"));
            assert_eq!(sandbox.read("all.log"), ran.out);
            assert_has(&ran.err, &["left out 2 lines"]);
        }
    }
}

#[test]
fn an_output_that_would_destroy_something_is_refused_before_the_command_starts() {
    let sandbox = Sandbox::new();
    ["x.log", "terraform.tfstate"].iter().for_each(|name| sandbox.write(name, "only copy"));
    for command in [
        "TF_LOG_PATH=x.log tfredact run -o ./x.log -- touch started",
        "TF_LOG_PATH=new.log tfredact run -o new.log -- touch started",
        "TF_LOG_PATH=x.log tfredact run --review x.log -- touch started",
        "TF_LOG_PATH=terraform.tfstate tfredact run -- touch started",
        "tfredact run -o terraform.tfstate -- touch started",
        "tfredact run -o x.log --secrets-from x.log -- touch started",
        "tfredact run -o new.tfstate -- touch started",
        "tfredact run -o x.log -- cp x.log started",
        "tfredact run -o x.log -- touch started >> x.log",
    ] {
        sandbox.run(command).exits(125);
        assert_eq!(sandbox.ok("ls; cat *"), "terraform.tfstate\nx.log\nonly copyonly copy", "{command}");
    }
    sandbox.run("tfredact run -o made -- cp x.log made").exits(125);
    assert_eq!(sandbox.read("made"), "only copy");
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
    sandbox.run(r"tfredact run -- sh -c 'printf \\177ELF\\2\\1\\1; head -c 999 /dev/zero; seq 100000; touch finished'").exits(125);
    assert!(sandbox.path("finished").exists());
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
    let mut running = sandbox.start("tfredact run --live -- tofu apply");
    running.wait_for("Enter a value:");
    running.send("yes\n");
    running.wait_for("Apply complete");
    assert_eq!(running.finish().0, Some(0));
    sandbox.run("tfredact run -- tofu plan -detailed-exitcode").exits(0);
    sandbox.run("tfredact run -- tofu plan -detailed-exitcode -var unknown=1").exits(1);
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
