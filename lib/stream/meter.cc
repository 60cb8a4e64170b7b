// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/meter.h"

#include <format>

namespace gr::cudsp {

double block_statistics::gflops() const
{
    return compute_seconds > 0 ? 1e-9 * operations / compute_seconds : 0;
}

std::string block_statistics::summary() const
{
    auto text = std::format("{}, {}\n  {} items in, {} out, in {} batches of {} to {}\n  "
                            "compute {:.3f} ms",
                            backend, method, items_in, items_out, batches, smallest_batch,
                            largest_batch, 1e3 * compute_seconds);
    if (operations > 0)
        text += std::format(", {:.1f} GFLOP/s", gflops());
    const auto transfer = [](const char* way, uint64_t bytes, double seconds) {
        return std::format("; {} {:.3f} MB in {:.3f} ms", way,
                           1e-6 * static_cast<double>(bytes), 1e3 * seconds);
    };
    if (backend == "gpu")
        text += transfer("upload", uploaded_bytes, upload_seconds) +
                transfer("download", downloaded_bytes, download_seconds);
    return text;
}

namespace stream {

meter::meter(bool on_gpu, bool times_all) : d_times_all(times_all)
{
    d_totals.backend = on_gpu ? "gpu" : "cpu";
}

unsigned meter::next_weight()
{
    // A prime, so as not to fall in step with the batches' sizes.
    constexpr unsigned period = 61;
    const uint64_t number = d_submitted++;
    return d_times_all || number < period  ? 1
           : number % period == period / 2 ? period
                                           : 0;
}

void meter::use(const engine& worker)
{
    const std::scoped_lock lock(d_mutex);
    d_totals.method = worker.method;
    d_operations_an_output = worker.operations_an_output;
}

void meter::add(const batch& work, const batch_cost& cost)
{
    const std::scoped_lock lock(d_mutex);
    auto& all = d_totals;
    all.smallest_batch =
        all.batches++ == 0 ? work.consumed : std::min(all.smallest_batch, work.consumed);
    all.largest_batch = std::max(all.largest_batch, work.consumed);
    all.items_in += work.consumed;
    all.items_out += work.produced;
    all.operations += d_operations_an_output * static_cast<double>(work.produced);
    all.uploaded_bytes += cost.uploaded_bytes;
    all.downloaded_bytes += cost.downloaded_bytes;
    all.upload_seconds += cost.upload_seconds;
    all.compute_seconds += cost.compute_seconds;
    all.download_seconds += cost.download_seconds;
}

block_statistics meter::read() const
{
    const std::scoped_lock lock(d_mutex);
    return d_totals;
}

} // namespace stream
} // namespace gr::cudsp
