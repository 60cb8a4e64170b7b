# SPDX-License-Identifier: GPL-3.0-or-later
# Run by cpack, for the libraries that may come from outside the distribution. dpkg-shlibdeps
# names a package only if it publishes its libraries' versions, and is silent if there is none.
macro(depend_on library advice)
    execute_process(COMMAND dpkg-query --search "${library}" OUTPUT_VARIABLE found ERROR_QUIET)
    if(found MATCHES "^([^:]+):")
        string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ${CPACK_DEBIAN_PACKAGE_DEPENDS}
               "${CMAKE_MATCH_1}")
    else()
        message(WARNING "No package holds ${library}, so the .deb works only where that library "
                        "is installed. ${advice}")
    endif()
endmacro()

depend_on("${CPACK_CUDSP_CXX_LIBRARY}" "With the distribution's own GCC, apt would bring it.")
foreach(library IN LISTS CPACK_CUDSP_CUDA_LIBRARIES)
    depend_on("${library}" "With -DCUDSP_BUNDLE_CUDA=ON it carries a copy.")
endforeach()
