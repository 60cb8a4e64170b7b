# SPDX-License-Identifier: GPL-3.0-or-later
# The CUDA engines, compiled as plain C++ against the headers in this folder.
set(cuda_sources ${gpu_engine_sources} "${PROJECT_SOURCE_DIR}/lib/fft/callbacks.cu")
add_executable(emulator_tests cuda_runtime.cc target.cc ../cpp/driver.cc ${cuda_sources})
set_source_files_properties(${cuda_sources} PROPERTIES LANGUAGE CXX)
target_include_directories(emulator_tests BEFORE PRIVATE .)
target_compile_options(emulator_tests PRIVATE -O2 -fno-strict-aliasing -Wno-unknown-pragmas)
target_link_libraries(emulator_tests PRIVATE engine_tests cudsp_engines fft_callbacks Boost::context)
