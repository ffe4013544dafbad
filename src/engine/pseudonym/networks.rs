//! Stand-ins for addresses that keep what contains what.
//!
//! A block moves as a whole into a reserved range. Below that, each bit is flipped or not by a keyed
//! hash of the bits before it, so two addresses share as long a prefix as they did.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::Namer;
use crate::engine::model::address::Address;

impl Namer {
    /// With a `width`, the stand-in of a network, which has no host bits.
    pub fn moved(&self, real: Address, width: Option<u32>) -> Address {
        let block = real.masked(real.block_width());
        let choice = self.digest("block", block.to_string().as_bytes());
        let slot =
            real.reserved_block(u32::from_be_bytes([choice[0], choice[1], choice[2], choice[3]]).into());
        let below =
            (real.block_width()..real.length()).fold(real.bits, |bits, at| bits ^ self.flip(real, at));
        Address { bits: slot.bits | (below ^ block.bits), ..real }.masked(width.unwrap_or(real.length()))
    }

    /// The way back, for a stand-in of an address in this block.
    pub fn moved_back(&self, stand_in: Address, block: Address) -> Address {
        let below = stand_in.bits ^ stand_in.masked(block.block_width()).bits;
        let restore = |real: Address, at| Address { bits: real.bits ^ self.flip(real, at), ..real };
        (block.block_width()..block.length()).fold(Address { bits: block.bits | below, ..block }, restore)
    }

    fn flip(&self, real: Address, at: u32) -> u128 {
        let prefix = [&real.masked(at).bits.to_be_bytes()[..], &[at as u8, real.is_v6.into()]].concat();
        u128::from(self.digest("bit", &prefix)[0] & 1) << (127 - at)
    }
}

/// Which block has taken which place in the reserved ranges.
#[derive(Default)]
pub struct Slots {
    taken: HashMap<Address, Address>,
    /// The networks that are wider than a block: each stand-in, its network, and their width.
    wide: HashMap<(Address, u32), Address>,
    is_shared: bool,
}

impl Slots {
    pub fn take(&mut self, real: Address, stand_in: Address, width: Option<u32>) {
        let block = real.block_width();
        self.is_shared |= match width.filter(|&width| width < block) {
            Some(width) => is_anothers(self.wide.entry((stand_in, width)), real),
            None => is_anothers(self.taken.entry(stand_in.masked(block)), real.masked(block)),
        };
    }

    /// Whether the stand-ins of unrelated networks overlap.
    pub fn collide(&self) -> bool {
        let narrower = self.wide.iter().map(|((slot, _), real)| (slot, real)).chain(&self.taken);
        let mut widths: Vec<u32> = self.wide.keys().map(|(_, width)| *width).collect();
        widths.sort_unstable();
        widths.dedup();
        let lies_in_a_stranger = |(slot, real): (&Address, &Address)| {
            let around = |&width: &u32| Some((self.wide.get(&(slot.masked(width), width))?, width));
            widths.iter().filter_map(around).any(|(outer, width)| *outer != real.masked(width))
        };
        self.is_shared || { narrower }.any(lies_in_a_stranger)
    }

    /// The real block that has this stand-in.
    pub fn owner(&self, stand_in: Address) -> Option<Address> {
        self.taken.get(&stand_in.masked(stand_in.block_width())).copied()
    }
}

fn is_anothers<K>(slot: Entry<K, Address>, real: Address) -> bool {
    *slot.or_insert(real) != real
}
