//! Asks the rules about the key of each field, and about the heading of each cell.
//! A field called `value` also goes by the `name` beside it.

use std::sync::{Arc, LazyLock};

use bstr::ByteSlice;

use super::{Scan, values};
use crate::engine::model::{Kind, RuleId};
use crate::engine::read::{Body, Cell, Field, FieldId, Grid, Link, Role};
use crate::engine::rules::KeyName;
use crate::engine::rules::pattern::Pattern;
use crate::engine::rules::spec::Object;
use crate::engine::text::Span;

/// How many fields, and how many bytes, may lie between a name and its value.
const NAME_REACH: (usize, usize) = (12, 600);
const LONGEST_KEY: usize = 200;
/// What a heading reaches is read in one piece, so only that of a secret or a login reaches further.
const HEADING_REACH: usize = 1 << 20;

static NAME_KEY: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("name-key"));
static VALUE_KEY: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("value-key"));

/// What the rules make of one key.
#[derive(Clone, Default)]
pub struct KeyUse {
    rules: Option<Arc<[RuleId]>>,
    is_name: bool,
    is_value: bool,
}

impl KeyUse {
    fn rules(&self) -> impl Iterator<Item = RuleId> {
        self.rules.iter().flat_map(|rules| rules.iter().copied())
    }
}

pub fn find(scan: &mut Scan) {
    let (reading, own) = (scan.reading, scan.own.clone());
    let is_keyed =
        |(_, field): &(FieldId, &Field)| !field.key().is_empty() && own.contains(&field.key().start);
    for (id, field) in reading.fields().iter().filter(is_keyed) {
        let key_use = use_of(scan, field.key(), reading.label(field));
        offer(scan, &key_use, id);
        if key_use.is_value
            && let Some(name) = name_beside(scan, id)
        {
            offer(scan, &use_of(scan, name.clone(), name), id);
        }
    }
    reading.grids.iter().for_each(|grid| find_in_table(scan, grid));
}

fn find_in_table(scan: &mut Scan, Grid { span, cells }: &Grid) {
    let is_credential = |rule: RuleId| matches!(scan.rules[rule].spec.kind, Kind::Secret | Kind::User);
    let has_credentials = || {
        cells
            .iter()
            .any(|cell| use_of(scan, cell.heading.clone(), cell.heading.clone()).rules().any(is_credential))
    };
    let end =
        if span.len() <= HEADING_REACH || has_credentials() { span.end } else { span.start + HEADING_REACH };
    scan.tied.push(span.start..end);
    find_in_cells(scan, &cells[..cells.partition_point(|cell| cell.value.start < end)]);
}

fn find_in_cells(scan: &mut Scan, cells: &[Cell]) {
    let (rules, mut name) = (scan.rules, None);
    for Cell { heading, value } in cells {
        let by_heading = use_of(scan, heading.clone(), heading.clone());
        let by_name =
            name.filter(|_| by_heading.is_value).map(|name: &Span| use_of(scan, name.clone(), name.clone()));
        for rule in by_heading.rules().filter(|&rule| rules[rule].spec.object != Object::Value) {
            if scan.judge.trusts_heading(rule, value) {
                values::offer_text(scan, rule, value.clone(), Role::Quoted);
            }
        }
        for rule in by_name.iter().flat_map(KeyUse::rules) {
            values::offer_text(scan, rule, value.clone(), Role::Quoted);
        }
        name = by_heading.is_name.then_some(value);
    }
}

fn use_of(scan: &Scan, key: Span, label: Span) -> KeyUse {
    if label.len() > LONGEST_KEY {
        return KeyUse::default();
    }
    scan.memos.keys.recall(&scan.text[label.clone()], key.len(), || {
        // A pseudonym's label, such as `secret`, says nothing of what follows it.
        let end = |span: &Span| {
            scan.reading.pseudonyms_in(span).last().map_or(span.start, |it| it.end.min(span.end))
        };
        let [key, label] = [key, label].map(|span| KeyName::new(&scan.text[end(&span)..span.end]));
        let rules: Vec<_> =
            scan.prefilter.keyed.iter().copied().filter(|&id| scan.rules[id].wants(&key, &label)).collect();
        KeyUse {
            rules: (!rules.is_empty()).then(|| rules.into()),
            is_name: NAME_KEY.is_match(&key.words),
            is_value: VALUE_KEY.is_match(&key.words),
        }
    })
}

fn offer(scan: &mut Scan, key_use: &KeyUse, id: FieldId) {
    let (rules, field) = (scan.rules, &scan.reading.fields()[id]);
    for rule in key_use.rules() {
        // `secret "tls" not found` names a secret, and holds none.
        let is_only_named = field.link == Link::Mention && rules[rule].spec.kind != Kind::Unknown;
        if !is_only_named && !scan.is_in_url_password(field.key().end) {
            values::offer_field(scan, rule, id);
        }
    }
}

/// The value of the field that names this one: before it or, in an object, after it.
fn name_beside(scan: &Scan, id: FieldId) -> Option<Span> {
    let (fields, text) = (scan.reading.fields(), scan.text);
    let value = &fields[id];
    // In `env.0.name` and `env.0.value`, the path is in the keys.
    let path = |field: &Field| text[field.key()].rsplit_once_str(".").map(|(path, _)| path);
    let is_sibling = |(_, field): &(FieldId, &Field)| {
        (field.parent() == value.parent() || path(value).is_some())
            && path(field) == path(value)
            && field.link != Link::Mention
            && field.key() != value.key()
    };
    let is_near =
        |(_, field): &(FieldId, &Field)| field.value().start.abs_diff(value.value().start) < NAME_REACH.1;
    let name_in = |(id, field): (FieldId, &Field)| {
        let key_use = use_of(scan, field.key(), field.key());
        let name = || match (field.body, fields.children(id).next()) {
            (Body::Quoted, _) => Some(field.value()),
            (Body::Bare, _) => Some(scan.reading.bare(id).word(|_| true)),
            (Body::Call, Some(argument)) => {
                Some(fields[argument].value()).filter(|_| fields[argument].body == Body::Quoted)
            }
            _ => None,
        };
        if key_use.is_value {
            Some(None)
        } else {
            key_use.is_name.then(name).flatten().filter(|name| !name.is_empty()).map(Some)
        }
    };
    let before =
        fields.before(id).take(NAME_REACH.0).take_while(is_near).filter(is_sibling).find_map(name_in);
    let after =
        || fields.from(value.value().start).take(NAME_REACH.0).filter(is_sibling).find_map(name_in).flatten();
    before.unwrap_or_else(|| value.parent().and_then(|_| after()))
}
