// SPDX-License-Identifier: GPL-3.0-or-later
#include "../cpp/suite.h"

bool gr::cudsp::test::prepare_target() { return target() == "emulator"; }
