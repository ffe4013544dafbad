//! Each kind's stand-in, under a key.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use bstr::ByteSlice;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::engine::model::label::{DOMAIN_ENDING, Label, TAG_DIGITS};
use crate::engine::model::{Form, Kind, Value};
use crate::engine::rules::domains::registrable;
use crate::engine::text::lower;

/// A piece of a stand-in.
pub enum Part {
    /// `LABEL-TAG`, made from this text.
    Tagged(Label, Vec<u8>),
    Literal(&'static [u8]),
}

/// The pieces of a value's stand-in.
pub fn parts(value: &Value) -> Vec<Part> {
    let text = &value.text;
    let one = |label| vec![Part::Tagged(label, text.clone())];
    match (value.form, value.kind) {
        (Form::Encoded, _) => one(Label::Encoded),
        (Form::Address, Kind::Host) => domain_parts(text),
        (Form::Address, Kind::Ip) => ip_parts(text).unwrap_or_else(|| one(Label::Ip)),
        (Form::Address, Kind::Email) => email_parts(text).unwrap_or_else(|| one(Label::User)),
        (Form::Opaque, _) => one(Label::Opaque),
        (_, Kind::Unknown) => one(Label::Anon),
        (_, Kind::Secret) => one(Label::Secret),
        (_, Kind::User | Kind::Email) => one(Label::User),
        (_, Kind::Person) => one(Label::Person),
        (_, Kind::Org) => one(Label::Org),
        (_, Kind::Host) => one(Label::Host),
        (_, Kind::AwsAccount) => one(Label::Account),
        (_, Kind::CloudId | Kind::Custom) => one(Label::Name),
        (_, Kind::Ip) => one(Label::Ip),
        (_, Kind::Device) => one(Label::Device),
    }
}

fn email_parts(address: &[u8]) -> Option<Vec<Part>> {
    let (login, host) = address.rsplit_once_str("@")?;
    let mut parts = vec![Part::Tagged(Label::User, login.to_vec()), Part::Literal(b"@")];
    parts.extend(domain_parts(host));
    Some(parts)
}

fn domain_parts(host: &[u8]) -> Vec<Part> {
    let domain = registrable(host);
    let mut parts = Vec::new();
    if domain.len() < host.len() {
        parts.extend([Part::Tagged(Label::Host, host.to_vec()), Part::Literal(b".")]);
    }
    parts.extend([Part::Tagged(Label::Domain, domain.to_vec()), Part::Literal(DOMAIN_ENDING)]);
    parts
}

/// The address and then its network, so that a reader still sees which addresses are neighbours.
fn ip_parts(text: &[u8]) -> Option<Vec<Part>> {
    let address: IpAddr = text.to_str().ok()?.parse().ok()?;
    let network = match address {
        IpAddr::V4(address) => format!("{}/24", Ipv4Addr::from_bits(address.to_bits() >> 8 << 8)),
        IpAddr::V6(address) => format!("{}/64", Ipv6Addr::from_bits(address.to_bits() >> 64 << 64)),
    };
    Some(vec![
        Part::Tagged(Label::Ip, address.to_string().into_bytes()),
        Part::Literal(b"."),
        Part::Tagged(Label::Net, network.into_bytes()),
    ])
}

/// Makes pseudonyms under one key.
#[derive(Clone)]
pub struct Namer {
    keyed: Hmac<Sha256>,
}

impl Namer {
    pub fn new(key: &[u8]) -> Namer {
        Namer { keyed: Hmac::new_from_slice(key).expect("HMAC takes a key of any length") }
    }

    pub fn write(&self, parts: &[Part], output: &mut Vec<u8>) {
        for part in parts {
            match part {
                Part::Literal(text) => output.extend_from_slice(text),
                Part::Tagged(label, value) => self.write_tagged(*label, value, output),
            }
        }
    }

    fn write_tagged(&self, label: Label, value: &[u8], output: &mut Vec<u8>) {
        let mut mac = self.keyed.clone();
        mac.update(label.text().as_bytes());
        mac.update(&[0]);
        if label.keeps_case() {
            mac.update(value);
        } else {
            mac.update(&lower(value));
        }
        let mut tag = [0; TAG_DIGITS];
        hex::encode_to_slice(&mac.finalize().into_bytes()[..TAG_DIGITS / 2], &mut tag)
            .expect("two digits a byte");
        [label.text().as_bytes(), b"-", &tag].iter().for_each(|piece| output.extend_from_slice(piece));
    }
}
