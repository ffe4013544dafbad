//! SARIF 2.1.0 with the properties that GitHub code scanning requires.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::formats::{FileFindings, all_findings, message};
use crate::engine::Finding;

/// GitHub rejects a run with more.
const MOST_RESULTS: usize = 25_000;
const IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn report(files: &[FileFindings]) -> Value {
    let all = || all_findings(files);
    let rules: BTreeSet<&str> = all().map(|(_, finding, _)| finding.rule()).collect();
    let results =
        all().take(MOST_RESULTS).map(|(file, finding, in_content)| result(&file.path, finding, in_content));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "tfredact",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.into_iter().map(rule).collect::<Vec<_>>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
            "properties": {"findings": all().count()},
        }],
    })
}

fn rule(id: &str) -> Value {
    json!({
        "id": id,
        "shortDescription": {"text": format!("Not safe to share: {id}")},
        "fullDescription": {"text": format!("The rule {id} found a value that identifies someone or grants access.")},
        "help": {"text": "Redact the file with tfredact. If it holds a credential and was shared, revoke that."},
    })
}

fn result(path: &[u8], finding: &Finding, in_content: bool) -> Value {
    let uri = percent_encode(path, IN_URI).to_string();
    let (start, end) = (finding.start, finding.end);
    let [line, column, end_line, end_column] =
        if in_content { [start.line, start.column, end.line, end.column] } else { [1; 4] };
    // Made from the place, since a hash of the line would let a guess at the value be tested.
    let fingerprint =
        Sha256::digest(format!("{uri}:{line}:{}:{in_content}:{}", start.column, finding.rule()));
    json!({
        "ruleId": finding.rule(),
        "level": "error",
        "message": {"text": format!("Not safe to share: {}", message(finding, in_content))},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": uri},
            "region": {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column},
        }}],
        // upload-sarif adds its own `primaryLocationLineHash`, and warns of any other.
        "partialFingerprints": {"place/v1": hex::encode(&fingerprint[..8])},
    })
}
