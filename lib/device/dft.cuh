// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/samples.cuh"

#include <numbers>

/// Small DFTs on a thread's registers, in natural order. Once unrolled, every index and
/// root is a constant.
namespace gr::cudsp {

template <bool Inverse>
CUDSP_DEVICE float2 turn(float2 value, float2 root)
{
    return value * (Inverse ? conjugate(root) : root);
}

/// By its series.
CUDSP_PORTABLE constexpr float cosine_of(double turns)
{
    double sum = 0;
    double term = 1;
    for (int n = 2; n < 60; n += 2) {
        sum += term;
        term *= -4 * std::numbers::pi * std::numbers::pi * turns * turns / (n * (n - 1));
    }
    return static_cast<float>(sum);
}

/// exp(-2 pi j k / Size). It is a chain of choices, since a table could end up in memory.
template <int Size, int K = 0>
CUDSP_DEVICE float2 root_of_unity(int k)
{
    if constexpr (K + 1 < Size)
        if (k != K)
            return root_of_unity<Size, K + 1>(k);
    constexpr float real = cosine_of(1.0 * K / Size);
    constexpr float imaginary = cosine_of(1.0 * K / Size + 0.25);
    return {real, imaginary};
}

/// By `k` of `Size` steps around the circle.
template <bool Inverse, int Size>
CUDSP_DEVICE float2 turned(float2 value, int k)
{
    if (k == 0)
        return value;
    if (4 * k == Size)
        return Inverse ? float2{-value.y, value.x} : float2{value.y, -value.x};
    return turn<Inverse>(value, root_of_unity<Size>(k));
}

/// For 2 or an odd prime.
template <bool Inverse, int Size>
CUDSP_DEVICE void prime_dft(float2 (&v)[Size])
{
    constexpr int half = Size / 2;
    const float2 first = v[0];
    if constexpr (Size == 2) {
        v[0] = first + v[1];
        v[1] = first - v[1];
    } else {
        float2 sums[half];
        float2 differences[half];
#pragma unroll
        for (int n = 1; n <= half; ++n) {
            sums[n - 1] = v[n] + v[Size - n];
            differences[n - 1] = turned<!Inverse, 4>(v[n] - v[Size - n], 1);
            v[0] = v[0] + sums[n - 1];
        }
#pragma unroll
        for (int k = 1; k <= half; ++k) {
            float2 even = multiply_add(root_of_unity<Size>(k).x, sums[0], first);
            float2 odd = differences[0] * root_of_unity<Size>(k).y;
#pragma unroll
            for (int n = 2; n <= half; ++n) {
                even =
                    multiply_add(root_of_unity<Size>(n * k % Size).x, sums[n - 1], even);
                odd = multiply_add(root_of_unity<Size>(n * k % Size).y,
                                   differences[n - 1], odd);
            }
            v[k] = even + odd;
            v[Size - k] = even - odd;
        }
    }
}

CUDSP_PORTABLE constexpr int first_factor(int size)
{
    return size % 4 == 0 && size > 4 ? 4 : size % 2 == 0 ? 2 : size % 3 == 0 ? 3 : size;
}

/// For up to 16 points. Factors without a common one need no
/// twiddles between them.
template <bool Inverse, int Size>
CUDSP_DEVICE void dft(float2 (&v)[Size])
{
    constexpr int outer = first_factor(Size);
    constexpr int inner = Size / outer;
    if constexpr (inner > 1) {
        constexpr bool coprime = outer % inner != 0;
        float2 rows[outer][inner];
#pragma unroll
        for (int n = 0; n < inner; ++n) {
            float2 column[outer];
#pragma unroll
            for (int m = 0; m < outer; ++m)
                column[m] = v[(m * inner + n * (coprime ? outer : 1)) % Size];
            dft<Inverse>(column);
#pragma unroll
            for (int k = 0; k < outer; ++k)
                rows[k][n] = turned<Inverse, Size>(column[k], coprime ? 0 : k * n);
        }
#pragma unroll
        for (int k = 0; k < outer; ++k)
            dft<Inverse>(rows[k]);
#pragma unroll
        for (int k = 0; k < Size; ++k)
            v[k] = rows[k % outer][coprime ? k % inner : k / outer];
    } else if constexpr (Size > 1) {
        prime_dft<Inverse>(v);
    }
}

/// Some roots of unity.
template <int Count>
struct alignas(16) roots {
    float2 of[Count];
};

/// Turns each register by the product of the roots for the bits of its index.
template <bool Inverse, int Size>
CUDSP_DEVICE void turn_by_powers(float2 (&v)[Size], const roots<4>& given)
{
    const auto root = given;
    const float2 low[4] = {{}, root.of[0], root.of[1], root.of[0] * root.of[1]};
    const float2 high[4] = {{}, root.of[2], root.of[3], root.of[2] * root.of[3]};
#pragma unroll
    for (int k = 1; k < Size; ++k)
        v[k] = turn<Inverse>(v[k], k < 4        ? low[k]
                                   : k % 4 == 0 ? high[k / 4]
                                                : high[k / 4] * low[k % 4]);
}

} // namespace gr::cudsp
