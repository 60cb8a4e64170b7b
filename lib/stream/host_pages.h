// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstddef>
#include <memory>

namespace gr::cudsp::stream {

size_t page_size();

/// Zeroed host memory that appears twice in a row. It takes no RAM until it is touched.
/// `bytes` is a multiple of the page size.
std::shared_ptr<std::byte> map_host_twice(size_t bytes);

/// Has the system provide the pages now, on several threads. That is most of the time
/// that pinning would take.
void populate(const std::byte* pages, size_t bytes);

} // namespace gr::cudsp::stream
