# SPDX-License-Identifier: GPL-3.0-or-later
# Installs what find_package(gnuradio-cudsp) reads.
include(CMakePackageConfigHelpers)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/gnuradio-cudsp")
set(config "${PROJECT_BINARY_DIR}/CMakeFiles/gnuradio-cudspConfig")
configure_file(cmake/gnuradio-cudspConfig.cmake.in "${config}.cmake" @ONLY)
write_basic_package_version_file("${config}Version.cmake" COMPATIBILITY SameMinorVersion)
install(FILES "${config}.cmake" "${config}Version.cmake" cmake/find_gnuradio.cmake
        DESTINATION "${config_dir}")
install(EXPORT gnuradio-cudsp NAMESPACE gnuradio:: FILE gnuradio-cudspTargets.cmake
        DESTINATION "${config_dir}")
