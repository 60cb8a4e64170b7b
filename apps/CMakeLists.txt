# SPDX-License-Identifier: GPL-3.0-or-later
find_package(Boost REQUIRED COMPONENTS program_options)
find_package(nlohmann_json 3 REQUIRED)

add_executable(cudsp_bench bench/card_rows.cc bench/flowgraph_rows.cc bench/main.cc
                           bench/response_rows.cc bench/workloads.cc)
target_link_libraries(
    cudsp_bench PRIVATE gnuradio-cudsp cudsp_options gnuradio::gnuradio-blocks gnuradio::gnuradio-fft
                        gnuradio::gnuradio-filter Boost::program_options nlohmann_json::nlohmann_json)
cudsp_install_beside_library(cudsp_bench "${CMAKE_INSTALL_BINDIR}")
