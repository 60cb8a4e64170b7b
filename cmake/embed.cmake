# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: cmake -DNAME=array -DFROM=file -DTO=header -P embed.cmake
file(READ "${FROM}" digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE "${TO}" "alignas(8) static const unsigned char ${NAME}[] = {${bytes}};\n")
