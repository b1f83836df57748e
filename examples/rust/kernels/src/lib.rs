// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#![no_std]
#![feature(abi_ptx, stdarch_nvptx)]

use core::arch::nvptx::{_block_dim_x, _block_idx_x, _thread_idx_x, trap};
use core::slice::from_raw_parts;

/// Multiplies a matrix by a vector, with a thread for each row.
#[no_mangle]
pub unsafe extern "ptx-kernel" fn product(
    rows: usize,
    columns: usize,
    matrix: *const f32,
    vector: *const f32,
    out: *mut f32,
) {
    let row = _block_idx_x() as usize * _block_dim_x() as usize + _thread_idx_x() as usize;
    if row < rows {
        let matrix = from_raw_parts(matrix, rows * columns);
        let vector = from_raw_parts(vector, columns);
        *out.add(row) = geometry::dot(&matrix[row * columns..][..columns], vector);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { trap() }
}
