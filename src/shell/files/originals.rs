//! Which files may be someone's only copy. The names are in `rules/lists/originals.toml`.

use std::sync::LazyLock;

use bstr::ByteSlice;
use globset::{GlobBuilder, GlobSet};
use serde::Deserialize;

const COMPRESSED: [&[u8]; 3] = [b".gz", b".xz", b".zst"];

#[derive(Deserialize)]
struct NameLists {
    logs: Vec<String>,
    sources: Vec<String>,
    version_control: Vec<String>,
}

#[derive(Deserialize)]
struct ReportLists {
    keys: Vec<String>,
    state: Vec<String>,
}

static LISTS: LazyLock<NameLists> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../rules/lists/originals.toml")).expect("the list is valid")
});
static LOGS: LazyLock<GlobSet> = LazyLock::new(|| compiled(&LISTS.logs));
static SOURCES: LazyLock<GlobSet> = LazyLock::new(|| compiled(&LISTS.sources));
static REPORT_LISTS: LazyLock<ReportLists> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../rules/lists/withheld.toml")).expect("the list is valid")
});
static KEYS: LazyLock<GlobSet> = LazyLock::new(|| compiled(&REPORT_LISTS.keys));
static STATE: LazyLock<GlobSet> = LazyLock::new(|| compiled(&REPORT_LISTS.state));

/// Whether redacting the file at this path in place could destroy something: true of all but what is
/// known to be a log or a dump. The path has `/` between its parts.
pub fn is_original(path: &[u8]) -> bool {
    is_known_original(path) || !is_listed(&LOGS, path)
}

/// Configuration, state, keys and history, which not even an output that the user names may replace.
pub fn is_known_original(path: &[u8]) -> bool {
    is_listed(&SOURCES, path) || path.split_str("/").any(is_version_control)
}

/// A file of keys or credentials, for which a bug report has a stand-in.
pub fn is_key_file(path: &[u8]) -> bool {
    is_listed(&KEYS, path)
}

/// State, saved plans, and what lies in a tool's own folder.
pub fn is_never_copied(path: &[u8]) -> bool {
    is_listed(&STATE, path)
        || path.split_str("/").any(|part| part == b".terraform" || is_version_control(part))
}

pub fn is_version_control(name: &[u8]) -> bool {
    LISTS.version_control.iter().any(|folder| folder.as_bytes() == name)
}

fn is_listed(list: &GlobSet, path: &[u8]) -> bool {
    let name = path.rsplit_str("/").next().unwrap_or(path).to_ascii_lowercase();
    let name = COMPRESSED.iter().find_map(|ending| name.strip_suffix(*ending)).unwrap_or(&name);
    list.is_match(name.to_path_lossy())
}

fn compiled(globs: &[String]) -> GlobSet {
    let globs = globs.iter().map(|glob| GlobBuilder::new(glob).empty_alternates(true).build());
    globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new).expect("the list is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_logs_and_dumps_may_be_replaced() {
        let logs = "a.log CI/Run.LOG a.log.2.gz syslog.1 access_log plan.json prod-plan.json 3_Apply.txt";
        let originals = ".env deploy.pem terragrunt.hcl requirements-dev.txt plan.tf.json package.json main.go \
            terraform.tfstate.backup secrets.txt recovery-codes.txt id_rsa.txt Dockerfile catalog.json .git/logs/a.log";
        logs.split(' ').for_each(|name| assert!(!is_original(name.as_bytes()), "{name}"));
        originals.split(' ').for_each(|name| assert!(is_original(name.as_bytes()), "{name}"));
    }
}
