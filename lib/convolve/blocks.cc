// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/fft_convolve.h>

#include "convolve/spec.h"
#include "engine/arguments.h"
#include "stream/ports.h"
#include "stream/runner.h"

#include <format>

namespace gr::cudsp {
namespace {

using convolve::points_in;

/// The last `rank` lengths.
convolve::extent extent_of(const arguments& check,
                           const std::string& name,
                           const std::vector<int>& lengths,
                           size_t rank)
{
    for (size_t i = 0; i < lengths.size(); ++i)
        check.in_range(std::format("{}[{}]", name, i), lengths[i], 1,
                       convolve::max_points);
    convolve::extent shape{1, 1, 1};
    std::copy_n(lengths.rbegin(), rank, shape.rbegin());
    return shape;
}

convolve::layout layout_of(const arguments& check,
                           const std::vector<int>& shape,
                           const std::vector<int>& kernel_shape,
                           const std::string& mode,
                           int frames,
                           bool paired)
{
    const size_t rank = check.in_range(
        "shape's number of axes", static_cast<int64_t>(shape.size()), 1, convolve::axes);
    if (kernel_shape.size() != rank && kernel_shape.size() != rank + 1)
        check.refuse(
            "kernel_shape",
            std::format("must have as many axes as shape ({}) or one more, not {}", rank,
                        kernel_shape.size()));
    if (mode != "full" && mode != "same")
        check.refuse("mode", R"(must be "full" or "same", not ")" + mode + '"');
    convolve::layout result;
    result.frame = extent_of(check, "shape", shape, rank);
    result.kernel = extent_of(check, "kernel_shape", kernel_shape, rank);
    result.same = mode == "same";
    result.frames = check.in_range("frames", frames, 1, convolve::max_points);
    result.kernels = kernel_shape.size() > rank ? kernel_shape.front() : 1;
    result.paired = paired;
    if (paired && result.frames != result.kernels)
        check.refuse("paired", std::format("needs as many kernels ({}) as frames ({})",
                                           result.kernels, frames));

    double full = 1;
    for (int axis = 0; axis < convolve::axes; ++axis)
        full *= result.frame[axis] + result.kernel[axis] - 1;
    if (full > convolve::max_points)
        check.refuse(
            "shape",
            std::format("and kernel_shape give a full convolution of more than {} points",
                        convolve::max_points));
    return result;
}

/// The bytes of an item with so many arrays.
int item_size(const arguments& check,
              const std::string& what,
              size_t arrays,
              size_t array_bytes)
{
    if (arrays > stream::tuning::max_item_bytes / array_bytes)
        check.refuse(what, std::format("would take more than {} MiB an item",
                                       stream::tuning::max_item_bytes >> 20));
    return static_cast<int>(arrays * array_bytes);
}

template <class T>
class convolve_impl final : public fft_convolve_blk<T>
{
public:
    convolve_impl(const std::string& name,
                  const convolve::layout& shape,
                  size_t rank,
                  const std::vector<int>& kernel_shape,
                  const std::vector<T>& kernel,
                  const placement& where)
        : fft_convolve_blk<T>(
              name,
              inputs(arguments(name), shape),
              stream::ports<char>(1,
                                  item_size(arguments(name),
                                            "the outputs",
                                            shape.outputs(),
                                            sizeof(T) * points_in(shape.output()))),
              {},
              where),
          d_shape(shape), d_rank(rank), d_kernel_shape(kernel_shape)
    {
        if (shape.streamed)
            this->runner().set_spec(convolve::spec<T>{shape, {}});
        else
            set_kernel(kernel);
    }

    void set_kernel(const std::vector<T>& kernel) override
    {
        const arguments check(this->name());
        const size_t count = d_shape.kernels * points_in(d_shape.kernel);
        if (d_shape.streamed)
            check.refuse("kernel", "comes on the second input, and cannot be set");
        if (kernel.size() != count)
            check.refuse("kernel",
                         std::format("must hold the {} values of kernel_shape, not {}",
                                     count, kernel.size()));
        check.coefficients("kernel", kernel, count, count);
        this->runner().set_spec(convolve::spec<T>{d_shape, kernel});
    }

    std::vector<int> kernel_shape() const override { return d_kernel_shape; }

    std::vector<int> output_shape() const override
    {
        const auto shape = d_shape.output();
        return {shape.end() - d_rank, shape.end()};
    }

    int outputs() const override { return static_cast<int>(d_shape.outputs()); }

private:
    static io_signature::sptr inputs(const arguments& check,
                                     const convolve::layout& shape)
    {
        const int frames = item_size(check, "the frames", shape.frames,
                                     sizeof(T) * points_in(shape.frame));
        const int kernels = item_size(check, "the kernels", shape.kernels,
                                      sizeof(T) * points_in(shape.kernel));
        return shape.streamed ? io_signature::makev(2, 2, {frames, kernels})
                              : io_signature::make(1, 1, frames);
    }

    const convolve::layout d_shape;
    size_t d_rank;
    std::vector<int> d_kernel_shape;
};

} // namespace

template <class T>
auto fft_convolve_blk<T>::make(const std::vector<int>& shape,
                               const std::vector<T>& kernel,
                               const std::vector<int>& kernel_shape,
                               const std::string& mode,
                               int frames,
                               bool paired,
                               const placement& where) -> sptr
{
    const auto name = stream::typed_name<T, T>("fft_convolve");
    auto layout = layout_of(arguments(name), shape, kernel_shape, mode, frames, paired);
    layout.streamed = kernel.empty();
    layout.call_bytes = stream::tuning::items_per_batch(1);
    return gnuradio::make_block_sptr<convolve_impl<T>>(name, layout, shape.size(),
                                                       kernel_shape, kernel, where);
}

#define CUDSP_INSTANTIATE(T) template class fft_convolve_blk<T>;
CUDSP_CONVOLVE_TYPES(CUDSP_INSTANTIATE)

} // namespace gr::cudsp
