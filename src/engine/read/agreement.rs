//! The reader's fields against those of real parsers, on generated documents.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Map, Value, json};
use yaml_rust2::{Yaml, YamlEmitter, YamlLoader};

use super::{Body, FieldId, Link, Reading};
use crate::engine::decode::Plain;

/// Strings have no `\`, `%` or `&`, since the reader undoes escapes to any depth and a parser to one.
fn document() -> impl Strategy<Value = Value> {
    let text = "[a-c0-2 \"'{}\\[\\]():,=<>#|/\né-]{0,12}";
    let scalar = prop_oneof![
        4 => text.prop_map(Value::from),
        1 => any::<i32>().prop_map(Value::from),
        1 => select(vec![json!(null), json!(true), json!(-1.5e-7)]),
    ];
    let object = move |value| prop::collection::btree_map(text, value, 0..5).prop_map(Value::from_iter);
    let value = scalar.prop_recursive(4, 24, 4, move |value| {
        prop_oneof![prop::collection::vec(value.clone(), 0..5).prop_map(Value::from), object(value)]
    });
    object(value.boxed())
}

fn as_json(reading: &Reading, id: FieldId) -> Value {
    let (fields, text) =
        (reading.fields(), |span| String::from_utf8_lossy(&reading.view.text()[span]).into_owned());
    let members = || fields.children(id).map(|child| (text(fields[child].key()), as_json(reading, child)));
    match fields[id].body {
        Body::Object => members().collect::<Map<_, _>>().into(),
        Body::List => members().map(|(_, item)| item).collect(),
        Body::Quoted => text(fields[id].value()).into(),
        body => {
            serde_json::from_str(&text(reading.bare(id).word(|_| true))).unwrap_or(json!(format!("{body:?}")))
        }
    }
}

/// The keys that lead to a string, and the string.
type Leaf = (Vec<String>, String);

/// Objects, lists and strings, under keys that need no quotes.
fn settings() -> impl Strategy<Value = Value> {
    let text = prop_oneof!["[a-c][a-c0-2 ./-]{0,8}[a-c]", "[a-c][a-c '{}\\[\\]():,=#|]{0,8}[a-c]"]
        .prop_map(Value::from);
    let object =
        |value| prop::collection::btree_map("[k-p]{2,3}(_[k-p]{2})?", value, 1..4).prop_map(Value::from_iter);
    let value = text.prop_recursive(3, 16, 3, move |value| {
        let item = value.clone().prop_filter("a list of lists has no key", |item: &Value| !item.is_array());
        prop_oneof![prop::collection::vec(item, 1..4).prop_map(Value::from), object(value)]
    });
    object(value.boxed())
}

fn frame() -> impl Strategy<Value = &'static str> {
    select(&["", "web-1  | ", "2026-03-02T09:14:07Z "][..])
}

fn framed(text: &str, frame: &str) -> String {
    text.lines().map(|line| format!("{frame}{line}\n")).collect()
}

/// In order.
fn leaves(value: &Value, path: &[String]) -> Vec<Leaf> {
    match value {
        Value::Object(members) => members
            .iter()
            .flat_map(|(key, it)| leaves(it, &[path, std::slice::from_ref(key)].concat()))
            .collect(),
        Value::Array(items) => items.iter().flat_map(|item| leaves(item, path)).collect(),
        scalar => vec![(path.to_vec(), scalar.as_str().unwrap().to_owned())],
    }
}

fn from_yaml(yaml: &Yaml) -> Value {
    match yaml {
        Yaml::Hash(members) => {
            members.iter().map(|(key, it)| (key.as_str().unwrap(), from_yaml(it))).collect()
        }
        Yaml::Array(items) => items.iter().map(from_yaml).collect(),
        scalar => scalar.as_str().into(),
    }
}

/// It also gives what it sees inside strings, and a bare reading of each bracket.
fn read_leaves(input: &str) -> Vec<Leaf> {
    let view = Plain::new(input.as_bytes());
    let reading = Reading::new(&view, 0, false);
    let (fields, text) = (reading.fields(), |span| String::from_utf8_lossy(&view.text()[span]).into_owned());
    let leaf = |id: FieldId| {
        let above = std::iter::successors(Some(id), |&id| fields[id].parent());
        let mut path: Vec<_> =
            above.filter(|&id| fields[id].link != Link::Item).map(|id| text(fields[id].key())).collect();
        path.reverse();
        let is_quoted = fields[id].body == Body::Quoted;
        (path, text(if is_quoted { fields[id].value() } else { reading.bare(id).line(|_| false) }))
    };
    fields
        .iter()
        .filter(|(_, field)| !matches!(field.body, Body::Below | Body::Label))
        .map(|(id, _)| leaf(id))
        .collect()
}

/// The reader has each leaf: behind a frame, inside a JSON string, and as far as a text goes that was cut.
fn assert_read(written: &str, parsed: &Value, frame: &str, cut: Index) {
    let (all, input) = (leaves(parsed, &[]), framed(written, frame));
    let kept = &written[..cut.index(written.len())];
    let mut at = 0;
    let whole = all.iter().take_while(|(_, value)| {
        at += written[at..].find(value.as_str()).unwrap() + value.len();
        kept[at.min(kept.len())..].contains('\n')
    });
    let (whole, escaped) = (whole.count(), format!("body={}", json!(written)));
    for (input, wanted) in [(input, &all[..]), (escaped, &all), (kept.to_owned(), &all[..whole])] {
        let read = read_leaves(&input);
        wanted.iter().for_each(|leaf| assert!(read.contains(leaf), "{leaf:?} is not in {read:?}\n{input}"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::with_cases(3000) })]

    #[test]
    fn json_is_read_as_serde_json_reads_it(
        document in document(),
        is_pretty: bool,
        is_escaped: bool,
        frame in frame(),
    ) {
        let written = if is_pretty { format!("{document:#}") } else { document.to_string() };
        let written = if is_escaped { format!("body={}", json!(written)) } else { written };
        let input = framed(&written, frame);
        let view = Plain::new(input.as_bytes());
        let reading = Reading::new(&view, 0, false);
        let opens = |at: usize| view.text().get(at) == Some(&b'{');
        let root = reading.fields().iter().find(|(_, field)| field.body == Body::Object && opens(field.value().start));
        prop_assert_eq!(root.map(|(id, _)| as_json(&reading, id)), Some(document), "\n{}", input);
    }

    #[test]
    fn yaml_is_read_as_yaml_rust_reads_it(document in settings(), frame in frame(), cut: Index) {
        let mut written = String::new();
        YamlEmitter::new(&mut written).dump(&YamlLoader::load_from_str(&document.to_string()).unwrap()[0]).unwrap();
        assert_read(&written, &from_yaml(&YamlLoader::load_from_str(&written).unwrap()[0]), frame, cut);
    }

    #[test]
    fn hcl_is_read_as_hcl_rs_reads_it(document in settings(), frame in frame(), cut: Index) {
        let attributes = document.as_object().unwrap().iter().map(|(key, it)| hcl::Attribute::new(key.as_str(), hcl::to_expression(it).unwrap()));
        let block = hcl::Block::builder("resource").add_labels(["thing", "main"]).add_attributes(attributes).build();
        let written = hcl::format::to_string(&block).unwrap();
        assert_read(&written, &hcl::from_str(&written).unwrap(), frame, cut);
    }
}
