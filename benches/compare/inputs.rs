//! Made-up inputs of any size, in which nothing repeats.

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";
const TOKEN_BYTES: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

fn random(seed: usize, length: usize, alphabet: &[u8]) -> String {
    let bytes = (0..).flat_map(|block| Sha256::digest(format!("{seed} {block}")));
    bytes.take(length).map(|byte| char::from(alphabet[usize::from(byte) % alphabet.len()])).collect()
}

pub fn identifiers(count: usize) -> String {
    let account = |number: usize| 731_905_284_617 + number;
    (0..count)
        .map(|n| format!("reading /home/mv{n}/a for arn:aws:iam::{}:role/quote-{n}\n", account(n)))
        .collect()
}

pub fn addresses(count: usize) -> String {
    (0..count).map(|number| format!("sent to mv{number}x@kvarnby.fi\n")).collect()
}

pub fn long_secrets(count: usize) -> String {
    (0..count).map(|number| format!("password = \"{}\"\n", random(number, 4 << 10, TOKEN_BYTES))).collect()
}

pub fn unknown_words(bytes: usize) -> String {
    (0..bytes / 10)
        .map(|number| random(number, 9, LETTERS) + if number % 8 == 7 { "\n" } else { " " })
        .collect()
}

pub fn random_strings(bytes: usize) -> String {
    (0..bytes / 21)
        .map(|number| random(number, 20, TOKEN_BYTES) + if number % 4 == 3 { "\n" } else { " " })
        .collect()
}

/// State with one resource.
pub fn sensitive_attributes(count: usize) -> String {
    let attributes: Map<_, _> = (0..count).map(|n| (format!("k{n}"), json!(format!("value{n}q")))).collect();
    let paths: Value = attributes.keys().map(|key| json!([{"type": "get_attr", "value": key}])).collect();
    format!(
        "{:#}",
        json!({"resources": [{"instances": [{"attributes": attributes, "sensitive_attributes": paths}]}]})
    )
}

/// What `show -json` prints, on one line.
pub fn shown_state(bytes: usize) -> String {
    let resource = |number: usize| {
        json!({
            "address": format!("aws_db_instance.main[{number}]"),
            "values": {"engine": "postgres", "arn": format!("arn:aws:rds:eu-west-1:731905284617:db:main-{}", number % 100), "password": "Vb7wq2Lr9Tz4", "tags": {"Stage": "prod"}},
            "sensitive_values": {"password": true, "tags": {}},
        })
        .to_string()
    };
    let resources: Vec<String> = (0..bytes / resource(0).len()).map(resource).collect();
    format!(
        r#"{{"format_version":"1.0","values":{{"root_module":{{"resources":[{}]}}}}}}"#,
        resources.join(",")
    )
}
