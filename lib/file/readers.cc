// SPDX-License-Identifier: GPL-3.0-or-later
#include "file/readers.h"

#include "engine/arithmetic.h"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_future.hpp>

#include <algorithm>
#include <format>
#include <future>
#include <thread>

namespace gr::cudsp::file {
namespace {

/// One thread copies 4 GB/s from the page cache, and more than these gain little.
constexpr unsigned most_threads = 12;
constexpr size_t piece_bytes = size_t{256} << 10;

class file_reader : public reader
{
public:
    file_reader(std::shared_ptr<input> file,
                size_t frame_bytes,
                std::vector<extent> extents,
                uint64_t frames)
        : d_file(std::move(file)), d_frame_bytes(frame_bytes),
          d_extents(std::move(extents)), d_frames(frames)
    {}

    size_t read(uint64_t first, void* to, size_t most) override
    {
        const auto next =
            std::partition_point(d_extents.begin(), d_extents.end(),
                                 [&](const extent& each) { return each.frame <= first; });
        const uint64_t end =
            next == d_extents.end() ? d_frames : std::min(next->frame, d_frames);
        const size_t count = std::min<uint64_t>(most, end - first);
        read_in_pieces(next[-1].offset + (first - next[-1].frame) * d_frame_bytes,
                       static_cast<char*>(to), count * d_frame_bytes);
        return count;
    }

private:
    void read_in_pieces(uint64_t offset, char* to, size_t bytes)
    {
        std::atomic<size_t> taken = 0;
        const auto take_pieces = [&] {
            for (size_t at = 0; (at = taken.fetch_add(piece_bytes)) < bytes;)
                d_file->read_at(offset + at, to + at, std::min(piece_bytes, bytes - at));
        };
        const size_t threads = std::min(d_threads, bytes / (2 * piece_bytes));
        if (threads <= 1)
            return d_file->read_at(offset, to, bytes);
        if (!d_pool)
            d_pool = std::make_unique<boost::asio::thread_pool>(d_threads);
        std::vector<std::future<void>> helpers(threads);
        for (auto& helper : helpers)
            helper = boost::asio::post(*d_pool, boost::asio::use_future(take_pieces));
        // None may be left running when the first failure is thrown.
        for (auto& helper : helpers)
            helper.wait();
        for (auto& helper : helpers)
            helper.get();
    }

    std::shared_ptr<input> d_file;
    size_t d_frame_bytes;
    std::vector<extent> d_extents;
    uint64_t d_frames;
    size_t d_threads =
        std::min(ceil_div(3 * std::thread::hardware_concurrency(), 4U), most_threads);
    std::unique_ptr<boost::asio::thread_pool> d_pool;
};

class pipe_reader : public reader
{
public:
    pipe_reader(std::shared_ptr<input> pipe, size_t frame_bytes)
        : d_pipe(std::move(pipe)), d_frame_bytes(frame_bytes)
    {}

    size_t read(uint64_t /*first*/, void* to, size_t most) override
    {
        const size_t room = most * d_frame_bytes;
        auto* const bytes = static_cast<char*>(to);
        size_t filled = 0;
        // Part of a frame is put aside before each wait, which may never return.
        while (room > 0 && filled < d_frame_bytes && !d_ended) {
            d_pipe->wait();
            filled = d_part.copy(bytes, room);
            do {
                const size_t count = d_pipe->read_some(bytes + filled, room - filled);
                d_ended = count == 0;
                filled += count;
            } while (!d_ended && filled < room && d_pipe->ready(0));
            d_part.assign(bytes + filled / d_frame_bytes * d_frame_bytes,
                          filled % d_frame_bytes);
        }
        d_head.append(bytes, std::min(filled / d_frame_bytes * d_frame_bytes,
                                      wav_mark_bytes - d_head.size()));
        return filled / d_frame_bytes;
    }

    std::string flaw() const override
    {
        if (is_wav_header(d_head))
            return d_pipe->name() + " " + not_raw;
        return d_part.empty() ? "" : ends_within_sample(d_pipe->name(), d_frame_bytes);
    }

private:
    std::shared_ptr<input> d_pipe;
    size_t d_frame_bytes;
    std::string d_part;
    std::string d_head;
    bool d_ended = false;
};

} // namespace

std::unique_ptr<reader> make_file_reader(std::shared_ptr<input> file,
                                         size_t frame_bytes,
                                         std::vector<extent> extents,
                                         uint64_t frames)
{
    return std::make_unique<file_reader>(std::move(file), frame_bytes, std::move(extents),
                                         frames);
}

std::unique_ptr<reader> make_pipe_reader(std::shared_ptr<input> pipe, size_t frame_bytes)
{
    return std::make_unique<pipe_reader>(std::move(pipe), frame_bytes);
}

bool is_wav_header(std::string_view head)
{
    return (head.starts_with("RIFF") || head.starts_with("RF64")) &&
           head.ends_with("WAVE");
}

std::string ends_within_sample(const std::string& name, size_t frame_bytes)
{
    return std::format(
        "{} ends within a sample of {} bytes: it is cut short, or of another format",
        name, frame_bytes);
}

std::string ends_early(const std::string& name, uint64_t frames, uint64_t promised)
{
    return std::format(
        "{} is cut short: it holds {} samples, and should hold at least {}", name, frames,
        promised);
}

} // namespace gr::cudsp::file
