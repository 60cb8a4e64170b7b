# SPDX-License-Identifier: GPL-3.0-or-later
# The CUDA engines, compiled as plain C++ against the headers in this folder.
add_executable(emulator_tests cuda_runtime.cc target.cc ../cpp/driver.cc
                              ${gpu_engine_sources})
set_source_files_properties(${gpu_engine_sources} PROPERTIES LANGUAGE CXX)
target_include_directories(emulator_tests BEFORE PRIVATE .)
target_compile_options(emulator_tests PRIVATE -O3 -fno-strict-aliasing -Wno-unknown-pragmas)
target_link_libraries(emulator_tests PRIVATE engine_tests cudsp_engines Boost::context)
