//! Values that only the object around them reveals: a rule's pattern marks it, and its `fields` go.

use std::sync::LazyLock;

use bstr::ByteSlice;

use super::{Scan, values, window};
use crate::engine::lexicon::{is_all_common, is_everyday};
use crate::engine::model::{Kind, RuleId};
use crate::engine::read::{Body, FieldId, Reading, Role};
use crate::engine::rules::pattern::Pattern;
use crate::engine::rules::spec::Object;
use crate::engine::rules::{KeyName, Rules};
use crate::engine::text::{Span, byte_at, is_blank, is_digit, looks_random, rest, skip, word_bytes};

/// How far after a request's first line its body may start.
const BODY_REACH: usize = 4 << 10;

static MARKED_KEY: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("terraform-marked-key"));

pub fn find(scan: &mut Scan, id: RuleId, marker: &Pattern, hit: &Span) {
    let (fields, rule) = (scan.reading.fields(), &scan.rules[id]);
    // Also without a match, since a pseudonym may yet make one.
    if rule.spec.object == Object::Next {
        tie_to_object(scan, hit);
    }
    for found in window::matches(scan, id, marker, hit) {
        let marked = fields.with_key_at(found.start).filter(|_| rule.spec.object == Object::Around);
        let object = match rule.spec.object {
            Object::Around | Object::Value => marked.and_then(|marked| fields[marked].parent()),
            Object::Next => tie_to_object(scan, &found),
        };
        if object.is_some_and(|object| !scan.visited.insert((id, object))) {
            continue;
        }
        for path in &rule.spec.fields {
            let mut steps = path.split('.').filter(|step| *step != "*");
            // A field that is in no object can still be its own mark.
            let start = object.or_else(|| {
                marked.filter(|&marked| steps.next().is_some_and(|step| is_named(scan, marked, step)))
            });
            let child = |parent: FieldId, step: &str| {
                fields.children(parent).find(|&child| is_named(scan, child, step))
            };
            if let Some(field) = start.and_then(|start| steps.try_fold(start, child)) {
                offer_all(scan, id, field);
            }
        }
    }
}

fn is_named(scan: &Scan, id: FieldId, name: &str) -> bool {
    scan.text[scan.reading.fields()[id].key()].eq_ignore_ascii_case(name.as_bytes())
}

/// Gives the first object after a mark.
fn tie_to_object(scan: &mut Scan, mark: &Span) -> Option<FieldId> {
    let (text, limit) = (scan.text, mark.end + BODY_REACH);
    let mut near = scan.reading.fields().from(mark.end).take_while(|(_, field)| field.value().start < limit);
    let object = near.find(|&(id, field)| {
        field.body == Body::Object
            && byte_at(text, scan.reading.bare(id).type_name().end) == b'{'
            && !field.value().is_empty()
    });
    let may_yet_come = (limit > text.len()).then_some(limit);
    scan.tied
        .extend(object.map(|(_, field)| field.value().start + 1).or(may_yet_come).map(|end| mark.start..end));
    object.map(|(id, _)| id)
}

/// Every value at or below a field.
pub fn offer_all(scan: &mut Scan, id: RuleId, root: FieldId) {
    let (reading, text, rule) = (scan.reading, scan.text, &scan.rules[id]);
    let fields = reading.fields();
    let is_wanted = |child: FieldId| {
        rule.not_key.is_none() || !rule.shuns_key(&KeyName::new(&text[fields[child].key()]).words)
    };
    for leaf in fields.leaves(root, |child| {
        is_wanted(child) && (fields[child].is_scalar() || scan.visited.insert((id, child)))
    }) {
        match fields[leaf].body {
            Body::Lines => {
                for part in reading.lines_below(leaf).filter_map(|line| secret_part(text, line)) {
                    scan.offer_as(id, rule.spec.kind, part, Role::Quoted);
                }
            }
            Body::Bare if is_code(reading, leaf) => {}
            Body::Quoted if fields[leaf].parent().is_some_and(|parent| is_index(reading, parent)) => {}
            Body::Bare if fields[leaf].leads => {
                _ = scan.offer_as(id, rule.spec.kind, reading.bare(leaf).line(|_| false), Role::Literal)
            }
            _ => values::offer_scalar(scan, id, leaf),
        }
    }
}

/// A bare word in `(known after apply)`, `(*bool)(nil)` or `{{ .Values.key | b64enc }}`.
fn is_code(reading: &Reading, id: FieldId) -> bool {
    let (fields, text) = (reading.fields(), reading.view.text());
    let Some(parent) = fields[id].parent().map(|parent| &fields[parent]) else { return false };
    let (around, first) =
        (rest(text, parent.value().start.saturating_sub(1)), byte_at(text, fields[id].value().start));
    let is_literal = is_digit(first) || first == b'`';
    parent.body == Body::Call || (matches!(around, [b'{', b'{', b' ' | b'-' | b'.', ..]) && !is_literal)
}

/// As in `module.db.outputs["name"]`.
fn is_index(reading: &Reading, id: FieldId) -> bool {
    reading.fields()[id].body == Body::List
        && reading.view.text()[reading.bare(id).type_name()].contains(&b'.')
}

/// In a file of settings that a secret holds, the names and the everyday values tell nothing.
fn secret_part(text: &[u8], line: Span) -> Option<Span> {
    let name = line.start + usize::from(byte_at(text, line.start) == b'"');
    let name = name..skip(text, name, word_bytes!(b"_.-"));
    let separator = skip(text, name.end, |byte| byte == b'"' || is_blank(byte));
    let start = skip(text, separator + 1, is_blank).min(line.end);
    // Base64 ends in `=`.
    let is_setting = match byte_at(text, separator) {
        b':' => true,
        b'=' => start < line.end && text[start] != b'=',
        _ => false,
    };
    if !is_setting || separator >= line.end || looks_random(&text[name.clone()]) {
        return (!text[line.clone()].starts_with(b"-----")).then_some(line);
    }
    let value = text[start..line.end].trim_with(|c| "\",{[".contains(c));
    if value.is_empty() {
        return (!is_all_common(&text[name])).then_some(line);
    }
    let is_plain = is_everyday(value) || (value.len() < 6 && value.iter().all(u8::is_ascii_digit));
    (!is_plain).then_some(start..line.end)
}

/// Where the first field from `from` on starts whose value some mark would make a secret.
pub fn first_markable(rules: &Rules, reading: &Reading, from: usize) -> Option<usize> {
    let (fields, text) = (reading.fields(), reading.view.text());
    let secrets = || {
        rules
            .active()
            .filter(|(_, rule)| rule.spec.kind == Kind::Secret && rule.spec.object == Object::Around)
    };
    let keys: Vec<&str> =
        secrets().flat_map(|(_, rule)| &rule.spec.fields).filter_map(|path| path.split('.').next()).collect();
    let is_markable = |key: &[u8]| {
        keys.iter().any(|it| key.eq_ignore_ascii_case(it.as_bytes())) || MARKED_KEY.is_match(key)
    };
    let mut members = fields.from(from).filter(|(_, field)| field.parent().is_some());
    members.find(|(_, field)| is_markable(&text[field.key()])).map(|(_, field)| field.key().start)
}
