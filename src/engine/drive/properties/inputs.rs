//! What the properties are tried on.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::engine::rules;

/// In each, only the lines around a «value» show that it must go. No two share a value.
pub const DOCUMENTS: [&str; 16] = [
    "{\n  \"Parameter\": {\n    \"Value\": \"«salted plums»\",\n    \"Version\": 3,\n    \"Type\": \"SecureString\"\n  }\n}\n",
    "apiVersion: v1\ndata:\n  motto: «cGxhaW4gd29yZHM=»\nkind: Secret\nmetadata:\n  name: app\n",
    "kind: Secret\nstringData:\n  motto: «late harvest»\n  notes: |\n    «first frost»\n    «second thaw»\ntype: Opaque\n",
    "data:\n  part_1: «north wind»\n  part_2: «south wind»\nkind: Secret\n",
    "password = <<eot\n«green ladder»\n«under the stairs»\neot\nregion = \"eu-west-1\"\n",
    "resource \"aws_db_instance\" \"main\" {\n  password = <<-EOT\n    «quiet meadow»\n  EOT\n  port = 5432\n}\n",
    "variable \"motto\" {\n  default   = \"«paper boats»\"\n  type      = string\n  sensitive = true\n}\n",
    "var.db_password\n  Enter a value: «orchard-gate»\n\nPlan: 1 to add\n",
    "var.api_token\n\n  Enter a value: «paper-kite»\n\nPlan: 2 to add\n",
    "-----BEGIN PRIVATE KEY-----\n«MHcCAQEEIq7Zt2LmX9vRb4Kc8Nw3Yh6Ds1Fg5Pe0AjUiOzu8JxEoAoGCCqGSM49x»\n«k3Vb9Q»==\n-----END PRIVATE KEY-----\n",
    "env:\n  - name: DB_PASSWORD\n    value: «copper kettle»\n  - name: LOG_LEVEL\n    value: debug\n",
    "{\n  \"after\": {\n    \"list\": [\n      \"open\",\n      \"«early snow»\"\n    ]\n  },\n  \"after_sensitive\": {\n    \"list\": [\n      false,\n      true\n    ]\n  }\n}\n",
    "{\n  \"lease_id\": \"\",\n  \"data\": {\n    \"motto\": \"«slow river»\"\n  }\n}\n",
    "database:\n  port: 5432\n  password: >-\n    «amber window»\n  timeout: 30\n",
    "args:\n- --password\n- «velvet-anchor»\n- --verbose\n",
    "client_secret = \"«one small»\n«step further»\"\nretries = 3\n",
];

static EXAMPLES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let specs = rules::built_in_with_examples()
        .into_iter()
        .filter(|spec| spec.source.is_none() || spec.pattern.is_none() || !spec.fields.is_empty());
    let examples = specs.flat_map(|spec| [spec.examples, spec.near_misses].concat());
    examples.chain(DOCUMENTS.map(str::to_owned)).map(|text| text.replace(['«', '»'], "")).collect()
});

/// The rules' own examples, mixed.
pub fn log() -> impl Strategy<Value = Vec<u8>> {
    let record =
        select(&EXAMPLES[..]).prop_map(|text| format!("{text}\nStill going (10s)\nStill going (20s)\n"));
    prop::collection::vec(record, 1..12).prop_map(|records| records.concat().into_bytes())
}

pub fn mangled() -> impl Strategy<Value = Vec<u8>> {
    (log(), prop::collection::vec(any::<(Index, u8)>(), 0..6)).prop_map(|(mut text, changes)| {
        for (place, byte) in changes {
            let at = place.index(text.len());
            text[at] = byte;
        }
        text
    })
}

/// Some of the documents, with their marks, between lines of prose.
pub fn documents() -> impl Strategy<Value = String> {
    let some = prop::sample::subsequence(&DOCUMENTS[..], 1..4).prop_shuffle();
    (some, select(&["", "Reading the next file\n"][..]))
        .prop_map(|(documents, start)| format!("{start}{}", documents.join("Finished with that step\n")))
}
