//! Each kind's stand-in, under a key.

mod namer;
mod networks;
pub mod valid;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use bstr::ByteSlice;
pub use namer::Namer;
pub use networks::Slots;

use crate::engine::model::address::Address;
use crate::engine::model::label::{DOMAIN_ENDING, Label};
use crate::engine::model::{Form, Kind, Value};
use crate::engine::rules::domains::registrable;

/// A piece of a stand-in.
pub enum Part {
    /// `LABEL-TAG`, made from this text.
    Tagged(Label, Vec<u8>),
    Literal(Vec<u8>),
    /// The same with no dash. This and the rest are for `--valid`.
    Joined(Label, Vec<u8>),
    /// As many digits as this number has.
    Number(Vec<u8>),
    /// A form with its blanks filled in, from this text.
    Shaped(&'static [u8], Vec<u8>),
    /// An address, or a network of this width, in a reserved range.
    Moved(Address, Option<u32>),
}

impl Part {
    /// The text that a tag is made from.
    pub fn source(&self) -> Option<&[u8]> {
        match self {
            Part::Tagged(_, text) | Part::Joined(_, text) | Part::Number(text) | Part::Shaped(_, text) => {
                Some(text)
            }
            Part::Literal(_) | Part::Moved(..) => None,
        }
    }
}

/// The pieces of a value's stand-in.
pub fn parts(value: &Value) -> Vec<Part> {
    let text = &value.text;
    let one = |label| vec![Part::Tagged(label, text.to_vec())];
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
    let mut parts = vec![Part::Tagged(Label::User, login.to_vec()), Part::Literal(b"@".to_vec())];
    parts.extend(domain_parts(host));
    Some(parts)
}

fn domain_parts(host: &[u8]) -> Vec<Part> {
    let domain = registrable(host);
    let mut parts = Vec::new();
    if domain.len() < host.len() {
        parts.extend([Part::Tagged(Label::Host, host.to_vec()), Part::Literal(b".".to_vec())]);
    }
    parts.extend([Part::Tagged(Label::Domain, domain.to_vec()), Part::Literal(DOMAIN_ENDING.to_vec())]);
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
        Part::Literal(b".".to_vec()),
        Part::Tagged(Label::Net, network.into_bytes()),
    ])
}
