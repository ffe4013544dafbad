//! Reads a text line by line, and each string in it as a text of its own.
//!
//! For each line:
//! 1. Find its frame. The line before it shows what the two share, so that one is seated only now.
//! 2. Close what the line's column ends.
//! 3. Scan it.

use super::blocks::{Block, OpenBlock, Step, follows_line_number};
use super::field::{Body, Field, FieldId, Fields, Link};
use super::frame::{self, Line};
use super::indentation::Levels;
use super::scan::{Opening, Scanner, Stop};
use crate::engine::decode::Plain;
use crate::engine::text::{Span, byte_at, is_alphanumeric, is_blank, is_quote, rest, skip, skip_back};
use crate::engine::wide::Picked;

/// Strings inside strings. A deeper one is hidden unread.
const DEEPEST_STRING: u8 = 16;
/// Of more open blocks than twice this, those in the middle end only with an outer one.
const BLOCKS_ASKED: usize = 4;

/// All that is read from one text.
#[derive(Default)]
pub struct Outline {
    pub fields: Fields,
    /// Every line of the text itself, and those of strings that have several.
    pub lines: Vec<Line>,
    pub blocks: Vec<Block>,
    /// The starts of the lines before which nothing is open.
    pub cuts: Vec<usize>,
    pub unread: Vec<Span>,
    /// Whether the text ends inside an object, and where the block starts that it ends inside.
    pub is_open: bool,
    pub open_block: Option<usize>,
}

/// The line that was scanned last.
struct Previous {
    line: Line,
    /// In the outline.
    number: usize,
    first_field: FieldId,
    began_in_brackets: bool,
    /// Whether anything but the levels ties it to the lines above.
    is_tied: bool,
}

pub struct Document<'a> {
    view: &'a Plain<'a>,
    syntax: &'a Picked,
    text: &'a [u8],
    nesting: u8,
    scanner: Scanner<'a>,
    levels: Levels,
    blocks: Vec<OpenBlock>,
    /// The column of the line on which the outermost bracket opened.
    bracket_column: usize,
    previous: Option<Previous>,
}

impl<'a> Document<'a> {
    pub fn new(view: &'a Plain<'a>, syntax: &'a Picked, end: usize, nesting: u8) -> Self {
        let text = &view.text()[..end];
        let (scanner, levels, blocks) = (Scanner::new(view, syntax, text), Levels::default(), Vec::new());
        Document { view, syntax, text, nesting, scanner, levels, blocks, bracket_column: 0, previous: None }
    }

    /// Reads from `at` to the end. Nothing is open at `fresh`, and a line that starts at one of
    /// `continuations` is the rest of the line before it.
    pub fn read(mut self, outline: &mut Outline, mut at: usize, fresh: usize, continuations: &[usize]) {
        while at < self.text.len() {
            let end = match self.previous.is_some() && continuations.binary_search(&at).is_ok() {
                true => self.scan(outline, at, self.text.len()),
                false => self.line(outline, at, at == fresh),
            };
            if let Some(previous) = &mut self.previous {
                previous.line.end = end;
                outline.lines[previous.number].end = end;
            }
            at = end + if rest(self.text, end).starts_with(b"\r\n") { 2 } else { 1 };
        }
        let last = self.previous.take().inspect(|previous| self.leave(outline, previous));
        if self.nesting == 0 {
            outline.is_open =
                self.levels.depth() > 0 || !self.scanner.brackets.is_empty() || !self.blocks.is_empty();
            outline.open_block = self.blocks.first().map(|block| block.opener.start);
        } else if last
            .is_some_and(|last| last.number + 1 == outline.lines.len() && self.is_only_line(outline))
        {
            outline.lines.pop();
        }
        self.close_blocks(outline, 0, self.text.len());
    }

    fn is_only_line(&self, outline: &Outline) -> bool {
        outline.lines.last().is_some_and(|line| line.start == 0 || is_quote(self.text[line.start - 1]))
    }

