//! Who imports whom, read from the paths in `src/`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

type ModulePath = Vec<String>;

/// Each module of one half of the crate, with each path into the crate that it names.
fn imports(half: &str) -> Vec<(ModulePath, ModulePath)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = WalkDir::new(source.join(half)).into_iter().map(|entry| entry.unwrap().into_path());
    let mut imports = Vec::new();
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "rs")) {
        let name = file.strip_prefix(&source).unwrap().with_extension("");
        let module: ModulePath =
            name.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect();
        let named = paths_in(&fs::read_to_string(&file).unwrap(), &module);
        imports.extend(named.into_iter().map(|path| (module.clone(), path)));
    }
    assert!(!imports.is_empty());
    imports
}

/// The paths that start with `crate` or `super`, from the crate's root and with braces spread out.
fn paths_in(code: &str, module: &[String]) -> Vec<ModulePath> {
    let mut code = Regex::new(r"//.*|pub\(in [^)]*\)").unwrap().replace_all(code, "").into_owned();
    let group = Regex::new(r"((?:\w+::)+)\{([^{}]*)\}").unwrap();
    while group.is_match(&code) {
        let spread = |found: &regex::Captures| {
            found[2]
                .split(',')
                .map(|item| format!("{}{}", &found[1], item.trim()))
                .collect::<Vec<_>>()
                .join(",")
        };
        code = group.replace_all(&code, spread).into_owned();
    }
    let resolve = |path: &str| {
        let mut resolved = module.to_vec();
        for part in path.split("::") {
            match part {
                "crate" => resolved.clear(),
                "super" => _ = resolved.pop(),
                "self" => {}
                part => resolved.push(part.to_owned()),
            }
        }
        resolved
    };
    Regex::new(r"\b(?:crate|super)(?:::\w+)+")
        .unwrap()
        .find_iter(&code)
        .map(|path| resolve(path.as_str()))
        .collect()
}

/// The imports that lie on a circle, or between two.
fn circles(mut edges: BTreeSet<(String, String)>) -> BTreeSet<(String, String)> {
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| {
            before.iter().any(|edge| edge.0 == *to) && before.iter().any(|edge| edge.1 == *from)
        });
        if edges == before {
            return edges;
        }
    }
}

#[test]
fn the_engine_names_nothing_outside_itself() {
    for (module, path) in imports("engine") {
        assert_eq!(path[0], "engine", "{module:?} names {path:?}");
    }
}

#[test]
fn the_parts_of_each_half_import_each_other_in_no_circle() {
    for half in ["engine", "shell"] {
        let mut edges = BTreeSet::new();
        for (module, path) in imports(half) {
            assert!(path.len() > 1, "{module:?} names {path:?}, and not the module that it is in");
            if let ([_, from, ..], [root, to, ..]) = (&module[..], &path[..])
                && root == half
                && from != to
            {
                // A re-export would hide a circle.
                assert!(to.starts_with(char::is_lowercase), "{module:?} names the re-export {path:?}");
                edges.insert((from.clone(), to.clone()));
            }
        }
        assert_eq!(circles(edges), BTreeSet::new(), "in the {half}");
    }
}

#[test]
fn nested_imports_and_long_circles_are_seen() {
    let module = ["engine", "find"].map(str::to_owned);
    let paths = paths_in("use crate::{a::{b, c}, d};\nuse super::e; // crate::f", &module);
    let paths: Vec<_> = paths.iter().map(|path| path.join("::")).collect();
    assert_eq!(paths, ["a::b", "a::c", "d", "engine::e"]);

    let edges =
        |pairs: &[(&str, &str)]| pairs.iter().map(|&(from, to)| (from.to_owned(), to.to_owned())).collect();
    let circle = [("a", "b"), ("b", "c"), ("c", "a")];
    assert_eq!(circles(edges(&[&circle[..], &[("c", "d")]].concat())), edges(&circle));
}
