//! A command that could lose something is refused before it writes.

use std::fs;
use std::time::Duration;

use crate::support::*;

const LINE: &str = "password=Vb7wq2Lr9Tz4\n";

fn with_files(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    names.iter().for_each(|name| sandbox.write(name, LINE));
    sandbox
}

#[track_caller]
fn assert_harmless(sandbox: &Sandbox, script: &str, cause: &str) {
    let listing = || sandbox.ok("find . | sort; find . -type f -exec cksum {} + | sort");
    let before = listing();
    sandbox.run(script).refuses(cause);
    assert_eq!(listing(), before);
}

#[test]
fn no_member_of_an_output_lands_on_an_input() {
    let sandbox = with_files(&["a.log", "b.tfvars", "p/logs/a.log", "p/logs/logs/a.log", "vars"]);
    sandbox.write("a.zip", zip(&[("a.zip", b"fine")]));
    for arguments in [
        "a.log b.tfvars -o .",
        "a.log -o p/../",
        "a.log -o absent/../a.log",
        "p/logs -o p",
        "a.zip -o .",
        "a.log --secrets-from vars -o vars",
        "a.log -o ~/.config/tfredact/key",
    ] {
        assert_harmless(&sandbox, &format!("tfredact {arguments}"), "is also the input");
    }
}

#[test]
fn run_writes_over_nothing_that_its_command_reads() {
    let sandbox = with_files(&["a.log"]);
    for command in ["cat < a.log", "sh -c 'sort <a.log; true'"] {
        assert_has(
            &sandbox.run(&format!("tfredact run -o a.log -- {command}")).exits(125).err,
            &["also the input"],
        );
        assert_eq!(sandbox.ok("cat a.log"), LINE);
    }
}

#[test]
fn no_output_lands_on_an_original() {
    let sandbox = with_files(&["a.log", "terraform.tfstate", "one/main.tf", "other/main.tf"]);
    for arguments in ["a.log -o terraform.tfstate", "a.log --review terraform.tfstate", "one -o other"] {
        assert_harmless(&sandbox, &format!("tfredact {arguments}"), "only copy");
    }
    sandbox.ok("tfredact one/main.tf > safe.tf");
}

#[test]
fn two_files_never_get_one_name() {
    let sandbox = with_files(&["one/a.log", "other/a.log"]);
    for name in ["logs/ovaskainen.log", "logs/Ovaskainen.log"] {
        sandbox.write(name, "in /home/ovaskainen\n");
    }
    for arguments in
        ["one/a.log other/a.log -o safe/", "one/a.log other/a.log -o a.tar", "one one/a.log --in-place"]
    {
        assert_harmless(&sandbox, &format!("tfredact {arguments}"), "written twice");
    }
    // Where the system ignores letter case, they are one file already.
    if fs::read_dir(sandbox.path("logs")).unwrap().count() == 2 {
        for output in ["--in-place", "-o safe", "-o safe.zip"] {
            assert_harmless(&sandbox, &format!("tfredact logs {output}"), "written twice");
        }
    }
}

#[test]
fn version_control_is_never_entered() {
    let sandbox = with_files(&["repo/a.log"]);
    sandbox.ok(
        "cd repo; git init -q; git add .; git commit -qm first; git remote add origin git@git.kvarnby.fi:a/b",
    );
    let history = || sandbox.ok("find repo/.git -type f -exec cksum {} + | sort");
    let before = history();
    sandbox.ok("tar -cf repo.tar repo");
    for script in ["repo -o safe", "repo.tar -o unpacked", "--in-place repo", "check repo"] {
        assert_has(
            &sandbox.run(&format!("tfredact {script}")).exits(0).err,
            &["repo/.git, which belongs to version"],
        );
    }
    assert_eq!(sandbox.ok("find safe unpacked -type f"), "safe/a.log\nunpacked/repo/a.log\n");
    sandbox.run("tfredact check repo.tar").exits(2);
    sandbox.run("tfredact repo/.git/objects -o safe").refuses("version control");
    sandbox.run("tfredact repo/a.log -o repo/.git/config").refuses("only copy");
    assert_eq!((history(), sandbox.read("repo/a.log")), (before, redact(LINE)));
}

#[test]
fn in_place_refuses_archives_and_streams() {
    let sandbox = with_files(&["logs/a.log", "stdin"]);
    sandbox.write("logs/b.log", zip(&[("a.log", LINE.as_bytes()), ("a.png", b"\x89PNG")]));
    sandbox.write("a.tar", tar(&[("a.log", LINE.as_bytes())]));
    for path in ["logs", "logs/b.log", "a.tar"] {
        assert_harmless(&sandbox, &format!("tfredact --in-place {path}"), "is an archive");
    }
    for script in ["echo other | tfredact --in-place -", "tfredact --in-place - < stdin"] {
        assert_harmless(&sandbox, script, "is not a file");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn in_place_refuses_a_log_that_is_open_for_writing() {
    let sandbox = with_files(&["logs/a.log", "logs/b.log"]);
    assert_harmless(
        &sandbox,
        "exec 3>> logs/b.log; tfredact --in-place logs 3>&-; exit $?",
        "open for writing",
    );
    sandbox.ok("exec 3< logs/b.log; tfredact --in-place logs");
}

/// Starts a long job on `logs`, and stops it while it has a temporary file.
fn stopped_in_mid_write(sandbox: &Sandbox, output: &str) -> Running {
    sandbox.write("logs/b.log", SAMPLE.repeat(40_000));
    let running = sandbox.start(&format!("tfredact --threads 1 logs {output}"));
    while sandbox.run("find . -name '.tfredact-*'").out.is_empty() {
        assert!(sandbox.read("logs/a.log") == LINE && !sandbox.path("safe/b.log").exists());
        std::thread::sleep(Duration::from_millis(1));
    }
    running.signal("STOP", false);
    running
}

#[test]
fn in_place_refuses_a_file_that_grew_or_was_replaced_in_mid_run() {
    for change in ["echo later >> logs/a.log", "echo later > new; mv new logs/a.log"] {
        let sandbox = with_files(&["logs/a.log"]);
        let running = stopped_in_mid_write(&sandbox, "--in-place");
        sandbox.ok(change);
        running.signal("CONT", false);
        assert_has(&running.finish().1, &["changed while it was read"]);
        assert!(sandbox.read("logs/a.log").ends_with("later\n"));
        assert_eq!(sandbox.ok("ls -A logs"), "a.log\nb.log\n");
    }
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    for (signal, output) in [("INT", "--in-place"), ("TERM", "-o safe")] {
        let sandbox = with_files(&["logs/a.log"]);
        let running = stopped_in_mid_write(&sandbox, output);
        running.signal(signal, false);
        running.signal("CONT", false);
        assert_eq!(running.finish().0, None);
        assert_eq!(sandbox.ok("find . -name '.tfredact-*'"), "");
    }
}

#[test]
fn a_folder_that_was_there_keeps_its_mode() {
    let sandbox = with_files(&["logs/a.log"]);
    sandbox.ok("chmod 700 logs; tar -cf a.tar -C logs .; mkdir -m 755 safe; tfredact a.tar -o safe");
    assert_eq!(sandbox.ok("ls -ld safe | cut -c1-10"), "drwxr-xr-x\n");
}
