//! The product's promises as assertions over any bytes. The property tests and the fuzz targets both
//! run them.

use std::io::{self, Read};
use std::sync::LazyLock;

use base64::Engine as _;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use bstr::ByteSlice;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::{Engine, OneThread};
use crate::engine::decode::{Encoding, Plain};
use crate::engine::input::{Chunks, Refusal};
use crate::engine::rules::settings::Settings;
use crate::engine::text::Span;

const PLANTED: &str = "Vb7wq2Lr9Tz4";

pub(super) static ENGINE: LazyLock<Engine> = LazyLock::new(|| with_key("5c"));
static OTHER: LazyLock<Engine> = LazyLock::new(|| with_key("7d"));

fn with_key(pair: &str) -> Engine {
    Engine::new(pair.repeat(32).as_bytes(), Settings::default()).expect("a valid set-up")
}

/// The redacted text, and the spans of the input that were replaced.
pub(super) fn whole(engine: &Engine, input: &[u8]) -> Result<(Vec<u8>, Vec<Span>), Refusal> {
    let (mut study, mut output, mut spans, mut offset) = (engine.study(), Vec::new(), Vec::new(), 0);
    let notes = study.read(input, &OneThread)?;
    study.finish().rewrite(input, notes, &OneThread, |redacted| {
        spans.extend(redacted.changes.iter().map(|(it, _)| offset + it.span.start..offset + it.span.end));
        offset += redacted.raw.len();
        output.extend(redacted.text);
        Ok::<_, Refusal>(())
    })?;
    Ok((output, spans))
}

/// None if the input is refused, which keeps every promise.
fn redact(input: &[u8]) -> Option<Vec<u8>> {
    let is_converted =
        [&b"\x1f\x8b"[..], b"\xff\xfe", b"\xfe\xff"].iter().any(|mark| input.starts_with(mark));
    whole(&ENGINE, input).ok().filter(|_| !is_converted).map(|(output, _)| output)
}

/// Every view maps back into its text, and a known value is hidden in each encoding, whatever lies
/// around it.
pub fn decoders(bytes: &[u8]) {
    let view = Plain::new(bytes);
    let spans: Vec<_> = (0..view.text().len()).map(|at| view.to_raw(&(at..at + 1))).collect();
    assert!(spans.windows(2).all(|two| two[0] == two[1] || two[0].end <= two[1].start));
    for (span, &byte) in spans.iter().zip(view.text()) {
        assert!(span.len() > 1 || bytes[span.clone()] == [byte]);
    }
    for encoding in [Encoding::Base64, Encoding::Hex, Encoding::List, Encoding::Dump] {
        for blob in (0..bytes.len()).step_by(7).filter_map(|at| encoding.read(bytes, at).1) {
            assert!(
                blob.pieces
                    .iter()
                    .all(|piece| piece.encoded.end <= bytes.len() && piece.decoded.end <= blob.bytes.len())
            );
        }
    }

    // A space keeps an escape that the first half leaves open from swallowing the value's start.
    let (before, after) = bytes.split_at(bytes.len() / 2);
    let around = [b" ", before, b" ", PLANTED.as_bytes(), after].concat();
    let encodings = [
        BASE64_STANDARD.encode(&around),
        BASE64_URL_SAFE_NO_PAD.encode(&around),
        hex::encode(&around),
        format!("{around:?}"),
        percent_encode(&around, NON_ALPHANUMERIC).to_string(),
    ];
    for encoded in encodings {
        let output = redact(format!("password={PLANTED}\ngot {encoded}\n").as_bytes()).expect("it is text");
        assert!(!output.contains_str(&encoded) && !output.contains_str(PLANTED), "{encoded}");
    }
}

/// JSON stays JSON of the same shape, and a password is hidden whatever it and its neighbours hold.
pub fn pairs(bytes: &[u8]) {
    // The password is the planted text and more, so another copy of that text would not be the password.
    let text = bytes.to_str_lossy().replace(PLANTED, "");
    let mut parts = text.split('\u{1}').chain(std::iter::repeat(""));
    let [note, key, tail] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let inner = json!({"note": note, "password": format!("{PLANTED}{tail}"), "x": {key: note}});
    for document in
        [json!([inner, 418027365590u64]), json!({"body": inner.to_string(), "account_id": 418027365590u64})]
    {
        for input in [document.to_string(), format!("{document:#}")] {
            let output = redact(input.as_bytes()).expect("it is text");
            let parsed: Value =
                serde_json::from_slice(&output).unwrap_or_else(|_| panic!("{input}\n{}", output.as_bstr()));
            assert_eq!(parsed.is_array(), document.is_array());
            assert!(!output.contains_str(PLANTED), "{input}\n{}", output.as_bstr());
        }
    }
}

/// Gives at most this many bytes to each read.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let limit = buffer.len().min(self.1);
        self.0.read(&mut buffer[..limit])
    }
}

/// Chunks are whole lines, lose nothing, and do not depend on how the reads fall.
pub fn records(bytes: &[u8]) {
    let cut = |read: usize| Chunks::of_size(Trickle(bytes, read), 48).collect::<Result<Vec<_>, _>>().ok();
    let Some(chunks) = cut(usize::MAX) else { return };
    assert_eq!(chunks.concat(), bytes);
    assert!(chunks.iter().rev().skip(1).all(|chunk| chunk.ends_with(b"\n")));
    assert_eq!(Some(chunks), cut(1 + bytes.len() % 5));
}

/// Only findings change, and a value that the last line gives away is gone from the first.
pub fn pipeline(bytes: &[u8]) {
    let input =
        [format!("got {PLANTED} back\n").as_bytes(), bytes, format!("\nBearer {PLANTED}\n").as_bytes()]
            .concat();
    let Some(output) = redact(&input) else { return };
    assert!(!output.contains_str(PLANTED) || bytes.contains_str(PLANTED));
    let (_, spans) = whole(&ENGINE, &input).expect("it was read before");
    let (mut copied, mut rest) = (0, &output[..]);
    for range in spans.into_iter().chain(Some(input.len()..input.len())) {
        let at = rest.find(&input[copied..range.start]).expect("text between findings is kept, in order");
        (copied, rest) = (range.end, &rest[at + range.start - copied..]);
    }
}

/// Redacted text is redacted already, under any key.
pub fn twice_equals_once(bytes: &[u8]) {
    let Some(once) = redact(bytes) else { return };
    assert_eq!(whole(&OTHER, &once).expect("it is text").0.as_bstr(), once.as_bstr(), "{}", bytes.as_bstr());
}

/// Where values overlap in malformed text, a replacement can remove a delimiter, and the next run
/// then hides more. That must soon come to an end.
pub fn settles(bytes: &[u8]) {
    let runs: Vec<_> = std::iter::successors(redact(bytes), |text| redact(text)).take(6).collect();
    assert!(runs.len() < 6 || runs[4] == runs[5], "{}", bytes.as_bstr());
}
