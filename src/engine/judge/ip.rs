//! Which IP addresses identify someone.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use bstr::ByteSlice;

use crate::engine::model::{Form, Kind, Reason, Value};

enum Reach {
    Public,
    Private,
    /// Loopback, multicast, masks and the like, which are the same for everyone.
    Universal,
}

/// The length of the address that `candidate` starts with, if it must be hidden, and its value.
pub fn judge(candidate: &[u8], strict: bool) -> Result<(usize, Value), Reason> {
    let text = candidate.to_str().map_err(|_| Reason::Unfit)?;
    // An IPv6 address may run into a `:` or a port.
    let readings = [text, text.rsplit_once(':').map_or(text, |(address, _)| address)];
    let parse = |text: &str| Some((text.len(), text.replace('-', ".").parse::<IpAddr>().ok()?));
    let (length, address) = readings.into_iter().find_map(parse).ok_or(Reason::Unfit)?;
    let reach = match address {
        IpAddr::V4(address) => reach_v4(address),
        IpAddr::V6(address) => reach_v6(address),
    };
    match (reach, strict) {
        (Reach::Universal, _) => Err(Reason::Public),
        (Reach::Private, false) => Err(Reason::PrivateAddress),
        _ => Ok((
            length,
            Value { kind: Kind::Ip, form: Form::Address, text: address.to_string().into_bytes().into() },
        )),
    }
}

fn reach_v4(address: Ipv4Addr) -> Reach {
    match address.octets() {
        [0 | 127 | 224.., ..] | [169, 254, ..] | [_, 0, 0, 0] => Reach::Universal,
        // Carrier-grade NAT (RFC 6598) and benchmarking (RFC 2544) are used as private ranges.
        [100, 64..128, ..] | [198, 18 | 19, ..] => Reach::Private,
        _ if address.is_private() => Reach::Private,
        _ => Reach::Public,
    }
}

fn reach_v6(address: Ipv6Addr) -> Reach {
    // An EUI-64 interface id is a MAC address with `ff:fe` in its middle.
    let holds_mac = address.octets()[11..13] == [0xff, 0xfe];
    match address.segments() {
        [_, 0, 0, 0, 0, 0, 0, 0 | 1] => Reach::Universal,
        [0x2000..0x4000, ..] => Reach::Public,
        [0xfc00..0xff00, ..] if holds_mac => Reach::Public,
        [0xfc00..0xff00, ..] => Reach::Private,
        _ => Reach::Universal,
    }
}
