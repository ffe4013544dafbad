//! The pre-commit framework.

use super::*;

#[test]
#[ignore = "needs the pre-commit framework"]
fn installing_both_in_any_order_runs_each_once() {
    let (ours, theirs) = ("tfredact hook install", "pre-commit install -t pre-commit -t pre-push");
    for order in [[theirs, ours, theirs], [ours, theirs, ours]] {
        let sandbox = with_remote(ORDINARY, "");
        let hook =
            "{id: own, name: own, entry: sh -c 'echo ran >> ../ran', language: system, always_run: true}";
        sandbox.write(".pre-commit-config.yaml", format!("repos:\n- repo: local\n  hooks:\n  - {hook}\n"));
        sandbox.ok(&format!("tfredact hook uninstall; {}", order.join("; ")));
        sandbox.ok("git add .pre-commit-config.yaml; git commit -m clean; git push");
        assert_eq!(sandbox.read("../ran"), "ran\nran\n");
        assert_blocked(&sandbox, "git add debug.log; git commit -m raw");
        assert_blocked(&sandbox, "git commit --no-verify -m raw; git push");
        sandbox.ok("tfredact hook uninstall; git push; pre-commit uninstall -t pre-commit -t pre-push");
        assert_eq!(sandbox.ok("ls .git/hooks | sed /sample/d"), "");
    }
}

#[test]
#[ignore = "needs the pre-commit framework"]
fn each_hook_of_the_manifest_runs_at_its_own_stage() {
    let sandbox = with_remote(GIST, "");
    let revision = sandbox.ok("git init -q ../copy; cd ../copy
        sed 's/language: rust/language: system/' $PROJECT/.pre-commit-hooks.yaml > .pre-commit-hooks.yaml
        git add .; git commit -qm copy; git rev-parse HEAD");
    let hooks = "  hooks:\n  - id: tfredact\n  - id: tfredact-push\n";
    let copy = sandbox.path("../copy");
    sandbox.write("../config.yaml", format!("repos:\n- repo: {}\n  rev: {revision}{hooks}", copy.display()));
    sandbox.ok("tfredact hook uninstall; pre-commit install -c ../config.yaml -t pre-commit -t commit-msg -t pre-push");
    sandbox.ok("echo more >> readme.md; git commit -am clean; git push");
    assert_blocked(&sandbox, "git add debug.log; git commit -m raw");
    assert_blocked(
        &sandbox,
        "git commit --no-verify -m raw; git rm -q debug.log; git commit -m mend; git push",
    );
}

#[test]
#[ignore = "needs the pre-commit framework, which builds the project"]
fn the_pre_commit_framework_installs_and_runs_the_hook() {
    let sandbox = Sandbox::with_sample();
    sandbox.ok("rm ../bin/tfredact; git init -q ../copy; cd $PROJECT; git ls-files -co --exclude-standard | tar -c -T - | tar -x -C ~/../copy");
    let revision = sandbox.ok("cd ../copy; git add .; git commit -qm copy; git rev-parse HEAD");
    let copy = sandbox.path("../copy");
    sandbox.write(
        ".pre-commit-config.yaml",
        format!("repos:\n- repo: {}\n  rev: {revision}  hooks:\n  - id: tfredact\n", copy.display()),
    );
    let commit = |script: &str| {
        let mut shell = sandbox.shell(script);
        // The build needs the caller's toolchain and network settings, and no optimising.
        shell.envs(std::env::vars().filter(|(name, _)| name != "PATH" && !name.starts_with("GIT_")));
        shell
            .env("PRE_COMMIT_HOME", sandbox.path("../cache"))
            .env("GIT_CONFIG_GLOBAL", sandbox.path("../home/.gitconfig"));
        finish(shell.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").env("CARGO_PROFILE_RELEASE_LTO", "false"))
    };
    let blocked = commit("git init -q; pre-commit install; git add .; git commit -m raw").exits(1);
    assert_has(&blocked.all(), &["debug.log:2: ", " secret"]);
    commit("echo clean > debug.log; git commit -am clean").exits(0);
}
