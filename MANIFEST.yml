# SPDX-License-Identifier: GPL-3.0-or-later
title: gr-cudsp
version: 0.1.0
brief: FFT, FIR and IIR blocks for GNU Radio on NVIDIA GPUs
tags: [cuda, gpu, fft, fir, iir, convolution, channelizer, sdr]
author: [The gr-cudsp contributors]
copyright_owner: [The gr-cudsp contributors]
license: GPL-3.0-or-later
gr_supported_version: ["3.10"]
dependencies:
  - GNU Radio 3.10
  - GCC 16 and CMake 4.4, to build
  - CUDA 12 or 13, for the GPU
  - FFTW
  - libsndfile
  - matplotlib, numpy, PyYAML and scipy
description: |-
  Blocks that take the place of GNU Radio's filters, transforms and channelizers, under
  the same names and with the same arguments. Samples stay on the GPU between them.
  Without a GPU they run on the CPU.

  The `cudsp` command filters recordings, draws their spectra, receives a whole FM band,
  and converts Companion flowgraphs.
file_format: 1
