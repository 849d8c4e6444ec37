// A random index, with a model of what it selects.
#pragma once

#include <algorithm>

#include "reference.hpp"

namespace tdict::test {

/// Integers, slices, new axes and lists of one or two dimensions, for a shape without empty dimensions.
class RandomIndex {
 public:
  RandomIndex(Chance& chance, const Sizes& source) : list_shape_{chance.between(0, 3)} {
    if (chance.one_in(3)) list_shape_.push_back(2);
    const std::int64_t indexed = chance.between(0, std::ssize(source));
    for (std::int64_t dim = 0; dim < std::ssize(source); ++dim) {
      const std::int64_t size = source[dim];
      if (dim < indexed) {
        add_part(chance, size);
      } else {
        add_range(0, size, 1);
      }
    }
    // Lists that are next to each other are replaced where they stand; otherwise they go first.
    if (listed_.empty()) list_shape_.clear();
    if (!listed_.empty() && listed_.front() == listed_.back()) list_dim_ = listed_.front();
    shape.insert(shape.begin() + list_dim_, list_shape_.begin(), list_shape_.end());
  }

  [[nodiscard]] Sizes source_of(Sizes position) const {
    const auto first = position.begin() + list_dim_;
    const Sizes in_list(first, first + std::ssize(list_shape_));
    position.erase(first, first + std::ssize(list_shape_));
    Sizes source;
    for (const Rule& rule : rules_) source.push_back(rule(position, in_list));
    return source;
  }

  std::vector<Index> parts;
  Sizes shape;

 private:
  /// Gives one coordinate of the source from those of the result.
  using Rule = std::function<std::int64_t(const Sizes& plain, const Sizes& in_list)>;

  void add_range(std::int64_t start, std::int64_t stop, std::int64_t step) {
    rules_.emplace_back(
        [=, dim = shape.size()](const Sizes& plain, const Sizes&) { return start + step * plain[dim]; });
    shape.push_back(std::max<std::int64_t>(stop - start + step - 1, 0) / step);
  }

  void add_part(Chance& chance, std::int64_t size) {
    if (chance.one_in(6)) {
      parts.emplace_back(new_axis);
      shape.push_back(1);
    }
    const std::int64_t position = chance.between(0, size - 1);
    const std::int64_t spelled = chance.one_in(2) ? position : position - size;
    if (chance.one_in(3)) {
      parts.emplace_back(spelled);
      rules_.emplace_back([=](const Sizes&, const Sizes&) { return position; });
    } else if (chance.one_in(2)) {
      const Slice slice{spelled, chance.between(0, size + 2), chance.between(1, 3)};
      parts.emplace_back(slice);
      add_range(position, std::min(slice.stop, size), slice.step);
    } else {
      const Tensor list =
          chance.tensor(list_shape_, chance.one_of({DType::Int32, DType::Int64}), -size, size - 1);
      parts.emplace_back(list);
      listed_.push_back(std::ssize(shape));
      rules_.emplace_back([=, model = Naive(list)](const Sizes&, const Sizes& in_list) {
        return (static_cast<std::int64_t>(model(in_list)) + size) % size;
      });
    }
  }

  std::vector<Rule> rules_;
  Sizes list_shape_;
  Sizes listed_;  // For each list, the number of plain dimensions before it.
  std::int64_t list_dim_ = 0;
};

}  // namespace tdict::test
