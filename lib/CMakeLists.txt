# SPDX-License-Identifier: GPL-3.0-or-later
# The engines need no scheduler. Their CUDA sources are listed for the tests' emulator too.
add_library(
    cudsp_engines OBJECT
    channels/cpu.cc
    convolve/cpu.cc
    convolve/plan.cc
    elementwise/cpu.cc
    engine/cutter.cc
    engine/history.cc
    engine/memory.cc
    engine/radices.cc
    engine/stencil.cc
    fft/chirp.cc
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
    shape/cpu.cc
    spectrum/cpu.cc
    sums/cpu.cc)
target_link_libraries(cudsp_engines PUBLIC cudsp_options gnuradio::gnuradio-fft
                                           gnuradio::gnuradio-filter PkgConfig::fftw)
# These change no result. Loops with square roots and choices vectorise, and half-filled
# vectors need no clearing.
target_compile_options(cudsp_engines PRIVATE -fno-math-errno -fno-trapping-math)
# Or GCC puts off an unrolled filter's sums, and runs out of registers.
set_source_files_properties(channels/cpu.cc PROPERTIES COMPILE_OPTIONS -fno-tree-ter)

set(gpu_engine_sources
    channels/gpu.cu
    convolve/gpu/engines.cu
    cuda/fft_plans.cc
    cuda/memory.cu
    cuda/probe.cu
    elementwise/gpu.cu
    fft/gpu/engines.cu
    fir/gpu/backend.cu
    fir/gpu/overlap_save.cu
    fir/gpu/sums.cu
    iir/gpu/engines.cu
    shape/gpu.cu
    spectrum/gpu.cu
    sums/gpu.cu)
list(TRANSFORM gpu_engine_sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set(gpu_engine_sources "${gpu_engine_sources}" PARENT_SCOPE)

add_library(
    gnuradio-cudsp SHARED
    channels/blocks.cc
    convolve/blocks.cc
    elementwise/blocks/arithmetic.cc
    elementwise/blocks/samples.cc
    fft/blocks.cc
    fft/thread_count.cc
    file/datatype.cc
    file/input.cc
    file/readers.cc
    file/recording.cc
    file/sigmf.cc
    file/source.cc
    file/wav.cc
    file/wav_header.cc
    fir/blocks/arb_resampler.cc
    fir/blocks/convolvers.cc
    fir/blocks/filters.cc
    fir/blocks/freq_xlating.cc
    fir/blocks/resamplers.cc
    fir/blocks/response_file.cc
    iir/blocks/banks.cc
    iir/blocks/direct.cc
    shape/blocks.cc
    spectrum/blocks.cc
    stream/backend.cc
    stream/block.cc
    stream/exit_guard.cc
    stream/host_pages.cc
    stream/meter.cc
    stream/mirror.cc
    stream/pacer.cc
    stream/pipeline.cc
    stream/report.cc
    stream/ring.cc
    stream/runner.cc
    stream/tag_mover.cc
    stream/wiring.cc
    sums/blocks.cc)
add_library(gnuradio::gnuradio-cudsp ALIAS gnuradio-cudsp)
target_include_directories(gnuradio-cudsp PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
# The public headers ask no more than GNU Radio's, so that any module can include them.
target_compile_features(gnuradio-cudsp PUBLIC cxx_std_17)
target_link_libraries(gnuradio-cudsp PUBLIC gnuradio::gnuradio-runtime gnuradio::gnuradio-fft
                      PRIVATE cudsp_engines PkgConfig::sndfile nlohmann_json::nlohmann_json)
set_source_files_properties(sums/blocks.cc PROPERTIES COMPILE_OPTIONS -Wno-psabi)
set_source_files_properties(stream/backend.cc PROPERTIES COMPILE_DEFINITIONS
                                                         CUDSP_VERSION="${PROJECT_VERSION}")
set_target_properties(gnuradio-cudsp PROPERTIES VERSION ${PROJECT_VERSION}
                                                SOVERSION ${PROJECT_VERSION_MAJOR})

if(with_cuda)
    add_library(cudsp_cuda OBJECT ${gpu_engine_sources} cuda/card.cc cuda/default_stream.cc
                                  cuda/driver.cc cuda/queue.cc)
    target_link_libraries(cudsp_cuda PUBLIC cudsp_options CUDA::cudart CUDA::cufft ${CMAKE_DL_LIBS})
    target_link_libraries(gnuradio-cudsp PRIVATE cudsp_cuda)
endif()

cudsp_install_beside_library(gnuradio-cudsp "${CMAKE_INSTALL_LIBDIR}" EXPORT gnuradio-cudsp)
