// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Kernels for rustc. Each LAUNCH line describes the kernel below it.

#![no_std]
#![feature(abi_ptx, stdarch_nvptx)]

use core::arch::nvptx::*;
use core::slice::from_raw_parts;

unsafe fn thread() -> usize {
    _block_idx_x() as usize * _block_dim_x() as usize + _thread_idx_x() as usize
}

// LAUNCH: filter grid=16K block=256 f32[5M]=-1..1 f32[33]=0..1 u64=33 f32[4M]
#[no_mangle]
pub unsafe extern "ptx-kernel" fn filter(x: *const f32, taps: *const f32, n: usize, out: *mut f32) {
    let pairs = from_raw_parts(x.add(thread()), n).iter().zip(from_raw_parts(taps, n));
    *out.add(thread()) = pairs.map(|(a, b)| a * b).sum();
}

// LAUNCH: chacha grid=4K block=256 u32[16]=0..4e9 u32=10 u32[1M]
#[no_mangle]
pub unsafe extern "ptx-kernel" fn chacha(key: &[u32; 16], rounds: u32, out: *mut u32) {
    let mut s = *key;
    s[12] = thread() as u32;
    for _ in 0..rounds {
        for shift in 0..2 {
            for a in 0..4 {
                let [b, c, d] = [1, 2, 3].map(|row| 4 * row + (a + row * shift) % 4);
                for (x, y, z, by) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
                    s[x & 15] = s[x & 15].wrapping_add(s[y & 15]);
                    s[z & 15] = (s[z & 15] ^ s[x & 15]).rotate_left(by);
                }
            }
        }
    }
    *out.add(thread()) = s.iter().fold(0, |all, word| all ^ word);
}

// LAUNCH: collatz grid=4K block=256 u64[1M]=1..1e9 u32[1M]
#[no_mangle]
pub unsafe extern "ptx-kernel" fn collatz(starts: *const u64, out: *mut u32) {
    let next = |&n: &u64| match n {
        0 | 1 => None,
        _ if n % 2 == 0 => Some(n >> n.trailing_zeros()),
        _ => n.checked_mul(3)?.checked_add(1),
    };
    *out.add(thread()) = core::iter::successors(Some(*starts.add(thread())), next).count() as u32;
}

// LAUNCH: blend grid=32K block=256 u32[8M]=0..4e9 u32[8M]=0..4e9 f32=0.7 u32[8M]
#[no_mangle]
pub unsafe extern "ptx-kernel" fn blend(a: *const u32, b: *const u32, gain: f32, out: *mut u32) {
    let (a, b) = ((*a.add(thread())).to_le_bytes(), (*b.add(thread())).to_le_bytes());
    let mix = |i: usize| ((a[i] as f32 * gain) as u8).saturating_add(b[i].abs_diff(a[i]));
    *out.add(thread()) = u32::from_le_bytes([mix(0), mix(1), mix(2), mix(3)]);
}

// LAUNCH: buckets grid=4K block=256 u64[16M]=0..1e18 u64=16 u64=1000003 u64[1M]
#[no_mangle]
pub unsafe extern "ptx-kernel" fn buckets(keys: *const u64, n: usize, size: u64, out: *mut u64) {
    let all = (0..n).map(|i| *keys.add(thread() + (i << 20)));
    *out.add(thread()) = all.filter_map(|key| key.checked_rem(size)).max().unwrap_or(0);
}

// LAUNCH: spheres grid=4K block=256 f32[3M]=-1..1 f32[256]=-1..1 u64=64 u32[1M]
#[no_mangle]
pub unsafe extern "ptx-kernel" fn spheres(
    points: *const [f32; 3],
    spheres: *const [f32; 4],
    n: usize,
    out: *mut u32,
) {
    let point = *points.add(thread());
    let depth = |s: &[f32; 4]| {
        point.iter().zip(s).map(|(p, c)| (p - c) * (p - c)).sum::<f32>() - s[3] * s[3]
    };
    let depths = from_raw_parts(spheres, n).iter().map(depth).enumerate();
    *out.add(thread()) = depths.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |hit| hit.0 as u32);
}
