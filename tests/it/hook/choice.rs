//! Which files are checked, and for what.

use super::*;

#[test]
fn source_files_are_checked_only_in_a_gist_or_with_all() {
    let sandbox = repository("");
    sandbox.ok("mv debug.log main.tf; git add .; git commit -m source");
    assert_blocked(&sandbox, "tfredact hook install --all; echo >> main.tf; git commit -am all");
    assert_blocked(
        &sandbox,
        "tfredact hook install; git remote add origin git@gist.github.com:abc123.git; git commit -am gist",
    );
}

#[test]
fn logs_plans_and_state_are_known_by_name() {
    let sandbox = repository("");
    sandbox.write("raw", format!("password={PASSWORD}\n"));
    let names = "crash.log.1 debug apply.err plan.json ci/Build_Output.txt old.tfstate.backup a.log.2.gz";
    for name in names.split(' ') {
        let script = format!("git reset -q; install -D raw {name}; git add {name}; git commit -m raw");
        assert_has(&assert_blocked(&sandbox, &script), &[name]);
    }
}

#[test]
fn logs_plans_and_state_are_known_by_content() {
    let sandbox = repository("");
    let value = format!(r#"{{"password":"{PASSWORD}"}}"#);
    let plan = format!("$ make\r\n\x1b[1mPlan:\x1b[0m 1 to add, 0 to change, 0 to destroy.\r\n{value}\r\n");
    let files = [
        ("notes.md", SAMPLE.into()),
        ("wide", utf16(&format!("\u{feff}{SAMPLE}"), u16::to_le_bytes)),
        ("packed", gzip(SAMPLE.as_bytes())),
        ("bundle.zip", zip(&[("inner.zip", &zip(&[("first", SAMPLE.as_bytes())]))])),
        ("review.txt", plan.into()),
        (
            "a.json",
            format!(r#"{{"format_version":"1.2","terraform_version":"1.9.5","variables":{value}}}"#).into(),
        ),
        ("b.json", format!(r#"{{"version": 4, "terraform_version": "1.9.5", "outputs": {value}}}"#).into()),
        ("traced.log", format!("#!/bin/sh\nsops_mac=ENC[\n{value}\n").into()),
    ];
    for (name, content) in files {
        sandbox.write(name, content);
        assert_blocked(&sandbox, &format!("git reset -q; git add {name}; git commit -m raw"));
    }
    sandbox.write("saved", zip(&[("tfplan", b"\x08\x03"), ("tfstate", b"{}")]));
    let report = sandbox.run("git reset -q; git add saved; git commit -m plan").exits(1).err;
    assert_has(&report, &["cannot check saved, which is a saved Terraform plan"]);
}

#[test]
fn source_passes_without_a_word() {
    let sandbox = repository("--fix");
    let text = format!("Maija Virtanen <maija@kvarnby.fi>\nhttps://pypi.kvarnby.fi/ password={PASSWORD}\n");
    for name in ["LICENSE.txt", "CMakeLists.txt", "requirements.txt", "log.go", ".env.example"] {
        sandbox.write(name, &text);
    }
    sandbox.write("bin/debug", format!("#!/bin/sh\n{SAMPLE}"));
    sandbox.write("guide.md", format!("# What you will see\n\n{SAMPLE}"));
    sandbox.write("logo.png", PNG);
    sandbox.write("lambda.zip", zip(&[("main.py", text.as_bytes()), ("logo.png", PNG)]));
    sandbox.write("locked.tfvars", b"\0GITCRYPT\0\x93\x01\xfe");
    assert_eq!(sandbox.run("rm debug.log; git add .; git commit -qm source").exits(0).all(), "");
    assert_eq!(sandbox.ok("git status --short"), "");
}

#[test]
fn variables_are_checked_for_secrets_alone() {
    let sandbox = repository("");
    sandbox.write("live.tfvars", "host = \"db.kvarnby.fi\"\nowner = \"maija@kvarnby.fi\"\n");
    sandbox.write(".env", "HOST=db.kvarnby.fi\n");
    sandbox.ok("git add live.tfvars .env; git commit -m names");
    for name in ["live.tfvars", ".env"] {
        let script =
            format!("git restore .; echo 'password=\"{PASSWORD}\"' >> {name}; git commit -am secret");
        assert_has(&assert_blocked(&sandbox, &script), &[&format!("  {name}:"), ": 1 secret\n"]);
    }
}

#[test]
fn in_a_gist_the_files_already_there_teach_and_do_not_block() {
    let sandbox = with_remote(GIST, "");
    sandbox.write("shot.png", PNG);
    sandbox.ok("echo 'password=\"purple monkey dishwasher\"' > old.md; git add old.md shot.png");
    sandbox.ok("git commit --no-verify -m old; git push --no-verify");
    sandbox.ok("echo fine > new.md; git add new.md; git commit -m fine; git push");
    let report = assert_blocked(&sandbox, "echo try purple monkey dishwasher > new.md; git commit -am bare");
    assert!(!report.contains("old.md"), "{report}");
    assert_blocked(&sandbox, "git commit --no-verify -am bare; git push");
}

#[test]
fn a_folder_of_source_keeps_its_name_and_a_folder_of_logs_does_not() {
    let sandbox = repository("--fix");
    sandbox.ok("mkdir -p kvarnby/mvirtanen; touch kvarnby/main.tf; mv debug.log kvarnby/mvirtanen");
    let names = sandbox.ok("git add .; git commit -qm first; git ls-files");
    assert_has(&names, &["kvarnby/main.tf\nkvarnby/user-", "/debug.log"]);
}

#[test]
fn a_merge_does_not_answer_for_what_a_remote_has() {
    let sandbox = with_remote(ORDINARY, "");
    sandbox.ok("git switch -qc side; git add debug.log; git commit -nm raw; git switch -q main");
    assert_blocked(&sandbox, "git merge --no-ff --no-commit side; git commit -m merge");
    sandbox.ok("git push --no-verify origin side; tfredact hook run; echo more >> debug.log");
    assert_blocked(&sandbox, "git commit -am edited");
    sandbox.ok("git commit -m merge; git push");
}
