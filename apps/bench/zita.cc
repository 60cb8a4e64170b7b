// SPDX-License-Identifier: GPL-3.0-or-later
#include "zita.h"

#include "timing.h"
#include "workloads.h"

#include <zita-convolver.h>

#include <future>

namespace gr::cudsp::bench {

double zita_channels(size_t taps, size_t period, double sample_rate)
{
    constexpr int channels_per_core = 8;
    auto response = random_taps(taps);
    std::vector<Convproc> convolvers(std::thread::hardware_concurrency());
    for (auto& each : convolvers) {
        each.set_options(Convproc::OPT_FFTW_MEASURE);
        int status = each.configure(channels_per_core, channels_per_core, taps, period,
                                    period, Convproc::MAXPART, 1.0F / channels_per_core);
        for (int i = 0; i < channels_per_core; ++i)
            status |=
                each.impdata_create(i, i, 1, response.data(), 0, static_cast<int>(taps));
        if (status != 0 || each.start_process(0, SCHED_OTHER) != 0)
            throw std::runtime_error("zita-convolver refused the job");
    }
    sleep_for(0.1); // Its threads start.

    const auto samples_per_second = [&](Convproc& own) {
        const double start = now();
        size_t done = 0;
        for (; now() < start + 2; done += period) {
            for (int i = 0; i < channels_per_core; ++i)
                std::copy_n(random_floats() + done + i, period, own.inpdata(i));
            own.process(true);
        }
        return static_cast<double>(done * channels_per_core) / (now() - start);
    };
    std::vector<std::future<double>> rates(convolvers.size());
    for (size_t i = 0; i < rates.size(); ++i)
        rates[i] =
            std::async(std::launch::async, samples_per_second, std::ref(convolvers[i]));
    double total = 0;
    for (auto& rate : rates)
        total += rate.get();
    for (auto& each : convolvers)
        each.stop_process();
    return total / sample_rate;
}

} // namespace gr::cudsp::bench
