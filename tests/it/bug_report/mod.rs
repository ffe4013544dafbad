//! `tfredact bug-report`, with a script in Terraform's place.

mod reproduction;

use crate::support::*;

const SCRIPT: &str = r#"[ "$1" = fmt ] && exit 1
echo "2031-05-04T10:00:00.000Z [INFO]  Terraform version: 1.9.2 at $TF_LOG for /home/ovaskainen" >> "$TF_LOG_PATH"
printf '\033[31mError:\033[0m ovaskainen may not use %s\n' "$*" >&2; exit 3"#;

fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.program("terraform", SCRIPT);
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

/// The names and the texts of all files of the report.
fn everything(sandbox: &Sandbox) -> String {
    sandbox.ok("cd report; find . -type f -print -exec cat {} ';'")
}

#[test]
fn a_failed_command_gives_a_report_and_leaves_nothing_else() {
    let main = "variable \"greeting\" {\n  sensitive = true\n}\nlocals {\n  size = \"t3.micro\"\n}\n";
    let sandbox = project(&[
        ("main.tf", main),
        ("terraform.tfstate", "{}"),
        (".terraform/a.tf", ""),
        ("notes.md", "a"),
    ]);
    let ran =
        sandbox.run("tfredact bug-report -o report -- terraform plan -var 'greeting=good morning'").exits(3);
    assert_has(&ran.err, &["Error:", "Before you post it, read README.md"]);
    let files = "report/README.md\nreport/config/main.tf\nreport/console.txt\nreport/debug.log\n";
    assert_eq!(sandbox.ok("find report ../tmp -type f | LC_ALL=C sort"), files);
    assert_eq!(sandbox.read("report/config/main.tf"), main);
    assert_has(&sandbox.read("report/debug.log"), &["at debug for /home/anonx"]);
    let parts =
        ["Terraform 1.9.2", "terraform plan -var greeting=secret-", "exit code 3", "\nError: anonx", " user"];
    assert_has(&sandbox.read("report/README.md"), &parts);
    assert_hidden(&(everything(&sandbox) + &ran.all()), &["ovaskainen", "good morning"]);
    sandbox.ok("tfredact check report");
}

#[test]
fn a_zip_holds_the_same_and_another_command_gives_what_it_can() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "tfredact bug-report -o report.zip -- echo '```' /home/ovaskainen; tfredact report.zip -o report/",
    );
    assert_eq!(sandbox.ok("LC_ALL=C ls report"), "README.md\nconsole.txt\ndebug.log\n");
    assert_has(&sandbox.read("report/README.md"), &["## End of the output\n\n````text\n``` /home/anonx"]);
}

#[test]
fn an_output_that_holds_something_is_refused_before_the_command_runs() {
    let sandbox = project(&[("main.tf", "")]);
    for output in [".", "main.tf"] {
        sandbox.run(&format!("tfredact bug-report -o {output} -- touch ran")).exits(125);
    }
    assert_eq!(sandbox.ok("ls"), "main.tf\n");
}

#[test]
fn sensitive_values_keep_their_type_wherever_they_are_given() {
    let declared = "variable \"entry\" {\n  sensitive = true\n}\n";
    let sandbox = project(&[
        (
            "main.tf",
            &format!(
                "{declared}locals {{\n  a = \"open\"\n}}\nmodule \"m\" {{\n  source = \"./m\"\n  entry = local.a\n}}\n"
            ),
        ),
        ("m/main.tf", declared),
        ("terraform.tfvars", "entry = { who = \"postgres\", size = 4821, on = true, all = [\"red\"] }\n"),
        ("b.auto.tfvars.json", "{\"entry\": {\"who\": \"admin\", \"size\": 7719}}\n"),
    ]);
    let ran = sandbox.run("tfredact bug-report -o report -- terraform plan").exits(3);
    assert!(!ran.err.contains("still in the log"), "{}", ran.err);
    assert_hidden(
        &sandbox.ok("cat report/config/*.tf*"),
        &["postgres", "4821", "\"red\"", "admin", "7719", "\"open\""],
    );
    assert_has(
        &sandbox.read("report/config/terraform.tfvars"),
        &["who = \"secret-", "size = 1, on = true, all = [\"secret-"],
    );
    let json: serde_json::Value =
        serde_json::from_str(&sandbox.read("report/config/b.auto.tfvars.json")).unwrap();
    assert!(json["entry"]["size"].is_number() && json["entry"]["who"].is_string());
}

