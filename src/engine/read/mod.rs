//! The one reading of a text: its lines and their frames, its fields, what was wrapped, and where it
//! may be cut. It sees no rule, kind or word list.

#[cfg(test)]
mod agreement;
mod bare;
mod blocks;
mod console;
mod document;
mod field;
mod frame;
mod indentation;
mod pem;
pub mod pseudonyms;
mod rejoin;
mod scan;
mod tables;
mod tokens;
mod wraps;

pub use bare::{Bare, Break, Role};
use document::{Document, Outline};
pub use field::{Body, Field, FieldId, Fields, Link};
pub use pem::Pem;
pub use rejoin::Rejoined;
pub use tables::{Cell, Grid};

use crate::engine::decode::Plain;
use crate::engine::text::{Span, byte_at, byte_before, is_blank, skip_back};

/// How many lines away a line may be that changes how another is read.
pub const NEIGHBOURS: usize = console::NEIGHBOURS + 1;

/// Offsets are in the plain text.
pub struct Reading<'a> {
    pub view: &'a Plain<'a>,
    outline: Outline,
    pub pems: Vec<Pem>,
    pub grids: Vec<Grid>,
    pub pseudonyms: Vec<Span>,
    /// Second readings of what was wrapped, spread over records, or typed over.
    pub rejoined: Vec<Rejoined>,
}

impl<'a> Reading<'a> {
    /// What comes before `fresh` only shows how the lines after it are laid out.
    pub fn new(view: &'a Plain<'a>, fresh: usize, may_rejoin: bool) -> Self {
        let (text, mut outline) = (view.text(), Outline::default());
        let pseudonyms: Vec<Span> = pseudonyms::pseudonyms(text).collect();
        let continuations = if may_rejoin { console::continuations(view, &pseudonyms) } else { Vec::new() };
        let flush: Vec<usize> =
            continuations.iter().copied().filter(|&at| !console::is_indented(text, at)).collect();
        Document::new(view, &scan::syntax(text), text.len(), 0).read(&mut outline, 0, fresh, &flush);
        outline.fields.strings.sort_unstable();
        outline.blocks.sort_by_key(|block| block.field);
        outline.cuts.dedup();
        let (pems, grids) = (pem::all(text), tables::all(text, &outline.lines));
        let mut reading = Reading { view, outline, pems, grids, pseudonyms, rejoined: Vec::new() };
        let mut tied: Vec<Span> = reading.pems.iter().map(|pem| pem.span.clone()).collect();
        tied.extend(reading.element_texts(fresh));
        if may_rejoin {
            let joints = wraps::joints(view, &reading.outline.lines, &continuations);
            tied.extend(joints.iter().map(|joint| joint.gap.start - 1..joint.gap.end + 1));
            reading.forbid_cuts(std::mem::take(&mut tied));
            reading.rejoined = rejoin::unwrapped(view, &reading.outline.cuts, &joints);
            let messages = rejoin::messages(view, &reading.outline, fresh);
            tied.extend(messages.iter().flat_map(|run| rejoin::indented(view, run)));
            reading.rejoined.extend(messages);
        }
        reading.forbid_cuts(tied);
        reading
    }

    pub fn fields(&self) -> &Fields {
        &self.outline.fields
    }

    /// They are read ahead, so nothing else shows that one goes on in the next line.
    fn element_texts(&self, fresh: usize) -> impl Iterator<Item = Span> {
        let fields = self.fields().from(fresh).map(|(_, field)| field);
        fields.filter(|field| field.link == Link::Element && field.body == Body::Quoted).map(Field::value)
    }

    /// The starts of the lines before which nothing is open. A chunk may end at one.
    pub fn cuts(&self) -> &[usize] {
        &self.outline.cuts
    }

    /// Takes away the cuts that lie inside these spans.
    pub fn forbid_cuts(&mut self, mut spans: Vec<Span>) {
        spans.sort_by_key(|span| span.start);
        let (mut spans, mut end) = (spans.into_iter().peekable(), 0);
        self.outline.cuts.retain(|&cut| {
            while let Some(span) = spans.next_if(|span| span.start < cut) {
                end = end.max(span.end);
            }
            cut >= end
        });
    }

    /// What lies past a limit of the reader's.
    pub fn unread(&self) -> &[Span] {
        &self.outline.unread
    }

    /// Whether the text ends inside an object, which a later key may yet mark.
    pub fn ends_in_object(&self) -> bool {
        self.outline.is_open
    }

