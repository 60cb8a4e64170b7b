# SPDX-License-Identifier: GPL-3.0-or-later
# Sets `with_cuda`, and enables the language if so.

set(CUDSP_CUDA AUTO CACHE STRING "Build the GPU back end: ON, OFF, or AUTO if nvcc is found")
set(with_cuda OFF)

if(CUDSP_CUDA)
    find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin)
    if(CMAKE_CUDA_COMPILER)
        execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --version OUTPUT_VARIABLE nvcc_text)
        string(REGEX MATCH "release ([0-9.]+)" nvcc_text "${nvcc_text}")
        if(CMAKE_MATCH_1 VERSION_GREATER_EQUAL 12)
            set(with_cuda ON)
        endif()
    endif()
endif()

# Whether nvcc works with that host compiler, or with its own choice if that is empty.
function(nvcc_accepts result compiler)
    list(TRANSFORM compiler PREPEND -ccbin=)
    execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" ${compiler} -E -x cu /dev/null
                    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    string(COMPARE EQUAL "${failed}" 0 ${result})
    return(PROPAGATE ${result})
endfunction()

if(with_cuda)
    # An nvcc from before GCC 16 needs an older GCC for the kernels' files.
    nvcc_accepts(works_as_it_is "")
    if(NOT works_as_it_is AND NOT DEFINED ENV{CUDAHOSTCXX})
        find_program(CMAKE_CUDA_HOST_COMPILER NAMES g++-15 g++-14 g++-13 g++-12
                     VALIDATOR nvcc_accepts)
        if(NOT CMAKE_CUDA_HOST_COMPILER)
            message(FATAL_ERROR "${CMAKE_CUDA_COMPILER} accepts no GCC that was found. Use "
                                "CUDA 13.5, or name an older GCC for it in CUDAHOSTCXX.")
        endif()
    endif()
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
        # Code for 8.0 runs on every 8.x card, and later cards compile the PTX of 9.0.
        set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;90" CACHE STRING "Cards to build for")
    endif()
    set(CMAKE_CUDA_STANDARD 20) # The newest that nvcc has before 13.3.
    set(CMAKE_CUDA_STANDARD_REQUIRED ON)
    set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
    enable_language(CUDA)
    # Left to itself, the search would prefer the system's libcudart to this nvcc's.
    find_library(CUDA_CUDART cudart HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
    find_package(CUDAToolkit REQUIRED)
elseif(CUDSP_CUDA AND NOT CUDSP_CUDA STREQUAL AUTO)
    message(FATAL_ERROR "CUDSP_CUDA is ${CUDSP_CUDA}, but no nvcc of CUDA 12 or later was found")
elseif(CUDSP_CUDA)
    message(WARNING "No nvcc of CUDA 12 or later was found: building the CPU back end only")
endif()
