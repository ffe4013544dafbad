//! After any command on any tree, each input is untouched or replaced by its full redaction, and nothing
//! has changed but what the command named.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::*;

const FOLDERS: &[&str] = &["", "", "logs/", "logs/", "logs/logs/", "logs/ovaskainen/", "logs/.git/", "safe/"];
const LOGS: &[&str] = &["a.log", "b.log", "c.log", "ovaskainen.log", "Ovaskainen.log", "out.txt"];
const ORIGINALS: &[&str] = &["main.tf", ".env"];
const OUTPUTS: &[&str] = &[
    ".",
    "logs",
    "safe",
    "safe/",
    "new/",
    "../work/logs/",
    "a.log",
    "main.tf",
    "new.zip",
    "new.tar.gz",
    "new.log",
];

#[derive(Clone, Debug)]
enum Sort {
    Text,
    Image,
    Link,
    Zip(Vec<String>),
    Tar(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
enum Node {
    File(Vec<u8>, u32),
    Folder(u32),
    Link(PathBuf),
}

type Snapshot = BTreeMap<PathBuf, Node>;

fn name() -> impl Strategy<Value = String> {
    let file = prop_oneof![6 => select(LOGS), 1 => select(ORIGINALS)];
    (select(FOLDERS), file).prop_map(|(folder, file)| format!("{folder}{file}"))
}

fn sort() -> impl Strategy<Value = Sort> {
    let names = || prop::collection::btree_set(name(), 1..4).prop_map(Vec::from_iter);
    prop_oneof![
        10 => Just(Sort::Text),
        1 => Just(Sort::Image),
        1 => Just(Sort::Link),
        1 => names().prop_map(Sort::Zip),
        1 => names().prop_map(Sort::Tar),
    ]
}

/// Differs from file to file, so that one cannot stand in for another.
fn text(number: usize) -> String {
    format!("step {number}\npassword={TOKEN}\nin /home/ovaskainen\nend of step {number}\n")
}

/// Gives the texts that each path holds, outside version control.
fn plant(sandbox: &Sandbox, tree: &BTreeMap<String, Sort>) -> Vec<(PathBuf, String)> {
    let mut texts = Vec::new();
    for (number, (name, sort)) in tree.iter().enumerate() {
        let inner = match sort {
            Sort::Text => std::slice::from_ref(name),
            Sort::Zip(names) | Sort::Tar(names) => names,
            _ => &[],
        };
        let contents: Vec<_> = (0..inner.len()).map(|at| text(10 * number + at)).collect();
        let members: Vec<_> =
            inner.iter().zip(&contents).map(|(name, it)| (&name[..], it.as_bytes())).collect();
        match sort {
            Sort::Text => sandbox.write(name, &contents[0]),
            Sort::Image => sandbox.write(name, b"\x89PNG"),
            Sort::Zip(_) => sandbox.write(name, zip(&members)),
            Sort::Tar(_) => sandbox.write(name, tar(&members)),
            Sort::Link => _ = sandbox.ok(&format!("mkdir -p $(dirname {name}); ln -s $PWD/b.log {name}")),
        }
        let shared =
            inner.iter().zip(contents).filter(|(inner, _)| !format!("{name}{inner}").contains(".git"));
        texts.extend(shared.map(|(_, content)| (name.into(), content)));
    }
    texts
}

fn snapshot(root: &Path) -> Snapshot {
    let entries = walkdir::WalkDir::new(root).min_depth(1).into_iter().map(Result::unwrap);
    let node = |path: &Path| match path.symlink_metadata().unwrap() {
        it if it.is_symlink() => Node::Link(path.read_link().unwrap()),
        it if it.is_dir() => Node::Folder(it.permissions().mode()),
        it => Node::File(fs::read(path).unwrap(), it.permissions().mode()),
    };
    entries.map(|entry| (entry.path().strip_prefix(root).unwrap().to_owned(), node(entry.path()))).collect()
}

fn is_under(path: &Path, root: &str) -> bool {
    root == "." || path.starts_with(root.trim_start_matches("../work/"))
}

fn is_original(path: &Path) -> bool {
    ORIGINALS.iter().any(|name| path.ends_with(name)) || path.starts_with("logs/.git")
}

/// Every node is still there once: as it was, or as its redaction if it is an input that may be replaced.
fn assert_replaced(before: &Snapshot, after: &Snapshot, inputs: &[&str]) {
    let mut left: Vec<_> = after.values().collect();
    for (path, node) in before {
        let is_input = inputs.iter().any(|input| is_under(path, input));
        assert!(is_input || after.get(path) == Some(node), "{path:?} is no input");
        let expected = match node {
            Node::File(content, mode) if is_input && !is_original(path) && content.starts_with(b"step") => {
                Node::File(redact(str::from_utf8(content).unwrap()).into(), *mode)
            }
            _ => node.clone(),
        };
        let found = left.iter().position(|it| **it == expected);
        left.swap_remove(found.unwrap_or_else(|| panic!("{path:?} is lost")));
    }
    assert_eq!(left, [] as [&Node; 0]);
}

/// All the text under a path, archives included, by way of a second run.
fn text_under(sandbox: &Sandbox, output: &str) -> String {
    let unpack = "for round in 1 2; do find ../all -type f | while read -r file; do \
        tfredact -q \"$file\" -o \"$file.$round/\" || true; done; done";
    sandbox.run(&format!("mkdir ../all; cp -RP {output} ../all/copy; {unpack}; grep -rah '' ../all")).out
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::with_cases(96) })]

    #[test]
    fn no_command_harms_an_input_or_changes_anything_else(
        tree in prop::collection::btree_map(name(), sort(), 1..6),
        picks in prop::collection::vec((any::<Index>(), 0..3usize), 1..3),
        output in prop::option::weighted(0.6, select(OUTPUTS)),
    ) {
        let sandbox = Sandbox::new();
        let (texts, names) = (plant(&sandbox, &tree), Vec::from_iter(tree.keys()));
        let inputs: Vec<_> = picks.iter().map(|(pick, up)| {
            let path = Path::new(pick.get(&names)).ancestors().nth(*up).and_then(Path::to_str);
            path.filter(|path| !path.is_empty()).unwrap_or(".")
        }).collect();
        // A named link is read through, which makes its target an input too.
        let follows_link = inputs.iter().any(|input| matches!(tree.get(*input), Some(Sort::Link)));
        let flag = output.map_or("--in-place".to_owned(), |output| format!("-o {output}"));

        let before = snapshot(&sandbox.path(""));
        let ran = sandbox.run(&format!("tfredact --no-env {} {flag}", inputs.join(" ")));
        let after = snapshot(&sandbox.path(""));

        match output {
            _ if ran.code != 0 && !ran.err.contains("as named above") => {
                prop_assert_eq!((ran.code, &after), (2, &before), "{}", ran.err);
            }
            None => assert_replaced(&before, &after, &inputs),
            Some(output) => {
                for path in before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path)) {
                    let is_input = inputs.iter().any(|input| is_under(path, input)) || (follows_link && path == "b.log");
                    let was_original = matches!(before.get(path), Some(Node::File(..))) && is_original(path);
                    prop_assert!(is_under(path, output) && !is_input && !was_original, "{path:?} has changed");
                }
                let written = text_under(&sandbox, output.trim_start_matches("../work/"));
                for (_, text) in texts.iter().filter(|(path, _)| inputs.iter().any(|input| is_under(path, input))) {
                    prop_assert!(written.contains(&redact(text)), "{text} is not in {output}");
                }
            }
        }
    }
}

#[test]
fn names_that_clash_in_an_inner_archive_are_refused_before_anything_is_written() {
    let (sandbox, content) = (Sandbox::new(), text(0));
    sandbox.write("logs/a.log", &content);
    sandbox.write(
        "logs/b.zip",
        zip(&["ovaskainen.log", "Ovaskainen.log"].map(|name| (name, content.as_bytes()))),
    );
    sandbox.run("tfredact logs -o safe").refuses("Rename one of the two");
    assert!(!sandbox.path("safe").exists());
}

#[test]
fn a_record_of_nothing_but_brackets_is_refused_before_it_fills_the_memory() {
    let script = "ulimit -d 1000000; set +o pipefail; head -c 30000000 /dev/zero | tr '\\0' '{' | tfredact";
    Sandbox::new().run(script).refuses("million brackets");
}

#[test]
fn many_values_on_one_line_are_not_each_read_to_its_end() {
    let sandbox = Sandbox::new();
    sandbox.write("long.log", "[INFO] password: winter is set ".repeat(100_000));
    assert_hidden(&sandbox.ok("ulimit -t 120; tfredact long.log"), &["winter"]);
}
