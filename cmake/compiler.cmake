# SPDX-License-Identifier: GPL-3.0-or-later
# The compiler and language of the host's code.
set(least_gcc 16)
if(EXISTS "$ENV{CONDA_PREFIX}/bin/nvcc" OR EXISTS "$ENV{BUILD_PREFIX}/bin/nvcc")
    set(least_gcc 15) # conda-forge's nvcc shares no environment with a later one.
endif()
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS least_gcc)
    message(FATAL_ERROR "gr-cudsp needs GCC ${least_gcc} or later, but ${CMAKE_CXX_COMPILER} is "
                        "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. "
                        "Name another in CXX, and configure with --fresh.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# GNU Radio's targets name libraries that nothing uses, and that a host with only its runtime
# lacks. Not every build of GCC drops those by itself.
add_link_options(LINKER:--as-needed)
