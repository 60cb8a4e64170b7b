# SPDX-License-Identifier: GPL-3.0-or-later
cmake_minimum_required(VERSION 4.4)
project(limiter LANGUAGES C CXX)

# Alone, this folder builds against the installed module.
if(NOT TARGET gnuradio::gnuradio-cudsp)
    find_package(gnuradio-cudsp REQUIRED) # It finds GNU Radio too.
endif()
enable_language(CUDA)

add_executable(limiter limiter.cc limit.cu)
target_link_libraries(limiter PRIVATE gnuradio::gnuradio-blocks gnuradio::gnuradio-cudsp)
# With one runtime for both, the block reports a launch that fails.
set_target_properties(limiter PROPERTIES CUDA_RUNTIME_LIBRARY Shared CXX_STANDARD 23
                                         CUDA_STANDARD 20 CXX_SCAN_FOR_MODULES OFF)
