# SPDX-License-Identifier: GPL-3.0-or-later
cmake_minimum_required(VERSION 4.4)
project(
    gr-cudsp
    VERSION 0.1.0
    DESCRIPTION "FFT, FIR and IIR blocks for GNU Radio on NVIDIA GPUs"
    LANGUAGES C CXX)

option(CUDSP_BUILD_TESTS "Build the tests" ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/compiler.cmake)
set(ENABLE_TESTING OFF CACHE BOOL "GNU Radio's Boost.Test support, which is not used here")
include(cmake/find_gnuradio.cmake)
find_package(nlohmann_json 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(fftw REQUIRED IMPORTED_TARGET fftw3f fftw3)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
include(cmake/cuda.cmake)
include(cmake/bundle_cuda.cmake)
include(cmake/install.cmake)

# What every target of the project compiles with.
add_library(cudsp_options INTERFACE)
target_include_directories(cudsp_options INTERFACE include lib)
target_compile_definitions(cudsp_options INTERFACE CUDSP_WITH_CUDA=$<BOOL:${with_cuda}>)
target_compile_options(cudsp_options INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra>)

add_subdirectory(lib)
add_subdirectory(apps)
add_subdirectory(examples)
if(ENABLE_PYTHON)
    add_subdirectory(python)
endif()
include(cmake/export.cmake)
include(cmake/deb/package.cmake)

if(CUDSP_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
