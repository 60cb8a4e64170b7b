# SPDX-License-Identifier: GPL-3.0-or-later
# Everything that builds, tests and runs gr-cudsp. See docs/building.md.
name: gr-cudsp
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gnuradio-core=3.10.12
  - python>=3.10
  # CUDA, without the driver
  - cuda-version=13
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-nvtx-dev
  - libcufft-dev
  # Building
  - gcc>=15
  - gxx>=15
  - cmake>=4.4
  - ninja
  - pkg-config
  - fftw
  - gmp
  - libboost-devel
  - libsndfile
  - nlohmann_json
  - pybind11
  - pybind11-abi
  # The cudsp command
  - matplotlib-base
  - numpy
  - pyyaml
  - scipy
  # Testing
  - cppunit
  - jsonschema
