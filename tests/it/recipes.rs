//! The shell steps of the action and the recipes, with a Terraform that fails and a filter that fails.

use yaml_rust2::{Yaml, YamlLoader};

use crate::support::*;

fn yaml(path: &str) -> Yaml {
    YamlLoader::load_from_str(&std::fs::read_to_string(format!("{PROJECT}/{path}")).unwrap())
        .unwrap()
        .remove(0)
}

fn scripts(steps: &Yaml) -> Vec<String> {
    steps
        .clone()
        .into_iter()
        .filter_map(|step| Some(step["run"].as_str().or(step.as_str())?.to_owned()))
        .collect()
}

/// Runs a job twice. `uploads` is where its artifacts are.
fn try_job(script: &str, variables: &str, uploads: &str) {
    for (fault, code) in [("", 3), ("TFREDACT_KEY=short", 125)] {
        let sandbox = Sandbox::new();
        sandbox.program("terraform", &format!(
            "case \"$*\" in *init* | workspace*) exit;; esac; echo Bearer {TOKEN}; echo password={TOKEN} >> ${{TF_LOG_PATH:-/dev/stderr}}; exit 3"
        ));
        sandbox.write("../job", script);
        let console = sandbox.run(&format!("{variables} {fault} bash -e ../job")).exits(code).all();
        let uploaded = sandbox.run(&format!("cat {uploads}")).out;
        assert_hidden(&(console.clone() + &uploaded), &[TOKEN]);
        assert_eq!((console + &uploaded).contains("secret-caefa331"), fault.is_empty());
    }
}

#[test]
fn each_recipe_keeps_terraforms_status_and_uploads_nothing_raw() {
    let github = scripts(&yaml("recipes/github-actions.yml")["jobs"]["plan"]["steps"]);
    try_job(&github.concat(), "STACK=app", "logs/*");
    let gitlab = scripts(&yaml("recipes/gitlab-ci.yml")["plan"]["script"]);
    try_job(&gitlab.join("\n"), "", "safe/*");
    for stage in ["plan", "apply"] {
        let atlantis = scripts(&yaml("recipes/atlantis.yaml")["workflows"]["default"][stage]["steps"]);
        try_job(&atlantis.join("\n"), "PLANFILE=plan WORKSPACE=default", "/dev/null");
    }
    try_job("$PROJECT/recipes/pipe.sh plan", "", "safe.log");
}

#[test]
fn a_command_that_is_not_wrapped_puts_no_log_among_gitlabs_artifacts() {
    let (sandbox, job) = (Sandbox::new(), &yaml("recipes/gitlab-ci.yml")["plan"]);
    assert!(job["variables"].is_badvalue());
    sandbox.program("terraform", &format!("echo Bearer {TOKEN} >> ${{TF_LOG_PATH:-/dev/null}}"));
    sandbox.ok(&(scripts(&job["script"]).join("\n") + "\nterraform output"));
    assert_eq!(sandbox.read("safe/debug.log"), "Bearer secret-caefa331\n".repeat(2));
}

#[test]
fn the_github_recipe_works_where_the_secret_is_not_set() {
    let sandbox = Sandbox::new();
    sandbox.program("terraform", &format!("echo Bearer {TOKEN}"));
    sandbox.write("../job", scripts(&yaml("recipes/github-actions.yml")["jobs"]["plan"]["steps"]).concat());
    assert_has(&sandbox.ok("TFREDACT_KEY= STACK=app bash -e ../job"), &["Bearer secret-"]);
}

