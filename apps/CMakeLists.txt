# SPDX-License-Identifier: GPL-3.0-or-later
find_package(Boost CONFIG REQUIRED COMPONENTS program_options)

add_executable(
    cudsp_bench
    bench/calls.cc
    bench/card.cc
    bench/free_running.cc
    bench/main.cc
    bench/neighbours.cc
    bench/paced.cc
    bench/receivers.cc
    bench/recursions.cc
    bench/report.cc
    bench/sweep.cc
    bench/transforms.cc
    bench/workloads.cc)
target_link_libraries(
    cudsp_bench PRIVATE gnuradio-cudsp cudsp_options gnuradio::gnuradio-blocks gnuradio::gnuradio-fft
                        gnuradio::gnuradio-filter Boost::program_options nlohmann_json::nlohmann_json)
if(with_cuda)
    target_link_libraries(cudsp_bench PRIVATE CUDA::cudart)
endif()
cudsp_install_beside_library(cudsp_bench "${CMAKE_INSTALL_BINDIR}")

find_library(ZITA_CONVOLVER zita-convolver)
target_compile_definitions(cudsp_bench PRIVATE CUDSP_WITH_ZITA=$<BOOL:${ZITA_CONVOLVER}>)
if(ZITA_CONVOLVER)
    target_sources(cudsp_bench PRIVATE bench/zita.cc)
    target_link_libraries(cudsp_bench PRIVATE "${ZITA_CONVOLVER}")
endif()

# The cudsp command finds its package by a relative path, which differs once installed.
if(ENABLE_PYTHON)
    set(to_python ../python)
    configure_file(cudsp.in cudsp @ONLY)

    cmake_path(ABSOLUTE_PATH GR_PYTHON_DIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}"
               OUTPUT_VARIABLE python_dir)
    file(RELATIVE_PATH to_python "${CMAKE_INSTALL_FULL_BINDIR}" "${python_dir}")
    configure_file(cudsp.in installed/cudsp @ONLY)
    install(PROGRAMS "${CMAKE_CURRENT_BINARY_DIR}/installed/cudsp" TYPE BIN)
endif()
