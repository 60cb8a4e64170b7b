// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/block.h>
#include <gnuradio/cudsp/engine.h>
#include <gnuradio/cudsp/statistics.h>

#include <cstdint>
#include <memory>
#include <string>

namespace gr::cudsp {

namespace stream {
class runner;
} // namespace stream

/// Where one block runs. The defaults defer to GNU Radio's `[cudsp]` preferences.
struct placement {
    std::string backend; ///< "auto", "gpu" or "cpu"; empty for the preference.
    int device = -1;     ///< The card's CUDA index; -1 for the preference.
};

/// The base of every block in this module, and of users' own: it moves samples between
/// the scheduler and the block's engine.
class block : public gr::block
{
public:
    ~block() override;

    /// Where the block runs: "gpu" or "cpu".
    std::string backend() const;

    /// Its method, and what it has moved and computed so far. Any thread may ask.
    block_statistics statistics() const;

    bool check_topology(int ninputs, int noutputs) final;
    bool start() final;
    bool stop() final;
    void forecast(int noutput_items, gr_vector_int& ninput_items_required) final;
    int general_work(int noutput_items,
                     gr_vector_int& ninput_items,
                     gr_vector_const_void_star& input_items,
                     gr_vector_void_star& output_items) final;

protected:
    block(const std::string& name,
          const io_signature::sptr& inputs,
          const io_signature::sptr& outputs,
          const flow& rate = {},
          const placement& where = {});

    /// Has a function do each batch: on the GPU with device pointers and a cudaStream_t,
    /// to launch on and not to wait for. Without `on_cpu`, the block needs a GPU. Either
    /// the interpolation or the decimation must be 1.
    void set_work(const work_function& on_gpu, const work_function& on_cpu = {});

    /// The general form: `make` is called at once, and told whether its engine is for
    /// CUDA. Either form may be called again from any thread, and holds from the next
    /// batch on.
    void set_engine(const std::function<std::unique_ptr<engine>(bool cuda)>& make);

    stream::runner& runner() const { return *d_runner; }

    /// Called on the block's thread before a run's first batch, and after its last.
    virtual void on_start() {}
    virtual void on_stop() {}

private:
    friend class stream::runner;
    std::unique_ptr<stream::runner> d_runner;
};

} // namespace gr::cudsp
