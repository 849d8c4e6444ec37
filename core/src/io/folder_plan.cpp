#include "io/folder_plan.hpp"

#include <climits>

#include "base/file.hpp"
#include "dict/node.hpp"
#include "io/folder_layout.hpp"
#include "io/json.hpp"

namespace tdict::detail {
namespace {

using std::filesystem::path;

constexpr std::string_view kSave = "save";

bool is_usable_name(const std::string& name) { return is_file_name(name) && name.size() <= NAME_MAX; }

/// The entry's key, or a stand-in where that would collide with the metadata or cannot name a file.
std::string stored_key(const DictNode& node, int position, bool escaped) {
  const std::string& key = node.key(position);
  const bool usable =
      node.values[position].get_if<Tensor>()
          ? is_usable_name(layout::leaf_file(key, escaped))
          : is_usable_name(key) && key != layout::kMetaFile && !key.ends_with(layout::kLeafSuffix);
  if (usable && std::ranges::count(layout::kOwnMembers, key) == 0) return key;

  std::string name = key.substr(0, 32);
  std::ranges::replace_if(
      name, [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '_');
  name += "_" + std::to_string(position);
  while (node.find(name) != kAbsent) name += "_";
  return name;
}

/// tensordict reads unescaped file names by default, so a folder is escaped only if a key demands it.
bool needs_escaping(const DictNode& node) {
  for (int i = 0; i < node.size(); ++i) {
    if (node.values[i].get_if<Tensor>() && !is_file_name(layout::leaf_file(node.key(i), false))) return true;
  }
  return false;
}

/// A dict that has gained other keys is no longer one that the record's class could load.
bool is_record(const DictNode& node) {
  if (node.is_lazy() || !node.annotations || node.annotations->record_class.empty()) return false;
  const auto is_present = [&](const std::string& field) { return node.find(field) != kAbsent; };
  return std::ranges::count_if(node.annotations->record_fields, is_present) == node.size();
}

json nested_lists(Dims shape, const Datum*& next) {
  if (shape.empty()) return datum_to_json(kSave, *next++);
  json list = json::array();
  for (std::int64_t i = 0; i < shape[0]; ++i) list.push_back(nested_lists(shape.from(1), next));
  return list;
}

/// Each method plans one node, and returns its Python class.
class Planner {
 public:
  explicit Planner(FolderPlan& plan) : plan_(plan) {}

  std::string add(const TensorDict& dict, const path& folder) {
    const DictNode& node = node_of(dict);
    if (is_record(node)) return add_record(node, folder);
    return node.is_lazy() ? add_lazy(node, folder) : add_dict(node, folder);
  }

 private:
  /// Plans a folder whose metadata, but for its class, `fill` provides.
  template <class Fill>
  std::string add_folder(const path& folder, const std::string& python_class, const Fill& fill) {
    const std::size_t slot = plan_.folders.size();
    plan_.folders.emplace_back(folder, "");
    JsonObject meta;
    fill(meta);
    meta.add("_type", std::string(layout::kClassOpening).append(python_class).append(layout::kClassClosing));
    plan_.folders[slot].second = meta.text(kSave);
    return python_class;
  }

  static void add_names(JsonObject& meta, const DictNode& node) {
    if (node.annotations && !node.annotations->names.empty()) meta.add("_names", node.annotations->names);
  }

  std::string add_dict(const DictNode& node, const path& folder) {
    const bool escaped = needs_escaping(node);
    return add_folder(folder, layout::kDictClass, [&](JsonObject& meta) {
      node.for_each([&](int position) {
        with_json_errors(kSave, "the key or value", [&] {
          const std::string key = stored_key(node, position, escaped);
          json entry = add_entry(node.values[position], node.batch, folder, key, escaped);
          if (key != node.key(position)) entry["key"] = node.key(position);
          meta.add(key, entry);
        });
      });
      add_names(meta.add("shape", shape_to_json(node.batch)).add("device", "cpu"), node);
    });
  }

  json add_entry(const Value& value, Dims batch, const path& folder, const std::string& key, bool escaped) {
    if (const auto* tensor = value.get_if<Tensor>()) {
      if (tensor->impl().hidden > 0) fail(kSave, "cannot be used on mapped tensors inside vmap");
      plan_.leaves.emplace_back(folder / layout::leaf_file(key, escaped), *tensor);
      return {{"device", "cpu"},
              {"shape", shape_to_json(tensor->shape())},
              {"dtype", layout::kDTypePrefix + std::string(info(tensor->dtype()).name)},
              {"is_nested", false}};
    }
    const auto* dict = value.get_if<TensorDict>();
    const std::string type =
        dict ? add(*dict, folder / key) : add_data(value.non_tensor(), batch, folder / key);
    return {{"type", type.substr(type.rfind('.') + 1)}};
  }

  std::string add_lazy(const DictNode& node, const path& folder) {
    return add_folder(folder, layout::kLazyClass, [&](JsonObject& meta) {
      node.for_each([&](int i) { add(node.member(i), folder / std::to_string(i)); });
      add_names(meta.add("stack_dim", node.stack_dim).add("count", node.size()), node);
    });
  }

  std::string add_record(const DictNode& node, const path& folder) {
    return add_folder(folder, node.annotations->record_class, [&](JsonObject& meta) {
      for (const std::string& field : node.annotations->record_fields) {
        if (node.find(field) == kAbsent) meta.add(field, nullptr);
      }
      add_dict(node, folder / layout::kRecordFolder);
    });
  }

  std::string add_data(const NonTensor& data, Dims batch, const path& folder) {
    if (data.shape() == batch && (data.is_broadcast() || batch.empty())) {
      return add_folder(folder, layout::kDataClass, [&](JsonObject& meta) {
        meta.add("data", datum_to_json(kSave, data.value()))
            .add("_is_non_tensor", true)
            .add("_metadata", nullptr);
      });
    }
    return add_folder(folder, layout::kDataStackClass, [&](JsonObject& meta) {
      const std::vector<Datum> values = data.values();
      const Datum* next = values.data();
      meta.add("stack_dim", 0).add("device", nullptr).add("shape", shape_to_json(data.shape()));
      meta.add("data", values.empty() ? json::array() : nested_lists(data.shape(), next));
    });
  }

  FolderPlan& plan_;
};

}  // namespace

FolderPlan::FolderPlan(const TensorDict& dict) {
  with_json_errors(kSave, "a name", [&] { Planner(*this).add(dict, {}); });
}

}  // namespace tdict::detail
