//! What sort of file something is, by its name and its content. The signs are in
//! `rules/lists/hook-files.toml`.

use std::cell::RefCell;
use std::io::Read;
use std::sync::LazyLock;

use bstr::ByteSlice;
use globset::{GlobBuilder, GlobSet};
use regex::bytes::{Regex, RegexSet, RegexSetBuilder};
use serde::Deserialize;

use crate::engine::{as_text, limits};
use crate::shell::error::Error;
use crate::shell::files::input::Rereadable;
use crate::shell::files::input::archive::{self, Allowance, ArchiveFormat};
use crate::shell::files::input::folder::Content;

const HEAD: u64 = 64 << 10;
/// More than any real name has.
const WRAPPERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Variables,
    State,
    /// A log, a plan, or an archive that holds a log, a plan or state.
    Log,
    /// Named as a log might be, with nothing of one inside.
    Doubtful,
    Other,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSigns {
    wrappers: String,
    source: String,
    documents: String,
    signs: Vec<WrittenSign>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenSign {
    sort: Option<Sort>,
    names: Vec<String>,
    except: Vec<String>,
    starts: Vec<String>,
    lines: Vec<String>,
}

struct Telltales {
    wrappers: Regex,
    source: String,
    documents: String,
    /// Colour, a byte-order mark, and the NULs of UTF-16 that has no mark.
    noise: Regex,
    signs: Vec<Sign>,
}

struct Sign {
    sort: Sort,
    names: GlobSet,
    except: GlobSet,
    starts: RegexSet,
    lines: RegexSet,
}

static SIGNS: LazyLock<Telltales> = LazyLock::new(|| {
    Telltales::parse(include_str!("../../../../rules/lists/hook-files.toml")).expect("the list is valid")
});

/// `content` is asked for only if it has a say. Without any, the name decides.
pub fn sort_of(
    path: &[u8],
    content: impl FnOnce() -> Result<Option<Box<dyn Rereadable>>, Error>,
) -> Result<Sort, Error> {
    match if SIGNS.ends_as(path, &SIGNS.source) { None } else { content()? } {
        Some(mut content) => sort_within(path, &mut *content, 0, None),
        None => Ok(SIGNS.sort(path, b"", false)),
    }
}

fn sort_within(
    path: &[u8],
    content: &mut dyn Rereadable,
    depth: usize,
    allowance: Option<&RefCell<Allowance>>,
) -> Result<Sort, Error> {
    let (format, mut head) = (ArchiveFormat::of(content)?, Vec::new());
    // What is broken still has a name and a start, and the full reading says what is wrong.
    let _ = as_text(&mut *content).and_then(|text| text.take(HEAD).read_to_end(&mut head));
    content.rewind().map_err(Error::reading)?;
    let own = SIGNS.sort(path, &head, format.is_none());
    let Some(format) = format.filter(|_| matches!(own, Sort::Doubtful | Sort::Other)) else { return Ok(own) };
    // Past a limit it counts as a log, which the full reading then refuses.
    let mut holds_log = depth == limits::ARCHIVE_NESTING;
    let fresh = RefCell::new(Allowance::for_archive(content)?);
    let allowance = allowance.unwrap_or(&fresh);
    let walked = archive::walk(content, format, allowance, &mut |member| {
        if let (false, Content::File(file)) = (holds_log, member.content) {
            let sort = sort_within(&member.name, file, depth + 1, Some(allowance))?;
            holds_log = matches!(sort, Sort::Log | Sort::State);
        }
        Ok(())
    });
    Ok(if holds_log || walked.is_err_and(|error| !error.is_not_text()) { Sort::Log } else { own })
}

impl Telltales {
    fn parse(text: &str) -> Result<Telltales, Box<dyn std::error::Error>> {
        let WrittenSigns { wrappers, source, documents, signs: written } = toml::from_str(text)?;
        let globs = |globs: &[String]| {
            let globs = globs.iter().map(|glob| GlobBuilder::new(glob).empty_alternates(true).build());
            globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new)
        };
        let patterns = |anchor: &str, patterns: &[String]| {
            RegexSetBuilder::new(patterns.iter().map(|it| format!("{anchor}(?:{it})"))).unicode(false).build()
        };
        let mut signs = Vec::new();
        for sign in written {
            signs.push(Sign {
                sort: sign.sort.ok_or("a sign has no sort")?,
                names: globs(&sign.names)?,
                except: globs(&sign.except)?,
                starts: patterns(r"\A\s*", &sign.starts)?,
                lines: patterns("(?m:^)", &sign.lines)?,
            });
        }
        let noise = Regex::new(r"\x1b\[[0-9;]*[mK]|\x00|\u{feff}")?;
        Ok(Telltales { wrappers: Regex::new(&wrappers)?, source, documents, noise, signs })
    }

    fn sort(&self, path: &[u8], head: &[u8], has_lines: bool) -> Sort {
        let names = self.names(path);
        let is_named = |globs: &GlobSet| names.iter().any(|name| globs.is_match(name.to_path_lossy()));
        let has_lines = has_lines && !self.ends_as(path, &self.documents);
        let head = self.noise.replace_all(if self.ends_as(path, &self.source) { b"" } else { head }, b"");
        let fits = |sign: &&Sign| {
            (is_named(&sign.names) && !is_named(&sign.except))
                || sign.starts.is_match(&head)
                || (has_lines && sign.lines.is_match(&head))
        };
        self.signs.iter().find(fits).map_or(Sort::Other, |sign| sign.sort)
    }

    fn ends_as(&self, path: &[u8], endings: &str) -> bool {
        let name = self.names(path).pop().unwrap_or_default();
        let (_, ending) = name.rsplit_once_str(".").unwrap_or_default();
        endings.split_whitespace().any(|listed| listed.as_bytes() == ending)
    }

    /// The file's name, and what is left of it as each wrapper comes off.
    fn names(&self, path: &[u8]) -> Vec<Vec<u8>> {
        let name = path.rsplit_str("/").next().unwrap_or(path).to_ascii_lowercase();
        let unwrapped = |name: &Vec<u8>| Some(name[..self.wrappers.find(name)?.start()].to_vec());
        std::iter::successors(Some(name), unwrapped).take(WRAPPERS + 1).collect()
    }
}
