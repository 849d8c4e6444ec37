// The product of two floating-point matrices. Highway includes this once for each instruction set.
//
// A tile of the result is summed in registers, from elements of A broadcast in place and rows of B packed
// into panels. One code serves all sizes: a BLAS costs more to enter than a small product takes, and
// distributions ship versions that do not know recent processors' vectors.
#if defined(TDICT_CPU_GEMM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TDICT_CPU_GEMM_INL
#undef TDICT_CPU_GEMM_INL
#else
#define TDICT_CPU_GEMM_INL
#endif

#include "base/parallel.hpp"
#include "cpu/block_copy.hpp"
#include "cpu/product.hpp"
#include "cpu/vectors-inl.hpp"
#include "tdict/resources.hpp"
#include "tdict/small_vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {

// A tile takes three quarters of the vector registers.
inline constexpr int kTileRows = 6;
inline constexpr int kTileVectors = HWY_TARGET <= HWY_AVX3 ? 4 : 2;
template <class T>
inline constexpr std::int64_t kPanelWidth = kTileVectors * kLanes<T>;
// The packed block of B fills about half of the second-level cache.
inline constexpr std::int64_t kBlockDepth = 512;
template <class T>
inline constexpr std::int64_t kBlockWidth = 1024 / sizeof(T);

/// `Rows` rows of a product whose B is one panel. With `accumulate`, it adds to what C holds.
template <int Rows, int Vectors, class T>
HWY_NOINLINE void multiply_tile(const Product<T>& p, std::int64_t row, bool accumulate) {
  T* const c = p.c + row * p.c_stride;
  Vector<T> sums[Rows][Vectors];
#pragma GCC unroll 6
  for (int r = 0; r < Rows; ++r) {
    const T* start = accumulate ? c + r * p.c_stride : p.bias;
#pragma GCC unroll 4
    for (int v = 0; v < Vectors; ++v) {
      sums[r][v] = start ? load(start + v * kLanes<T>, p.columns - v * kLanes<T>) : splat<T>(0);
    }
  }
  const Matrix<T> a = p.a.from(row, 0);
  const Matrix<T> b = p.b;
  for (std::int64_t k = 0, depth = p.depth; k < depth; ++k) {
#pragma GCC unroll 6
    for (int r = 0; r < Rows; ++r) {
      const Vector<T> factor = splat(a(r, k));
#pragma GCC unroll 4
      for (int v = 0; v < Vectors; ++v) {
        sums[r][v] = hn::MulAdd(factor, load(&b(k, 0) + v * kLanes<T>), sums[r][v]);
      }
    }
  }
#pragma GCC unroll 6
  for (int r = 0; r < Rows; ++r) {
#pragma GCC unroll 4
    for (int v = 0; v < Vectors; ++v) {
      store(sums[r][v], c + r * p.c_stride + v * kLanes<T>, p.columns - v * kLanes<T>);
    }
  }
}

/// Picks the tile that is just wide enough for the panel.
template <int Rows, int Vectors = kTileVectors, class T>
HWY_INLINE void multiply_rows(const Product<T>& p, std::int64_t row, bool accumulate) {
  if constexpr (Vectors > 1) {
    if (p.columns <= (Vectors - 1) * kLanes<T>) return multiply_rows<Rows, Vectors - 1>(p, row, accumulate);
  }
  multiply_tile<Rows, Vectors>(p, row, accumulate);
}

/// Copies `columns` columns of B into rows of `kPanelWidth`, padded with zeros to whole vectors.
template <class T>
void pack_panel(T* panel, const Matrix<T> b, std::int64_t depth, std::int64_t columns) {
  if (b.column_stride == 1) {
    for (std::int64_t k = 0; k < depth; ++k) {
      for (std::int64_t c = 0; c < columns; c += kLanes<T>) {
        store(load(&b(k, c), columns - c), panel + k * kPanelWidth<T> + c);
      }
    }
    return;
  }
  if (const std::int64_t rest = columns % kLanes<T>; rest != 0) {
    for (std::int64_t k = 0; k < depth; ++k) store(splat<T>(0), panel + k * kPanelWidth<T> + columns - rest);
  }
  if (b.row_stride == 1) return transpose(panel, kPanelWidth<T>, b.data, b.column_stride, depth, columns);
  for (std::int64_t k = 0; k < depth; ++k) {
    copy_strided<T>({panel + k * kPanelWidth<T>, 1}, {&b(k, 0), b.column_stride}, columns);
  }
}

