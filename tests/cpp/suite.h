// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cppunit/TestCase.h>
#include <cppunit/extensions/HelperMacros.h>

#include <string>

namespace gr::cudsp::test {

/// Where this run puts its blocks: "cpu", "stand-in", "emulator" or "gpu".
const std::string& target();

/// Makes the target ready; false if this machine lacks it. Each test program has its own.
bool prepare_target();

/// Adds a CppUnit test case to a named group.
bool add_test(const char* group, const char* name, void (*body)());

} // namespace gr::cudsp::test

#define TEST(group, name)                                                                \
    static void group##_##name();                                                        \
    static const bool group##_##name##_added =                                           \
        gr::cudsp::test::add_test(#group, #name, group##_##name);                        \
    static void group##_##name()

#define ASSERT_EQUAL(expected, actual)                                                   \
    CPPUNIT_ASSERT_EQUAL(static_cast<std::decay_t<decltype(actual)>>(expected), actual)
