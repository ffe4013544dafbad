//! Offers what a field holds, whatever its syntax: a string, a word, lines, a list, or a wrapped value.

use std::sync::LazyLock;

use super::{Scan, window};
use crate::engine::judge::Candidate;
use crate::engine::model::{Kind, RuleId};
use crate::engine::read::{Body, FieldId, Link, Reading, Role};
use crate::engine::rules::lists::PLACEHOLDERS;
use crate::engine::rules::pattern::Pattern;
use crate::engine::rules::spec::Object;
use crate::engine::rules::{KeyName, Method};
use crate::engine::text::{Span, ahead, byte_before};

/// A value of more bytes is not searched again for each key inside it.
const LONG_VALUE: usize = 1024;
const LONGEST_MASK: usize = 16;

static WRAPPER_KEY: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("wrapper-key"));
static WRAPPER_TYPE: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("wrapper-type"));
static ENCODER: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("encoding-function"));
static SETTING_KEY: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("setting-key"));
static DESCRIPTIVE_KEY: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("descriptive-key"));

/// For a field whose key the rule wants.
pub fn offer_field(scan: &mut Scan, rule: RuleId, id: FieldId) {
    let (fields, text) = (scan.reading.fields(), scan.text);
    if scan.rules[rule].spec.object == Object::Value {
        return offer_members(scan, rule, id);
    }
    if fields[id].is_scalar() {
        return offer_scalar(scan, rule, id);
    }
    let mut pending = vec![id];
    while let Some(id) = pending.pop().filter(|&id| scan.visited.insert((rule, id))) {
        let field = &fields[id];
        let has_bracket = matches!(field.body, Body::Object | Body::List | Body::Call)
            && field.link != Link::Header
            && !field.value().is_empty();
        if has_bracket && field.body == Body::List && is_mask(ahead(text, field.value().start, LONGEST_MASK))
        {
            continue;
        }
        // A password may start like a list or a call.
        if field.is_scalar() || (has_bracket && field.link != Link::Item) {
            offer_scalar(scan, rule, id);
        }
        let name = if has_bracket { &text[scan.reading.bare(id).type_name()] } else { b"" };
        if !name.is_empty() && scan.rules[rule].spec.kind == Kind::Secret && ENCODER.is_match(name) {
            offer_leaves(scan, rule, id);
        } else if name.is_empty() || WRAPPER_TYPE.is_match(name) {
            let is_value = |&child: &FieldId| match (fields[child].link, fields[child].body) {
                (Link::Item, Body::Bare) => matches!(field.body, Body::List | Body::Below),
                (Link::Item, Body::Object) => false,
                (Link::Item, _) => field.body != Body::Object || !name.is_empty(),
                _ => has_key(scan.reading, child, &WRAPPER_KEY),
            };
            let first = pending.len();
            pending.extend(fields.children(id).filter(is_value));
            pending[first..].reverse();
        }
    }
}

/// The values of a map, also where it is a variable's `default`.
fn offer_members(scan: &mut Scan, rule: RuleId, id: FieldId) {
    let (reading, fields) = (scan.reading, scan.reading.fields());
    let wrapped = fields.children(id).filter(|&child| has_key(reading, child, &WRAPPER_KEY));
    for member in wrapped.chain([id]).flat_map(|map| fields.children(map)) {
        if fields[member].is_scalar()
            && !fields[member].key().is_empty()
            && !has_key(reading, member, &SETTING_KEY)
        {
            offer_scalar(scan, rule, member);
        }
    }
}

fn has_key(reading: &Reading, id: FieldId, key: &Pattern) -> bool {
    key.is_match(&KeyName::new(&reading.view.text()[reading.fields()[id].key()]).words)
}

/// `[secret]` is no list.
fn is_mask(text: &[u8]) -> bool {
    text.split_inclusive(|&byte| byte == b']').next().is_some_and(|word| PLACEHOLDERS.has(word))
}

