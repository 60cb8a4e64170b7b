# SPDX-License-Identifier: GPL-3.0-or-later
# Installs a target so that it finds libgnuradio-cudsp under any prefix, without ldconfig.
function(cudsp_install_beside_library target destination)
    cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}"
               OUTPUT_VARIABLE absolute)
    file(RELATIVE_PATH to_library "${absolute}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}")
    install(TARGETS ${target} DESTINATION "${destination}")
endfunction()

# CUDA's libraries are often outside the loader's path.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
