#include "cpu/blocks.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace tdict::kernel {
namespace {

using detail::ceil_div;

// A tile of 64 x 64 floats from each of two operands stays in the first-level cache.
constexpr std::int64_t kTileSide = 64;

/// The dimension along which a transposed input is closest to contiguous, or 0 if no input is transposed.
int transposed_dim(const Loop& loop) {
  if (loop.dims[0].size < 8) return 0;
  for (int operand = 1; operand < kMaxOperands; ++operand) {
    const auto stride = [&](int dim) { return loop.dims[dim].strides[operand]; };
    int best = 0;
    for (int dim = 1; dim < loop.rank; ++dim) {
      if (stride(dim) != 0 && stride(dim) < stride(best)) best = dim;
    }
    if (best != 0) return best;
  }
  return 0;
}

bool has_gaps(const Loop& loop) {
  for (int i = 0; i < kMaxOperands; ++i) {
    if (loop.dims[0].strides[i] > size_of(loop.dtypes[i])) return true;
  }
  return false;
}

/// Visits tiles `begin` to `end`, counted with the innermost dimension running fastest.
void visit_tiles(const Loop& loop, const std::array<std::int64_t, 2>& tile, std::int64_t begin,
                 std::int64_t end, detail::FunctionRef<void(const Block&)> body) {
  const auto step = [&](int dim) { return dim < 2 ? tile[dim] : 1; };
  std::array<std::int64_t, kMaxRank> position{};
  for (std::int64_t dim = 0, rest = begin; rest > 0; ++dim) {
    const std::int64_t tiles = ceil_div(loop.dims[dim].size, step(dim));
    position[dim] = rest % tiles * step(dim);
    rest /= tiles;
  }

  for (std::int64_t index = begin; index < end; ++index) {
    Block block =
        Block{loop.data, loop.dims[0], loop.dims[1]}.part(position[1], tile[1], position[0], tile[0]);
    for (int dim = 2; dim < loop.rank; ++dim) {
      for (int i = 0; i < kMaxOperands; ++i) block.data[i] += position[dim] * loop.dims[dim].strides[i];
    }
    body(block);
    for (int dim = 0; dim < loop.rank && (position[dim] += step(dim)) >= loop.dims[dim].size; ++dim) {
      position[dim] = 0;
    }
  }
}

}  // namespace

void for_each_block(const Loop& loop, std::int64_t cost, detail::FunctionRef<void(const Block&)> body) {
  if (loop.count == 0) return;
  cost = std::clamp<std::int64_t>(cost, 1, detail::kGrain);
  if (loop.rank == 2 && loop.count <= kTileSide * kTileSide && loop.count * cost <= detail::kGrain) {
    return body({loop.data, loop.dims[0], loop.dims[1]});
  }

  // Strided elements move one at a time, where others move by the vector.
  if (has_gaps(loop)) cost = std::min(cost + 3, detail::kGrain);
  Loop tiled = loop;
  const bool any_order = loop.order == Loop::Order::Memory;
  std::int64_t width = detail::kGrain / cost;
  std::int64_t area = width;
  if (const int dim = any_order ? transposed_dim(loop) : 0) {
    std::swap(tiled.dims[1], tiled.dims[dim]);
    width = std::min(width, kTileSide);
    area = std::min(area, kTileSide * kTileSide);
  }
  width = std::min(width, tiled.dims[0].size);
  const std::int64_t height = std::min(area / width, tiled.dims[1].size);

  std::int64_t tiles = ceil_div(tiled.dims[0].size, width) * ceil_div(tiled.dims[1].size, height);
  for (int dim = 2; dim < tiled.rank; ++dim) tiles *= tiled.dims[dim].size;
  detail::parallel_for(tiles, any_order ? width * height * cost : 0,
                       [&](std::int64_t begin, std::int64_t end) {
                         visit_tiles(tiled, {width, height}, begin, end, body);
                       });
}

}  // namespace tdict::kernel
