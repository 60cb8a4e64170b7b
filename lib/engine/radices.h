// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstddef>
#include <vector>

namespace gr::cudsp {

/// The sizes of DFT that a thread of the GPU can do.
template <int... Sizes>
struct radix_list {};
using radices = radix_list<16, 10, 8, 12, 9, 7, 6, 5, 4, 3, 2, 1>;

/// Longer transforms would leave a block too few columns for whole sectors of memory.
constexpr int longest_column = 1024;

/// At least two radices whose product is the size: as few and as alike as can be, and the
/// first even if any is. Empty if there are none.
std::vector<int> radices_of(size_t size);

/// The rows of a matrix of so many points whose rows and columns can both be transformed
/// as columns; even, if the size is. 0 if there is none.
int rows_of_matrix(size_t size);

} // namespace gr::cudsp