    /// Reads the line at `start`, and gives its end.
    fn line(&mut self, outline: &mut Outline, start: usize, is_fresh: bool) -> usize {
        let previous = self.previous.take();
        let content = previous.map_or(start, |previous| self.reframe(outline, previous, start));
        if is_fresh {
            self.close_all(outline, start);
        }
        let line = Line::framed(self.text, start, content, self.nesting);
        let waiting =
            self.scanner.last_field().filter(|&id| awaits_value(self.text, &outline.fields[id]) && !is_fresh);
        let was_in_block = !self.blocks.is_empty();
        let ends_heredoc = self.enter(outline, &line);
        let is_tied = was_in_block || !self.scanner.brackets.is_empty() || waiting.is_some();
        let (number, first_field) = (outline.lines.len(), outline.fields.all.len());
        outline.lines.push(line);
        let began_in_brackets = !self.scanner.brackets.is_empty();
        self.previous = Some(Previous { line, number, first_field, began_in_brackets, is_tied });

        // The frame's own pairs are no children of what is open.
        self.scanner.start_line(start);
        let mut at = start;
        let is_in_list = self.levels.takes_item(&outline.fields, &line) && !began_in_brackets;
        if !ends_heredoc && (began_in_brackets || is_in_list || waiting.is_some()) {
            let around = std::mem::take(&mut self.scanner.brackets);
            at = self.scan(outline, start, line.content).max(line.text);
            self.scanner.brackets = around;
            self.scanner.start_line(line.text);
            if at == line.text {
                at = self.scanner.item(&mut outline.fields, at);
                self.scanner.adopt(&mut outline.fields, waiting.filter(|_| !is_in_list));
            }
        }
        self.scan(outline, at, self.text.len())
    }

    fn scan(&mut self, outline: &mut Outline, mut at: usize, limit: usize) -> usize {
        loop {
            match self.scanner.scan(&mut outline.fields, at, limit) {
                Stop::LineEnd(end) => return end,
                Stop::Inner(inside, next) if self.nesting == DEEPEST_STRING => {
                    outline.unread.push(inside);
                    at = next;
                }
                Stop::Inner(inside, next) => {
                    Document::new(self.view, self.syntax, inside.end, self.nesting + 1).read(
                        outline,
                        inside.start,
                        usize::MAX,
                        &[],
                    );
                    at = next;
                }
            }
        }
    }

    /// Leaves the previous line, and gives where the frame of the one at `start` ends.
    fn reframe(&mut self, outline: &mut Outline, mut previous: Previous, start: usize) -> usize {
        let (text, old) = (self.text, previous.line);
        while self.scanner.brackets.pop_if(|bracket| old.frame().contains(&bracket.at)).is_some() {}
        let opened_here =
            self.scanner.brackets.first().map(|bracket| bracket.at).filter(|&at| at >= old.start);
        let opening = self.scanner.opening.as_ref().map(|(field, _)| outline.fields[*field].key().start);
        let opens = opened_here.is_some() || opening.is_some();
        let is_deep = previous.began_in_brackets
            || self.blocks.iter().any(|block| !(block.is_quote() && opens))
            || (self.levels.depth() > 1 && !opens)
            || (self.levels.awaits_child(&outline.fields, &old) && frame::are_two_keys(text, &old, start))
            || (old.is_item && self.levels.takes_item(&outline.fields, &old));
        let is_blank = byte_at(text, skip(text, start, is_blank)).is_ascii_whitespace();
        let kept = || frame::length_in(&text[old.frame()], &text[start..]).or(is_blank.then_some(0));
        if is_deep && let Some(length) = kept() {
            self.leave(outline, &previous);
            return start + length;
        }
        let limit = opening.or(opened_here).filter(|&at| at >= old.start).unwrap_or(old.end);
        let (in_previous, length) = frame::shared(&text[old.start..limit], &text[start..]);
        if old.start + in_previous != old.content {
            self.seat(outline, &previous);
            self.close_blocks(outline, 0, start);
            self.scanner.brackets.retain(|bracket| bracket.at >= old.start);
            self.levels = Levels::default();
            previous.line = Line {
                end: old.end,
                ..Line::framed(&text[..old.end], old.start, old.start + in_previous, self.nesting)
            };
            (previous.began_in_brackets, previous.is_tied) = (false, true);
            if old.content == old.start {
                outline.lines[previous.number] = previous.line;
            }
        }
        self.leave(outline, &previous);
        start + length
    }

    /// The field that leads the line.
    fn lead(&self, outline: &mut Outline, previous: &Previous) -> Option<FieldId> {
        let at = previous.line.text + usize::from(is_quote(byte_at(self.text, previous.line.text)));
        let on_line = (previous.first_field..).zip(outline.fields.all.get(previous.first_field..)?);
        let start =
            |field: &Field| if field.key().is_empty() { field.value().start } else { field.key().start };
        let (id, _) = on_line
            .take_while(|(_, field)| start(field) <= at)
            .find(|(_, field)| start(field) == at && field.link != Link::Mention)?;
        outline.fields.all[id].leads = true;
        Some(id)
    }

