// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/card.h"

#include "cuda/check.h"
#include "cuda/driver.h"
#include "cuda/probe.h"
#include "cuda/queue.h"

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#endif

#include <format>
#include <map>
#include <mutex>

namespace gr::cudsp::cuda {
namespace {

std::string dotted(int major, int minor) { return std::format("{}.{}", major, minor); }

/// Physical memory behind an address range twice its size.
class double_mapping
{
public:
    double_mapping(size_t bytes) : d_bytes(bytes) {}
    double_mapping(const double_mapping&) = delete;
    double_mapping& operator=(const double_mapping&) = delete;

    ~double_mapping()
    {
        for (size_t half = 0; half < d_halves_mapped; ++half)
            d_api.unmap(d_address + half * d_bytes, d_bytes);
        if (d_memory)
            d_api.release(d_memory);
        if (d_address)
            d_api.unreserve(d_address, 2 * d_bytes);
    }

    std::byte* map(const CUmemAllocationProp& kind)
    {
        const auto doing =
            std::format("allocating a ring of {} MiB in GPU memory", d_bytes >> 20);
        const auto check = [&](CUresult status) { d_api.check(status, doing.c_str()); };
        check(d_api.reserve(&d_address, 2 * d_bytes, 0, 0, 0));
        check(d_api.create(&d_memory, d_bytes, &kind, 0));
        for (; d_halves_mapped < 2; ++d_halves_mapped)
            check(d_api.map(d_address + d_halves_mapped * d_bytes, d_bytes, 0, d_memory,
                            0));
        const CUmemAccessDesc access{kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
        check(d_api.set_access(d_address, 2 * d_bytes, &access, 1));
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        return reinterpret_cast<std::byte*>(d_address);
    }

private:
    const driver& d_api = driver::get();
    size_t d_bytes;
    CUdeviceptr d_address = 0;
    CUmemGenericAllocationHandle d_memory = 0;
    size_t d_halves_mapped = 0;
};

class card : public stream::device, public std::enable_shared_from_this<card>
{
public:
    explicit card(int index)
    {
        cudaDeviceProp properties{};
        check(cudaGetDeviceProperties(&properties, index), "querying the card");
        d_name = properties.name;
        d_shares_addresses = properties.canUseHostPointerForRegisteredMem != 0;
        const auto capability = dotted(properties.major, properties.minor);
        if (properties.major * 10 + properties.minor < 75)
            throw std::runtime_error(d_name + " has compute capability " + capability +
                                     ", and 7.5 is the least supported");

        CUdevice handle = 0;
        int maps_twice = 0;
        d_api.check(d_api.device_get(&handle, index), "opening the card");
        d_api.check(d_api.device_attribute(
                        &maps_twice,
                        CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, handle),
                    "querying the card");
        if (!maps_twice)
            throw std::runtime_error(d_name + " lacks CUDA's virtual memory management");
        d_api.check(d_api.retain_context(&d_context, handle), "opening the card");

        const stream::device_scope scope(this);
        if (const auto status = probe_kernels(); status != cudaSuccess)
            throw std::runtime_error("this build cannot run on " + d_name + " (" +
                                     cudaGetErrorString(status) +
                                     "): add compute capability " + capability +
                                     " to CMAKE_CUDA_ARCHITECTURES");
        d_memory_kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
        d_memory_kind.location = {CU_MEM_LOCATION_TYPE_DEVICE, index};
        d_api.check(d_api.granularity(&d_granularity, &d_memory_kind,
                                      CU_MEM_ALLOC_GRANULARITY_MINIMUM),
                    "querying the card");
    }

    std::string name() const override { return d_name; }
    bool runs_cuda() const override { return true; }

    void enter() final
    {
        d_api.check(d_api.push_context(d_context), "selecting the card");
    }
    void leave() noexcept final { d_api.pop_context(nullptr); }

    std::unique_ptr<stream::queue> make_queue() override { return cuda::make_queue(); }
    std::unique_ptr<stream::event> make_event(bool timed) override
    {
        return cuda::make_event(timed);
    }

#ifdef NVTX_VERSION
    void begin_range(const std::string& label) override { nvtxRangePushA(label.c_str()); }
    void end_range() override { nvtxRangePop(); }
#endif

    size_t granularity() const override { return d_granularity; }

    std::shared_ptr<std::byte> map_twice(size_t bytes) override
    {
        const auto mapping = std::make_shared<double_mapping>(bytes);
        return {mapping, mapping->map(d_memory_kind)};
    }

    std::shared_ptr<void> pin(void* address, size_t bytes) override
    {
        check(cudaHostRegister(address, bytes,
                               cudaHostRegisterPortable | cudaHostRegisterMapped),
              "pinning host memory");
        return {d_shares_addresses ? address : nullptr,
                [address, self = shared_from_this()](void*) {
                    // Without a context, the runtime would make one on the first card.
                    if (self->d_api.push_context(self->d_context) == CUDA_SUCCESS) {
                        cudaHostUnregister(address);
                        self->leave();
                    }
                }};
    }

private:
    const driver& d_api = driver::get();
    std::string d_name;
    CUcontext d_context = nullptr; ///< The primary one, kept until the process ends.
    CUmemAllocationProp d_memory_kind{};
    size_t d_granularity = 0;
    bool d_shares_addresses = false;
};

/// Empty if CUDA sees at least one card.
std::string why_no_cards(int& count)
{
    const auto status = cudaGetDeviceCount(&count);
    int version = 0;
    cudaDriverGetVersion(&version);
    if (status == cudaSuccess && count > 0)
        return "";
    const auto needed = std::format("CUDA {}", CUDART_VERSION / 1000);
    if (version == 0)
        return "no NVIDIA driver is installed: install one for " + needed;
    if (status == cudaErrorInsufficientDriver)
        return std::format("the NVIDIA driver is for CUDA {}: update it to one for {}, "
                           "or build with an older CUDA",
                           version / 1000, needed);
    return cudaGetErrorString(status == cudaSuccess ? cudaErrorNoDevice : status);
}

} // namespace

stream::device_offer open_card(int index)
{
    static std::mutex mutex;
    static std::map<int, std::shared_ptr<card>> opened;
    const std::scoped_lock lock(mutex);

    int count = 0;
    if (auto why = why_no_cards(count); !why.empty())
        return {nullptr, why};
    if (index >= count)
        throw std::invalid_argument(std::format(
            "cudsp: device is {}, but the last card is {}", index, count - 1));
    try {
        if (!opened[index])
            opened[index] = std::make_shared<card>(index);
        return {opened[index], ""};
    } catch (const std::runtime_error& error) {
        return {nullptr, error.what()};
    }
}

void describe(system_info& system)
{
    const auto version = [](int number) {
        return number > 0 ? dotted(number / 1000, number % 1000 / 10) : "";
    };
    int number = 0;
    cudaDriverGetVersion(&number);
    system.cuda_driver = version(number);
    system.cuda_runtime = version(CUDART_VERSION);
    int count = 0;
    if (!why_no_cards(count).empty())
        return;
    for (int index = 0; index < count; ++index) {
        cudaDeviceProp properties{};
        check(cudaGetDeviceProperties(&properties, index), "querying the card");
        system.cards.push_back({properties.name,
                                dotted(properties.major, properties.minor),
                                properties.totalGlobalMem});
    }
}

} // namespace gr::cudsp::cuda
