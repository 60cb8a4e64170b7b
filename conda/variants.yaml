# SPDX-License-Identifier: GPL-3.0-or-later
python: ["3.12"]
cuda: ["13.2"] # Or "none" for the CPU back end alone, with the compilers below at 16.
c_compiler_version: ["15"]
cxx_compiler_version: ["15"]
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