    fn seat(&mut self, outline: &mut Outline, previous: &Previous) {
        let (line, lead) = (&previous.line, self.lead(outline, previous));
        let lead = lead.filter(|&id| outline.fields[id].parent().is_none());
        let joins = match previous.began_in_brackets || line.is_void(self.text) {
            true => self.levels.depth() > 0,
            false => self.levels.seat(self.text, &mut outline.fields, line, lead),
        };
        if self.nesting == 0 && !joins && !previous.is_tied {
            outline.cuts.push(line.start);
        }
    }

    /// Seats a line, and carries on what it leaves open.
    fn leave(&mut self, outline: &mut Outline, previous: &Previous) {
        let (text, line) = (self.text, previous.line);
        self.seat(outline, previous);
        if !previous.began_in_brackets {
            self.bracket_column = line.column();
        }
        let last = text[..skip_back(text, line.end, is_blank)].last().copied().unwrap_or(b'\n');
        if !b"{[(,:=>".contains(&last) && self.scanner.opening.is_none() {
            let is_stray = |at: usize| {
                at >= line.start && !b"\"#/".contains(&byte_at(text, skip(text, at + 1, is_blank)))
            };
            while self.scanner.brackets.pop_if(|bracket| is_stray(bracket.at)).is_some() {}
        }
        let Some((field, opening)) = self.scanner.opening.take() else { return };
        let has_own_prefix = !outline.fields[field].leads && line.content == line.start;
        let mut block = OpenBlock {
            field,
            opening,
            opener: line,
            has_own_prefix,
            is_excerpt: follows_line_number(text, outline.fields[field].key().start),
            brackets: Vec::new(),
            levels: Levels::default(),
        };
        if !block.is_quote() {
            block.brackets = std::mem::take(&mut self.scanner.brackets);
            block.levels = std::mem::take(&mut self.levels);
        }
        self.blocks.push(block);
    }

    /// Closes what the line ends. Says whether that is a heredoc, whose closing tag is no value.
    fn enter(&mut self, outline: &mut Outline, line: &Line) -> bool {
        let (text, count) = (self.text, self.blocks.len());
        let asked =
            (0..count.min(BLOCKS_ASKED)).chain(count.saturating_sub(BLOCKS_ASKED).max(BLOCKS_ASKED)..count);
        for number in asked.rev() {
            match self.blocks.get(number).map_or(Step::Inside, |block| block.step(text, line)) {
                Step::Inside => {}
                Step::WasNoBlock => _ = self.blocks.remove(number),
                Step::Ends(at) if self.blocks[number].is_quote() => {
                    let OpenBlock { field, opener, .. } = self.blocks.remove(number);
                    outline.blocks.push(Block { field, span: opener.end..at, nesting: self.nesting });
                }
                Step::Ends(at) => {
                    let is_tag = matches!(self.blocks[number].opening, Opening::Heredoc(_));
                    self.close_blocks(outline, number, at);
                    if is_tag {
                        return true;
                    }
                }
            }
        }
        if !line.is_void(text) {
            let word = line.text + usize::from(byte_at(text, line.text) == b'[');
            if line.column() <= self.bracket_column && is_alphanumeric(byte_at(text, word)) {
                self.scanner.brackets.clear();
            }
            if self.scanner.brackets.is_empty() {
                self.levels.close_beyond(line.column());
            }
        }
        false
    }

    /// Ends the open blocks from this one inwards.
    fn close_blocks(&mut self, outline: &mut Outline, outermost: usize, end: usize) {
        for block in self.blocks.drain(outermost..).rev().filter(|block| !block.is_quote()) {
            outline.blocks.push(Block {
                field: block.field,
                span: block.opener.end..end,
                nesting: self.nesting,
            });
            (self.scanner.brackets, self.levels) = (block.brackets, block.levels);
        }
    }

    fn close_all(&mut self, outline: &mut Outline, end: usize) {
        self.close_blocks(outline, 0, end);
        self.scanner.brackets.clear();
        self.levels = Levels::default();
    }
}

/// Whether the value may be on the next line. In `NAME=` it is empty.
fn awaits_value(text: &[u8], field: &Field) -> bool {
    field.body == Body::Below && byte_at(text, field.key().end) != b'='
}
