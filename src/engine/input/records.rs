//! Where records start. A record is a line, or lines that belong together: a PEM block, a heredoc,
//! a JSON or YAML document, an HTTP message, a dump.

use std::sync::LazyLock;

use bstr::ByteSlice;

use crate::engine::decode::Plain;
use crate::engine::rules::layout::{Line, content_start};
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{line_end, line_start};

/// How far back an open heredoc or a request that awaits its body is looked for.
const LOOK_BACK: usize = 4 << 10;
/// How many lines are tried for a cut, which bounds the time spent on text that has none.
const TRIES: usize = 4000;
/// How much of a line's start or end says whether it belongs to its neighbour.
const EDGE: usize = 400;

static CONTINUES: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("continuing-line"));
static GOES_ON: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("unfinished-line"));
static OPENS: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("opening-line"));

/// The starts of the whole lines of `text` but the first, last to first.
fn line_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memrchr_iter(b'\n', text).skip(1).map(|end| end + 1).take(TRIES)
}

/// The last place after `floor` at which a new record starts for certain.
pub fn last_sure_cut(text: &[u8], floor: usize) -> Option<usize> {
    line_starts(text).take_while(|&start| start > floor).find(|&start| starts_record(text, start))
}

fn starts_record(text: &[u8], start: usize) -> bool {
    let continues = |line: usize| {
        let head = Plain::new(&text[line..line_end(&text[..text.len().min(line + EDGE)], line)]);
        let (prefix, content) = head.text().split_at(content_start(head.text(), 0));
        // The border of a diagnostic, or of a logger's field that has several lines.
        prefix.contains_str("│") || prefix.contains(&b'|') || CONTINUES.is_match(content)
    };
    !continues(start)
        && !GOES_ON.is_match(Plain::new(&text[start.saturating_sub(EDGE)..start]).text())
        && !is_left_open(&text[start.saturating_sub(LOOK_BACK)..start])
}

fn is_left_open(before: &[u8]) -> bool {
    OPENS.regex().captures_iter(before).any(|opening| {
        let after = &before[opening.get(0).map_or(0, |all| all.end())..];
        !after.contains_str(opening.name("tag").map_or(&b"{"[..], |tag| tag.as_bytes()))
    })
}

/// The least indented of the last lines, unless they are all inside one JSON document.
pub fn least_bad_cut(text: &[u8]) -> Option<usize> {
    let rank = |line: &Line| {
        (line.content(text).is_empty(), line.column, !line.content(text).starts_with(b"---"), !line.is_item)
    };
    let best = line_starts(text).map(|start| Line::at(text, start)).min_by_key(rank)?;
    let last_opening = [&b"\n{\n"[..], b"\n{\r\n"].iter().filter_map(|opening| text.rfind(opening)).max();
    let opening = last_opening
        .or_else(|| text.lines().next().filter(|first| first.ends_with(b"{") && first.len() <= 4).map(|_| 0));
    match opening.filter(|&opening| text[opening..].find("\n}").is_none() && best.column > 0) {
        Some(0) => None,
        Some(opening) => Some(opening + 1),
        None => Some(best.start),
    }
}

/// Where a document starts that is still open at the end of `text` and may yet turn out to mark
/// its values as secret: JSON, or YAML whose `data` has come and whose `kind` has not.
pub fn open_document(text: &[u8], from: usize) -> Option<usize> {
    let mut open: Option<Line> = None;
    let first = Line::at(text, line_start(text, from));
    for line in std::iter::successors(Some(first), |line| line.next(text))
        .filter(|line| !line.content(text).is_empty())
    {
        let content = line.content(text);
        if let Some(opener) = open.filter(|opener| line.column <= opener.column) {
            let is_field = content.contains(&b':') && line.end < text.len() && !content.starts_with(b"kind:");
            let is_sibling = line.column == opener.column && is_field && opener.content(text).ends_with(b":");
            open = open.filter(|_| {
                is_sibling || (line.end == text.len() && content.ends_with(b":") && !content.contains(&b' '))
            });
        }
        let is_unfinished_json =
            line.end == text.len() && content.contains_str("{\"") && !content.ends_with(b"}");
        let opens = matches!((content, line.column), (b"data:" | b"stringData:", _) | (b"{" | b"[", 0));
        if open.is_none() && (opens || is_unfinished_json) {
            open = Some(line);
        }
    }
    open.map(|line| line.start.max(from))
}
