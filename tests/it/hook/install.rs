//! Installing and removing the hooks, beside those of others.

use super::*;

#[test]
fn another_hook_keeps_running_under_its_own_name_and_comes_back() {
    let sandbox = Sandbox::new();
    let other = "#!/usr/bin/env sh\nbasename \"$0\" >> ran\ntest ! -e refuse\n";
    sandbox.write("hooks/pre-commit", other);
    sandbox.ok("git init -q; git config core.hooksPath hooks; chmod +x hooks/*; tfredact hook install; tfredact hook install");
    sandbox.ok("git commit --allow-empty -m first");
    assert_eq!(sandbox.read("ran"), "pre-commit\n");
    sandbox.run("touch refuse; git commit --allow-empty -m second").exits(1);
    sandbox.ok("tfredact hook uninstall; tfredact hook uninstall");
    assert_eq!(
        (sandbox.read("hooks/pre-commit").as_str(), sandbox.ok("ls hooks").as_str()),
        (other, "pre-commit\n")
    );
}

#[test]
fn outside_a_repository_it_says_so() {
    Sandbox::new().run("tfredact hook install").refuses("inside a git repository");
}

#[test]
fn another_pre_push_hook_gets_its_arguments_and_input_once_the_check_has_passed() {
    let sandbox = with_remote(ORDINARY, "");
    sandbox.ok("tfredact hook uninstall");
    sandbox.write(".git/hooks/pre-push", "#!/bin/sh\necho \"$1 $(cut -d ' ' -f 3)\" >> ran\n");
    sandbox.ok(
        "chmod +x .git/hooks/pre-push; tfredact hook install; git commit --allow-empty -m next; git push",
    );
    assert_blocked(&sandbox, "git add debug.log; git commit --no-verify -m raw; git push");
    assert_eq!(sandbox.read("ran"), "origin refs/heads/main\n");
}
