//! A team's lists: what to hide, what to keep and which files to leave out.

use crate::support::*;

#[test]
fn an_entry_matches_its_spellings_and_not_the_inside_of_a_public_word() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", "Creating ING for Silver Bank, silver-bank, SilverBank and silver_bank\n");
    let output = sandbox.ok("tfredact a.log --hide ING --hide 'Silver Bank' --skip unknown");
    assert!(output.starts_with("Creating name-"), "{output}");
    assert_hidden(&output, &["silver", "bank"]);
}

#[test]
fn a_list_is_read_however_it_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", "we told the walrus, Pelican, Inc. and the otter about our customers\n");
    let list = "\u{feff}# customers\r\n\r\n  walrus \r\n\"Pelican, Inc.\"\r\notter";
    sandbox.write("plain.txt", list);
    sandbox.write("wide.txt", utf16(list, u16::to_le_bytes));
    let output = sandbox.ok("tfredact a.log --hide-from plain.txt");
    assert_hidden(&output, &["walrus", "pelican", "otter"]);
    assert_has(&output, &["about our customers"]);
    assert_eq!(sandbox.ok("tfredact a.log --hide-from wide.txt"), output);
    sandbox.run("tfredact a.log --hide-from missing.txt").refuses("missing.txt");
    sandbox.run("tfredact a.log --hide-from plain.txt -o plain.txt").refuses("is also the input");
}

#[test]
fn lists_of_ten_thousand_entries_work() {
    let sandbox = Sandbox::new();
    let list = |entry: fn(u32) -> String| (0..10_000).map(|n| entry(n) + "\n").collect::<String>();
    sandbox.write("hide.txt", list(|n| format!("Copper Kettle {n}")));
    sandbox.write("keep.txt", list(|n| format!("88.{}.{}.0/24", n / 256, n % 256)));
    sandbox.write("a.log", "the copper-kettle-9999 is at 88.39.15.7 and not 88.39.16.7\n");
    let output = sandbox.ok("tfredact a.log --hide-from hide.txt --keep-from keep.txt");
    assert_has(&output, &["the name-", " 88.39.15.7 and not ip-"]);
}

#[test]
fn a_keep_that_can_keep_nothing_gets_a_warning() {
    let ran = Sandbox::new().run("echo ok | tfredact --keep kvarnby --keep user-0a1b2c3d").exits(0);
    assert_has(&ran.err, &["entry 2 of `keep` can keep nothing"]);
    assert!(!ran.err.contains("entry 1"));
}

#[test]
fn a_hidden_secret_is_never_revealed() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", "say walrus\n");
    let options = "--hide-secret walrus";
    let output = sandbox.ok(&format!("tfredact a.log {options} | tfredact reveal --from a.log {options}"));
    assert!(output.starts_with("say secret-"), "{output}");
    let redactor = builder().hide_secret("walrus").build().unwrap();
    assert_eq!(redactor.redact(b"say walrus\n").unwrap(), output.as_bytes());
}

#[test]
fn every_named_configuration_is_trusted() {
    let sandbox = Sandbox::new();
    sandbox.write("one.toml", "hide = ['walrus']");
    sandbox.write("two.toml", "keep = ['88.12.40.7']");
    sandbox.write("../team.toml", "keep = ['88.12.40.8']");
    sandbox.write("a.log", "walrus 88.12.40.7 88.12.40.8 88.12.40.9");
    let output =
        sandbox.ok("TFREDACT_CONFIG=../team.toml tfredact a.log --config one.toml --config two.toml");
    assert_has(&output, &["name-", " 88.12.40.7 88.12.40.8 ip-"]);
    sandbox.run("TFREDACT_CONFIG=gone.toml tfredact a.log").refuses("gone.toml");
}

#[test]
fn exclude_leaves_files_of_a_folder_or_an_archive_out() {
    let sandbox = Sandbox::new();
    let names = ["a.log", "deep/b.tmp", "deep/cache/c.log", "deep/d.log", "top/e.log", "deep/top/f.log"];
    names.iter().for_each(|name| sandbox.write(&format!("logs/{name}"), SAMPLE));
    sandbox.write("logs.zip", zip(&names.map(|name| (name, SAMPLE.as_bytes()))));
    for input in ["logs", "logs.zip"] {
        let globs = "--exclude '*.tmp' --exclude cache/ --exclude 'top/*.log'";
        let script = format!("rm -rf out; tfredact {input} {globs} -o out/; find out -type f | sort");
        assert_eq!(sandbox.ok(&script), "out/a.log\nout/deep/d.log\nout/deep/top/f.log\n");
    }
    sandbox.run("tfredact check logs --exclude '*.{log,tmp}'").exits(0);
    sandbox.run("tfredact check logs/a.log --exclude '*.log'").exits(1);
    sandbox.run("tfredact check logs --exclude '[a'").refuses("entry 1 of `exclude` is not a glob");
}

#[test]
fn only_a_trusted_exclude_exempts_a_file_from_the_hook() {
    let sandbox = Sandbox::new();
    sandbox.write("fixtures/debug.log", SAMPLE);
    sandbox.write("tfredact.toml", "exclude = ['fixtures/']");
    sandbox.ok("cp tfredact.toml ../team.toml; git init -q; tfredact hook install; git add .");
    assert_has(&sandbox.run("git commit -m a").exits(1).all(), &["are ignored", "is not safe to share"]);
    sandbox.ok("TFREDACT_CONFIG=$PWD/../team.toml git commit -m a");
}
