//! An IP address or network as bits, and the reserved ranges that the stand-ins of `--valid` lie in.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use bstr::ByteSlice;

use crate::engine::text::{ahead, is_digit, skip};

/// A range has this many bits to tell its blocks apart.
const SLOT_BITS: u32 = 12;

/// The bits stand at the left, so that both families are handled alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address {
    pub bits: u128,
    pub is_v6: bool,
}

impl Address {
    pub fn parse(text: &[u8]) -> Option<Address> {
        Some(match text.to_str().ok()?.parse().ok()? {
            IpAddr::V4(address) => Address { bits: u128::from(address.to_bits()) << 96, is_v6: false },
            IpAddr::V6(address) => Address { bits: address.to_bits(), is_v6: true },
        })
    }

    pub fn length(self) -> u32 {
        if self.is_v6 { 128 } else { 32 }
    }

    /// Addresses that share this many bits, a block, keep their relations in their stand-ins.
    pub fn block_width(self) -> u32 {
        if self.is_v6 { 32 } else { 16 }
    }

    pub fn masked(self, width: u32) -> Address {
        Address { bits: self.bits & !u128::MAX.checked_shr(width).unwrap_or(0), ..self }
    }

    /// The width that `after` starts with, as `/24`, if this is then a network with no host bits.
    pub fn width_in(self, after: &[u8]) -> Option<u32> {
        let rest = [&b"/"[..], b"\\/", b"%2F", b"%2f"].iter().find_map(|slash| after.strip_prefix(*slash))?;
        let width = rest[..skip(ahead(rest, 0, 4), 0, is_digit)].to_str().ok()?.parse().ok()?;
        (width <= self.length() && self.masked(width) == self).then_some(width)
    }

    /// A block of `240.0.0.0/4` (RFC 1112) or `3fff::/20` (RFC 9637). None is under `255.`, as masks are.
    pub fn reserved_block(self, choice: u128) -> Address {
        let (range, slots) = if self.is_v6 { (0x3fff << 112, 1 << SLOT_BITS) } else { (0xf << 124, 15 << 8) };
        Address { bits: range | (choice % slots) << (128 - self.block_width()), ..self }
    }

    pub fn is_reserved(self) -> bool {
        self.masked(self.block_width() - SLOT_BITS) == self.reserved_block(0) && self.bits >> 120 != 0xff
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_v6 {
            true => Ipv6Addr::from_bits(self.bits).fmt(formatter),
            false => Ipv4Addr::from_bits((self.bits >> 96) as u32).fmt(formatter),
        }
    }
}
