//! The other ways in which one value is written, where no decoder would lead back to it.

use bstr::ByteSlice;

use super::{Dictionary, Entry, Fit};
use crate::engine::decode::base64;
use crate::engine::model::Kind;
use crate::engine::text::{is_digit, looks_random, lower};

/// `find` notices base64 by itself once it holds this many bytes of ASCII in a row.
const NOTICED_IN_BASE64: usize = 11;
const SHORTEST_BASE64: usize = 6;
const TOKEN_LENGTHS: std::ops::RangeInclusive<usize> = 24..=16 << 10;

impl Dictionary {
    pub(super) fn add_spellings(&mut self, text: &[u8], entry: Entry) {
        let is_token =
            TOKEN_LENGTHS.contains(&text.len()) && looks_random(text) && text.find_byteset(b" :\n").is_none();
        self.add(text, entry.clone(), entry.kind == Kind::Secret && is_token);
        let alias = Entry { meaning: Some(text.into()), ..entry };
        for spelling in spellings(alias.kind, text).into_iter().filter(|spelling| spelling != text) {
            self.add(&spelling, alias.clone(), false);
        }
        if alias.kind != Kind::Ip && (text.len() < NOTICED_IN_BASE64 || !text.is_ascii()) {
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
        Kind::Ip if text.iter().all(|&byte| is_digit(byte) || byte == b'.') => {
            vec![
                text.replace(".", "-"),
                bstr::join("-", text.rsplit_str(".")),
                bstr::join(".", text.rsplit_str(".")),
            ]
        }
        Kind::Device if text.len() == "00:00:00:00:00:00".len() => {
            vec![text.replace(":", "-"), text.replace(":", "").replace("-", "")]
        }
        // Slugs, branch names and resource names.
        Kind::User | Kind::Person => {
            let with =
                |joint| text.iter().map(|&byte| if b" ._-".contains(&byte) { joint } else { byte }).collect();
            b"-_.".map(with).into()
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
