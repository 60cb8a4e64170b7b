// SPDX-License-Identifier: GPL-3.0-or-later
#include "../stand_in/device.h"
#include "stream/backend.h"
#include "suite.h"

#include <cstdlib>
#include <iostream>

namespace gr::cudsp::test {

bool prepare_target()
{
    setenv("GR_CONF_CUDSP_BACKEND", target() == "cpu" ? "cpu" : "gpu", 1);
    if (target() == "stand-in")
        stand_in_install();
    try {
        if (const auto card = stream::choose_device({}, arguments("tests")))
            card->enter();
        return true;
    } catch (const std::runtime_error& error) {
        std::cerr << error.what() << '\n';
        return false;
    }
}

} // namespace gr::cudsp::test
