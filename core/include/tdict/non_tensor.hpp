// Strings and other plain values that travel with a batch.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "tdict/tensor.hpp"

namespace tdict {

/// A list or an object, kept as JSON text.
struct Json {
  std::string text;
  bool operator==(const Json&) const = default;
};

/// One plain value: anything that JSON can hold. The default is null.
using Datum = std::variant<std::monostate, bool, std::int64_t, double, std::string, Json>;

std::ostream& operator<<(std::ostream& out, const Datum& datum);

namespace detail {
struct NonTensorImpl;
}

/// A plain value for each element of a batch. It follows the batch through indexing, reshaping and joining.
///
/// Unlike a tensor it behaves as a value: a write through a dict changes that dict's entry, not the entries
/// of views taken from it, or of the dict that it is a view of.
class NonTensor : public Shaped<NonTensor> {
 public:
  /// One value without dimensions. A dict broadcasts it to its batch shape, storing it only once.
  explicit NonTensor(Datum value);
  NonTensor() : NonTensor(Datum()) {}
  /// One value for each element of `shape`, in row-major order.
  NonTensor(Dims shape, std::vector<Datum> values);
  NonTensor(const NonTensor&) = default;
  NonTensor(NonTensor&&) noexcept = default;
  NonTensor& operator=(const NonTensor&) & = default;
  NonTensor& operator=(NonTensor&&) & noexcept = default;
  explicit NonTensor(detail::Ref<detail::NonTensorImpl> impl) : impl_(std::move(impl)) {}

  [[nodiscard]] Dims shape() const;
  /// The value of every element in row-major order, equal or not.
  [[nodiscard]] std::vector<Datum> values() const;
  /// The value that all elements have. Throws if they differ.
  [[nodiscard]] const Datum& value() const;
  /// As `value`, and throws unless it is a string.
  [[nodiscard]] const std::string& text() const;
  /// Whether one stored value stands for all elements.
  [[nodiscard]] bool is_broadcast() const;

  /// For the library's own operations.
  [[nodiscard]] const detail::Ref<detail::NonTensorImpl>& handle() const { return impl_; }

 private:
  detail::Ref<detail::NonTensorImpl> impl_;
};

std::ostream& operator<<(std::ostream& out, const NonTensor& data);

namespace detail {
[[nodiscard]] NonTensor take(const NonTensor& data, const Selection& selection);
[[nodiscard]] NonTensor reshaped(const NonTensor& data, const Reshaping& reshaping);
}  // namespace detail

}  // namespace tdict
