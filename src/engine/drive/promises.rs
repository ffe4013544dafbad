//! The product's promises as assertions over any bytes. The property tests and the fuzz targets both
//! run them.

use std::io::{self, Read};
use std::sync::LazyLock;

use base64::Engine as _;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use bstr::ByteSlice;
use ipnet::IpNet;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::{Engine, Notes, OneThread, Rewriter, Workers, rewriter};
use crate::engine::decode::{Encoding, Plain};
use crate::engine::input::{Chunks, Refusal, as_text, formats};
use crate::engine::read::pseudonyms;
use crate::engine::rewrite;
use crate::engine::rules::settings::Settings;
use crate::engine::text::Span;

const PLANTED: &str = "Vb7wq2Lr9Tz4";

pub(super) static ENGINE: LazyLock<Engine> = LazyLock::new(|| with_key("5c", false));
static OTHER: LazyLock<Engine> = LazyLock::new(|| with_key("7d", false));
static VALID: LazyLock<Engine> = LazyLock::new(|| with_key("5c", true));

fn with_key(pair: &str, valid: bool) -> Engine {
    Engine::new(pair.repeat(32).as_bytes(), Settings { valid, ..Settings::default() })
        .expect("a valid set-up")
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

/// None if the input is refused, which keeps every promise, or is not itself the text.
fn redact(input: &[u8]) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    as_text(input).ok()?.read_to_end(&mut text).ok().filter(|_| text == input)?;
    whole(&ENGINE, input).ok().map(|(output, _)| output)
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

/// Works from the last chunk to the first.
struct Backwards;

impl Workers for Backwards {
    fn in_order<I: Send, O: Send, E>(
        &self,
        items: impl Iterator<Item = Result<(usize, I), E>>,
        work: impl Fn(I) -> O + Sync,
        take: impl FnMut(O) -> Result<(), E>,
    ) -> Result<(), E> {
        let items = items.collect::<Result<Vec<_>, _>>()?;
        let results: Vec<_> = items.into_iter().rev().map(|(_, item)| work(item)).collect();
        results.into_iter().rev().try_for_each(take)
    }
}

fn studied<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> (Rewriter<'static>, Notes) {
    let mut study = ENGINE.study();
    let notes = study.read_pieces(pieces.map(|piece| Ok(piece.to_vec())), &Backwards).expect("it is text");
    (study.finish(), notes)
}

/// Where chunks end, and in which order they are worked on, changes nothing. `cuts` says of each line,
/// over and over, whether a chunk ends with it.
pub fn any_cuts(bytes: &[u8], cuts: &[bool]) {
    let Some(uncut) = redact(bytes) else { return };
    let mut cuts = cuts.iter().cycle();
    let pieces = bytes.split_inclusive(|&byte| byte == b'\n' && cuts.next() == Some(&true));
    let ((rewriter, notes), mut output) = (studied(pieces), Vec::new());
    let written = rewriter.rewrite(bytes, notes, &Backwards, |redacted| {
        output.extend(redacted.text);
        Ok::<_, Refusal>(())
    });
    written.expect("it has not changed");
    assert_eq!(output.as_bstr(), uncut.as_bstr(), "{:?}", bytes.as_bstr());
}

/// The same of what the first reading finds, before any record is read again with its pseudonyms.
pub fn reader(bytes: &[u8]) {
    let found = |pieces: &mut dyn Iterator<Item = &[u8]>| {
        let ((rewriter, notes), mut found) = (studied(pieces), Vec::new());
        for (chunk, note) in rewriter::chunks(bytes, notes).expect("it is text").flatten() {
            let decisions = rewriter.decide(&chunk.bytes, &mut note.findings.expect("it is short"), false);
            let plan = rewrite::plan(&chunk.bytes, &chunk.own, decisions);
            found.extend(rewrite::apply(&ENGINE.namer, &chunk.bytes, plan).part(chunk.bytes, chunk.own).text);
        }
        found
    };
    if redact(bytes).is_some() {
        let (cut, uncut) = (found(&mut bytes.lines_with_terminator()), found(&mut [bytes].into_iter()));
        assert_eq!(cut.as_bstr(), uncut.as_bstr(), "{:?}", bytes.as_bstr());
    }
}

/// A value that the last line gives away is gone from the first, and the output is the input with each
/// finding, and nothing else, exchanged for text that holds a pseudonym.
pub fn pipeline(bytes: &[u8]) {
    // The net would let these words pass.
    const PLAIN: &str = "amber-kettle-gate-52";
    let input = [format!("got {PLAIN} back\n").as_bytes(), bytes, format!("\npassword={PLAIN}\n").as_bytes()]
        .concat();
    let mut study = ENGINE.study();
    let Ok(notes) = study.read(&input[..], &OneThread) else { return };
    let (mut read, mut output) = (Vec::new(), Vec::new());
    let written = study.finish().rewrite(&input[..], notes, &OneThread, |redacted| {
        let (mut old, mut new) = (0, 0);
        for (change, put) in &redacted.changes {
            assert_kept(&redacted.raw[old..change.span.start], &redacted.text[new..put.start]);
            assert!(pseudonyms::parts(&redacted.text[put.clone()]).next().is_some(), "{:?}", input.as_bstr());
            (old, new) = (change.span.end, put.end);
        }
        assert_kept(&redacted.raw[old..], &redacted.text[new..]);
        read.extend(redacted.raw);
        output.extend(redacted.text);
        Ok::<_, Refusal>(())
    });
    written.expect("it has not changed");
    assert_eq!(read, input);
    assert!(!output.starts_with(b"got amber"), "{:?}", input.as_bstr());
}

/// A pseudonym that stands for a JSON number has gained quotes.
fn assert_kept(before: &[u8], after: &[u8]) {
    let is_quoting = |ends: &[u8]| ends.iter().all(|byte| b"\\\"".contains(byte));
    let mut places = (0..=after.len()).take_while(|&at| is_quoting(&after[..at]));
    let is_kept = places.any(|at| after[at..].strip_prefix(before).is_some_and(is_quoting));
    assert!(is_kept, "{:?} became {:?}", before.as_bstr(), after.as_bstr());
}

/// Redacted text is redacted already, under any key.
pub fn twice_equals_once(bytes: &[u8]) {
    let Some(once) = redact(bytes) else { return };
    assert_settled(bytes, &once);
}

/// Bytes that were barely text may be refused once their letters are gone, and so may a start that
/// has come to look like a binary format's.
fn assert_settled(input: &[u8], once: &[u8]) {
    match whole(&OTHER, once) {
        Ok((twice, _)) => assert_eq!(twice.as_bstr(), once.as_bstr(), "{:?}", input.as_bstr()),
        Err(refusal) => {
            let odd = once.iter().filter(|byte| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace());
            let is_barely_text = 4 * odd.count() > once.len() || once.lines().any(|line| line.contains(&0));
            assert!(
                is_barely_text || formats::check(once, false).is_ok(),
                "{refusal}: {:?}",
                input.as_bstr()
            );
        }
    }
}

/// Under `--valid`, a subnet stays one of its network whatever follows them, and a run without that
/// option finds nothing more.
pub fn valid(bytes: &[u8]) {
    let input = [b"cidr: 88.12.0.0/16\ncidr: 88.12.40.0/22\n\n", bytes].concat();
    let Ok((once, _)) = whole(&VALID, &input) else { return };
    let networks = once.lines().filter_map(|line| line.get(6..)?.to_str().ok()?.parse::<IpNet>().ok());
    let [outer, inner] = networks.take(2).collect::<Vec<_>>()[..] else { panic!("{:?}", input.as_bstr()) };
    assert!(outer.contains(&inner) && inner == inner.trunc() && !once.starts_with(b"cidr: 88."));
    assert_settled(bytes, &once);
}

/// The bytes as printable text, leaving out these characters.
fn printable_without(bytes: &[u8], banned: &str) -> String {
    bytes.iter().map(|byte| char::from(b' ' + byte % 95)).filter(|&it| !banned.contains(it)).collect()
}

/// A value that only its neighbour marks is hidden, whatever runs down the left of their lines. A
/// frame closes the quotes and brackets that it opens, escapes nothing, and does not start as a list's
/// item does.
pub fn frames(bytes: &[u8]) {
    let (frame, note) = bytes.split_at(bytes.len().min(200) / 2);
    let frame = printable_without(frame, "\"'()[]{}<\\%&");
    let frame = frame.trim_start_matches([' ', '-']);
    let document = json!({"Note": note.to_str_lossy(), "Type": "SecureString", "Value": "salted plums"});
    let input: String = format!("{document:#}").lines().map(|line| format!("{frame} | {line}\n")).collect();
    let Some(output) = redact(input.as_bytes()) else { return };
    assert!(!output.contains_str("\"Value\": \"salted plums"), "\n{input}");
}

/// A password is hidden when a diagnostic's border parts it from its key, whatever the sentence says.
pub fn wraps(bytes: &[u8]) {
    let (before, after) = bytes.split_at(bytes.len() / 2);
    let [before, after] = [before, after].map(|half| printable_without(half, ""));
    let sentence = |gap: &str| format!("╷\n│ bad {before} password ={gap}\"salted plums\" in {after}\n╵\n");
    let is_left =
        |input: &str| redact(input.as_bytes()).is_some_and(|output| output.contains_str("\"salted plums"));
    assert!(!is_left(&sentence("\n│ ")) || is_left(&sentence(" ")), "\n{}", sentence("\n│ "));
}

/// A word that is not public, and a random string that nothing explains, go from the middle of any text.
pub fn net(bytes: &[u8]) {
    let (before, after) = bytes.split_at(bytes.len() / 2);
    let line = format!("\n\nthen vexolquay said {PLANTED} again\n\n");
    let Some(output) = redact(&[before, line.as_bytes(), after].concat()) else { return };
    let is_left = |text: &str| output.find_iter(text).count() > bytes.find_iter(text).count();
    assert!(!is_left("vexolquay") && !is_left(PLANTED), "{:?}", bytes.as_bstr());
}
