//! Recognises pseudonyms. It needs no key, so redacted text is left alone under any.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use memchr::memchr_iter;

use crate::engine::model::address::Address;
use crate::engine::model::label::{
    DOMAIN_ENDING, LABELS, MACS, NUMBER_LENGTHS, NUMBER_START, TAG_DIGITS, UUID, VALID_JOINT, VALID_LABELS,
    is_tag_digit, runs_on,
};
use crate::engine::text::{
    Span, UUID_LENGTH, ahead, byte_at, byte_before, is_digit, rest, skip, starts_uuid,
};

const LONGEST_ADDRESS: usize = "3fff:0000:0000:0000:0000:0000:0000:0000".len();

/// How the stand-ins of `--valid` start. A UUID's starts as a number's does.
static VALID_STARTS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let names = VALID_LABELS.map(|label| [label.text().as_bytes(), &[VALID_JOINT]].concat());
    let macs = MACS.map(|form| &form[..skip(form, 0, |byte| byte != b'#')]);
    let starts = names.iter().map(Vec::as_slice).chain(macs).chain([NUMBER_START, b"3fff:"]);
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(starts).expect("they are few and short")
});

/// Each `LABEL-TAG` in the text, and each stand-in of `--valid` that a layer would otherwise hide.
pub fn parts(text: &[u8]) -> impl Iterator<Item = Span> {
    let mut all: Vec<Span> = memchr_iter(b'-', text).filter_map(|dash| tagged(text, dash)).collect();
    all.extend(VALID_STARTS.find_iter(text).filter_map(|found| {
        let (start, mut forms) = (found.start(), [UUID].into_iter().chain(MACS));
        match text[start] {
            b'3' => address(text, start).map(|(span, _)| span),
            _ if text[found.end() - 1] == VALID_JOINT => tagged(text, found.end() - 1),
            _ => forms.find_map(|form| shaped(text, start, form)).or_else(|| number(text, start)),
        }
    }));
    all.sort_by_key(|span| span.start);
    all.dedup_by(|later, earlier| later.start < earlier.end);
    all.into_iter()
}

fn tagged(text: &[u8], joint: usize) -> Option<Span> {
    let end = joint + 1 + TAG_DIGITS;
    let is_tag = text.get(joint + 1..end)?.iter().all(|&byte| is_tag_digit(byte));
    if !is_tag || runs_on(text, end) {
        return None;
    }
    let label = LABELS.iter().find(|label| text[..joint].ends_with(label.as_bytes()))?;
    Some(joint - label.len()..end)
}

fn shaped(text: &[u8], start: usize, form: &[u8]) -> Option<Span> {
    let end = start + form.len();
    let fits = |(&form, &byte): (&u8, &u8)| if form == b'#' { is_tag_digit(byte) } else { form == byte };
    (form.iter().zip(text.get(start..end)?).all(fits) && !runs_on(text, end)).then_some(start..end)
}

fn number(text: &[u8], start: usize) -> Option<Span> {
    if is_digit(byte_before(text, start)) || byte_at(text, start + NUMBER_START.len()) == b'0' {
        return None;
    }
    let span = start..skip(text, start, is_digit);
    let ends_a_uuid = span.end.checked_sub(UUID_LENGTH).is_some_and(|uuid| starts_uuid(&text[uuid..]));
    (NUMBER_LENGTHS.contains(&span.len()) && !ends_a_uuid).then_some(span)
}

/// The stand-in of an address that starts at `start`. No layer hides one of IPv4, which is not public.
pub fn address(text: &[u8], start: usize) -> Option<(Span, Address)> {
    let (before, is_v6) = (byte_before(text, start), byte_at(text, start) == b'3');
    let is_group = start > 1 && before == b':' && text[start - 2].is_ascii_hexdigit() && is_v6;
    let is_inside = if is_v6 { before.is_ascii_hexdigit() } else { is_digit(before) || before == b'.' };
    let is_part = |&at: &usize| match byte_at(text, at) {
        byte if is_v6 => byte == b':' || runs_on(text, at),
        byte => byte == b'.' || is_digit(byte),
    };
    let run = ahead(text, start, (start..start + LONGEST_ADDRESS + 6).take_while(is_part).count());
    // Full stops, colons or a port may follow.
    let ends = (0..run.len()).rev().filter(|&end| b".:".contains(&run[end])).take(3);
    let parse = |it: &[u8]| Some((start..start + it.len(), Address::parse(it)?));
    let found = [run.len()].into_iter().chain(ends).find_map(|end| parse(&run[..end]))?;
    (found.1.is_reserved() && !is_inside && !(is_group && is_in_address(text, start))).then_some(found)
}

/// Whether the group before `start` is an address's, and not the end of a word such as `source:`.
fn is_in_address(text: &[u8], start: usize) -> bool {
    let group = text[..start - 1].iter().rev().take(5).take_while(|byte| byte.is_ascii_alphanumeric());
    group.clone().count() <= 4 && { group }.all(u8::is_ascii_hexdigit)
}

/// Each whole pseudonym in the text: a part, or the parts of one address, such as
/// `user-TAG@domain-TAG.example`.
pub fn pseudonyms(text: &[u8]) -> impl Iterator<Item = Span> {
    let mut parts = parts(text).peekable();
    std::iter::from_fn(move || {
        let mut last = parts.next()?;
        let start = last.start;
        while let Some(next) = parts.next_if(|next| continues(text, &last, next)) {
            last = next;
        }
        let is_domain =
            text[last.clone()].starts_with(b"domain") && rest(text, last.end).starts_with(DOMAIN_ENDING);
        Some(start..last.end + if is_domain { DOMAIN_ENDING.len() } else { 0 })
    })
}

fn continues(text: &[u8], first: &Span, second: &Span) -> bool {
    let joint = (&text[first.start..first.start + 2], text.get(first.end..second.start + 2));
    match joint {
        (b"us" | b"an", Some(b"@ho" | b"@do")) | (b"ho", Some(b".do")) | (b"ip", Some(b".ne")) => true,
        // Under `--valid`, a login and each label of a host are names.
        (b"an", Some(b"@an" | b".an" | b".do")) => text[first.end - TAG_DIGITS - 1] == VALID_JOINT,
        _ => false,
    }
}
