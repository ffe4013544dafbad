//! The pre-push hook.

use super::*;

const RAW_BRANCH: &str =
    "git switch -qc side; git add debug.log; git commit --no-verify -m raw; git switch -q main
    git commit --allow-empty -m next";

#[test]
fn no_way_into_the_history_reaches_the_remote_and_the_advice_takes_it_out() {
    let ways = [
        "git merge --no-edit side",
        "git cherry-pick side",
        "git rebase main side; git switch -qC main",
        "git merge --no-edit side; echo fine > debug.log; git commit -am mend",
    ];
    for (address, way) in [GIST, ORDINARY].into_iter().flat_map(|address| ways.map(|way| (address, way))) {
        let sandbox = with_remote(address, "--fix");
        sandbox.ok(&format!("{RAW_BRANCH}; {way}"));
        let report = assert_blocked(&sandbox, "git push");
        sandbox.ok(&format!("{}; git commit -m again; git push", advised(&report)));
        let uploaded = sandbox.ok("git -C ../remote cat-file --batch-all-objects --batch");
        assert_has(&uploaded, &["debug.log"]);
        assert_hidden(&uploaded, &SAMPLE_VALUES);
    }
}

#[test]
fn what_only_a_merge_itself_adds_is_checked() {
    let sandbox = with_remote(ORDINARY, "");
    sandbox.ok("git switch -qc side; git commit --allow-empty -m side; git switch -q main");
    sandbox.ok("git merge --no-ff --no-commit side; git add debug.log; git commit --no-verify -m merge");
    assert_blocked(&sandbox, "git push");
}

#[test]
fn every_ref_is_checked_and_a_deletion_passes() {
    let sandbox = with_remote(ORDINARY, "");
    sandbox.ok(&format!("{RAW_BRANCH}; git tag -am release v1 side"));
    assert_has(&assert_blocked(&sandbox, "git push origin main side"), &["Switch to a branch that holds"]);
    assert_blocked(&sandbox, "git push --tags");
    sandbox.ok("git push origin main main:other; git push origin :other; git push");
}

#[test]
fn what_the_remote_has_already_does_not_block() {
    let sandbox = with_remote(ORDINARY, "");
    sandbox.ok("git add debug.log; git commit -nm raw; git push --no-verify; git switch -qc topic main~");
    sandbox.ok("git commit --allow-empty -m work; git merge --no-edit main; git push origin topic");
}

#[test]
fn a_forced_push_over_a_commit_that_was_never_fetched_is_checked() {
    let sandbox = with_remote(GIST, "");
    sandbox.ok("git clone -q ../remote ../other; cd ../other; git commit --allow-empty -m theirs; git push");
    assert_blocked(&sandbox, "git add debug.log; git commit -nm raw; git push --force");
}

#[test]
fn a_first_push_to_a_gist_checks_all_of_the_history() {
    let sandbox = with_remote(ORDINARY, "");
    sandbox
        .ok(&format!("echo password={PASSWORD} > main.tf; git add main.tf; git commit -m source; git push"));
    sandbox.ok(&format!("git init -q --bare ../gist; git config url.$PWD/../gist.insteadOf {GIST}"));
    assert_blocked(&sandbox, &format!("git push {GIST} main"));
    let report = assert_blocked(&sandbox, &format!("git remote set-url origin {GIST}; git push"));
    sandbox.ok(&format!("{}; git reset -q main.tf; git commit -m again; git push", advised(&report)));
    assert_eq!(sandbox.ok("git -C ../gist log --format= --name-only"), "readme.md\n");
}

#[test]
fn by_hand_it_checks_the_current_branch() {
    let sandbox = with_remote(ORDINARY, "");
    sandbox.ok("tfredact hook push; git add debug.log; git commit -nm raw");
    assert_blocked(&sandbox, "tfredact hook push");
}
