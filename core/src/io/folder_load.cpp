// Reading tensordict's folder layout.
#include <fcntl.h>

#include <iomanip>

#include "dict/node.hpp"
#include "io/folder_layout.hpp"
#include "io/folder_read.hpp"
#include "io/json.hpp"
#include "tdict/creation.hpp"
#include "tdict/dict_ops.hpp"
#include "tdict/io.hpp"
#include "tensor/mapping.hpp"

namespace tdict {
namespace detail {
namespace {

constexpr std::string_view kLoad = "load";

JsonDocument read_metadata(const File& folder) {
  const File file = folder.open(layout::kMetaFile, O_RDONLY);
  if (file.size() > kMaxJsonBytes) fail(kLoad, file.path(), " is larger than ", kMaxJsonBytes, " bytes");
  return {kLoad, file.read(0, file.size())};
}

DType dtype_named(const std::string& name) {
  for (const DTypeInfo& type : kDTypes) {
    if (name == layout::kDTypePrefix + std::string(type.name)) return type.dtype;
  }
  fail(kLoad, "the element type ", std::quoted(name), " is not supported");
}

void flatten_lists(const json& value, Dims shape, std::vector<Datum>& values) {
  if (shape.empty()) return values.push_back(datum_from_json(value));
  if (!value.is_array() || std::ssize(value) != shape[0]) {
    fail(kLoad, "the values are not a list of ", shape[0]);
  }
  for (const json& item : value) flatten_lists(item, shape.from(1), values);
}

/// One folder with its metadata.
class NodeReader {
 public:
  /// The entry that `folder` holds within a dict of batch shape `batch`.
  static Value read(const File& folder, Dims batch, Mapping mapping, int depth) {
    // A record takes two levels of folders, and a non-tensor value one more.
    if (depth > 2 * kMaxDepth + 1) fail(kLoad, "dicts can be nested only ", kMaxDepth, " deep");
    return with_json_errors(kLoad, folder.path() + "/" + layout::kMetaFile,
                            [&] { return NodeReader(folder, mapping, depth).read_any(batch); });
  }

 private:
  NodeReader(const File& folder, Mapping mapping, int depth)
      : folder_(folder),
        document_(read_metadata(folder)),
        meta_(document_.root),
        mapping_(mapping),
        depth_(depth) {}

  [[nodiscard]] Value read_any(Dims batch) const {
    std::string type = meta_.at("_type");
    if (type.starts_with(layout::kClassOpening) && type.ends_with(layout::kClassClosing)) {
      type = type.substr(layout::kClassOpening.size());
      type = type.substr(0, type.rfind(layout::kClassClosing));
    }
    if (type == layout::kDictClass) return named(read_dict());
    if (type == layout::kLazyClass) return named(read_lazy());
    if (type == layout::kDataStackClass) return read_data_stack(batch);
    if (folder_.contains("other.pickle")) fail_pickled();
    if (type == layout::kDataClass) return NonTensor(datum_from_json(meta_.at("data")));
    if (!folder_.contains(layout::kRecordFolder)) {
      fail(kLoad, "the class ", std::quoted(type), " is not supported");
    }
    return read_record(type);
  }

  [[nodiscard]] Value read_child(const std::string& name, Dims batch) const {
    return read(folder_.open(name, O_RDONLY | O_DIRECTORY), batch, mapping_, depth_ + 1);
  }

  [[nodiscard]] TensorDict named(TensorDict dict) const {
    const auto names = meta_.find("_names");
    if (names != meta_.end() && names->is_array()) name_node(kLoad, node_of(dict), *names);
    return dict;
  }

  [[nodiscard]] TensorDict read_dict() const {
    for (const char* lost : {"shape", "device"}) {
      if (has_data_for(lost)) {
        fail(kLoad, "tensordict overwrote the metadata of the entry ", std::quoted(lost), "; remove it from ",
             folder_.path(), " to load the rest");
      }
    }
    TensorDict dict(shape_from_json(kLoad, meta_.at("shape")));
    const bool escaped = has_escaped_files();
    for (const std::string& stored : document_.keys) {
      const json& entry = meta_.at(stored);
      // Other members describe the dict itself, unless a file shows that an entry has been damaged.
      if (!entry.is_object() && !has_data_for(stored)) continue;
      const std::string key = entry.value("key", stored);
      if (dict.contains(key)) fail(kLoad, "two entries have the key ", std::quoted(key));
      dict.set(key, under_key(key, [&] {
                 return entry.contains("type") ? read_child(stored, dict.shape())
                                               : Value(read_leaf(stored, entry, escaped));
               }));
    }
    return dict;
  }

