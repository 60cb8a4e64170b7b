# SPDX-License-Identifier: GPL-3.0-or-later
# Finds GNU Radio, for this project and for those that use it.
block(SCOPE_FOR POLICIES DIAGNOSTICS)
    # GNU Radio 3.10 needs FindPythonInterp, which CMake now offers only on request.
    cmake_diagnostic(SET CMD_AUTHOR IGNORE RECURSE)
    cmake_policy(SET CMP0148 OLD)
    find_package(Gnuradio 3.10 REQUIRED COMPONENTS blocks fft filter)
endblock()
