// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/queue.h"

#include "cuda/check.h"
#include "cuda/memory.h"

namespace gr::cudsp::cuda {
namespace {

class event : public stream::event
{
public:
    event()
    {
        cudaEvent_t made = nullptr;
        check(cudaEventCreateWithFlags(&made,
                                       cudaEventDisableTiming | cudaEventBlockingSync),
              "making a CUDA event");
        d_handle.reset(made);
    }

    bool reached() override
    {
        const auto status = cudaEventQuery(d_handle.get());
        if (status != cudaErrorNotReady)
            check(status, "running on the GPU");
        return status == cudaSuccess;
    }

    void sleep_until_reached() override
    {
        check(cudaEventSynchronize(d_handle.get()), "running on the GPU");
    }

    static cudaEvent_t of(stream::event& any)
    {
        return static_cast<event&>(any).d_handle.get();
    }

private:
    std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)> d_handle{nullptr,
                                                                       cudaEventDestroy};
};

class queue : public stream::queue
{
public:
    queue()
    {
        cudaStream_t made = nullptr;
        check(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking),
              "making a CUDA stream");
        d_handle.reset(made);
    }

    void copy(void* to, const void* from, size_t bytes) override
    {
        transfer(to, from, bytes, native());
    }

    void launch(engine& worker, const batch& work) override
    {
        worker.run(work, native());
    }

    void record(stream::event& point) override
    {
        check(cudaEventRecord(event::of(point), d_handle.get()), "recording an event");
    }

    void await(stream::event& point) override
    {
        check(cudaStreamWaitEvent(d_handle.get(), event::of(point)),
              "joining two streams");
    }

    void finish() override { cuda::finish(native()); }
    native_queue native() override { return d_handle.get(); }

private:
    std::unique_ptr<CUstream_st, cudaError_t (*)(cudaStream_t)> d_handle{
        nullptr, cudaStreamDestroy};
};

} // namespace

std::unique_ptr<stream::queue> make_queue() { return std::make_unique<queue>(); }
std::unique_ptr<stream::event> make_event() { return std::make_unique<event>(); }

} // namespace gr::cudsp::cuda
