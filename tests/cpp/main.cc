// SPDX-License-Identifier: GPL-3.0-or-later
// Usage: PROGRAM TARGET GROUP[.TEST]...
#include "suite.h"

#include <cppunit/BriefTestProgressListener.h>
#include <cppunit/TestResult.h>
#include <cppunit/ui/text/TestRunner.h>

#include <iostream>
#include <vector>

namespace gr::cudsp::test {
namespace {

std::string chosen_target;

auto& registry()
{
    static std::vector<std::pair<std::string, void (*)()>> tests;
    return tests;
}

class function_test : public CppUnit::TestCase
{
public:
    function_test(const std::string& name, void (*body)()) : TestCase(name), d_body(body)
    {}
    void runTest() override { d_body(); }

private:
    void (*d_body)();
};

} // namespace

const std::string& target() { return chosen_target; }

bool add_test(const char* group, const char* name, void (*body)())
{
    registry().emplace_back(std::string(group) + "." + name, body);
    return true;
}

} // namespace gr::cudsp::test

int main(int argc, char** argv)
{
    using namespace gr::cudsp::test;
    constexpr int skipped = 77;
    if (argc < 3)
        return 2;
    chosen_target = argv[1];
    if (!prepare_target())
        return std::getenv("CUDSP_TEST_REQUIRE_GPU") ? 1 : skipped;

    CppUnit::TextUi::TestRunner runner;
    CppUnit::BriefTestProgressListener progress;
    runner.eventManager().addListener(&progress);
    int added = 0;
    for (int i = 2; i < argc; ++i)
        for (const auto& [name, body] : registry())
            if ((name + ".").starts_with(std::string(argv[i]) + ".")) {
                runner.addTest(new function_test(name, body));
                ++added;
            }
    return runner.run("", false, true, false) && added > 0 ? 0 : 1;
}
