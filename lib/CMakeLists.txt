# SPDX-License-Identifier: GPL-3.0-or-later
# The engines need no scheduler. Their CUDA sources are listed for the tests' emulator too.
add_library(
    cudsp_engines OBJECT
    engine/history.cc
    engine/memory.cc
    fft/cpu.cc
    fir/cpu.cc
    fir/engine.cc
    fir/plan.cc
    fir/tuning.cc
    iir/cpu.cc
    iir/plan.cc
    iir/poles.cc)
target_link_libraries(cudsp_engines PUBLIC cudsp_options gnuradio::gnuradio-fft
                                           gnuradio::gnuradio-filter PkgConfig::fftw)

set(gpu_engine_sources cuda/fft_plans.cc cuda/memory.cu fft/gpu.cu fir/gpu.cu iir/gpu.cu)
list(TRANSFORM gpu_engine_sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set(gpu_engine_sources "${gpu_engine_sources}" PARENT_SCOPE)

add_library(
    gnuradio-cudsp SHARED
    fft/blocks.cc
    fft/thread_count.cc
    fir/blocks.cc
    iir/blocks.cc
    stream/backend.cc
    stream/block.cc
    stream/flow.cc
    stream/host_pages.cc
    stream/mirror.cc
    stream/pacer.cc
    stream/pipeline.cc
    stream/report.cc
    stream/ring.cc
    stream/runner.cc
    stream/wiring.cc)
target_include_directories(gnuradio-cudsp PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(gnuradio-cudsp PUBLIC gnuradio::gnuradio-runtime PRIVATE cudsp_engines)
set_target_properties(gnuradio-cudsp PROPERTIES VERSION ${PROJECT_VERSION}
                                                SOVERSION ${PROJECT_VERSION_MAJOR})

if(with_cuda)
    add_library(cudsp_cuda OBJECT ${gpu_engine_sources} cuda/card.cc cuda/driver.cc
                                  cuda/probe.cu cuda/queue.cc)
    target_link_libraries(cudsp_cuda PUBLIC cudsp_options CUDA::cudart CUDA::cufft)
    target_link_libraries(gnuradio-cudsp PRIVATE cudsp_cuda)
endif()

install(TARGETS gnuradio-cudsp)
