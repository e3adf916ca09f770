//! Luck without a generator: a draw is a hash of who, when and what for.
//!
//! So looking at a value never disturbs it, and two futures of one run share their luck.

/// Those of Chris Wellons's `lowbias32`.
const MULTIPLIERS: [u32; 2] = [0x7feb_352d, 0x846c_a68b];

/// Scrambles 32 bits, one to one.
#[inline(always)]
pub fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(MULTIPLIERS[0]);
    bits = (bits ^ (bits >> 15)).wrapping_mul(MULTIPLIERS[1]);
    bits ^ (bits >> 16)
}

/// A key that depends on both `key` and `value`.
#[inline(always)]
pub fn join(key: u32, value: u32) -> u32 {
    mix(key ^ value.wrapping_mul(0x9e37_79b1))
}

/// The key of a rule's name.
pub fn key(name: &str) -> u32 {
    name.bytes().fold(1, |key, byte| join(key, byte.into()))
}

/// A number from 0 up to but not including 1, for a key from [`join`] and a call site.
#[inline(always)]
pub fn unit(luck: u32, site: u32) -> f32 {
    // `luck` is already mixed, and only the high bits are kept, so this can be less than `mix`.
    let bits = (luck ^ site).wrapping_mul(MULTIPLIERS[0]);
    let bits = (bits ^ (bits >> 15)).wrapping_mul(MULTIPLIERS[1]);
    (bits >> 8) as i32 as f32 * (1.0 / 16_777_216.0)
}

/// A whole number under `count`, for a key from [`join`].
#[inline]
pub fn below(luck: u32, count: u32) -> u32 {
    ((u64::from(luck) * u64::from(count)) >> 32) as u32
}
