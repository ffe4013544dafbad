//! Secrets that only the object around them reveals.

mod brackets;
mod indented;
mod terraform;

use std::sync::LazyLock;

use bstr::ByteSlice;
pub use terraform::find as find_marked;

use super::pairs::{Enclosure, normalised};
use super::scan::Scan;
use super::window;
use crate::engine::decode::Plain;
use crate::engine::model::Kind;
use crate::engine::rules::RuleId;
use crate::engine::rules::layout::Line;
use crate::engine::rules::pattern::Pattern;
use crate::engine::rules::spec::Object;
use crate::engine::text::{Span, ahead, byte_at, byte_before, is_quote, rest};

const MAX_DEPTH: usize = 64;
/// How far after a request's first line its body may start.
const BODY_REACH: usize = 4 << 10;
/// How much text an object may span, so that a bracket that never closes costs little. Kubernetes
/// limits a Secret to 1 MiB, which base64 and an annotation may quadruple.
const LARGEST_OBJECT: usize = 4 << 20;
const LARGEST_BODY: usize = 128 << 10;
/// How much text an object may span once the fuel is spent.
const LAST_RESORT: usize = 256;

static DESCRIPTIVE_KEY: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("descriptive-key"));

/// Objects are read again for each marker inside them. Real text needs a few times its length;
/// this bounds the time for text that is all markers.
pub fn fuel_for(text: &[u8]) -> usize {
    16 * text.len() + (64 << 10)
}

/// A value in JSON, YAML, HCL or a Go dump, read tolerantly: logs cut and decorate documents.
pub struct Node {
    /// Empty for an item of a list.
    key: Span,
    content: Content,
}

enum Content {
    Quoted(Span),
    Bare(Span),
    Block(Vec<Node>),
}

impl Node {
    fn block(children: Vec<Node>) -> Node {
        Node { key: 0..0, content: Content::Block(children) }
    }

    fn children(&self) -> &[Node] {
        match &self.content {
            Content::Block(children) => children,
            _ => &[],
        }
    }

    fn child(&self, text: &[u8], key: impl AsRef<[u8]>) -> Option<&Node> {
        self.children().iter().find(|child| text[child.key.clone()].eq_ignore_ascii_case(key.as_ref()))
    }

    fn scalar(&self) -> Option<Span> {
        match &self.content {
            Content::Quoted(span) | Content::Bare(span) => Some(span.clone()),
            Content::Block(_) => None,
        }
    }

    /// Visits every scalar at or below this node, except below a node that is not `wanted`.
    fn leaves<'a>(&'a self, wanted: &impl Fn(&Node) -> bool, visit: &mut impl FnMut(&'a Node)) {
        match &self.content {
            Content::Block(children) => {
                children.iter().filter(|child| wanted(child)).for_each(|child| child.leaves(wanted, visit))
            }
            _ => visit(self),
        }
    }
}

/// What a reader of objects may look at.
#[derive(Clone, Copy)]
struct Source<'a> {
    view: &'a Plain<'a>,
    /// Ends where reading must stop.
    text: &'a [u8],
    /// Where reading backwards must stop.
    floor: usize,
    enclosure: Enclosure,
}

impl<'a> Source<'a> {
    fn near(scan: &mut Scan<'a>, at: usize, reach: usize) -> Source<'a> {
        let reach = scan.fuel.clamp(LAST_RESORT, reach);
        let text = &scan.text[..scan.text.len().min(at.saturating_add(reach))];
        Source {
            view: scan.view,
            text,
            floor: at.saturating_sub(reach),
            enclosure: scan.quotes.around(scan.view, at),
        }
    }
}

/// The object that has a key at `key`.
fn object_around(scan: &mut Scan, key: usize, reach: usize) -> Node {
    let key = key - usize::from(is_quote(byte_before(scan.text, key)));
    let source = Source::near(scan, key, reach);
    let (object, read) = match Line::starting_with(source.text, key) {
        Some(line) => indented::object_around(source, line),
        None => brackets::object_around(source, key),
    };
    scan.fuel = scan.fuel.saturating_sub(read.len());
    object
}

fn object_after(scan: &mut Scan, at: usize) -> Option<Node> {
    let source = Source::near(scan, at, LARGEST_BODY);
    let open = at + ahead(source.text, at, BODY_REACH).find_byte(b'{')?;
    // Some programs put quotes around a body and escape nothing in it.
    let enclosure = scan.quotes.clone().around(scan.view, open);
    let is_unescaped = scan.view.depth(open + 1).total() == 0
        && enclosure.closes_at(scan.view, open + 1)
        && byte_at(scan.text, open + 2).is_ascii_alphabetic();
    let enclosure = if is_unescaped { Enclosure::default() } else { enclosure };
    let (object, end) = brackets::read(Source { enclosure, ..source }, open, 0);
    scan.fuel = scan.fuel.saturating_sub(end - at);
    Some(object)
}

/// Hides the rule's `fields` in each object that its pattern marks.
pub fn find_fields(scan: &mut Scan, id: RuleId, marker: &Pattern, hit: &Span) {
    let (text, rule) = (scan.text, &scan.rules[id]);
    let wanted = |node: &Node| !rule.shuns_key(&normalised(&text[node.key.clone()]));
    for found in window::matches(scan, id, marker, hit) {
        let object = match rule.spec.object {
            Object::Around => Some(object_around(scan, found.start, LARGEST_OBJECT)),
            Object::Next => object_after(scan, found.end),
        };
        let Some(object) = object else { continue };
        for path in &rule.spec.fields {
            let mut steps = path.split('.').filter(|step| *step != "*");
            let Some(field) = steps.try_fold(&object, |node, step| node.child(text, step)) else { continue };
            field.leaves(&wanted, &mut |leaf| {
                scan.offer(id, rule.spec.kind, leaf.scalar().unwrap_or_default());
            });
        }
    }
}

/// Of a secret that is a JSON object only the values are hidden, so that each is learned and the
/// reader still sees the keys. Says whether `secret`, which starts with a brace, is one.
pub fn offer_inside(scan: &mut Scan, id: RuleId, secret: &Span) -> bool {
    let (all, text) = (scan.text, &scan.text[..secret.end]);
    if text[secret.clone()].trim_ascii_end().last() != Some(&b'}') {
        return false;
    }
    let source = Source { view: scan.view, text, floor: secret.start, enclosure: Enclosure::default() };
    let (object, end) = brackets::read(source, secret.start, 0);
    let is_field = |node: &Node| !node.key.is_empty() && all[node.key.start - 1] == b'"';
    let is_json = rest(text, end).trim_ascii().is_empty() && object.children().iter().all(is_field);
    if !is_json || scan.fuel < secret.len() {
        return false;
    }
    scan.fuel -= secret.len();
    let wanted = |node: &Node| !DESCRIPTIVE_KEY.is_match(&normalised(&all[node.key.clone()]));
    object.leaves(&wanted, &mut |leaf| _ = scan.record(id, Kind::Secret, leaf.scalar().unwrap_or_default()));
    true
}
