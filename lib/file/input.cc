// SPDX-License-Identifier: GPL-3.0-or-later
#include "file/input.h"

#include <boost/thread/thread.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

namespace gr::cudsp::file {

// Opened without blocking, a named pipe does not wait for its writer.
input::input(const std::string& path)
    : d_name(path == "-" ? "standard input" : path),
      d_descriptor(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                               : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK))
{
    struct stat status{};
    if (d_descriptor < 0 || fstat(d_descriptor, &status) != 0)
        fail();
    if (S_ISDIR(status.st_mode)) {
        close(d_descriptor);
        refuse("is a folder");
    }
    if (path != "-")
        fcntl(d_descriptor, F_SETFL, 0);
    if (S_ISREG(status.st_mode)) {
        d_size = status.st_size;
        d_start = std::min<uint64_t>(lseek(d_descriptor, 0, SEEK_CUR), *d_size);
    } else {
        fcntl(d_descriptor, F_SETPIPE_SZ, 1 << 20); // Fewer reads, where it is allowed.
    }
}

input::~input() { close(d_descriptor); }

void input::fail() const
{
    const int code = errno;
    throw std::system_error(code, std::generic_category(), "cannot read " + d_name);
}

void input::read_at(uint64_t offset, void* to, size_t bytes) const
{
    for (size_t done = 0; done < bytes;) {
        const auto count =
            TEMP_FAILURE_RETRY(pread(d_descriptor, static_cast<char*>(to) + done,
                                     bytes - done, static_cast<off_t>(offset + done)));
        if (count < 0)
            fail();
        if (count == 0)
            refuse("has shrunk since it was opened");
        done += count;
    }
}

bool input::ready(int milliseconds) const
{
    pollfd request{d_descriptor, POLLIN, 0};
    return poll(&request, 1, milliseconds) > 0;
}

void input::wait() const
{
    while (!ready(50))
        boost::this_thread::interruption_point();
}

size_t input::read_some(void* to, size_t bytes) const
{
    const auto count = TEMP_FAILURE_RETRY(read(d_descriptor, to, bytes));
    if (count < 0)
        fail();
    return count;
}

} // namespace gr::cudsp::file
