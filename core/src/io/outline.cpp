#include "io/outline.hpp"

#include <iomanip>
#include <unordered_set>

#include "dict/node.hpp"
#include "tdict/dict_ops.hpp"

namespace tdict::detail {
namespace {

struct OutlineWriter {
  json write(const Value& value, const std::string& name) {
    if (const auto* dict = value.get_if<TensorDict>()) return write_dict(*dict, name + ".");
    if (const auto* data = value.get_if<NonTensor>()) return write_data(*data);
    std::string unique = name;
    while (!used.insert(unique).second) unique += "_";
    tensors.emplace_back(unique, value.tensor());
    return unique;
  }

  json write_dict(const TensorDict& dict, const std::string& prefix) {
    const DictNode& node = node_of(dict);

    json list = json::array();
    node.for_each([&](int i) {
      json entry = write(node.values[i], prefix + (node.is_lazy() ? std::to_string(i) : node.key(i)));
      list.push_back(node.is_lazy() ? std::move(entry) : json::array({node.key(i), std::move(entry)}));
    });
    json tree =
        node.is_lazy() ? json{{"stack_dim", node.stack_dim}} : json{{"shape", shape_to_json(node.batch)}};
    tree[node.is_lazy() ? "members" : "entries"] = std::move(list);
    if (node.annotations && !node.annotations->names.empty()) tree["names"] = node.annotations->names;
    if (node.annotations && !node.annotations->record_class.empty()) {
      tree["class"] = node.annotations->record_class;
      tree["fields"] = node.annotations->record_fields;
    }
    return tree;
  }

  [[nodiscard]] json write_data(const NonTensor& data) const {
    json tree{{"shape", shape_to_json(data.shape())}};
    if (data.is_broadcast()) {
      tree["value"] = datum_to_json(operation, data.value());
    } else {
      json& list = tree["values"] = json::array();
      for (const Datum& datum : data.values()) list.push_back(datum_to_json(operation, datum));
    }
    return tree;
  }

  std::string_view operation;
  std::vector<std::pair<std::string, Tensor>>& tensors;
  std::unordered_set<std::string> used{"__metadata__"};
};

struct OutlineReader {
  [[nodiscard]] Value read(const json& tree) {
    if (tree.is_string()) return tensors.tensor(*used.insert(tree.get<std::string>()).first);
    if (tree.contains("entries") || tree.contains("members")) return read_dict(tree);
    const Shape shape = shape_from_json(operation, tree.at("shape"));
    if (tree.contains("value")) return NonTensor(datum_from_json(tree.at("value"))).expand(shape);
    std::vector<Datum> values;
    for (const json& value : tree.at("values")) values.push_back(datum_from_json(value));
    return NonTensor(shape, std::move(values));
  }

  [[nodiscard]] TensorDict read_dict(const json& tree) {
    TensorDict dict;
    if (tree.contains("members")) {
      std::vector<TensorDict> members;
      for (const json& member : tree.at("members")) members.push_back(read_dict(member));
      dict = lazy_stack(members, count_from_json(operation, tree.at("stack_dim")));
    } else {
      dict = TensorDict(shape_from_json(operation, tree.at("shape")));
      for (const json& entry : tree.at("entries")) {
        const std::string key = entry.at(0);
        if (dict.contains(key)) fail(operation, "two entries have the key ", std::quoted(key));
        dict.set(key, under_key(key, [&] { return read(entry.at(1)); }));
      }
    }
    if (tree.contains("names")) name_node(operation, node_of(dict), tree.at("names"));
    if (tree.contains("class")) {
      Annotations& annotations = own_annotations(node_of(dict));
      tree.at("class").get_to(annotations.record_class);
      tree.at("fields").get_to(annotations.record_fields);
    }
    return dict;
  }

  std::string_view operation;
  const TensorDict& tensors;
  std::unordered_set<std::string> used{};
};

}  // namespace

Outline::Outline(std::string_view operation, const TensorDict& dict) {
  tree = OutlineWriter{operation, tensors}.write_dict(dict, "");
}

TensorDict fill_outline(std::string_view operation, const json& tree, const TensorDict& tensors) {
  OutlineReader reader{operation, tensors};
  TensorDict dict = reader.read_dict(tree);
  for (const std::string& name : tensors.keys()) {
    if (!reader.used.contains(name))
      fail(operation, "the metadata does not say where ", std::quoted(name), " belongs");
  }
  return dict;
}

}  // namespace tdict::detail
