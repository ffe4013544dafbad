//! The way out of a blocked commit or push. A line that starts with two spaces is a command to run.

use bstr::ByteSlice;

use super::choice::Choice;
use super::inspection::Fault;
use super::summary::LISTED;
use crate::shell::error::Error;
use crate::shell::git::index;
use crate::shell::git::outgoing::{Base, Outgoing, abbreviated};

const ORIGINALS: &str = "\
A redacted copy must not take the place of state, variables, source or an archive. Take the values out by
hand, or make a copy under another name with `tfredact FILE -o COPY`, or leave the file out:";
const UNREAD: &str = "\
What cannot be read cannot be checked. For a saved plan, commit the redacted output of `terraform show`.
Leave the file out, or look at it yourself and, once nothing else is listed, use `git commit --no-verify`:";
const COMMIT_AGAIN: &str =
    "Then run `git commit` without -a and without a path, which would stage the working files again.";

pub fn for_commit(choice: &Choice, faults: &[Fault]) -> String {
    let mut lines = Vec::new();
    // This comes first, while the files that are to be left out still show what to hide.
    if faults.iter().any(|fault| fault.is_fixable) {
        lines.push("Stage the redacted logs; your working files stay as they are:".to_owned());
        lines.extend(index::is_temporary().then(|| format!("  git add -- {}", pathspecs(faults.iter()))));
        lines.push(format!("  tfredact hook run --fix{}", if choice.is_widened { " --all" } else { "" }));
    }
    for (were_read, advice) in [(true, ORIGINALS), (false, UNREAD)] {
        let these = faults.iter().filter(|fault| !fault.is_fixable && fault.unread.is_empty() == were_read);
        if these.clone().next().is_some() {
            lines.push(format!("{advice}\n  git reset -q -- {}", pathspecs(these)));
        }
    }
    lines.push(COMMIT_AGAIN.to_owned());
    lines.join("\n")
}

pub fn for_push(outgoing: &Outgoing, faults: &[Fault]) -> Result<String, Error> {
    let first = faults.first().and_then(|fault| fault.file.blob.commit.as_deref()).unwrap_or("HEAD");
    let rewind = match outgoing.base_under(first)? {
        Some(Base::Commit(base)) => format!("git reset --soft {}", abbreviated(&base)?),
        Some(Base::Root) => "git update-ref -d HEAD".to_owned(),
        None => {
            let first = abbreviated(first)?;
            return Ok(format!(
                "Switch to a branch that holds {first}, and push again to see how to take it out."
            ));
        }
    };
    let by_eye = match faults.iter().all(|fault| fault.findings.is_empty()) {
        true => "If you have looked at these files yourself, use `git push --no-verify`.\n",
        false => "",
    };
    Ok(format!(
        "{by_eye}A push uploads every commit, so a later one that mends the file is no help. To take it out of the history,
turn this branch's unpushed commits back into staged changes (`git reset --soft {head}` undoes that):
  {rewind}
Then commit again, and follow what the hook says. To keep the commits apart, edit them with `git rebase -i`.",
        head = abbreviated("HEAD")?
    ))
}

/// Names that work from any folder, or a blank to fill in where one must not be shown or needs quotes.
fn pathspecs<'a>(faults: impl Iterator<Item = &'a Fault<'a>>) -> String {
    let is_plain = |name: &&str| name.chars().all(|it| it.is_alphanumeric() || "._-/".contains(it));
    let names = faults.map(|fault| {
        let name = fault.shown.to_str().ok().filter(|name| name.as_bytes() == fault.file.blob.name);
        name.filter(is_plain).map(|name| format!(":/{name}"))
    });
    let names = names.collect::<Option<Vec<_>>>().filter(|names| names.len() <= LISTED);
    names.map_or("FILE...".to_owned(), |names| names.join(" "))
}