#[test]
#[ignore = "needs OpenTofu"]
fn atlantis_plans_and_applies_the_workspace_with_its_file_and_the_comments_arguments() {
    let sandbox = Sandbox::new();
    sandbox.program("terraform1.9.0", "exec tofu \"$@\"");
    let output = r#"output "all" { value = "${terraform.workspace} ${var.size} ${var.note}" }"#;
    sandbox.write("main.tf", format!("variable \"size\" {{}}\nvariable \"note\" {{}}\n{output}\n"));
    sandbox.write("env/staging.tfvars", "size = \"large\"\n");
    let note = r"a, b\,* $(touch ran) '";
    let escaped = |word: &str| word.chars().flat_map(|it| ['\\', it]).collect::<String>();
    for (stage, arguments) in [
        ("plan", format!("{},{}", escaped("-var"), escaped(&format!("note={note}")))),
        ("apply", String::new()),
    ] {
        sandbox.write(
            "../job",
            scripts(&yaml("recipes/atlantis.yaml")["workflows"]["default"][stage]["steps"]).concat(),
        );
        let step =
            "WORKSPACE=staging PLANFILE=\"$PWD/staging.tfplan\" ATLANTIS_TERRAFORM_VERSION=1.9.0 sh ../job";
        finish(sandbox.shell(step).env("COMMENT_ARGS", arguments)).exits(0);
    }
    assert_eq!(sandbox.ok("TF_WORKSPACE=staging tofu output -raw all"), format!("staging large {note}"));
    assert!(!sandbox.path("terraform.tfstate").exists() && !sandbox.path("ran").exists());
}

#[test]
#[ignore = "needs OpenTofu and util-linux's script"]
fn the_shell_recipe_shows_the_prompt() {
    let sandbox = Sandbox::new();
    sandbox.program("terraform", "exec tofu \"$@\"");
    sandbox.write("main.tf", "resource \"terraform_data\" \"a\" {}\n");
    let mut running = sandbox.start("script -qec \"$PROJECT/recipes/pipe.sh apply\" /dev/null");
    running.wait_for("Enter a value:");
    running.send("yes\n");
    running.wait_for("tfredact: ");
    assert_eq!(running.finish().0, Some(0));
    assert_has(&sandbox.read("safe.log"), &["[DEBUG]", "Apply complete"]);
}

fn run_action(sandbox: &Sandbox, inputs: &str) -> Ran {
    sandbox.write("../job", scripts(&yaml("action.yml")["runs"]["steps"]).concat());
    let runner = "RUNNER_TEMP=$TMPDIR GITHUB_OUTPUT=outputs INPUT_PATH='my logs' INPUT_STRICT=false";
    sandbox.run(&format!(": > outputs; {runner} {inputs} bash --noprofile --norc -eo pipefail ../job"))
}

#[test]
fn the_action_names_its_output_only_when_all_is_redacted() {
    let sandbox = Sandbox::new();
    sandbox.write("my logs/debug.log", format!("{SAMPLE}garden window\n"));
    sandbox.write("names", "\u{feff}garden\r\n\r\n$(touch ran)\r\nwindow");
    sandbox.write("wide", utf16("garden\n", u16::to_le_bytes));
    assert_hidden(&run_action(&sandbox, "TFREDACT_KEY= INPUT_HIDE_FROM=names").exits(0).all(), &["garden"]);
    let redacted = sandbox.ok(". ./outputs; cat $path/debug.log");
    assert_hidden(&redacted, &[&SAMPLE_VALUES[..], &["garden", "window"]].concat());
    assert!(!sandbox.path("ran").exists());
    for inputs in [
        "INPUT_PATH=$'my logs\\nabsent'",
        "INPUT_KEY=short",
        "INPUT_STRICT=yes",
        "INPUT_HIDE_FROM=absent",
        "INPUT_HIDE_FROM=wide",
        "HAS_HIDE=true",
    ] {
        run_action(&sandbox, inputs).exits(2);
        assert_eq!(sandbox.read("outputs"), "");
    }
}

#[test]
fn the_action_takes_strict_in_any_letter_case() {
    let sandbox = Sandbox::new();
    sandbox.write("my logs/debug.log", "from 10.4.5.6\n");
    for (value, stays) in [("true", false), ("True", false), ("FALSE", true)] {
        run_action(&sandbox, &format!("INPUT_STRICT={value}")).exits(0);
        assert_eq!(sandbox.ok(". ./outputs; cat $path/debug.log").contains("10.4.5.6"), stays, "{value}");
    }
}

#[test]
#[ignore = "needs actionlint"]
fn the_workflows_pass_actionlint() {
    // As a local action, so that the recipe's inputs and outputs are checked against action.yml.
    let copy = "git init -q; mkdir -p .github/workflows; cp $PROJECT/action.yml .; cp $PROJECT/.github/workflows/* .github/workflows";
    Sandbox::new().ok(&format!("{copy}; sed 's|OWNER/tfredact@main|./|' $PROJECT/recipes/github-actions.yml > .github/workflows/recipe.yml; actionlint"));
}