pub fn offer_scalar(scan: &mut Scan, rule: RuleId, id: FieldId) {
    let (reading, text) = (scan.reading, scan.text);
    let (field, is_secret) = (&reading.fields()[id], scan.rules[rule].spec.kind == Kind::Secret);
    let is_keyed = matches!(scan.rules[rule].method, Method::Pair { .. });
    if is_keyed && field.value().start < *scan.read_up_to(rule) {
        return;
    }
    let (mut length, mut end) = (0, 0);
    let first = match field.body {
        Body::Quoted => Some((field.value(), Role::Quoted)),
        Body::Lines => None,
        _ => scan.judge.extent(rule, id),
    };
    // The first and last lines of a PEM block tell the reader what sort of key it was.
    let below = reading.lines_below(id).filter(|line| is_secret && !text[line.clone()].starts_with(b"-----"));
    for (span, role) in first.into_iter().chain(below.map(|line| (line, Role::Quoted))) {
        (length, end) = (length + span.len(), span.end);
        offer_text(scan, rule, span, role);
    }
    if is_keyed && length > LONG_VALUE && field.body != Body::Quoted {
        *scan.read_up_to(rule) = end;
    }
}

/// Offers a value, or what the rule's pattern picks out of it.
pub fn offer_text(scan: &mut Scan, rule: RuleId, span: Span, role: Role) {
    match &scan.rules[rule].method {
        Method::Pair { value: Some(pattern), .. } => window::offer_matches(scan, rule, pattern, &span, role),
        _ => _ = scan.offer_as(rule, scan.rules[rule].spec.kind, span, role),
    }
}

/// Of a secret that is an object only the values are hidden, so that each is learned and the
/// reader still sees the keys.
fn offer_leaves(scan: &mut Scan, rule: RuleId, object: FieldId) {
    let (reading, fields) = (scan.reading, scan.reading.fields());
    let wanted = |id: FieldId| !has_key(reading, id, &DESCRIPTIVE_KEY);
    for leaf in fields.leaves(object, |id| wanted(id) && scan.visited.insert((rule, id))) {
        let value = if fields[leaf].body == Body::Quoted {
            Some((fields[leaf].value(), Role::Quoted))
        } else {
            scan.judge.extent(rule, leaf)
        };
        let is_telling = |(span, role): &(Span, Role)| *role == Role::Quoted || span.len() > 3;
        if let Some((span, role)) = value.filter(is_telling) {
            scan.judge.value(Candidate { rule, kind: Kind::Secret, span, role });
        }
    }
}

impl Scan<'_> {
    /// For what a pattern or a parser has found. Says whether it is hidden.
    pub(super) fn offer(&mut self, rule: RuleId, kind: Kind, span: Span) -> bool {
        let role =
            if b"\"'".contains(&byte_before(self.text, span.start)) { Role::Quoted } else { Role::Literal };
        self.offer_as(rule, kind, span, role)
    }

    pub(super) fn offer_as(&mut self, rule: RuleId, kind: Kind, span: Span, role: Role) -> bool {
        let (fields, value) = (self.reading.fields(), self.text[span.clone()].trim_ascii_end());
        let is_json =
            kind == Kind::Secret && role != Role::Syntax && value.starts_with(b"{") && value.ends_with(b"}");
        let is_quoted_key = |id: FieldId| {
            byte_before(self.text, fields[id].key().start) == b'"' && fields[id].link == Link::Colon
        };
        let objects = is_json.then(|| {
            fields
                .from(span.start)
                .take(2)
                .find(|(_, field)| field.body == Body::Object && field.value().start == span.start)
        });
        match objects
            .flatten()
            .filter(|&(id, _)| fields.children(id).next().is_some() && fields.children(id).all(is_quoted_key))
        {
            Some((object, _)) => offer_leaves(self, rule, object),
            None => return self.judge.candidate(Candidate { rule, kind, span, role }),
        }
        true
    }
}
