# Build with: rattler-build build --recipe tools/conda --output-dir build/conda --channel conda-forge
package:
  name: nvvmify
  version: 1.1.0

source:
  path: ../..

build:
  script:
    - cmake -S . -B build-conda -G Ninja ${CMAKE_ARGS} -DNVVMIFY_BUILD_TESTS=OFF
      -DNVVMIFY_CLANG_TOOLKIT=/usr/local/cuda
    - cmake --build build-conda
    - cmake --install build-conda --strip
    - cp -r build-conda/python/nvvmify "$SP_DIR"
  python:
    version_independent: true

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake
    - ninja
  host:
    - llvmdev 22.1.*
    - python 3.10.*
    - zlib
    - zstd
  run:
    - python >=3.10
    - cuda-version >=12.4,<13.3
    - cuda-nvvm-impl
    - cuda-nvvm-tools
    - libnvjitlink
    - cuda-nvrtc
    - libnvfatbin
    - cuda-cudart-dev
    - cuda-cccl
    - cuda-crt-dev_${{ target_platform }}
  # LLVM is linked statically, and the plugin takes that of its host.
  ignore_run_exports:
    from_package: [llvmdev, python]

tests:
  - files:
      source: [docs/saxpy.ll]
    script:
      - nvvmify compile docs/saxpy.ll --arch=sm_90 --no-cache -o saxpy.cubin
      - python -c "import nvvmify; nvvmify.compile(open('docs/saxpy.ll').read(), arch='sm_90', cache=False)"

about:
  summary: Compiles LLVM IR with NVIDIA's libNVVM, links it, and launches its kernels
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE.txt
