// Indexing with lists of positions.
#pragma once

#include "tdict/tensor.hpp"

namespace tdict::detail {

/// One list for each of some adjacent dimensions, which the lists' common shape replaces.
struct Picks final : Counted {
  int first = 0;
  /// int64, of equal shape, within bounds and not negative.
  SmallVector<Tensor, 2> lists;

  [[nodiscard]] Dims shape() const { return lists[0].shape(); }
  [[nodiscard]] Shape result(Dims source) const { return splice(source, first, lists.size(), shape()); }
};

/// What the kernels need to reach the picked elements of a tensor.
struct Picked {
  Picked(const Tensor& tensor, const Picks& picks);

  Tensor indexed;  ///< Has the shape of the result, and stride 0 along the lists.
  Tensor offsets;
  std::int64_t scale = 1;
};

/// The view that a selection describes, before its picks.
[[nodiscard]] Tensor view_of(const Tensor& tensor, const Selection& selection);

}  // namespace tdict::detail
