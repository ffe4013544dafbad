//! `--fix`

use super::*;

#[test]
fn fix_commits_the_redacted_content_and_leaves_the_working_file() {
    let sandbox = repository("--fix");
    sandbox.ok("chmod +x debug.log; git add .; git commit -m first");
    assert_eq!(sandbox.ok("git show HEAD:debug.log"), redact(SAMPLE));
    assert_has(&sandbox.ok("git ls-tree HEAD debug.log"), &["100755"]);
    assert_eq!(sandbox.read("debug.log"), SAMPLE);
    sandbox.ok(
        "echo more >> debug.log; git commit -m path debug.log; echo again >> debug.log; git commit -am all",
    );
    assert_hidden(&sandbox.ok("git log -p"), &SAMPLE_VALUES);
}

#[test]
fn it_says_why_the_working_file_differs_and_leaves_clean_files_alone() {
    let sandbox = repository("--fix");
    sandbox.write("wide.log", utf16("\u{feff}all is well\n", u16::to_le_bytes));
    assert_has(&sandbox.run("git add .; git commit -m first").exits(0).err, &["still hold the raw text"]);
    assert_eq!(sandbox.ok("git status --short"), " M debug.log\n");
}

#[test]
fn it_never_commits_a_redacted_original() {
    let state = format!(r#"{{"version": 4, "terraform_version": "1.9.5", "password": "{PASSWORD}"}}"#);
    let text = format!("password=\"{PASSWORD}\"\n");
    let ordinary = [("terraform.tfstate", &state), ("output.json", &state), ("live.tfvars", &text)];
    let gist = [("requirements.txt", &text), ("main.tf", &text), ("output.json", &state)];
    for (address, files) in [(ORDINARY, ordinary), (GIST, gist)] {
        let sandbox = with_remote(address, "--fix");
        for (name, content) in files {
            sandbox.write(name, content);
            let report = assert_blocked(&sandbox, &format!("git add {name} debug.log; git commit -m raw"));
            assert_eq!(sandbox.ok(&format!("git show :{name}")), *content);
            let staged = sandbox.ok(&format!("{}; git diff --cached --name-only", advised(&report)));
            assert_eq!(staged, "debug.log\n");
        }
    }
}

#[test]
fn a_redacted_name_never_takes_the_place_of_another_file() {
    let sandbox = repository("--fix");
    sandbox.ok("echo one > mvirtanen.log; echo two > Mvirtanen.log; git add .");
    let staged = sandbox.ok("git ls-files --stage");
    assert_has(&sandbox.run("git commit -m both").exits(1).err, &["which another file has too"]);
    assert_eq!(sandbox.ok("git ls-files --stage"), staged);

    sandbox.ok("git reset -q Mvirtanen.log; git commit -m one");
    assert_hidden(&sandbox.ok("git log -p"), &SAMPLE_VALUES);
    let second = sandbox.run("git add Mvirtanen.log debug.log; git commit -m two").exits(1);
    assert_has(&second.err, &["which another file has too"]);
    assert_has(&sandbox.ok("git log -p"), &["+one"]);
}

#[test]
fn a_commit_by_path_leaves_no_raw_text_staged() {
    let sandbox = repository("--fix");
    sandbox.ok("git worktree add -q ../linked; cd ../linked; cp ../work/debug.log .");
    for folder in ["work", "linked"] {
        let status = sandbox.ok(&format!(
            "cd ../{folder}; echo later > later.md; cp debug.log mvirtanen.log; git add .
            git commit -qm path debug.log mvirtanen.log; git diff --cached --name-only"
        ));
        assert_eq!(status, "later.md\n");
        assert_hidden(
            &sandbox.ok(&format!("cd ../{folder}; git ls-files; git grep --cached .")),
            &SAMPLE_VALUES,
        );
    }
}

#[test]
fn the_advice_redacts_a_log_with_what_a_file_that_it_leaves_out_gives_away() {
    for commit in ["git add .; git commit -m raw", "git commit -am raw"] {
        let sandbox = repository("");
        sandbox.ok("touch .env; echo fine > debug.log; git add .; git commit -m first");
        sandbox.ok("echo 'PASSWORD=\"purple monkey\"' > .env; echo try purple monkey > debug.log");
        let report = assert_blocked(&sandbox, commit);
        sandbox.run(&format!("{}; git commit -m mended", advised(&report))).exits(0);
        assert_hidden(&sandbox.ok("git log -p"), &["purple monkey"]);
    }
}
