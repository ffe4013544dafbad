//! Whose job this is, as the machine, the CI system and git have it. `rules/lists/job-owners.toml` says
//! where to look.

use std::collections::BTreeMap;
use std::process::{Child, Command, Stdio};
use std::{env, io};

use bstr::ByteSlice;
use percent_encoding::percent_decode;
use serde::Deserialize;

use crate::engine::{Engine, Kind};
use crate::shell::config::KEY_VARIABLE;

/// Parts of a remote's path that belong to Azure Repos or Bitbucket Server.
const ROUTES: [&str; 3] = ["_git", "v3", "scm"];

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
enum Relation {
    Login,
    Person,
    Email,
    Owner,
    Repository,
    Remote,
}

pub fn teach(engine: &mut Engine) {
    // It takes about as long as the variables do.
    let git = ask_git();
    engine.know_host(gethostname::gethostname().as_encoded_bytes());
    let variables: Vec<(String, String)> = env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into(), value.to_string_lossy().into()))
        .collect();
    variables.iter().for_each(|(name, value)| engine.know_variable(name, value));

    let sources: BTreeMap<Relation, Vec<String>> =
        toml::from_str(include_str!("../../rules/lists/job-owners.toml")).expect("the list is valid");
    let settings = git_settings(git);
    for (role, source) in sources.iter().flat_map(|(role, sources)| sources.iter().map(move |it| (*role, it)))
    {
        let value = env::var_os(source).unwrap_or_default();
        let set =
            settings.iter().filter(|(name, _)| is_named(name, source)).map(|(_, value)| value.as_slice());
        for value in set.chain([value.as_encoded_bytes()]).map(<[u8]>::trim_ascii) {
            // An app's account, such as `dependabot[bot]`, is the same for everyone.
            if !value.is_empty() && !value.ends_with(b"[bot]") {
                teach_value(engine, role, source, value);
            }
        }
    }
}

fn teach_value(engine: &mut Engine, role: Relation, origin: &str, value: &[u8]) {
    match role {
        Relation::Login => engine.know_login(origin, value),
        Relation::Person => engine.know_name(origin, Kind::Person, value),
        Relation::Email => engine.know_name(origin, Kind::Email, value),
        Relation::Owner => engine.know_name(origin, Kind::Org, value),
        Relation::Repository => teach_path(engine, origin, value),
        Relation::Remote => teach_path(engine, origin, path_of_remote(value).unwrap_or_default()),
    }
}

fn teach_path(engine: &mut Engine, origin: &str, path: &[u8]) {
    let is_name = |part: &&[u8]| !part.is_empty() && !ROUTES.iter().any(|route| route.as_bytes() == *part);
    let parts: Vec<&[u8]> = path.split_str("/").filter(is_name).collect();
    for (at, part) in parts.iter().enumerate() {
        let kind = if at == 0 && parts.len() > 1 { Kind::Org } else { Kind::Unknown };
        let name: Vec<u8> = percent_decode(part.strip_suffix(b".git").unwrap_or(part)).collect();
        engine.know_name(origin, kind, name.strip_prefix(b"~").unwrap_or(&name));
    }
}

/// Of `scheme://host/path` or `host:path`. A folder on this machine has no owner in its path.
fn path_of_remote(address: &[u8]) -> Option<&[u8]> {
    let (host, path) = match address.split_once_str("://") {
        Some((_, rest)) => rest.split_once_str("/")?,
        None => address
            .split_once_str(":")
            .filter(|(host, path)| !host.contains(&b'/') && !path.starts_with(b"/"))?,
    };
    // One letter is a drive.
    (host.len() > 1).then_some(path)
}

fn is_named(name: &str, source: &str) -> bool {
    source
        .split_once('*')
        .map_or(name == source, |(start, end)| name.starts_with(start) && name.ends_with(end))
}

fn ask_git() -> io::Result<Child> {
    let mut git = Command::new("git");
    git.args(["config", "--list", "-z"]).env_remove(KEY_VARIABLE);
    git.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
}

/// Empty where git is missing.
fn git_settings(git: io::Result<Child>) -> Vec<(String, Vec<u8>)> {
    let listed = git.and_then(Child::wait_with_output).map(|output| output.stdout).unwrap_or_default();
    let settings = listed.split_str("\0").filter_map(|setting| setting.split_once_str("\n"));
    settings.map(|(name, value)| (name.to_str_lossy().into_owned(), value.to_vec())).collect()
}
