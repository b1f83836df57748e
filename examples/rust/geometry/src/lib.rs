// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! An ordinary `no_std` crate, which knows nothing of GPUs.

#![no_std]

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}
