//! The built-in rules can be read by someone who did not write them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use toml::{Spanned, Value};
use walkdir::WalkDir;

const LONGEST_WITHOUT_COMMENT: usize = 200;
const PATTERN_FIELDS: [&str; 8] =
    ["pattern", "key", "not_key", "unless", "after", "before", "not_after", "not_before"];

type Entries = BTreeMap<String, Spanned<Value>>;

#[derive(Deserialize)]
struct RuleFile {
    #[serde(default)]
    rule: Vec<Entries>,
}

fn patterns_of_rules(file: &str) -> Vec<Spanned<Value>> {
    let fields = toml::from_str::<RuleFile>(file).unwrap().rule.into_iter().flatten();
    fields.filter(|(name, _)| PATTERN_FIELDS.contains(&name.as_str())).map(|(_, pattern)| pattern).collect()
}

fn named_patterns(file: &str) -> Vec<Spanned<Value>> {
    toml::from_str::<Entries>(file).unwrap().into_values().collect()
}

/// The lines where a long pattern starts that has no line of comment in it or directly above it.
fn unexplained(file: &str, patterns: &[Spanned<Value>]) -> Vec<usize> {
    let is_comment = |line: &str| line.trim_start().starts_with("# ");
    let line_if_unexplained = |pattern: &Spanned<Value>| {
        let (source, above) = (pattern.get_ref().as_str().unwrap(), &file[..pattern.span().start]);
        let has_comment = source.lines().chain(above.lines().nth_back(1)).any(is_comment);
        (source.chars().count() > LONGEST_WITHOUT_COMMENT && !has_comment).then(|| above.lines().count())
    };
    patterns.iter().filter_map(line_if_unexplained).collect()
}

#[test]
fn every_long_pattern_has_a_comment() {
    let mut places = Vec::new();
    for entry in WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("rules")).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|ending| ending == "toml") {
            let file = fs::read_to_string(&path).unwrap();
            let read = if path.ends_with("lists/patterns.toml") { named_patterns } else { patterns_of_rules };
            let lines = unexplained(&file, &read(&file));
            places.extend(lines.iter().map(|line| format!("{}:{line}", path.display())));
        }
    }
    assert!(places.is_empty(), "lay these out under (?x), with comments:\n{}", places.join("\n"));
}

#[test]
fn a_comment_counts_only_in_a_pattern_or_directly_above_it() {
    let lines = |fields: &str| {
        let file = format!("[[rule]]\n{}\n", fields.replace("FULL", &"a".repeat(LONGEST_WITHOUT_COMMENT)));
        unexplained(&file, &patterns_of_rules(&file))
    };
    assert_eq!(lines("unless = 'FULL+'"), [2]);
    assert_eq!(lines("key = 'FULL # [0-9]'"), [2]);
    assert_eq!(lines("# Why.\nid = 'a'\npattern = 'FULL+'"), [4]);
    assert!(lines("pattern = 'FULL'").is_empty());
    assert!(lines("# Why.\npattern = 'FULL+'").is_empty());
    assert!(lines("pattern = '''(?x)\n  # Why.\n  FULL'''").is_empty());
}
