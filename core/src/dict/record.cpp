// The parts of records that do not depend on the struct.
#include "tdict/record.hpp"

#include <iomanip>
#include <optional>

#include "dict/node.hpp"

namespace tdict::detail {

Ref<Annotations> record_annotations(std::string python_class, Span<std::string_view> fields) {
  auto annotations = Ref<Annotations>::make();
  annotations->record_class = std::move(python_class);
  annotations->record_fields.assign(fields.begin(), fields.end());
  return annotations;
}

TensorDict record_dict(Dims batch, Ref<Annotations> annotations) {
  TensorDict dict(batch);
  node_of(dict).annotations = std::move(annotations);
  return dict;
}

TensorDict without_tensors(const TensorDict& dict) {
  std::vector<Path> tensors;
  for (const auto& [path, value] : dict.nested_items(Walk::Leaves)) {
    if (value.get_if<Tensor>()) tensors.push_back(path);
  }
  return dict.exclude_keys(tensors);
}

void check_field_shape(Dims shape, Dims batch) { check_batch("Record", shape, batch); }

void check_field_names(const TensorDict& dict, Span<std::string_view> fields) {
  for (const std::string& key : dict.keys()) {
    if (std::ranges::find(fields, key) == fields.end()) {
      fail("Record", "there is no field ", std::quoted(key));
    }
  }
}

void read_number_field(const Value& value, void* number, DType dtype) {
  const Datum& datum = value.non_tensor().value();
  std::optional<Scalar> found;
  if (const auto* flag = std::get_if<bool>(&datum)) found = *flag;
  if (const auto* integer = std::get_if<std::int64_t>(&datum)) found = *integer;
  if (const auto* real = std::get_if<double>(&datum); real && is_floating(dtype)) found = *real;
  if (!found || !found->fits(dtype)) fail("Record", datum, " does not fit a field of type ", dtype);
  found->write(number, dtype);
}

}  // namespace tdict::detail
