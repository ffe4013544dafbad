//! The git hooks, under real commits and pushes.

mod choice;
mod fix;
mod framework;
mod install;
mod lfs;
mod push;

use crate::support::*;

const GIST: &str = "https://gist.github.com/4e1d.git";
const ORDINARY: &str = "https://git.example.com/infra.git";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0";
const PASSWORD: &str = "Kd4mXw8Rq2Zt";

fn repository(flags: &str) -> Sandbox {
    let sandbox = Sandbox::with_sample();
    sandbox.ok(&format!("git init -q; tfredact hook install {flags}"));
    sandbox
}

/// With one commit, which `origin` has. That remote goes by this address, and is really `../remote`.
fn with_remote(address: &str, flags: &str) -> Sandbox {
    let sandbox = repository(flags);
    sandbox.ok(&format!(
        "git init -q --bare ../remote; git config url.$PWD/../remote.insteadOf {address}
        git remote add origin {address}; echo hello > readme.md; git add readme.md; git commit -m first
        git push -u origin main"
    ));
    sandbox
}

#[track_caller]
fn assert_blocked(sandbox: &Sandbox, script: &str) -> String {
    let ran = sandbox.run(script).exits(1);
    assert_has(&ran.all(), &["is not safe to share", " secret"]);
    assert_hidden(&ran.all(), &SAMPLE_VALUES);
    ran.all()
}

/// The commands that a report advises, as one script.
fn advised(report: &str) -> String {
    let is_command = |line: &&str| line.starts_with("  git ") || line.starts_with("  tfredact ");
    report.lines().filter(is_command).collect::<Vec<_>>().join("; ")
}

#[test]
fn every_way_to_commit_is_checked() {
    let sandbox = repository("");
    assert_blocked(&sandbox, "echo ok > a.log; git add .; git commit -m first");
    sandbox.ok("git rm -q --cached debug.log; git commit -m first");
    assert_blocked(&sandbox, "cp debug.log a.log; git commit -a -m all");
    assert_blocked(&sandbox, "git commit -m path a.log");
    assert_blocked(
        &sandbox,
        "git worktree add -q ../linked; cd ../linked; cp ../work/debug.log .; git add .; git commit -m linked",
    );
    assert_blocked(&sandbox, "cp debug.log 'pöytä loki.LOG'; git add p*; git commit -m name");
    sandbox.write("wide.txt", utf16(&format!("\u{feff}{SAMPLE}"), u16::to_le_bytes));
    assert_blocked(&sandbox, "git reset -q; git add wide.txt; git commit -m wide");
}

#[test]
fn the_index_is_checked_and_not_the_work_tree() {
    let sandbox = repository("");
    assert_blocked(
        &sandbox,
        "git add debug.log; cp debug.log raw; echo clean > debug.log; git commit -m staged",
    );
    sandbox.ok("git add debug.log; cp raw debug.log; git commit -m clean");
    assert_eq!(
        (sandbox.ok("git show HEAD:debug.log").as_str(), sandbox.read("debug.log").as_str()),
        ("clean\n", SAMPLE)
    );
}

#[test]
fn a_missing_program_or_an_unreadable_file_blocks_the_commit() {
    let sandbox = repository("");
    sandbox.write("shot.log", PNG);
    let report = sandbox.run("git add shot.log; git commit -m image").exits(1).err;
    assert_has(&report, &["cannot check shot.log, which is", "--no-verify"]);
    assert_eq!(sandbox.ok(&format!("{}; git ls-files", advised(&report))), "");
    let script = "git reset -q; git config tfredact.program /absent; mv ../bin/tfredact ..; PATH=$(dirname $(command -v git)):/usr/bin:/bin";
    assert_has(
        &sandbox.run(&format!("{script} git commit --allow-empty -m none")).exits(1).err,
        &["tfredact is missing"],
    );
}

#[test]
fn a_blocked_commit_prints_a_short_summary_and_check_lists_each_place() {
    let sandbox = repository("");
    (10..40).for_each(|number| sandbox.write(&format!("run{number}.log"), SAMPLE.repeat(20)));
    let report = assert_blocked(&sandbox, "git add run*; git commit -m many");
    assert_has(&report, &["  run10.log:2: ", " secret, ", "  and 20 more files\n"]);
    assert!(report.lines().count() < 20, "{report}");
    assert_has(&sandbox.run("tfredact check --staged").exits(1).out, &["run39.log:20:", "secret ("]);
}

#[test]
fn the_advice_works_after_every_way_to_commit_and_from_any_folder() {
    for commit in ["git add .; git commit -m raw", "git commit -am raw", "git commit -m raw a.log"] {
        let sandbox = repository("");
        sandbox
            .ok("mkdir sub; echo fine > sub/a.log; git add sub; git commit -m first; mv debug.log sub/a.log");
        let report = assert_blocked(&sandbox, &format!("cd sub; {commit}"));
        sandbox.ok(&format!("cd sub; {}; git commit -m mended", advised(&report)));
        assert_eq!(sandbox.ok("git show HEAD:sub/a.log"), redact(SAMPLE), "{commit}");
    }
}
