# SPDX-License-Identifier: GPL-3.0-or-later
set(Python_EXECUTABLE "${PYTHON_EXECUTABLE}") # The one that GNU Radio is built for.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

# The build tree holds an importable package: PYTHONPATH=<build>/python.
set(package_dir "${CMAKE_CURRENT_BINARY_DIR}/gnuradio/cudsp")
set(python_sources __init__.py design.py logpwrfft.py own_block.py pfb.py)
foreach(file IN LISTS python_sources)
    configure_file("cudsp/${file}" "${package_dir}/${file}" COPYONLY)
endforeach()

add_subdirectory(cudsp/convert)
add_subdirectory(cudsp/programs)

file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/gnuradio/cudsp/*.h")
set(read_comments "${CMAKE_CURRENT_SOURCE_DIR}/cudsp/bindings/read_comments.py")
add_custom_command(
    OUTPUT docstrings.inc
    COMMAND "${PYTHON_EXECUTABLE}" "${read_comments}" docstrings.inc ${headers}
    DEPENDS "${read_comments}" ${headers}
    VERBATIM)
set_source_files_properties(cudsp/bindings/documented.cc
                            PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")

pybind11_add_module(
    cudsp_python NO_EXTRAS
    docstrings.inc
    cudsp/bindings/module.cc
    cudsp/bindings/convolve.cc
    cudsp/bindings/documented.cc
    cudsp/bindings/elementwise.cc
    cudsp/bindings/fft.cc
    cudsp/bindings/file.cc
    cudsp/bindings/fir.cc
    cudsp/bindings/iir.cc
    cudsp/bindings/own_block.cc
    cudsp/bindings/streams.cc)
target_link_libraries(cudsp_python PRIVATE gnuradio-cudsp cudsp_options)
# Bindings are glue: a low optimisation level builds them much faster.
target_compile_options(cudsp_python PRIVATE -O1)
set_target_properties(cudsp_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package_dir}")

# pybind11 shares types only among modules with the same tag, so this one takes GNU Radio's.
# Debian's names an older GCC with the same ABI, and conda-forge's is blank.
execute_process(
    COMMAND "${PYTHON_EXECUTABLE}" -c
            "from gnuradio.gr import gr_python; print(gr_python.__file__, end='')"
    OUTPUT_VARIABLE gr_python COMMAND_ERROR_IS_FATAL ANY)
file(STRINGS "${gr_python}" tag LIMIT_COUNT 1
     REGEX "__pybind11_internals_v[0-9]+((_[a-z0-9]+)*)__$")
if(NOT tag)
    message(FATAL_ERROR "${gr_python} has no pybind11 tag to share types by")
endif()
target_compile_definitions(cudsp_python PRIVATE PYBIND11_COMPILER_TYPE="${CMAKE_MATCH_1}"
                                                PYBIND11_STDLIB="" PYBIND11_BUILD_ABI="")

cudsp_install_beside_library(cudsp_python "${GR_PYTHON_DIR}/gnuradio/cudsp")
list(TRANSFORM python_sources PREPEND cudsp/)
install(FILES ${python_sources} DESTINATION "${GR_PYTHON_DIR}/gnuradio/cudsp")
