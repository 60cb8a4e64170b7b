# SPDX-License-Identifier: GPL-3.0-or-later
# For rattler-build. variants.yaml holds the versions to build for.
package:
  name: gnuradio-cudsp
  version: 0.1.0

source:
  path: ..

build:
  number: 0
  skip: not linux
  script:
    - >-
      cmake -S . -B build-conda -G Ninja $CMAKE_ARGS
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib
      -DCUDSP_BUILD_TESTS=OFF -DCUDSP_BUNDLE_CUDA=OFF
      -DCUDSP_CUDA=${{ "ON" if cuda != "none" else "OFF" }}
    - cmake --build build-conda --parallel "$CPU_COUNT"
    - cmake --install build-conda

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=4.4
    - ninja
    - pkg-config
    - if: cuda != "none"
      then:
        - cuda-nvcc ${{ cuda }}.*
  host:
    - gnuradio-core 3.10.12.*
    - fftw
    - gmp
    - libboost-devel
    - libsndfile
    - nlohmann_json
    - numpy
    - pybind11
    - pybind11-abi
    - python
    # GNU Radio's headers call these.
    - fmt
    - spdlog
    - volk
    - if: cuda != "none"
      then:
        - cuda-version ${{ cuda }}.*
        - cuda-cudart-dev
        - cuda-nvtx-dev
        - libcufft-dev
  run:
    - ${{ pin_compatible("gnuradio-core", upper_bound="x.x.x") }}
    - matplotlib-base
    - numpy
    - python
    - pyyaml
    - scipy

tests:
  - script:
      - cudsp info
      - python tests/use_installed.py
    files:
      source:
        - tests/use_installed.py
  - package_contents:
      files:
        - include/gnuradio/cudsp/fir.h
        - lib/cmake/gnuradio-cudsp/gnuradio-cudspConfig.cmake
        - share/gnuradio/grc/blocks/cudsp_fft_vxx.block.yml

about:
  summary: FFT, FIR and IIR blocks for GNU Radio on NVIDIA GPUs
  license: GPL-3.0-or-later
  license_file: LICENSE
