// SPDX-License-Identifier: GPL-3.0-or-later
// Preloaded, this stands between the library and CUDA. It makes calls fail, and with
// CUDSP_TEST_SMALL_CARD it allows only 48 KiB of shared memory and 2 GiB in all.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <cufftXt.h>

#include <cstdlib>
#include <dlfcn.h>
#include <map>
#include <mutex>
#include <string>

namespace {

constexpr size_t small_shared_bytes = size_t{48} << 10;
constexpr size_t small_bytes = size_t{2} << 30;

struct state {
    const bool small = std::getenv("CUDSP_TEST_SMALL_CARD") != nullptr;
    std::mutex mutex;
    std::string failing;
    int successes_left = 0;
    int status = 0;
    int driver_version = -1;
    std::map<uintptr_t, size_t> allocations;
    size_t allocated = 0;
    decltype(&cuMemCreate) create = nullptr;
    decltype(&cuMemRelease) release = nullptr;
};

state& card = *new state; // Calls come until the very end.

/// The status that this call should fail with, or 0.
int injected(const char* call)
{
    const std::scoped_lock lock(card.mutex);
    return card.failing == call && card.successes_left-- == 0 ? card.status : 0;
}

bool fits(size_t bytes)
{
    const std::scoped_lock lock(card.mutex);
    return !card.small || card.allocated + bytes <= small_bytes;
}

void note_size(uintptr_t allocation, size_t bytes)
{
    const std::scoped_lock lock(card.mutex);
    card.allocated += bytes - card.allocations[allocation];
    card.allocations[allocation] = bytes;
}

CUresult create(CUmemGenericAllocationHandle* made,
                size_t bytes,
                const CUmemAllocationProp* kind,
                unsigned long long flags)
{
    if (injected("cuMemCreate") != 0 || !fits(bytes))
        return CUDA_ERROR_OUT_OF_MEMORY;
    const auto status = card.create(made, bytes, kind, flags);
    if (status == CUDA_SUCCESS)
        note_size(*made, bytes);
    return status;
}

CUresult release(CUmemGenericAllocationHandle made)
{
    note_size(made, 0);
    return card.release(made);
}

void intercept(const std::string& name, void*& function)
{
    if (name == "cuMemCreate") {
        card.create = reinterpret_cast<decltype(card.create)>(function);
        function = reinterpret_cast<void*>(create);
    } else if (name == "cuMemRelease") {
        card.release = reinterpret_cast<decltype(card.release)>(function);
        function = reinterpret_cast<void*>(release);
    }
}

constexpr cudaError_t (*plain_malloc)(void**, size_t) = cudaMalloc; // It is overloaded.

template <auto Function, class... Arguments>
auto pass_on(const char* name, Arguments... arguments)
{
    static const auto real = reinterpret_cast<decltype(Function)>(dlsym(RTLD_NEXT, name));
    const auto failure = static_cast<decltype(real(arguments...))>(injected(name));
    return failure != 0 ? failure : real(arguments...);
}

} // namespace

#define PASS_ON(call, ...) pass_on<call>(#call, __VA_ARGS__)

extern "C" {

/// One call of that name fails with `status`, after so many more successes.
void shim_fail(const char* call, int after, int status)
{
    const std::scoped_lock lock(card.mutex);
    card.failing = call;
    card.successes_left = after;
    card.status = status;
}

bool shim_has_failed()
{
    const std::scoped_lock lock(card.mutex);
    return card.successes_left < 0;
}

void shim_set_driver_version(int version) { card.driver_version = version; }

cudaError_t cudaDriverGetVersion(int* version)
{
    *version = card.driver_version;
    return *version < 0 ? PASS_ON(cudaDriverGetVersion, version) : cudaSuccess;
}

#if CUDART_VERSION >= 12050
cudaError_t cudaGetDriverEntryPointByVersion(const char* name,
                                             void** function,
                                             unsigned version,
                                             unsigned long long flags,
                                             cudaDriverEntryPointQueryResult* result)
{
    const auto status =
        PASS_ON(cudaGetDriverEntryPointByVersion, name, function, version, flags, result);
    intercept(name, *function);
    return status;
}
#endif

cudaError_t cudaMalloc(void** block, size_t bytes)
{
    const auto status = fits(bytes) ? pass_on<plain_malloc>("cudaMalloc", block, bytes)
                                    : cudaErrorMemoryAllocation;
    if (status == cudaSuccess)
        note_size(reinterpret_cast<uintptr_t>(*block), bytes);
    return status;
}

cudaError_t cudaFree(void* block)
{
    note_size(reinterpret_cast<uintptr_t>(block), 0);
    return PASS_ON(cudaFree, block);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device)
{
    const auto status = PASS_ON(cudaDeviceGetAttribute, value, attribute, device);
    if (card.small && attribute == cudaDevAttrMaxSharedMemoryPerBlockOptin)
        *value = small_shared_bytes;
    return status;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config,
                                const void* kernel,
                                void** arguments)
{
    cudaFuncAttributes attributes{};
    if (card.small && cudaFuncGetAttributes(&attributes, kernel) == cudaSuccess &&
        attributes.sharedSizeBytes + config->dynamicSmemBytes > small_shared_bytes)
        return cudaErrorInvalidValue;
    return PASS_ON(cudaLaunchKernelExC, config, kernel, arguments);
}

// The rest can only fail.
#define WRAP(Status, call, parameters, ...)                                              \
    Status call parameters { return PASS_ON(call, __VA_ARGS__); }

WRAP(cudaError_t, cudaGetDeviceCount, (int* count), count)
WRAP(cudaError_t,
     cudaFuncGetAttributes,
     (cudaFuncAttributes * found, const void* kernel),
     found,
     kernel)
WRAP(cudaError_t,
     cudaFuncSetAttribute,
     (const void* kernel, cudaFuncAttribute which, int value),
     kernel,
     which,
     value)
WRAP(cudaError_t,
     cudaHostRegister,
     (void* start, size_t bytes, unsigned flags),
     start,
     bytes,
     flags)
WRAP(cudaError_t,
     cudaMemcpyAsync,
     (void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t on),
     to,
     from,
     bytes,
     kind,
     on)
WRAP(cudaError_t,
     cudaStreamCreateWithFlags,
     (cudaStream_t * made, unsigned flags),
     made,
     flags)
WRAP(cudaError_t, cudaStreamSynchronize, (cudaStream_t stream), stream)
WRAP(cudaError_t,
     cudaStreamWaitEvent,
     (cudaStream_t on, cudaEvent_t event, unsigned flags),
     on,
     event,
     flags)
WRAP(cudaError_t,
     cudaEventCreateWithFlags,
     (cudaEvent_t * made, unsigned flags),
     made,
     flags)
WRAP(cudaError_t, cudaEventRecord, (cudaEvent_t event, cudaStream_t on), event, on)
WRAP(cudaError_t, cudaEventQuery, (cudaEvent_t event), event)
WRAP(cufftResult, cufftCreate, (cufftHandle * made), made)
WRAP(cufftResult, cufftSetWorkArea, (cufftHandle plan, void* area), plan, area)
WRAP(cufftResult,
     cufftXtExec,
     (cufftHandle plan, void* in, void* out, int direction),
     plan,
     in,
     out,
     direction)
}
