//! What a push would upload: the commits that the remote does not have.

use std::env;
use std::io::Read;

use bstr::{ByteSlice, ByteVec};

use super::error::GitCause;
use super::listing::{self, GitBlob};
use super::{bytes, command, gist, git, output_of, with_input};
use crate::shell::error::Error;

pub struct Outgoing {
    pub is_to_gist: bool,
    tips: Vec<String>,
    /// What the remote is known to have.
    uploaded: Vec<String>,
}

/// Where the unpushed commits of the current branch start.
pub enum Base {
    Commit(String),
    /// The remote has none of the branch.
    Root,
}

impl Outgoing {
    /// From git's lines for the hook: a local ref and its id, then the remote's ref and its id.
    pub fn announced(remote: &str, address: &str, mut input: impl Read) -> Result<Outgoing, Error> {
        let (mut lines, mut tips, mut uploaded) = (Vec::new(), Vec::new(), Vec::new());
        input.read_to_end(&mut lines).map_err(Error::reading)?;
        for line in lines.to_str_lossy().lines().filter(|line| !line.is_empty()) {
            // The local ref is as the user typed it, and may hold spaces.
            let [theirs, _, ours, _] = line.rsplitn(4, ' ').collect::<Vec<_>>()[..] else {
                return Err(GitCause::NotRefs.into());
            };
            tips.extend(object(ours));
            uploaded.extend(object(theirs));
        }
        Outgoing::new(Some(remote), gist::is_remote(remote) || gist::is_remote(address), tips, uploaded)
    }

    /// The push that the pre-commit framework describes in variables, or else that of the current branch.
    pub fn assumed() -> Result<Outgoing, Error> {
        let variable = |name| env::var(format!("PRE_COMMIT_{name}")).ok();
        let tip =
            variable("TO_REF").or_else(|| variable("LOCAL_BRANCH")).unwrap_or_else(|| "HEAD".to_owned());
        let remote = variable("REMOTE_NAME");
        let is_to_gist = match &remote {
            Some(remote) => {
                gist::is_remote(remote) || variable("REMOTE_URL").is_some_and(|it| gist::is_remote(&it))
            }
            None => gist::is_any_remote(),
        };
        let uploaded = match &remote {
            Some(_) => variable("FROM_REF").into_iter().collect(),
            None => tracked("--remotes")?,
        };
        Outgoing::new(remote.as_deref(), is_to_gist, vec![tip], uploaded)
    }

    fn new(
        remote: Option<&str>,
        is_to_gist: bool,
        tips: Vec<String>,
        mut uploaded: Vec<String>,
    ) -> Result<Outgoing, Error> {
        // Tracking branches outlive `git remote set-url`, so for a gist only its own word counts.
        if let Some(remote) = remote.filter(|_| !is_to_gist) {
            uploaded.extend(tracked(&format!("--remotes={remote}"))?);
        }
        // The remote may be at a commit that was never fetched.
        let present = revisions(&["--ignore-missing", "--no-walk"], &uploaded, &[])?;
        Ok(Outgoing { is_to_gist, tips, uploaded: lines(&present) })
    }

    /// What each commit adds or changes, oldest first. A merge adds what none of its parents has.
    pub fn blobs(&self) -> Result<Vec<GitBlob>, Error> {
        let mut commits = revisions(&["--topo-order", "--reverse"], &self.tips, &self.uploaded)?;
        commits.extend((!commits.is_empty()).then_some(b'\n'));
        let mut diff = command(&["diff-tree", "--stdin", "-r", "--root", "-c"]);
        listing::changes(&with_input(diff.args(listing::RAW), bytes(&commits))?)
    }

    /// Every file that the remote will hold.
    pub fn everything(&self) -> Result<Vec<GitBlob>, Error> {
        let mut blobs = Vec::new();
        for tip in &self.tips {
            blobs.extend(listing::entries(&git(&["ls-tree", "-r", "-z", "--full-tree", tip])?, 2)?);
        }
        Ok(blobs)
    }

    /// `None` if the current branch does not hold this commit.
    pub fn base_under(&self, commit: &str) -> Result<Option<Base>, Error> {
        let listed = lines(&revisions(&["--boundary"], &["HEAD".to_owned()], &self.uploaded)?);
        if !listed.iter().any(|listed| listed == commit) {
            return Ok(None);
        }
        let boundary: Vec<_> = listed.iter().filter_map(|line| line.strip_prefix('-')).collect();
        if boundary.is_empty() {
            return Ok(Some(Base::Root));
        }
        let newest = output_of(command(&["merge-base", "HEAD"]).args(boundary))?;
        Ok(Some(Base::Commit(newest.into_string_lossy())))
    }
}

pub fn abbreviated(commit: &str) -> Result<String, Error> {
    Ok(git(&["rev-parse", "--short", commit])?.into_string_lossy())
}

/// An id of zeros stands for a ref that is new or is being deleted.
fn object(id: &str) -> Option<String> {
    id.bytes().any(|digit| digit != b'0').then(|| id.to_owned())
}

fn tracked(remotes: &str) -> Result<Vec<String>, Error> {
    Ok(lines(&git(&["rev-parse", remotes])?))
}

fn revisions(options: &[&str], wanted: &[String], unwanted: &[String]) -> Result<Vec<u8>, Error> {
    let wanted = wanted.iter().map(|id| format!("{id}\n"));
    let input: String = wanted.chain(unwanted.iter().map(|id| format!("^{id}\n"))).collect();
    with_input(command(&["rev-list"]).args(options).arg("--stdin"), bytes(input.as_bytes()))
}

fn lines(output: &[u8]) -> Vec<String> {
    output.to_str_lossy().lines().map(str::to_owned).collect()
}
