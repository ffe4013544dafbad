//! Builds the files of `rules/` into the binary, so that adding one takes no Rust.
//!
//! The rules go in twice. Every run reads them as compact JSON without their examples, which is
//! several times quicker than TOML; `rules list` and `rules test` read them in full.

#[path = "src/engine/lexicon/packing.rs"]
#[expect(dead_code, reason = "the build packs what the engine unpacks")]
mod packing;
#[path = "src/engine/lexicon/standing.rs"]
#[expect(dead_code, reason = "the build packs what the engine unpacks")]
mod standing;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use standing::{English, Standing, Usage};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let mut files = Vec::new();
    for folder in ["rules/vendors", "rules"] {
        let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<std::io::Result<Vec<PathBuf>>>()?;
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
        paths.sort();
        files.extend(paths);
    }
    let (mut full, mut brief) = (Vec::new(), Vec::new());
    for path in files {
        let text = fs::read_to_string(&path)?;
        let mut file: toml::Table = text.parse().map_err(|error| format!("{}: {error}", path.display()))?;
        let rules = file.remove("rule").ok_or_else(|| format!("{}: no [[rule]]", path.display()))?;
        for mut rule in rules.try_into::<Vec<toml::Table>>()? {
            full.push(rule.clone());
            rule.retain(|field, _| !["about", "source", "examples", "near_misses"].contains(&field));
            brief.push(rule);
        }
    }
    let output = env::var("OUT_DIR")?;
    fs::write(Path::new(&output).join("rules-full.json"), serde_json::to_vec(&full)?)?;
    fs::write(Path::new(&output).join("rules-brief.json"), serde_json::to_vec(&brief)?)?;
    fs::write(Path::new(&output).join("vocabulary.bin"), vocabulary()?)?;
    let patterns: toml::Table = fs::read_to_string("rules/lists/patterns.toml")?.parse()?;
    fs::write(Path::new(&output).join("patterns.json"), serde_json::to_vec(&patterns)?)?;
    Ok(())
}

/// A map from each word to its [`Standing`], which a run reads without parsing anything.
fn vocabulary() -> Result<Vec<u8>, Box<dyn Error>> {
    let mut words = BTreeMap::<String, Standing>::new();
    let mut add = |path: &str, mark: fn(&mut Standing, u32)| {
        for line in fs::read_to_string(format!("rules/{path}.txt"))?.lines() {
            let entries = line.split('#').next().unwrap_or_default();
            let number = entries.rsplit(' ').next().and_then(|last| last.parse().ok()).unwrap_or(0);
            for word in entries.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1) {
                mark(words.entry(word.to_owned()).or_default(), number);
            }
        }
        std::io::Result::Ok(())
    };
    add("vocabulary/technical", |word, sources| word.usage = Usage::in_sources(sources))?;
    add("vocabulary/english", |word, size| word.english = English::in_size(size))?;
    add("vocabulary/names", |word, _| word.is_name = true)?;
    add("vocabulary/descriptive", |word, _| *word = Standing::DESCRIPTIVE)?;
    add("vocabulary/additions", |word, _| word.usage = word.usage.max(Usage::Many))?;
    for list in [
        "public-hosts",
        "customer-suffixes",
        "service-labels",
        "public-owners",
        "standard-accounts",
        "free-mail",
        "placeholders",
    ] {
        // An owner such as `ann-smith` is public as a whole, and its words are still anyone's name.
        add(&format!("lists/{list}"), |word, _| {
            word.usage = word.usage.max(if word.is_name { Usage::None } else { Usage::Several })
        })?;
    }
    Ok(packing::pack(words.iter().map(|(word, standing)| (word.as_bytes(), standing.packed()))))
}
