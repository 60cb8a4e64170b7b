// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cuda.h>

namespace gr::cudsp::cuda {

/// The driver's functions that the runtime lacks. They are looked up when first needed,
/// so that the library loads on a machine without a driver.
struct driver {
    static const driver& get();

    /// Throws if a call failed. `doing` says what it was for.
    void check(CUresult status, const char* doing) const;

    decltype(&cuGetErrorString) error_string;
    decltype(&cuDeviceGet) device_get;
    decltype(&cuDeviceGetAttribute) device_attribute;
    decltype(&cuDevicePrimaryCtxRetain) retain_context;
    decltype(&cuCtxPushCurrent) push_context;
    decltype(&cuCtxPopCurrent) pop_context;
    decltype(&cuMemGetAllocationGranularity) granularity;
    decltype(&cuMemAddressReserve) reserve;
    decltype(&cuMemAddressFree) unreserve;
    decltype(&cuMemCreate) create;
    decltype(&cuMemRelease) release;
    decltype(&cuMemMap) map;
    decltype(&cuMemUnmap) unmap;
    decltype(&cuMemSetAccess) set_access;
};

} // namespace gr::cudsp::cuda
