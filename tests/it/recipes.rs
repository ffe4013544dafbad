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
    for (fault, code) in [("", 3), ("TFREDACT_KEY=short", if script.contains("pipe.sh") { 1 } else { 125 })] {
        let sandbox = Sandbox::new();
        sandbox.program("terraform", &format!(
            "case \"$*\" in *init*) exit;; esac; echo Bearer {TOKEN}; echo password={TOKEN} >> ${{TF_LOG_PATH:-/dev/stderr}}; exit 3"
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
    try_job(&github.concat(), "STACK=app TF_LOG_PATH=logs/debug.log", "logs/*");
    let gitlab = scripts(&yaml("recipes/gitlab-ci.yml")["plan"]["script"]);
    try_job(&gitlab.join("\n"), "TF_LOG_PATH=safe/debug.log", "safe/*");
    for stage in ["plan", "apply"] {
        let atlantis = scripts(&yaml("recipes/atlantis.yaml")["workflows"]["default"][stage]["steps"]);
        try_job(&atlantis.join("\n"), "PLANFILE=plan", "/dev/null");
    }
    try_job("$PROJECT/recipes/pipe.sh plan", "", "safe.log");
}

#[test]
fn the_action_names_its_output_only_when_all_is_redacted() {
    let sandbox = Sandbox::new();
    sandbox.write("my logs/debug.log", SAMPLE);
    sandbox.write("../job", scripts(&yaml("action.yml")["runs"]["steps"]).concat());
    let step = |inputs: &str| {
        let runner = "RUNNER_TEMP=$TMPDIR GITHUB_OUTPUT=outputs INPUT_STRICT=true INPUT_HIDE=$'helm_release\\n$(touch ran)'";
        sandbox.run(&format!(": > outputs; {runner} {inputs} bash --noprofile --norc -eo pipefail ../job"))
    };
    step("INPUT_PATH='my logs'").exits(0);
    let redacted = sandbox.ok(". ./outputs; cat $path/debug.log");
    assert_hidden(&redacted, &[&SAMPLE_VALUES[..], &["helm_release"]].concat());
    assert!(!sandbox.path("ran").exists());
    for inputs in ["INPUT_PATH=$'my logs\\nabsent'", "INPUT_PATH='my logs' INPUT_KEY=short"] {
        step(inputs).exits(2);
        assert_eq!(sandbox.read("outputs"), "");
    }
}

#[test]
#[ignore = "needs actionlint"]
fn the_workflows_pass_actionlint() {
    // As a local action, so that the recipe's inputs and outputs are checked against action.yml.
    let copy = "git init -q; mkdir -p .github/workflows; cp $PROJECT/action.yml .; cp $PROJECT/.github/workflows/* .github/workflows";
    Sandbox::new().ok(&format!("{copy}; sed 's|OWNER/tfredact@main|./|' $PROJECT/recipes/github-actions.yml > .github/workflows/recipe.yml; actionlint"));
}
