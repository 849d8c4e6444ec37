// The fields of a record: their names at compile time, and their form as dict entries.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "tdict/detail/annotations.hpp"
#include "tdict/error.hpp"
#include "tdict/value.hpp"

namespace tdict {
template <class T>
class Record;
}

namespace tdict::detail {

template <class T>
inline constexpr bool kIsRecord = false;
template <class T>
inline constexpr bool kIsRecord<Record<T>> = true;

/// A field with one value for the whole batch.
template <class F>
concept PlainField = std::is_arithmetic_v<F> || std::same_as<F, std::string>;

/// A string literal as a template argument.
template <std::size_t N>
struct FieldName {
  constexpr FieldName(const char (&literal)[N]) { std::copy_n(literal, N, text.begin()); }
  constexpr operator std::string_view() const { return {text.data(), N - 1}; }

  std::array<char, N> text{};
};

/// The names in a list such as "a, b".
template <std::size_t Count>
consteval std::array<std::string_view, Count> split_field_names(std::string_view list) {
  std::array<std::string_view, Count> names;
  for (std::string_view& name : names) {
    list.remove_prefix(list.find_first_not_of(", "));
    name = list.substr(0, list.find_first_of(", "));
    list.remove_prefix(name.size());
  }
  return names;
}

template <class T>
inline constexpr std::size_t kFieldCount = std::tuple_size_v<decltype(std::declval<T&>().tdict_tie())>;

template <class T>
inline constexpr auto kFieldNames = split_field_names<kFieldCount<T>>(T::tdict_fields());

template <class T>
consteval std::size_t field_index(std::string_view name) {
  const std::size_t index = std::ranges::find(kFieldNames<T>, name) - kFieldNames<T>.begin();
  if (index == kFieldCount<T>) throw "the record has no field of this name";
  return index;
}

/// Calls `visit(name, field)` for each field. An `Error` from it gains the name.
template <class Visit, class T>
void for_each_field(const Visit& visit, T& fields) {
  using Struct = std::remove_const_t<T>;
  const auto visit_one = [&]<std::size_t I>() {
    try {
      visit(kFieldNames<Struct>[I], std::get<I>(fields.tdict_tie()));
    } catch (Error& error) {
      error.add_outer_key(kFieldNames<Struct>[I]);
      throw;
    }
  };
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    (visit_one.template operator()<I>(), ...);
  }(std::make_index_sequence<kFieldCount<Struct>>());
}

template <class F>
[[nodiscard]] bool is_set(const F& field) {
  if constexpr (requires { field.defined(); }) return field.defined();
  return true;
}

[[nodiscard]] Ref<Annotations> record_annotations(std::string python_class, Span<std::string_view> fields);
[[nodiscard]] TensorDict record_dict(Dims batch, Ref<Annotations> annotations);
[[nodiscard]] TensorDict without_tensors(const TensorDict& dict);
void check_field_shape(Dims shape, Dims batch);
void check_field_names(const TensorDict& dict, Span<std::string_view> fields);
/// The value that all elements of a non-tensor entry have, as a number of type `dtype` stored at `number`.
void read_number_field(const Value& value, void* number, DType dtype);

template <class F>
[[nodiscard]] Value field_to_value(const F& field) {
  if constexpr (kIsRecord<F>) {
    return field.to_dict();
  } else if constexpr (std::same_as<F, bool> || std::same_as<F, std::string>) {
    return NonTensor(field);
  } else if constexpr (std::is_arithmetic_v<F>) {
    return NonTensor(static_cast<std::conditional_t<std::is_integral_v<F>, std::int64_t, double>>(field));
  } else {
    return field;
  }
}

template <class F>
void field_from_value(F& field, const Value& value) {
  if constexpr (kIsRecord<F>) {
    field = F::from_dict(value.dict());
  } else if constexpr (std::same_as<F, std::string>) {
    field = value.non_tensor().text();
  } else if constexpr (std::is_arithmetic_v<F>) {
    read_number_field(value, &field, dtype_of<F>);
  } else if constexpr (std::same_as<F, NonTensor>) {
    field = value.non_tensor();
  } else if constexpr (std::same_as<F, TensorDict>) {
    field = value.dict();
  } else {
    field = value.tensor();
  }
}

}  // namespace tdict::detail
