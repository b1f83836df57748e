// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Kernels for MLIR. Each LAUNCH line describes the kernel below it.

gpu.module @kernels {
  // LAUNCH: silu grid=32K block=256 tolerance=1e-2 bf16[32M]=-3..3 bf16[32M]
  gpu.func @silu(%in: memref<33554432xbf16>, %out: memref<33554432xbf16>) kernel {
    %c4 = arith.constant 4 : index
    %one = arith.constant dense<1.0> : vector<4xf32>
    %t = gpu.global_id x
    %i = arith.muli %t, %c4 : index
    %narrow = vector.load %in[%i] {alignment = 8} : memref<33554432xbf16>, vector<4xbf16>
    %x = arith.extf %narrow : vector<4xbf16> to vector<4xf32>
    %minus = arith.negf %x : vector<4xf32>
    %e = math.exp %minus : vector<4xf32>
    %d = arith.addf %e, %one : vector<4xf32>
    %y = arith.divf %x, %d : vector<4xf32>
    %r = arith.truncf %y : vector<4xf32> to vector<4xbf16>
    vector.store %r, %out[%i] {alignment = 8} : memref<33554432xbf16>, vector<4xbf16>
    gpu.return
  }

  // LAUNCH: max_pool grid=8x1K block=256 i64=3 f32[16M]=-1..1 f32[2M]
  gpu.func @max_pool(%window: index, %in: memref<4096x4096xf32>, %out: memref<1024x2048xf32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %least = arith.constant 0xFF800000 : f32
    %x = gpu.global_id x
    %y = gpu.block_id y
    %all = scf.for %i = %c0 to %window step %c1 iter_args(%outer = %least) -> f32 {
      %row = scf.for %j = %c0 to %window step %c1 iter_args(%max = %outer) -> f32 {
        %r = affine.apply affine_map<(y, i) -> (2 * y + i)>(%y, %i)
        %c = affine.apply affine_map<(x, j) -> ((2 * x + j) mod 4096)>(%x, %j)
        %v = memref.load %in[%r, %c] : memref<4096x4096xf32>
        %m = arith.maximumf %max, %v : f32
        scf.yield %m : f32
      }
      scf.yield %row : f32
    }
    memref.store %all, %out[%y, %x] : memref<1024x2048xf32>
    gpu.return
  }

  // LAUNCH: product grid=8x64 block=32x16 i64=1K f32[1M]=-1..1 f32[1M]=-1..1 f32[1M]
  gpu.func @product(%n: index, %a: memref<1024x1024xf32>, %b: memref<1024x1024xf32>,
                    %out: memref<1024x1024xf32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %zero = arith.constant dense<0.0> : vector<4xf32>
    %t = gpu.global_id x
    %x = arith.muli %t, %c4 : index
    %y = gpu.global_id y
    %all = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %zero) -> vector<4xf32> {
      %l = memref.load %a[%y, %k] : memref<1024x1024xf32>
      %left = vector.broadcast %l : f32 to vector<4xf32>
      %right = vector.load %b[%k, %x] {alignment = 16} : memref<1024x1024xf32>, vector<4xf32>
      %next = vector.fma %left, %right, %sum : vector<4xf32>
      scf.yield %next : vector<4xf32>
    }
    vector.store %all, %out[%y, %x] {alignment = 16} : memref<1024x1024xf32>, vector<4xf32>
    gpu.return
  }

  // LAUNCH: row_norm grid=16K block=256 f32[16M]=-1..1 f32[16K]
  gpu.func @row_norm(%in: memref<16384x1024xf32>, %out: memref<16384xf32>) kernel {
    %end = arith.constant 1024 : index
    %zero = arith.constant 0.0 : f32
    %t = gpu.thread_id x
    %threads = gpu.block_dim x
    %row = gpu.block_id x
    %part = scf.for %i = %t to %end step %threads iter_args(%sum = %zero) -> f32 {
      %v = memref.load %in[%row, %i] : memref<16384x1024xf32>
      %next = math.fma %v, %v, %sum : f32
      scf.yield %next : f32
    }
    %all = gpu.all_reduce add %part uniform {} : (f32) -> f32
    %norm = math.sqrt %all : f32
    memref.store %norm, %out[%row] : memref<16384xf32>
    gpu.return
  }

  // LAUNCH: permute grid=4K block=256 i64=48 i64=320 i64=1K f16[15M]=-1..1 f16[15M]
  gpu.func @permute(%a: index, %b: index, %c: index, %in: memref<15728640xf16>,
                    %out: memref<15728640xf16>) kernel {
    %end = arith.constant 15728640 : index
    %t = gpu.global_id x
    %blocks = gpu.grid_dim x
    %threads = gpu.block_dim x
    %step = arith.muli %blocks, %threads : index
    scf.for %to = %t to %end step %step {
      %i:3 = affine.delinearize_index %to into (%a, %b, %c) : index, index, index
      %from = affine.linearize_index [%i#1, %i#0, %i#2] by (%b, %a, %c) : index
      %v = memref.load %in[%from] : memref<15728640xf16>
      memref.store %v, %out[%to] : memref<15728640xf16>
    }
    gpu.return
  }
}
