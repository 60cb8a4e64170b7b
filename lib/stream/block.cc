// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/block.h>

#include "stream/exit_guard.h"
#include "stream/report.h"
#include "stream/runner.h"

#include <algorithm>
#include <climits>
#include <thread>

namespace gr::cudsp {
namespace {

/// For calls on the scheduler's threads, where an exception would hang the flowgraph.
/// False if the process is exiting, and nothing was done.
template <class Action>
bool guarded(const block& self, stream::runner& its_runner, Action action)
{
    try {
        const stream::exit_guard guard;
        if (guard.too_late())
            return false;
        action();
    } catch (const std::exception& fault) {
        if (its_runner.fail())
            stream::report_fault(self.alias(), fault);
    }
    return true;
}

} // namespace

block::block(const std::string& name,
             const io_signature::sptr& inputs,
             const io_signature::sptr& outputs,
             const flow& rate,
             const placement& where)
    : gr::block(name, inputs, stream::wiring::with_own_buffers(outputs)),
      d_runner(std::make_unique<stream::runner>(*this, rate, where))
{
    // From this, the scheduler would size the buffer before the block to hold it all.
    if (!rate.accumulates)
        set_relative_rate(rate.interpolation, rate.decimation);
}

block::~block() = default;

std::string block::backend() const { return d_runner->on_gpu() ? "gpu" : "cpu"; }

block_statistics block::statistics() const { return d_runner->statistics(); }

void block::set_engine(const std::function<std::unique_ptr<engine>(bool)>& make)
{
    d_runner->set_engine(make);
}

void block::set_work(const work_function& on_gpu, const work_function& on_cpu)
{
    d_runner->keep_rate_whole();
    set_engine([&](bool cuda) {
        if (!(cuda ? on_gpu : on_cpu))
            throw std::runtime_error(name() + " would run on the " +
                                     (cuda ? "GPU" : "CPU") +
                                     ", but has no function for it");
        return std::make_unique<function_engine>(cuda ? on_gpu : on_cpu);
    });
}

bool block::check_topology(int ninputs, int noutputs)
{
    d_runner->prepare({static_cast<uint64_t>(ninputs), static_cast<uint64_t>(noutputs)});
    return true;
}

bool block::start()
{
    guarded(*this, *d_runner, [this] {
        d_runner->start();
        on_start();
    });
    return true;
}

bool block::stop()
{
    guarded(*this, *d_runner, [this] {
        d_runner->stop();
        on_stop();
    });
    return true;
}

void block::forecast(int /*noutput_items*/, gr_vector_int& ninput_items_required)
{
    std::ranges::fill(ninput_items_required, static_cast<int>(d_runner->inputs_needed()));
}

int block::general_work(int noutput_items,
                        gr_vector_int& ninput_items,
                        gr_vector_const_void_star& input_items,
                        gr_vector_void_star& output_items)
{
    if (d_runner->finished())
        return WORK_DONE;

    counts offer{INT_MAX, static_cast<uint64_t>(noutput_items)};
    if (!ninput_items.empty())
        offer.in = *std::ranges::min_element(ninput_items);
    counts done;
    // Ending would set other blocks going in a GNU Radio that is being torn down too.
    while (!guarded(*this, *d_runner,
                    [&] { done = d_runner->work(offer, input_items, output_items); })) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        boost::this_thread::interruption_point(); // For stop().
    }
    consume_each(static_cast<int>(done.in));
    return static_cast<int>(done.out);
}

} // namespace gr::cudsp
