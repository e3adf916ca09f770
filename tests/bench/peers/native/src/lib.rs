//! What the peers share.

/// Set-up randomness in [0, 1), the same in every peer.
pub fn unit(a: usize, b: usize) -> f32 {
    let mut h = (a as u32).wrapping_mul(64).wrapping_add(b as u32 + 1);
    for _ in 0..2 {
        h = (h ^ (h >> 16)).wrapping_mul(0x045d_9f3b);
    }
    ((h ^ (h >> 16)) >> 8) as f32 / 16_777_216.0
}