  [[nodiscard]] bool has_data_for(const std::string& key) const {
    return folder_.contains(key) || folder_.contains(layout::leaf_file(key, false));
  }

  /// The metadata does not say whether file names were escaped. They were if a leaf is found only so.
  [[nodiscard]] bool has_escaped_files() const {
    return std::ranges::any_of(document_.keys, [&](const std::string& key) {
      const std::string plain = layout::leaf_file(key, false);
      const std::string escaped = layout::leaf_file(key, true);
      return plain != escaped && meta_.at(key).contains("dtype") && !folder_.contains(plain) &&
             folder_.contains(escaped);
    });
  }

  [[nodiscard]] Tensor read_leaf(const std::string& key, const json& entry, bool escaped) const {
    if (entry.value("is_nested", false)) fail(kLoad, "ragged tensors are not supported");
    const Shape shape = shape_from_json(kLoad, entry.at("shape"));
    const DType dtype = dtype_named(entry.at("dtype"));
    // tensordict writes no file for these.
    if (product(shape) == 0) return empty(shape, dtype);
    return map_tensor(folder_.open(layout::leaf_file(key, escaped), open_flags(mapping_)), shape, dtype, 0,
                      mapping_);
  }

  [[nodiscard]] TensorDict read_lazy() const {
    const std::int64_t count = meta_.contains("count") ? count_from_json(kLoad, meta_.at("count")) : -1;
    std::vector<TensorDict> members;
    for (std::int64_t i = 0; count < 0 ? folder_.contains(std::to_string(i)) : i < count; ++i) {
      const std::string name = std::to_string(i);
      members.push_back(under_key(name, [&] { return read_child(name, {}).dict(); }));
    }
    return lazy_stack(members, count_from_json(kLoad, meta_.at("stack_dim")));
  }

  [[nodiscard]] NonTensor read_data_stack(Dims batch) const {
    const json& data = meta_.at("data");
    if (data.is_string()) fail_pickled();
    const Shape shape = meta_.contains("shape") ? shape_from_json(kLoad, meta_.at("shape"))
                        : batch.empty()         ? Shape{std::ssize(data)}
                                                : Shape(batch);
    std::vector<Datum> values;
    if (product(shape) > 0) flatten_lists(data, shape, values);
    return {shape, std::move(values)};
  }

  [[nodiscard]] TensorDict read_record(const std::string& python_class) const {
    TensorDict dict = read_child(layout::kRecordFolder, {}).dict();
    std::vector<std::string> fields = dict.keys();
    for (const std::string& field : document_.keys) {
      if (field == "_type" || dict.contains(field)) continue;
      fields.push_back(field);
      if (!meta_.at(field).is_null()) dict.set(field, NonTensor(datum_from_json(meta_.at(field))));
    }
    Annotations& annotations = own_annotations(node_of(dict));
    annotations.record_class = python_class;
    annotations.record_fields = std::move(fields);
    return dict;
  }

  [[noreturn]] void fail_pickled() const {
    fail(kLoad, folder_.path(), " holds a Python pickle, which only Python can read");
  }

  const File& folder_;
  const JsonDocument document_;
  const json& meta_;
  const Mapping mapping_;
  const int depth_;
};

}  // namespace

TensorDict load_folder(const File& folder, Mapping mapping) {
  const Value root = NodeReader::read(folder, {}, mapping, 1);
  if (!root.get_if<TensorDict>()) fail(kLoad, folder.path(), " holds ", root.kind(), ", not a dict");
  return root.dict();
}

}  // namespace detail

TensorDict load(const std::filesystem::path& folder, Mapping mapping) {
  return detail::load_folder({detail::kLoad, folder, O_RDONLY | O_DIRECTORY}, mapping);
}

}  // namespace tdict
