# SPDX-License-Identifier: GPL-3.0-or-later
# Every block in random flowgraphs, under live control, in long runs and at its limits.
python_test(every_block cpu stand-in gpu)
python_test(live_control cpu stand-in gpu)
python_test(limits cpu gpu)
python_test(fuzz cpu gpu)
python_test(soak cpu stand-in gpu)
set_tests_properties(soak.gpu PROPERTIES RUN_SERIAL ON) # It reads the whole card's memory.

# malloc counts what its threads' caches and arenas hold as used, and they fill slowly.
set_property(TEST soak.cpu soak.stand-in soak.gpu APPEND PROPERTY ENVIRONMENT
             GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.arena_max=1)

find_program(XVFB_RUN xvfb-run)
foreach(target cpu stand-in gpu)
    set(readers "${PYTHON_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/python/qa_particular_readers.py")
    cudsp_test(stock_readers ${target} ${readers} -k stock)
    if(XVFB_RUN AND NOT target STREQUAL gpu)
        cudsp_test(qt_display ${target} "${XVFB_RUN}" --auto-servernum ${readers} -k qt)
    endif()
endforeach()
