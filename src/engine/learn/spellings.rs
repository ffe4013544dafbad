//! The other ways in which one value is written, where no decoder would lead back to it.

use std::net::Ipv4Addr;

use bstr::ByteSlice;
use md5::Md5;
use sha1::Sha1;
use sha2::{Digest, Sha256};

use super::{Entry, Fit, Knowledge};
use crate::engine::decode::base64;
use crate::engine::lexicon::{self, word_spans};
use crate::engine::model::Kind;
use crate::engine::text::{looks_random, lower};

/// Base64 is noticed by its shape once it holds this many bytes of ASCII in a row.
const NOTICED_IN_BASE64: usize = 11;
const SHORTEST_BASE64: usize = 6;
const TOKEN_LENGTHS: std::ops::RangeInclusive<usize> = 24..=16 << 10;

/// A digest lets a reader test guesses, and nobody guesses a longer secret.
const LONGEST_GUESSED: usize = 128;

impl Knowledge {
    pub(super) fn add_digests(&mut self, secret: &[u8], entry: Entry) {
        if secret.len() <= LONGEST_GUESSED {
            for digest in [&Md5::digest(secret)[..], &Sha1::digest(secret), &Sha256::digest(secret)] {
                self.add(hex::encode(digest).as_bytes(), entry.clone(), false);
            }
        }
    }

    pub(super) fn add_spellings(&mut self, text: &[u8], entry: Entry) {
        let is_token =
            TOKEN_LENGTHS.contains(&text.len()) && looks_random(text) && text.find_byteset(b" :\n").is_none();
        self.add(text, entry.clone(), entry.kind == Kind::Secret && is_token);
        let alias = Entry { meaning: Some(text.into()), ..entry };
        for spelling in spellings(alias.kind, text).into_iter().filter(|spelling| spelling != text) {
            self.add(&spelling, alias.clone(), false);
        }
        if !matches!(alias.kind, Kind::Ip | Kind::Unknown)
            && (text.len() < NOTICED_IN_BASE64 || !text.is_ascii())
        {
            for (digits, to_group) in (0..3).map(|offset| base64::spelling(text, offset)) {
                let entry = Entry { fit: Fit::Base64(to_group as u8), ..alias.clone() };
                if digits.len() >= SHORTEST_BASE64 {
                    self.add(&digits.replace("+", "-").replace("/", "_"), entry.clone(), false);
                    self.add(&digits, entry, false);
                }
            }
        }
    }
}

fn spellings(kind: Kind, text: &[u8]) -> Vec<Vec<u8>> {
    let mut spellings = match kind {
        Kind::AwsAccount => vec![bstr::join("-", text.chunks(4))],
        Kind::Ip if let Some(address) = text.to_str().ok().and_then(|text| text.parse::<Ipv4Addr>().ok()) => {
            vec![
                text.replace(".", "-"),
                bstr::join("-", text.rsplit_str(".")),
                bstr::join(".", text.rsplit_str(".")),
                // The end of an IPv6 address that stands for it.
                format!("{:x}:{:x}", address.to_bits() >> 16, address.to_bits() & 0xffff).into_bytes(),
            ]
        }
        Kind::Device if text.len() == "00:00:00:00:00:00".len() => {
            vec![text.replace(":", "-"), text.replace(":", "").replace("-", "")]
        }
        // Slugs, branch names and resource names.
        Kind::User | Kind::Person | Kind::Org | Kind::Custom | Kind::Unknown => {
            match name_parts(kind, text) {
                parts if parts.len() > 1 => {
                    ["-", "_", ".", " ", ""].map(|joint| bstr::join(joint, &parts)).into()
                }
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    };
    if text.contains(&b' ') {
        // A form writes a space so.
        spellings.push(text.replace(" ", "+"));
    }
    if !text.is_ascii() {
        // The index folds ASCII alone.
        let (small, large) = (lower(text), text.to_uppercase());
        let first = |text: &[u8]| text.char_indices().next().map_or(0, |(_, end, _)| end);
        spellings.push([&large[..first(&large)], &small[first(&small)..]].concat());
        spellings.extend([small, large, hex::encode(text).into_bytes()]);
    }
    spellings
}

/// `Nordhavn Bank`, `nordhavn-bank` and `NordhavnBank` have two parts, and so has a company's `harbourgazette`.
fn name_parts(kind: Kind, name: &[u8]) -> Vec<&[u8]> {
    let parts: Vec<_> = name.split(|byte| b" ._-".contains(byte)).filter(|part| !part.is_empty()).collect();
    if parts.len() > 1 || !name.iter().all(u8::is_ascii_alphabetic) {
        return parts;
    }
    let is_word = |part: &[u8]| part.len() > 3 && lexicon::is_listed(part) && lexicon::is_plain_word(part);
    let glued = (kind == Kind::Org).then(|| lexicon::glued_parts(name, is_word)).flatten();
    glued.unwrap_or_else(|| word_spans(name).collect()).into_iter().map(|part| &name[part]).collect()
}
