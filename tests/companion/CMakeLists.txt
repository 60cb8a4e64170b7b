# SPDX-License-Identifier: GPL-3.0-or-later
# Companion compiles a flowgraph of every block during the build, to Python and to C++.
find_program(GRCC grcc PATHS "${Gnuradio_DIR}/../../../bin" "${Gnuradio_DIR}/../../../../bin"
             NO_DEFAULT_PATH)
if(NOT GRCC)
    message(WARNING "This GNU Radio has no grcc, so the Companion blocks are not tested")
    return()
endif()

file(GLOB definitions CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/grc/*.yml")
set(compile "${CMAKE_COMMAND}" -E env
            "GRC_BLOCKS_PATH=${PROJECT_SOURCE_DIR}/grc:${CMAKE_CURRENT_SOURCE_DIR}"
            "PYTHONPATH=${PROJECT_BINARY_DIR}/python" "HOME=${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles"
            "${PYTHON_EXECUTABLE}" "${GRCC}" -o .)
add_custom_command(
    OUTPUT every_block.py every_block_cpp/every_block_cpp.cpp
    COMMAND "${PYTHON_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/write_flowgraphs.py"
            "${PROJECT_SOURCE_DIR}/grc"
    COMMAND ${compile} every_block.grc
    COMMAND ${compile} every_block_cpp.grc
    DEPENDS write_flowgraphs.py ${definitions} cudsp_python)

add_executable(companion_tests every_block_cpp/every_block_cpp.cpp every_block.py)
target_link_libraries(companion_tests PRIVATE gnuradio-cudsp gnuradio::gnuradio-blocks
                                              gnuradio::gnuradio-fft gnuradio::gnuradio-filter)
target_compile_options(companion_tests PRIVATE -O0)

cudsp_test(companion cpu "${PYTHON_EXECUTABLE}" -B "${PROJECT_SOURCE_DIR}/tests/python/qa_companion.py")
cudsp_test(companion gpu "${PYTHON_EXECUTABLE}" -B "${PROJECT_SOURCE_DIR}/tests/python/qa_companion.py")