/// A product of at most `kBlockWidth` columns.
template <class T>
void multiply_block(const Product<T>& whole) {
  constexpr std::int64_t kWidth = kPanelWidth<T>;
  const std::int64_t panel_size = kWidth * std::min(whole.depth, kBlockDepth);
  SmallVector<T, 1> packed;
  packed.resize(detail::ceil_div(whole.columns, kWidth) * panel_size);

  for (std::int64_t k = 0; k < whole.depth; k += kBlockDepth) {
    SmallVector<Product<T>, 8> panels;
    for (std::int64_t column = 0; column < whole.columns; column += kWidth) {
      T* const buffer = &packed[panels.size() * panel_size];
      Product<T>& p = panels.emplace_back(whole.part(0, whole.rows, column, kWidth));
      p.depth = std::min(kBlockDepth, whole.depth - k);
      p.a = p.a.from(0, k);
      p.b = p.b.from(k, 0);
      // Rows of whole vectors are used in place, unless they are far apart and read many times.
      const bool ready = p.b.column_stride == 1 && p.columns % kLanes<T> == 0;
      if (ready && (p.rows <= kTileRows || p.b.row_stride * p.depth <= 8192)) continue;
      pack_panel(buffer, p.b, p.depth, p.columns);
      p.b = {buffer, kWidth, 1};
    }
    for (std::int64_t row = 0; row < whole.rows;) {
      const std::int64_t left = whole.rows - row;
      const int rows = left >= kTileRows && left != 8 ? kTileRows : left >= 4 ? 4 : 1;
      for (const Product<T>& p : panels) {
        if (rows == kTileRows) multiply_rows<kTileRows>(p, row, k > 0);
        if (rows == 4) multiply_rows<4>(p, row, k > 0);
        if (rows == 1) multiply_rows<1>(p, row, k > 0);
      }
      row += rows;
    }
  }
}

/// For rows of A and columns of B that are both contiguous, when too few share a packed B to pay for it.
template <class T>
void multiply_by_dots(const Product<T>& p) {
  for (std::int64_t row = 0; row < p.rows; ++row) {
    for (std::int64_t column = 0; column < p.columns; ++column) {
      const T* a = &p.a(row, 0);
      const T* b = &p.b(0, column);
      Vector<T> even = splat<T>(0);
      Vector<T> odd = even;
      std::int64_t k = 0;
      for (; k + 2 * kLanes<T> <= p.depth; k += 2 * kLanes<T>) {
        even = hn::MulAdd(load(a + k), load(b + k), even);
        odd = hn::MulAdd(load(a + k + kLanes<T>), load(b + k + kLanes<T>), odd);
      }
      for (; k < p.depth; k += kLanes<T>) {
        even = hn::MulAdd(load(a + k, p.depth - k), load(b + k, p.depth - k), even);
      }
      p.c[row * p.c_stride + column] = sum_lanes<T>(hn::Add(even, odd)) + (p.bias ? p.bias[column] : 0);
    }
  }
}

template <class T>
void multiply_real(const Product<T>& p) {
  const bool by_dots = p.a.column_stride == 1 && p.b.row_stride == 1 && std::min(p.rows, p.columns) <= 2;
  const auto multiply = by_dots ? multiply_by_dots<T> : multiply_block<T>;
  if (p.columns <= kBlockWidth<T> && p.cost() < 2 * detail::kGrain) return multiply(p);

  // Each band of rows packs B again, so rows are divided only as far as it takes to feed the threads.
  const std::int64_t across = detail::ceil_div(p.columns, kBlockWidth<T>);
  const std::int64_t bands = detail::ceil_div(2 * thread_count(), across);
  const std::int64_t height = detail::ceil_div(p.rows, bands * kTileRows) * kTileRows;
  const std::int64_t blocks = across * detail::ceil_div(p.rows, height);
  detail::parallel_for(blocks, p.cost() / blocks, [&](std::int64_t first, std::int64_t last) {
    for (; first < last; ++first) {
      multiply(p.part(first / across * height, height, first % across * kBlockWidth<T>, kBlockWidth<T>));
    }
  });
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
