//! Writes stand-ins under one key.

use std::sync::Mutex;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::networks::Slots;
use super::{Part, parts, valid};
use crate::engine::model::Value;
use crate::engine::model::label::{Label, NUMBER_START, TAG_DIGITS, VALID_JOINT};
use crate::engine::text::lower;

pub struct Namer {
    keyed: Hmac<Sha256>,
    is_valid: bool,
    /// Only for a warning: no stand-in depends on it.
    slots: Mutex<Slots>,
}

impl Namer {
    pub fn new(key: &[u8], is_valid: bool) -> Namer {
        let keyed = Hmac::new_from_slice(key).expect("HMAC takes a key of any length");
        Namer { keyed, is_valid, slots: Mutex::default() }
    }

    /// Writes the stand-in of a value that stands before `after`.
    pub fn write(&self, value: &Value, after: &[u8], output: &mut Vec<u8>) {
        for part in if self.is_valid { valid::parts(value, after) } else { parts(value) } {
            self.write_part(&part, output);
            if let Part::Moved(real, width) = part {
                let stand_in = self.moved(real, width);
                self.slots.lock().iter_mut().for_each(|slots| slots.take(real, stand_in, width));
            }
        }
    }

    pub fn text(&self, parts: &[Part]) -> Vec<u8> {
        let mut text = Vec::new();
        parts.iter().for_each(|part| self.write_part(part, &mut text));
        text
    }

    /// Whether unrelated networks have been given stand-ins that overlap.
    pub fn networks_collide(&self) -> bool {
        self.slots.lock().is_ok_and(|slots| slots.collide())
    }

    fn write_part(&self, part: &Part, output: &mut Vec<u8>) {
        match part {
            Part::Literal(text) => output.extend_from_slice(text),
            Part::Tagged(label, text) => self.write_tagged(*label, b'-', text, output),
            Part::Joined(Label::Anon, name) => {
                self.write_tagged(Label::Anon, VALID_JOINT, &valid::essence(name), output)
            }
            Part::Joined(label, text) => self.write_tagged(*label, VALID_JOINT, text, output),
            Part::Number(number) => {
                let digest = self.digest("number", number);
                output.extend(NUMBER_START.iter().chain([&(b'1' + digest[0] % 9)]));
                output
                    .extend(digest[1..number.len() - NUMBER_START.len()].iter().map(|byte| b'0' + byte % 10));
            }
            Part::Shaped(form, text) => {
                let mut tag = hex::encode(self.digest("shape", &valid::essence(text))).into_bytes();
                output.extend(
                    form.iter().filter_map(|&byte| if byte == b'#' { tag.pop() } else { Some(byte) }),
                );
            }
            Part::Moved(real, width) => output.extend(self.moved(*real, *width).to_string().bytes()),
        }
    }

    fn write_tagged(&self, label: Label, joint: u8, value: &[u8], output: &mut Vec<u8>) {
        let digest = match label.keeps_case() {
            true => self.digest(label.text(), value),
            false => self.digest(label.text(), &lower(value)),
        };
        let mut tag = [0; TAG_DIGITS];
        hex::encode_to_slice(&digest[..TAG_DIGITS / 2], &mut tag).expect("two digits a byte");
        [label.text().as_bytes(), &[joint], &tag].iter().for_each(|piece| output.extend_from_slice(piece));
    }

    pub(super) fn digest(&self, purpose: &str, value: &[u8]) -> [u8; 32] {
        let mac = self.keyed.clone().chain_update(purpose).chain_update([0]).chain_update(value);
        mac.finalize().into_bytes().into()
    }
}
