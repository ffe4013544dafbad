//! What every command learns about whose job it is.

use crate::support::*;

/// What stays of `text`, with and without `--no-env`, after this set-up.
#[track_caller]
fn assert_learned(set_up: &str, text: &str, names: &[&str]) {
    let sandbox = Sandbox::new();
    sandbox.write("job.log", text);
    sandbox.ok("git init -q");
    for command in ["tfredact job.log", "tfredact run -- cat job.log"] {
        assert_hidden(&sandbox.ok(&format!("{set_up}; {command}")), names);
    }
    assert_eq!(sandbox.ok(&format!("{set_up}; tfredact --no-env job.log")), text);
}

#[test]
fn the_ci_systems_actor_owner_and_repository_are_learned() {
    let (text, names) =
        ("ask copper heron about silver meadow and amber lantern\n", ["heron", "meadow", "lantern"]);
    for variables in [
        "GITHUB_ACTOR=copper-heron GITHUB_REPOSITORY=silver-meadow/amber-lantern",
        "GITLAB_USER_LOGIN=copper-heron CI_PROJECT_PATH=silver-meadow/platform/amber-lantern",
        "PULL_AUTHOR=copper-heron BASE_REPO_OWNER=silver-meadow BASE_REPO_NAME=amber-lantern",
    ] {
        assert_learned(&format!("export {variables}"), text, &names);
    }
}

#[test]
fn gits_user_and_remotes_are_learned() {
    for remote in [
        "git@github.com:silver-meadow/amber-lantern.git",
        "https://someone@example.com:8443/silver-meadow/amber-lantern/",
        "https://dev.azure.com/silver-meadow/platform/_git/amber-lantern",
    ] {
        let set_up = format!("git config user.name 'Copper Heron'; git config remote.origin.url {remote}");
        assert_learned(
            &set_up,
            "the copper heron of silver meadow and amber lantern\n",
            &["heron", "meadow", "lantern"],
        );
    }
}

#[test]
fn public_owners_descriptive_names_and_local_remotes_stay() {
    let sandbox = Sandbox::new();
    let text = "hashicorp terraform infra amber lantern\n";
    sandbox.write("job.log", text);
    sandbox.ok("git init -q; git remote add origin /srv/amber-lantern; git remote add other git@github.com:hashicorp/infra");
    assert_eq!(sandbox.ok("GITHUB_REPOSITORY=hashicorp/terraform tfredact job.log"), text);
}
