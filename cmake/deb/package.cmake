# SPDX-License-Identifier: GPL-3.0-or-later
# Has cpack make a .deb for /usr, whatever prefix the build was configured for.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gr-cudsp contributors")
set(CPACK_PACKAGE_DESCRIPTION
    "Blocks for C++, Python and Companion that take the place of the stock ones,
and the cudsp command. Without a GPU they run on the CPU.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION comm)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS gnuradio-dev)

# Packing by component leaves install_manifest.txt, which uninstall reads, as it is.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL Unspecified)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)

if(ENABLE_PYTHON)
    # The module is built for one minor version of Python.
    execute_process(
        COMMAND "${PYTHON_EXECUTABLE}" -c "import sys; print(sys.version_info.minor, end='')"
        OUTPUT_VARIABLE minor)
    math(EXPR next "${minor} + 1")
    string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
           "gnuradio (>= ${Gnuradio_VERSION})" "python3 (>= 3.${minor}~)" "python3 (<< 3.${next})"
           python3-matplotlib python3-numpy python3-scipy python3-yaml)
    set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_LIST_DIR}/postinst"
                                           "${CMAKE_CURRENT_LIST_DIR}/prerm")
    set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
    set(CPACK_CUDSP_PYTHON_DIR "${GR_PYTHON_DIR}")
    set(CPACK_CUDSP_DEBIAN_PYTHON_DIR "${debian_python_dir}")
    set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/move_python.cmake")
endif()

execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.so
                OUTPUT_VARIABLE cxx_library OUTPUT_STRIP_TRAILING_WHITESPACE)
file(REAL_PATH "${cxx_library}" CPACK_CUDSP_CXX_LIBRARY)
if(NOT CUDSP_BUNDLE_CUDA)
    set(CPACK_CUDSP_CUDA_LIBRARIES "${cuda_libraries}")
endif()
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/depend_on_libraries.cmake")

include(CPack)
