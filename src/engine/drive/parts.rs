//! Parts a huge line of Terraform's JSON between its resources, so that it is never read in one piece.
//!
//! A resource holds its own marks, so each part is read as a document with fewer of them: its margins
//! are the brackets that are open around it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bstr::ByteSlice;
use serde_json::value::RawValue;

use super::chunk::Chunk;
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{Span, line_end};

const SHORTEST_PARTED: usize = 2 << 20;
const PART: usize = 256 << 10;
/// Each level is parsed once more.
const DEEPEST: usize = 16;

static RESOURCES: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("terraform-resource-list"));

type Members<'a> = BTreeMap<&'a str, &'a RawValue>;

/// A place in the document, and what is open there.
#[derive(Clone, Default)]
struct Place {
    /// The keys that lead to it, each after a dot.
    path: String,
    openers: String,
    closers: String,
}

/// The chunk itself, unless it starts with such a line.
pub fn of(chunk: Chunk) -> impl Iterator<Item = Chunk> {
    let line = chunk.own.start..line_end(&chunk.bytes[..chunk.own.end], chunk.own.start);
    let cuts =
        (line.len() >= SHORTEST_PARTED).then(|| cuts(&chunk.bytes, line)).flatten().unwrap_or_default();
    let (mut before, mut start) = (chunk.bytes[..chunk.own.start].to_vec(), chunk.own.start);
    let (mut cuts, mut whole) = (cuts.into_iter(), Some(chunk));
    std::iter::from_fn(move || {
        let Some((end, Place { openers, closers, .. })) = cuts.next() else {
            let mut last = whole.take()?;
            if start > last.own.start {
                last.bytes.splice(..start, before.iter().copied());
                last.own = before.len()..before.len() + last.own.end - start;
                last.bytes.shrink_to_fit();
            }
            return Some(last);
        };
        let bytes = [&before, &whole.as_ref()?.bytes[start..end], closers.as_bytes()].concat();
        let own = before.len()..before.len() + end - start;
        (before, start) = (openers.into_bytes(), end);
        Some(Chunk { bytes, own, ends_between_resources: true })
    })
}

/// By offset. None unless the line is one whole plan or state.
fn cuts(text: &[u8], line: Span) -> Option<BTreeMap<usize, Place>> {
    let root: Members = serde_json::from_slice(text[line].trim_start_with(|c| c == '\u{feff}')).ok()?;
    root.get("format_version").or(root.get("terraform_version"))?;
    let mut ends = Vec::new();
    in_object(&root, &Place::default(), &mut ends);
    // The only marks that lie far from their values are those of a plan's variables.
    if let (Some(variables), Some(marks)) = (root.get("variables"), root.get("configuration")) {
        let closers = format!(r#","configuration":{marks}}}"#);
        ends.push((variables, Place { openers: "{".to_owned(), closers, ..Place::default() }));
    }
    let offset = |value: &RawValue| value.get().as_bytes().as_ptr_range().end.addr() - text.as_ptr().addr();
    Some(ends.into_iter().map(|(value, place)| (offset(value), place)).collect())
}

/// Adds each value that a part ends with.
fn in_object<'a>(members: &Members<'a>, outer: &Place, ends: &mut Vec<(&'a RawValue, Place)>) {
    for (key, value) in members {
        let inside = |opener: &str, closer: &str| Place {
            path: format!("{}.{key}", outer.path),
            openers: format!(r#"{}{{"{key}":{opener}"#, outer.openers),
            closers: format!("{closer}}}{}", outer.closers),
        };
        if let Some(members) = parsed_if_large(value, outer) {
            in_object(&members, &inside("", ""), ends);
        } else if let Some(items) = parsed_if_large(value, outer) {
            in_list(items, &inside("[", "]"), ends);
        }
    }
}

fn in_list<'a>(items: Vec<&'a RawValue>, place: &Place, ends: &mut Vec<(&'a RawValue, Place)>) {
    if !RESOURCES.is_match(place.path.as_bytes()) {
        return;
    }
    let mut size = 0;
    for item in items {
        parsed_if_large(item, place).into_iter().for_each(|members| in_object(&members, place, ends));
        size += item.get().len();
        if size >= PART {
            ends.push((item, place.clone()));
            size = 0;
        }
    }
}

fn parsed_if_large<'a, T: serde::Deserialize<'a>>(value: &'a RawValue, place: &Place) -> Option<T> {
    let is_worth_it = value.get().len() > PART && place.closers.len() < DEEPEST;
    is_worth_it.then(|| serde_json::from_str(value.get()).ok()).flatten()
}
