//! What Terraform marks as sensitive in state and in `show -json`. The marks lie beside the
//! values, or megabytes after them, and miss copies.

use foldhash::HashSet;

use super::{Content, Node, object_around};
use crate::engine::find::scan::Scan;
use crate::engine::model::Kind;
use crate::engine::rules::RuleId;
use crate::engine::text::{Span, byte_at, is_alphanumeric, run_around};

/// Each field of marks, and the field whose shape it mirrors.
const MIRRORS: [(&str, &str); 3] =
    [("sensitive_values", "values"), ("before_sensitive", "before"), ("after_sensitive", "after")];
/// A shorter value is hidden where it is marked, but too many other values would equal it.
const SHORTEST_COPY: usize = 3;

pub fn find(scan: &mut Scan, id: RuleId, hit: &Span) {
    let text = scan.text;
    let key = run_around(text, hit.start, |byte| is_alphanumeric(byte) || byte == b'_');
    // Reading the whole document has covered every object inside it.
    if byte_at(text, key.end) != b'"' || hit.start < *scan.read_up_to(id) {
        return;
    }
    let object = object_around(scan, key.start, usize::MAX);
    let mut marked = Vec::new();
    collect(text, &object, &mut marked);
    let (mut values, mut end) = (HashSet::default(), key.end);
    for node in marked {
        node.leaves(&|_| true, &mut |leaf| {
            let span = leaf.scalar().unwrap_or_default();
            if scan.offer(id, Kind::Secret, span.clone()) && span.len() >= SHORTEST_COPY {
                values.insert(&text[span]);
            }
        });
    }
    // A common word is not learned, so its unmarked copies in this document are hidden here.
    let holds_values = |node: &Node| !matches!(&text[node.key.clone()], b"type" | b"name" | b"mode");
    object.leaves(&holds_values, &mut |leaf| {
        let span = leaf.scalar().unwrap_or_default();
        end = end.max(span.end);
        if values.contains(&text[span.clone()]) {
            scan.offer(id, Kind::Secret, span);
        }
    });
    *scan.read_up_to(id) = end;
}

fn collect<'a>(text: &[u8], object: &'a Node, marked: &mut Vec<&'a Node>) {
    if object.children().is_empty() {
        return;
    }
    let field = |name| object.child(text, name);
    for (marks, values) in MIRRORS {
        if let (Some(marks), Some(values)) = (field(marks), field(values)) {
            mirror(text, marks, values, marked);
        }
    }
    if let (Some(paths), Some(attributes)) = (field("sensitive_attributes"), field("attributes")) {
        marked.extend(paths.children().iter().filter_map(|path| follow(text, path, attributes)));
    }
    if field("sensitive").is_some_and(|flag| is_true(text, flag)) {
        marked.extend(field("value").into_iter().chain(field("default")));
    }
    if let (Some(variables), Some(configuration)) = (field("variables"), field("configuration")) {
        let declared =
            configuration.child(text, "root_module").and_then(|module| module.child(text, "variables"));
        for variable in declared.map_or(&[][..], Node::children) {
            if variable.child(text, "sensitive").is_some_and(|flag| is_true(text, flag)) {
                marked.extend(variables.child(text, &text[variable.key.clone()]));
            }
        }
    }
    object.children().iter().for_each(|child| collect(text, child, marked));
}

fn is_true(text: &[u8], node: &Node) -> bool {
    matches!(&node.content, Content::Bare(span) if &text[span.clone()] == b"true")
}

/// `true` covers a whole subtree; objects omit what is unmarked, and arrays keep its place.
fn mirror<'a>(text: &[u8], marks: &Node, values: &'a Node, marked: &mut Vec<&'a Node>) {
    if is_true(text, marks) {
        marked.push(values);
    }
    let by_key: foldhash::HashMap<_, _> = match marks.children().first() {
        Some(first) if !first.key.is_empty() => {
            values.children().iter().map(|value| (&text[value.key.clone()], value)).collect()
        }
        _ => Default::default(),
    };
    for (index, mark) in marks.children().iter().enumerate() {
        let value = if mark.key.is_empty() {
            values.children().get(index)
        } else {
            by_key.get(&text[mark.key.clone()]).copied()
        };
        if let Some(value) = value {
            mirror(text, mark, value, marked);
        }
    }
}

/// The attribute at a path of `get_attr` and `index` steps. A step that cannot be followed marks
/// all that it would have chosen from.
fn follow<'a>(text: &[u8], path: &Node, attributes: &'a Node) -> Option<&'a Node> {
    let mut node = attributes;
    for (position, step) in path.children().iter().enumerate() {
        let name = step.child(text, "value")?;
        let name = &text[name.child(text, "value").unwrap_or(name).scalar()?];
        let by_index = || node.children().get(str::from_utf8(name).ok()?.parse::<usize>().ok()?);
        match node.child(text, name).or_else(by_index) {
            Some(child) => node = unwrapped(text, child),
            None => return (position > 0).then_some(node),
        }
    }
    (!path.children().is_empty()).then_some(node)
}

/// State wraps a dynamically typed attribute as `{"value": ..., "type": ...}`; paths skip that.
fn unwrapped<'a>(text: &[u8], node: &'a Node) -> &'a Node {
    let is_wrapper = node.children().len() == 2 && node.child(text, "type").is_some();
    node.child(text, "value").filter(|_| is_wrapper).unwrap_or(node)
}