    /// Where the value starts that goes on past the end of the text.
    pub fn unfinished(&self) -> Option<usize> {
        let pem = self.pems.last().filter(|pem| !pem.is_closed).map(|pem| pem.span.start);
        self.outline.open_block.into_iter().chain(pem).min()
    }

    pub fn bare(&self, id: FieldId) -> Bare<'_> {
        Bare::new(self.view, &self.outline.fields, id)
    }

    /// The key with the word before it, where a label may have two: `API key:`, `User ID=`.
    pub fn label(&self, field: &Field) -> Span {
        let (text, key) = (self.view.text(), field.key());
        if field.leads
            || !matches!(field.link, Link::Colon | Link::Equals)
            || byte_before(text, key.start) != b' '
        {
            return key;
        }
        let floor = key.start.saturating_sub(24);
        let start =
            floor + skip_back(&text[floor..], key.start - 1 - floor, |byte| byte.is_ascii_alphabetic());
        let is_spaced = text[key.end..field.value().start].contains(&b' ');
        let is_label = b";\n\"".contains(&byte_before(text, start))
            || (is_spaced && !b":=".contains(&byte_before(text, start)));
        if start + 1 < key.start && is_label { start..key.end } else { key }
    }

    /// The text of each line that a value has below its key.
    pub fn lines_below(&self, id: FieldId) -> impl Iterator<Item = Span> {
        let blocks = &self.outline.blocks;
        let block = blocks.binary_search_by_key(&id, |block| block.field).ok().map(|number| &blocks[number]);
        block.into_iter().flat_map(|block| {
            let lines = self.lines_in(block.span.clone(), block.nesting);
            lines.map(|line| {
                line.text
                    ..line.text
                        + self.view.text()[line.text..line.end.min(block.span.end).max(line.text)]
                            .trim_ascii_end()
                            .len()
            })
        })
    }

    fn lines_in(&self, span: Span, nesting: u8) -> impl Iterator<Item = &frame::Line> {
        let lines = &self.outline.lines;
        let first = lines.partition_point(|line| line.start < span.start);
        lines[first..]
            .iter()
            .take_while(move |line| line.start < span.end)
            .filter(move |line| line.nesting == nesting)
    }

    /// The lines that start in `span` without their frames, unless they have none.
    pub fn unframed(&self, span: Span) -> Option<Vec<Span>> {
        let text = self.view.text();
        let content = |line: &frame::Line| {
            let gap = usize::from(line.content > line.start && is_blank(byte_at(text, line.content)));
            (line.content + gap).min(line.end)..line.end.min(span.end).max((line.content + gap).min(line.end))
        };
        let has_frames = self.lines_in(span.clone(), 0).any(|line| line.content > line.start);
        has_frames.then(|| self.lines_in(span.clone(), 0).map(content).collect())
    }

    /// What is read again without its wraps, which may cut a word in two.
    pub fn wrapped(&self) -> impl Iterator<Item = Span> {
        let pieces = self.rejoined.iter().filter(|it| !it.is_of_lines).flat_map(|it| &it.blob.pieces);
        pieces.map(|piece| self.view.to_plain(piece.encoded.start)..self.view.to_plain(piece.encoded.end))
    }

    /// The parts of `span` that are no pseudonym.
    pub fn between_pseudonyms(&self, span: Span) -> impl Iterator<Item = Span> {
        let inside = self.pseudonyms_in(&span);
        let starts = std::iter::once(span.start).chain(inside.iter().map(|it| it.end));
        let ends = inside.iter().map(|it| it.start).chain([span.end]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty())
    }

    /// The pseudonyms that share a byte with `span`.
    pub fn pseudonyms_in(&self, span: &Span) -> &[Span] {
        let first = self.pseudonyms.partition_point(|it| it.end <= span.start);
        &self.pseudonyms[first..self.pseudonyms.partition_point(|it| it.start < span.end).max(first)]
    }
}

/// The last line of `raw` that, going by this text alone, starts a record of the log's own.
pub fn likely_cut(raw: &[u8]) -> Option<usize> {
    let view = Plain::new(raw);
    let reading = Reading::new(&view, 0, false);
    let is_outermost =
        |line: &frame::Line| line.column() <= 2 && !b"\"}])\r\n".contains(&byte_at(view.text(), line.text));
    let is_cut = |line: &frame::Line| {
        line.nesting == 0 && line.start > 0 && reading.cuts().binary_search(&line.start).is_ok()
    };
    let lines = reading.outline.lines.iter().rev().filter(|line| is_outermost(line) && is_cut(line));
    lines.map(|line| view.to_raw(&(line.start - 1..line.start)).end).find(|&cut| raw[cut - 1] == b'\n')
}
