// The shape operations that tensors, dicts and records have in common.
#pragma once

#include <cstdint>
#include <vector>

#include "tdict/detail/selection.hpp"

namespace tdict {

/// On a dict or a record these act on the batch dimensions of every entry. Results are views that share
/// memory with the source, unless a comment says otherwise. Negative dimensions and positions count from
/// the end. Arguments that do not fit the shape throw `Error`.
///
/// `Self` provides `shape()` and the overloads `detail::take` and `detail::reshaped`.
template <class Self>
class Shaped {
 public:
  [[nodiscard]] int rank() const { return static_cast<int>(dims().size()); }
  [[nodiscard]] std::int64_t size(std::int64_t dim) const { return dims()[resolve("size", dim)]; }
  [[nodiscard]] std::int64_t numel() const { return detail::product(dims()); }

  /// Indexes as PyTorch does: `x(0, Slice{1, 3})`, `x(ellipsis, -1)`, `x(pick({2, 0}))`, `x(mask)`.
  /// Lists and masks copy.
  template <class... Indices>
  [[nodiscard]] Self operator()(const Indices&... indices) const {
    return index({indices...});
  }
  [[nodiscard]] Self index(Span<Index> indices) const {
    return take(self(), detail::Selection(dims(), indices));
  }

  /// One position along `dim`, without that dimension.
  [[nodiscard]] Self select(std::int64_t dim, std::int64_t position) const {
    return take(self(), whole().select(dim, position));
  }
  [[nodiscard]] Self narrow(std::int64_t dim, std::int64_t start, std::int64_t length) const {
    return take(self(), whole().narrow(dim, start, length));
  }

  /// Dimension `i` of the result is dimension `order[i]` of the source.
  [[nodiscard]] Self permute(Dims order) const { return take(self(), whole().permute(order)); }
  [[nodiscard]] Self transpose(std::int64_t a, std::int64_t b) const {
    return take(self(), whole().transpose(a, b));
  }
  [[nodiscard]] Self move_dim(std::int64_t from, std::int64_t to) const {
    return take(self(), whole().move_dim(from, to));
  }

  /// Drops every dimension of size 1.
  [[nodiscard]] Self squeeze() const { return take(self(), whole().squeeze()); }
  /// Drops `dim` if its size is 1.
  [[nodiscard]] Self squeeze(std::int64_t dim) const { return take(self(), whole().squeeze(dim)); }
  [[nodiscard]] Self unsqueeze(std::int64_t dim) const { return take(self(), whole().unsqueeze(dim)); }
  /// Broadcasts to `shape`, in which -1 keeps a size. The result repeats elements, so it refuses writes.
  [[nodiscard]] Self expand(Dims shape) const { return take(self(), whole().expand(shape)); }

  /// One size may be -1. Copies only the tensors whose strides allow no view.
  [[nodiscard]] Self reshape(Dims shape) const {
    return reshaped(self(), detail::Reshaping{rank(), detail::resolve_reshape("reshape", dims(), shape)});
  }
  /// As `reshape`, but throws where that would copy.
  [[nodiscard]] Self view(Dims shape) const {
    const Shape resolved = detail::resolve_reshape("view", dims(), shape);
    return reshaped(self(), detail::Reshaping{rank(), resolved, detail::Copy::Never});
  }
  /// Reshapes dimensions `first` to `last` into one.
  [[nodiscard]] Self flatten(std::int64_t first = 0, std::int64_t last = -1) const {
    return reshape(detail::merge_dims(dims(), first, last));
  }
  /// Reshapes dimension `dim` into `sizes`.
  [[nodiscard]] Self unflatten(std::int64_t dim, Dims sizes) const {
    return reshape(detail::splice(dims(), resolve("unflatten", dim), 1, sizes));
  }

  /// Every position along `dim`.
  [[nodiscard]] std::vector<Self> unbind(std::int64_t dim = 0) const {
    const std::int64_t count = dims()[resolve("unbind", dim)];
    std::vector<Self> slices;
    slices.reserve(count);
    for (std::int64_t i = 0; i < count; ++i) slices.push_back(select(dim, i));
    return slices;
  }
  /// Pieces of the given lengths, which must add up to the size of `dim`.
  [[nodiscard]] std::vector<Self> split_sizes(Dims lengths, std::int64_t dim = 0) const {
    detail::check_split(dims(), dim, lengths);
    std::vector<Self> pieces;
    pieces.reserve(lengths.size());
    std::int64_t start = 0;
    for (const std::int64_t length : lengths) {
      pieces.push_back(narrow(dim, start, length));
      start += length;
    }
    return pieces;
  }
  /// Pieces of `length`; the last may be shorter.
  [[nodiscard]] std::vector<Self> split(std::int64_t length, std::int64_t dim = 0) const {
    return split_sizes(detail::split_lengths(dims(), dim, length), dim);
  }
  /// At most `count` pieces of equal length; the last may be shorter.
  [[nodiscard]] std::vector<Self> chunk(std::int64_t count, std::int64_t dim = 0) const {
    return split_sizes(detail::chunk_lengths(dims(), dim, count), dim);
  }

 private:
  [[nodiscard]] const Self& self() const { return static_cast<const Self&>(*this); }
  [[nodiscard]] Dims dims() const { return self().shape(); }
  [[nodiscard]] detail::Selection whole() const { return detail::Selection(dims()); }
  [[nodiscard]] int resolve(std::string_view operation, std::int64_t dim) const {
    return detail::resolve_dim(operation, dim, dims());
  }
};

}  // namespace tdict
