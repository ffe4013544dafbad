//! Tells a gist by its address: on `gist.github.com`, or under `/gist/` of an Enterprise server.

use bstr::ByteSlice;

use super::git;

/// Whether any remote of this repository is a gist.
pub fn is_any_remote() -> bool {
    remotes().iter().any(|(_, address)| is_address(address))
}

/// `remote` is a remote's name or an address.
pub fn is_remote(remote: &str) -> bool {
    is_address(remote) || remotes().iter().any(|(name, address)| name == remote && is_address(address))
}

fn is_address(address: &str) -> bool {
    let address = format!("//{}", address.to_ascii_lowercase());
    address.contains(':')
        && ["//gist.", "@gist.", "/gist/", ":gist/"].iter().any(|sign| address.contains(sign))
}

/// Each name with each of its addresses, both as it is written and as `insteadOf` rewrites it.
fn remotes() -> Vec<(String, String)> {
    let written = git(&["config", "--get-regexp", r"^remote\..*\.(push)?url$"]).unwrap_or_default();
    let rewritten = git(&["remote", "--verbose"]).unwrap_or_default();
    let (written, rewritten) = (written.to_str_lossy(), rewritten.to_str_lossy());
    let written = written.lines().filter_map(|line| {
        let (key, address) = line.strip_prefix("remote.")?.split_once(' ')?;
        Some((key.rsplit_once('.')?.0, address))
    });
    let all = written.chain(rewritten.lines().filter_map(|line| line.split_once('\t')));
    all.map(|(name, address)| (name.to_owned(), address.to_owned())).collect()
}
