// What a dict holds under a key.
#pragma once

#include <string_view>
#include <variant>

#include "tdict/tensor_dict.hpp"

namespace tdict {

/// A tensor, a dict, a non-tensor value, or nothing. It converts to a tensor by itself, so that it can be
/// passed to tensor operations.
class Value {
 public:
  Value() = default;
  Value(const Value&) = default;
  Value(Value&&) noexcept = default;
  Value& operator=(const Value&) & = default;
  Value& operator=(Value&&) & noexcept = default;
  Value(Tensor tensor) : held_(std::move(tensor)) {}
  Value(TensorDict dict) : held_(std::move(dict)) {}
  Value(NonTensor data) : held_(std::move(data)) {}
  template <std::convertible_to<std::string_view> Text>
  Value(const Text& text) : held_(NonTensor(std::string(text))) {}

  [[nodiscard]] bool has_value() const { return held_.index() != 0; }
  /// The content if it is a `T`, else null.
  template <class T>
  [[nodiscard]] const T* get_if() const {
    return std::get_if<T>(&held_);
  }
  template <class T>
  [[nodiscard]] T* get_if() {
    return std::get_if<T>(&held_);
  }

  /// These throw if the content is of another kind.
  [[nodiscard]] const Tensor& tensor() const { return as<Tensor>("a tensor"); }
  [[nodiscard]] const TensorDict& dict() const { return as<TensorDict>("a dict"); }
  [[nodiscard]] const NonTensor& non_tensor() const { return as<NonTensor>("a non-tensor value"); }
  operator Tensor() const { return tensor(); }

  /// The shape of a leaf, or the batch shape of a dict.
  [[nodiscard]] Dims shape() const {
    if (const auto* leaf = get_if<Tensor>()) return leaf->shape();
    if (const auto* data = get_if<NonTensor>()) return data->shape();
    return dict().shape();
  }
  /// "a tensor", "a dict", "a non-tensor value" or "nothing".
  [[nodiscard]] std::string_view kind() const;

 private:
  template <class T>
  [[nodiscard]] const T& as(std::string_view wanted) const {
    const T* content = get_if<T>();
    if (!content) fail_kind(wanted);
    return *content;
  }
  [[noreturn]] void fail_kind(std::string_view wanted) const;

  std::variant<std::monostate, Tensor, TensorDict, NonTensor> held_;
};

std::ostream& operator<<(std::ostream& out, const Value& value);

/// The result of `dict[path]`: a target for assignment, or else the value, which is fetched when it is used.
/// To keep an entry, store it as a `Tensor` or a `Value` and not as `auto`.
class Entry {
 public:
  Entry(TensorDict dict, const Path& path) : dict_(std::move(dict)), path_(path) {}
  Entry(const Entry&) = default;

  /// Only `dict[path] = ...` itself sets the entry; a variable that holds an Entry cannot be assigned to.
  void operator=(Value value) && { dict_.set(path_, std::move(value)); }
  void operator=(const Entry& other) && { dict_.set(path_, other.value()); }

  /// These write into the tensor, or into those of a lazy stack's members.
  void operator+=(const Operand& other) &&;
  void operator-=(const Operand& other) &&;
  void operator*=(const Operand& other) &&;
  void operator/=(const Operand& other) &&;

  /// These throw if the entry is missing, or is of another kind.
  [[nodiscard]] Value value() const { return dict_.get(path_); }
  [[nodiscard]] Tensor tensor() const { return dict_.tensor(path_); }
  [[nodiscard]] TensorDict dict() const { return dict_.dict(path_); }
  [[nodiscard]] NonTensor non_tensor() const { return dict_.non_tensor(path_); }
  [[nodiscard]] Shape shape() const { return value().shape(); }
  operator Value() const { return value(); }
  operator Tensor() const { return tensor(); }

 private:
  TensorDict dict_;
  Path path_;
};

std::ostream& operator<<(std::ostream& out, const Entry& entry);

/// One line of a dict's constructor: a path with a value, or with a braced list that becomes a nested dict.
/// It borrows its arguments, so do not store one.
class Item {
 public:
  template <std::convertible_to<Value> T>
  Item(const Path& path, T&& value) : path_(path), value_(as_value(std::forward<T>(value))) {}
  Item(const Path& path, std::initializer_list<Item> items) : path_(path), items_(items), nested_(true) {}

 private:
  friend class TensorDict;
  static Value as_value(Value value) { return value; }

  const Path& path_;
  Value value_;
  std::initializer_list<Item> items_;
  bool nested_ = false;
};

inline Entry TensorDict::operator[](const Path& path) { return {*this, path}; }
inline Value TensorDict::operator[](const Path& path) const { return get(path); }

namespace detail {
[[nodiscard]] Value take(const Value& value, const Selection& selection);
}  // namespace detail

}  // namespace tdict
