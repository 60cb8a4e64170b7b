// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/host_pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <format>
#include <future>
#include <string>
#include <system_error>
#include <tuple>
#include <vector>

namespace gr::cudsp::stream {

size_t page_size() { return sysconf(_SC_PAGESIZE); }

std::shared_ptr<std::byte> map_host_twice(size_t bytes)
{
    const auto check = [bytes](bool succeeded) {
        if (!succeeded)
            throw std::system_error(
                errno, std::generic_category(),
                std::format("cudsp: mapping a host ring of {} bytes", bytes));
    };

    void* span = mmap(nullptr, 2 * bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    check(span != MAP_FAILED);
    std::shared_ptr<std::byte> pages(static_cast<std::byte*>(span),
                                     [bytes](void* start) { munmap(start, 2 * bytes); });

    int file = memfd_create("cudsp ring", MFD_CLOEXEC);
    check(file >= 0);
    const std::unique_ptr<int, void (*)(int*)> closer(&file, [](int* f) { close(*f); });
    check(ftruncate(file, static_cast<off_t>(bytes)) == 0);
    for (std::byte* half : {pages.get(), pages.get() + bytes})
        check(mmap(half, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file,
                   0) != MAP_FAILED);
    return pages;
}

void populate(const std::byte* pages, size_t bytes)
{
    const size_t share = std::max(bytes / 6, size_t{4} << 20);
    const auto touch = [=, step = page_size()](size_t first) {
        for (size_t at = first; at < std::min(first + share, bytes); at += step)
            std::ignore = auto(*static_cast<const volatile std::byte*>(pages + at));
    };
    std::vector<std::future<void>> helpers;
    for (size_t first = share; first < bytes; first += share)
        helpers.push_back(std::async(touch, first));
    touch(0);
}

} // namespace gr::cudsp::stream