#[test]
fn keys_outside_files_and_what_feeds_a_secret_become_stand_ins() {
    let main = r#"locals {
  a        = [file("plain.txt"), file("deploy.pem"), file("../home/far.txt"), file("link.txt"), file("old.json")]
  b        = file("${path.module}/phrase.txt")
  password = local.b
  shell    = "/bin/sh"
}
"#;
    let sandbox = project(&[
        ("main.tf", main),
        ("plain.txt", "nothing to hide\n"),
        ("deploy.pem", "the first text\n"),
        ("../home/far.txt", "the second text\n"),
        ("phrase.txt", "the third text\n"),
        ("old.json", r#"{"lineage": "a", "serial": 3}"#),
    ]);
    sandbox.ok("ln -s ../home/far.txt link.txt");
    sandbox.run("tfredact bug-report -o report -- terraform plan").exits(3);
    assert_hidden(&everything(&sandbox), &["first text", "second text", "third text", "lineage", "far.txt"]);
    assert_eq!(sandbox.read("report/config/plain.txt"), "nothing to hide\n");
    assert_has(&sandbox.read("report/config/main.tf"), &["file(\"outside/file-1\")", "\"/bin/sh\""]);
    for name in ["deploy.pem", "outside/file-1", "link.txt", "phrase.txt"] {
        assert!(sandbox.read(&format!("report/config/{name}")).starts_with("secret-"));
        assert_has(&sandbox.read("report/README.md"), &[&format!("`config/{name}` is a stand-in")]);
    }
    assert_has(&sandbox.read("report/README.md"), &["`config/old.json` is left out"]);
}

#[test]
fn a_file_that_cannot_be_parsed_is_still_redacted() {
    let sandbox = project(&[("main.tf", &format!("resource \"a\" \"kvarnby\" {{\n  token = \"{TOKEN}\"\n"))]);
    sandbox.run("tfredact bug-report -o report -- terraform plan").exits(3);
    assert_hidden(&everything(&sandbox), &["kvarnby", TOKEN]);
    assert_has(&sandbox.read("report/README.md"), &["`config/main.tf` cannot be parsed"]);
}

#[test]
fn a_module_that_is_hard_to_read_still_has_its_sensitive_values_hidden() {
    let json = r#"{"variable": {"entry": {"sensitive": true}}, "locals": {"a": "\/${lower(\"A\")}"}}"#;
    for module in [("m/main.tf.json", json), ("m/main.tf", "variable \"entry\" {\n  sensitive = true\n")] {
        let sandbox =
            project(&[("main.tf", "module \"m\" {\n  source = \"./m\"\n  entry = \"red\"\n}\n"), module]);
        sandbox.run("tfredact bug-report -o report -- terraform plan").exits(3);
        assert_has(&sandbox.read("report/config/main.tf"), &["entry = \"secret-"]);
        assert_eq!(sandbox.read(&format!("report/config/{}", module.0)), module.1);
    }
}

#[test]
fn the_first_page_shows_the_errors_and_not_what_follows_them() {
    let sandbox = Sandbox::new();
    sandbox.write("printed", "before\n╷\n│ Error: one\n╵\nthe plan\n╷\n│ Error: two\n╵\nafter\n");
    sandbox.ok("tfredact bug-report -o report -- cat printed");
    assert_has(&sandbox.read("report/README.md"), &["text\n│ Error: one\n╵\n│ Error: two\n╵\n```"]);
}

#[test]
fn a_mistake_before_the_command_is_its_own_failure_and_harms_no_file() {
    let sandbox = project(&[("vars.json", "{\"a\": \"b\"}")]);
    for flags in ["-q run --bogus", "bug-report -- true", "run --secrets-from vars.json -o vars.json -- true"]
    {
        sandbox.run(&format!("tfredact {flags}")).exits(125);
    }
    assert_eq!(sandbox.read("vars.json"), "{\"a\": \"b\"}");
}
