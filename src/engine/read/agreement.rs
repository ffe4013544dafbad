//! The reader's fields against a real parser's, on generated documents.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Map, Value, json};

use super::{Body, FieldId, Reading};
use crate::engine::decode::Plain;

/// Strings have no `\`, `%` or `&`, since the reader undoes escapes to any depth and a parser to one.
fn document() -> impl Strategy<Value = Value> {
    let text = "[a-c0-2 \"'{}\\[\\]():,=<>#|/\né-]{0,12}";
    let scalar = prop_oneof![
        4 => text.prop_map(Value::from),
        1 => any::<i32>().prop_map(Value::from),
        1 => prop::sample::select(vec![json!(null), json!(true), json!(-1.5e-7)]),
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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::with_cases(3000) })]

    #[test]
    fn json_is_read_as_serde_json_reads_it(
        document in document(),
        is_pretty: bool,
        is_escaped: bool,
        frame in prop::sample::select(&["", "web-1  | ", "2026-03-02T09:14:07Z "][..]),
    ) {
        let written = if is_pretty { format!("{document:#}") } else { document.to_string() };
        let written = if is_escaped { format!("body={}", json!(written)) } else { written };
        let input: String = written.lines().map(|line| format!("{frame}{line}\n")).collect();
        let view = Plain::new(input.as_bytes());
        let reading = Reading::new(&view, 0, false);
        let opens = |at: usize| view.text().get(at) == Some(&b'{');
        let root = reading.fields().iter().find(|(_, field)| field.body == Body::Object && opens(field.value().start));
        prop_assert_eq!(root.map(|(id, _)| as_json(&reading, id)), Some(document), "\n{}", input);
    }
}
