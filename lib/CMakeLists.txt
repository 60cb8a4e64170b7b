# SPDX-License-Identifier: GPL-3.0-or-later
# The engines need no scheduler. Their CUDA sources are listed for the tests' emulator too.
add_library(
    cudsp_engines OBJECT
    convolve/cpu.cc
    convolve/plan.cc
    engine/flow.cc
    engine/history.cc
    engine/memory.cc
    fft/cpu.cc
    fir/cpu/backend.cc
    fir/engine.cc
    fir/ladder.cc
    fir/plan.cc
    fir/polyphase_tile.cc
    fir/spec.cc
    fir/tuning.cc
    iir/biquad.cc
    iir/cascade.cc
    iir/chunks.cc
    iir/cpu.cc
    iir/fade.cc
    iir/plan.cc
    iir/polynomial.cc
    spectrum/cpu.cc)
target_link_libraries(cudsp_engines PUBLIC cudsp_options gnuradio::gnuradio-fft
                                           gnuradio::gnuradio-filter PkgConfig::fftw)

set(gpu_engine_sources
    convolve/gpu.cu
    cuda/fft_plans.cc
    cuda/memory.cu
    cuda/probe.cu
    fft/gpu.cu
    fir/gpu/backend.cu
    fir/gpu/overlap_save.cu
    fir/gpu/sums.cu
    iir/gpu/engines.cu
    spectrum/gpu.cu)
list(TRANSFORM gpu_engine_sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set(gpu_engine_sources "${gpu_engine_sources}" PARENT_SCOPE)

add_library(
    gnuradio-cudsp SHARED
    convolve/blocks.cc
    fft/blocks.cc
    fft/thread_count.cc
    fir/blocks/arb_resampler.cc
    fir/blocks/convolvers.cc
    fir/blocks/filters.cc
    fir/blocks/freq_xlating.cc
    fir/blocks/resamplers.cc
    fir/blocks/response_file.cc
    iir/blocks/banks.cc
    iir/blocks/direct.cc
    spectrum/blocks.cc
    stream/backend.cc
    stream/block.cc
    stream/host_pages.cc
    stream/mirror.cc
    stream/pacer.cc
    stream/pipeline.cc
    stream/report.cc
    stream/ring.cc
    stream/runner.cc
    stream/wiring.cc)
target_include_directories(gnuradio-cudsp PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(gnuradio-cudsp PUBLIC gnuradio::gnuradio-runtime gnuradio::gnuradio-fft
                      PRIVATE cudsp_engines PkgConfig::sndfile)
set_target_properties(gnuradio-cudsp PROPERTIES VERSION ${PROJECT_VERSION}
                                                SOVERSION ${PROJECT_VERSION_MAJOR})

if(with_cuda)
    # cuFFT takes its callbacks as intermediate code, which the library holds as an array.
    set(callbacks "${CMAKE_CURRENT_BINARY_DIR}/fft_callbacks")
    add_custom_command(
        OUTPUT fft_callbacks.h
        COMMAND "${CMAKE_CUDA_COMPILER}" -std=c++17 -gencode=arch=compute_75,code=lto_75 -dc -fatbin
                "$<$<BOOL:${CMAKE_CUDA_HOST_COMPILER}>:-ccbin=${CMAKE_CUDA_HOST_COMPILER}>"
                -I. fft/callbacks.cu -o "${callbacks}.fatbin"
        COMMAND "${CMAKE_COMMAND}" -DNAME=fft_callbacks "-DFROM=${callbacks}.fatbin"
                "-DTO=${callbacks}.h" -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
        DEPENDS fft/callbacks.cu fft/weighing.h engine/complex.h engine/divisor.h
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(make_fft_callbacks DEPENDS fft_callbacks.h)
    add_library(fft_callbacks INTERFACE)
    add_dependencies(fft_callbacks make_fft_callbacks)
    target_include_directories(fft_callbacks INTERFACE "${CMAKE_CURRENT_BINARY_DIR}")

    add_library(cudsp_cuda OBJECT ${gpu_engine_sources} cuda/card.cc cuda/driver.cc cuda/queue.cc)
    target_link_libraries(cudsp_cuda PUBLIC cudsp_options fft_callbacks CUDA::cudart CUDA::cufft)
    target_link_libraries(gnuradio-cudsp PRIVATE cudsp_cuda)
endif()

install(TARGETS gnuradio-cudsp)
