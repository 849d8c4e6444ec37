// The shape logic of views and indexing, written once for tensors, dicts, lazy stacks and records.
#pragma once

#include <cstdint>
#include <string_view>

#include "tdict/detail/ref.hpp"
#include "tdict/shape.hpp"

namespace tdict {
class Index;
class Tensor;
}  // namespace tdict

namespace tdict::detail {

struct Picks;

/// Says how the leading dimensions of a result come from those of a source.
///
/// It is checked once against a shape, and then applies to anything whose shape begins with that one: every
/// entry of a dict, for example. Further dimensions pass through. Each edit acts on the result so far.
class Selection {
 public:
  /// A dimension of the view. Position `i` is position `start(source) + i * step` of the source.
  struct Axis {
    std::int64_t size;
    std::int64_t step;  ///< 0 for a broadcast dimension.
    int source;         ///< `kNew` for a dimension that the source lacks.
  };
  static constexpr int kNew = -1;

  /// Selects everything.
  explicit Selection(Dims shape) {
    axes_.resize(shape.size());
    starts_.resize(shape.size());
    for (int dim = 0; dim < shape.size(); ++dim) {
      axes_[dim] = {shape[dim], 1, dim};
      starts_[dim] = 0;
    }
  }
  /// Selects what `indices` do, by PyTorch's rules.
  Selection(Dims shape, Span<Index> indices);

  Selection& select(std::int64_t dim, std::int64_t position);
  Selection& narrow(std::int64_t dim, std::int64_t start, std::int64_t length);
  Selection& permute(Dims order);
  Selection& transpose(std::int64_t a, std::int64_t b);
  Selection& move_dim(std::int64_t from, std::int64_t to);
  Selection& squeeze();
  Selection& squeeze(std::int64_t dim);
  Selection& unsqueeze(std::int64_t dim);
  Selection& expand(Dims shape);

  [[nodiscard]] Span<Axis> axes() const { return axes_; }
  /// The first position taken along each dimension of the source.
  [[nodiscard]] Dims starts() const { return starts_; }
  /// The index lists to apply after the view, or null. A selection that has them copies.
  [[nodiscard]] const Ref<Picks>& picks() const { return picks_; }
  /// Whether the result may be larger than the source, so that its size needs checking.
  [[nodiscard]] bool grows() const { return grows_; }
  /// Whether a source of this shape comes through unchanged.
  [[nodiscard]] bool keeps(Dims source) const;
  /// The shape of the result for a source of this shape.
  [[nodiscard]] Shape result(Dims source) const;
  /// For each dimension of that result, its dimension in the source or `kNew`.
  [[nodiscard]] Shape origins(Dims source) const;

  /// How the selection divides among the slices of a source along one dimension.
  struct Division;
  /// Whether an index list runs along `dim` of the source, which rules out `divide`.
  [[nodiscard]] bool picks_along(int dim) const;
  [[nodiscard]] Division divide(Dims source, int dim) const;
  /// The selection for one position along the first dimension of the index lists.
  [[nodiscard]] Selection pick(std::int64_t position) const;

 private:
  [[nodiscard]] Shape sizes() const;
  [[nodiscard]] int resolve(std::string_view operation, std::int64_t dim, int added = 0) const;
  [[nodiscard]] int axis_of(int source) const;
  void slice(int dim, std::int64_t start, std::int64_t length, std::int64_t step);
  void drop(int dim, std::int64_t position);
  void set_picks(Dims dims, Span<Tensor> lists);

  SmallVector<Axis, 6> axes_;
  Shape starts_;
  Ref<Picks> picks_;
  bool grows_ = false;
};

struct Selection::Division {
  Selection each;  ///< What to take from each slice.
  std::int64_t start, step, count;
  int result_dim;  ///< Where the slices line up in the result; `kNew` if one is taken and the dimension goes.
};

/// Whether a change of shape that no view can express may copy.
enum class Copy : std::uint8_t { IfNeeded, Never };

/// Replaces the first `count` dimensions by `shape`, which has as many elements.
struct Reshaping {
  std::int64_t count;
  Dims shape;
  Copy copy = Copy::IfNeeded;
};

}  // namespace tdict::detail
