//! The vocabulary as the build script packs it, so that a run parses nothing.
//!
//! A word's hash picks a bucket, and a bucket holds a fingerprint and a standing for each of its words.
//! About one unlisted word in seven million has a listed word's fingerprint, and passes for it.

const BUCKETS: usize = 1 << 16;
const STANDING_BITS: u32 = 7;

/// The bucket, and the fingerprint with room for a standing. FNV-1a is the same on every machine.
fn place(word: &[u8]) -> (usize, u32) {
    let step =
        |hash: u64, byte: &u8| (hash ^ u64::from(byte.to_ascii_lowercase())).wrapping_mul(0x100_0000_01b3);
    let hash = word.iter().fold(0xcbf2_9ce4_8422_2325, step);
    let mixed = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed >> 48) as usize, ((mixed >> 16) as u32) >> STANDING_BITS << STANDING_BITS)
}

/// Where each bucket starts and the last one ends, then the entries: four bytes each.
#[allow(dead_code, reason = "only the build script packs")]
pub fn pack<'a>(words: impl Iterator<Item = (&'a [u8], u8)>) -> Vec<u8> {
    let mut buckets = vec![Vec::new(); BUCKETS];
    for (word, standing) in words {
        let (bucket, fingerprint) = place(word);
        buckets[bucket].push(fingerprint | u32::from(standing));
    }
    let mut numbers = vec![BUCKETS as u32 + 1];
    buckets.iter().for_each(|bucket| numbers.push(numbers[numbers.len() - 1] + bucket.len() as u32));
    numbers.iter().chain(buckets.iter().flatten()).flat_map(|number| number.to_le_bytes()).collect()
}

/// The standing of a word, in any ASCII case.
pub fn look_up(packed: &[u8], word: &[u8]) -> Option<u8> {
    let ((bucket, fingerprint), (numbers, _)) = (place(word), packed.as_chunks());
    let [start, end] = [bucket, bucket + 1].map(|at| u32::from_le_bytes(numbers[at]) as usize);
    let mut standings = numbers[start..end].iter().map(|&entry| u32::from_le_bytes(entry) ^ fingerprint);
    standings.find(|rest| rest >> STANDING_BITS == 0).map(|standing| standing as u8)
}
