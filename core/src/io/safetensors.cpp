// The safetensors format: the length of a JSON header in 8 bytes, the header, then the elements.
#include <fcntl.h>

#include <cstring>
#include <iomanip>

#include "base/parallel.hpp"
#include "io/outline.hpp"
#include "io/replacement.hpp"
#include "tdict/creation.hpp"
#include "tdict/io.hpp"
#include "tensor/layout.hpp"
#include "tensor/mapping.hpp"

namespace tdict {
namespace detail {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

constexpr std::string_view kWrite = "save_safetensors";
constexpr std::string_view kRead = "load_safetensors";
constexpr const char* kMetadata = "__metadata__";
constexpr const char* kOutline = "tdict";
constexpr std::int64_t kLengthBytes = 8;

std::string safetensors_code(const DTypeInfo& type) {
  if (type.dtype == DType::Bool) return "BOOL";
  if (type.dtype == DType::BFloat16) return "BF16";
  const char letter = type.kind == DTypeKind::Float ? 'F' : type.kind == DTypeKind::Signed ? 'I' : 'U';
  return letter + std::to_string(8 * type.bytes);
}

DType dtype_coded(const std::string& code) {
  for (const DTypeInfo& type : kDTypes) {
    if (code == safetensors_code(type)) return type.dtype;
  }
  fail(kRead, "the element type ", std::quoted(code), " is not supported");
}

/// Everything that comes before the elements. Puts the tensors in the order of the file.
std::string make_header(Outline& outline) {
  // The format allows no gaps, so wider elements go first to keep each tensor aligned.
  std::ranges::stable_sort(outline.tensors, std::greater(),
                           [](const auto& x) { return size_of(x.second.dtype()); });
  JsonObject header;
  header.add(kMetadata, {{kOutline, outline.tree.dump()}});
  for (std::int64_t begin = 0; const auto& [name, tensor] : outline.tensors) {
    std::int64_t end = 0;
    if (__builtin_add_overflow(begin, tensor.nbytes(), &end)) {
      fail(kWrite, "the tensors have too many elements");
    }
    header.add(name, {{"dtype", safetensors_code(info(tensor.dtype()))},
                      {"shape", shape_to_json(tensor.shape())},
                      {"data_offsets", {begin, end}}});
    begin = end;
  }
  std::string text = std::string(kLengthBytes, '\0') + header.text(kWrite);
  text.resize(ceil_div(std::ssize(text), 64) * 64, ' ');
  const std::uint64_t length = text.size() - kLengthBytes;
  std::memcpy(text.data(), &length, kLengthBytes);
  return text;
}

/// The tensors of a header must follow one another and fill the rest of the file, as the format demands.
TensorDict view_tensors(const JsonDocument& header, const Ref<Storage>& storage, std::int64_t start) {
  std::vector<std::tuple<std::int64_t, std::int64_t, std::string>> ranges;
  for (const std::string& name : header.keys) {
    if (name == kMetadata) continue;
    const json& offsets = header.root.at(name).at("data_offsets");
    ranges.emplace_back(count_from_json(kRead, offsets.at(0)), count_from_json(kRead, offsets.at(1)), name);
  }
  std::ranges::sort(ranges);

  TensorDict tensors;
  const std::int64_t available = storage->size() - start;
  std::int64_t used = 0;
  for (const auto& [begin, end, name] : ranges) {
    const Shape shape = shape_from_json(kRead, header.root.at(name).at("shape"));
    const DType dtype = dtype_coded(header.root.at(name).at("dtype"));
    const std::int64_t bytes = product(shape) * size_of(dtype);
    if (begin != used || end - begin != bytes || end > available) {
      fail(kRead, std::quoted(name), " is at bytes ", begin, " to ", end, ", but ", dtype, " ", shape,
           " needs ", bytes, " from ", used, ", and the file has ", available, " after its header");
    }
    std::byte* data = storage->data() + start + begin;
    const bool aligned = (start + begin) % size_of(dtype) == 0;
    const Tensor tensor = aligned ? dense_view(storage, data, dtype, shape) : empty(shape, dtype);
    if (!aligned) std::memcpy(tensor.bytes(), data, bytes);
    tensors.set(name, tensor);
    used = end;
  }
  if (used != available) fail(kRead, "the file has ", available - used, " bytes that belong to no tensor");
  return tensors;
}

TensorDict read_safetensors(File file) {
  const std::int64_t size = file.size();
  std::int64_t length = 0;
  std::memcpy(&length, file.read(0, kLengthBytes).data(), kLengthBytes);
  if (length < 0 || length > std::min(kMaxJsonBytes, size - kLengthBytes)) {
    fail(kRead, file.path(), " is not a safetensors file, or is cut short: its header cannot have ", length,
         " bytes");
  }
  const JsonDocument header(kRead, file.read(kLengthBytes, length));
  if (!header.root.is_object()) fail(kRead, "the header of ", file.path(), " is not a JSON object");

  TensorDict tensors =
      view_tensors(header, map_storage(std::move(file), size, Mapping::Private), kLengthBytes + length);
  const auto metadata = header.root.find(kMetadata);
  if (metadata == header.root.end() || !metadata->contains(kOutline)) return tensors;
  return fill_outline(kRead, JsonDocument(kRead, metadata->at(kOutline)).root, tensors);
}

void write_safetensors(const TensorDict& dict, const std::filesystem::path& path,
                       const SaveOptions& options) {
  Outline outline(kWrite, dict);
  const std::string header = make_header(outline);

  const Replacement replacement(kWrite, path);
  if (exists(replacement.target()) && !is_regular_file(replacement.target())) {
    fail(kWrite, replacement.target(), " exists and is not a file");
  }
  // On one thread: writes to one file wait for each other in the kernel.
  const File file(kWrite, replacement.draft(), O_WRONLY | O_CREAT | O_EXCL);
  file.write(0, header.data(), std::ssize(header));
  for (std::int64_t offset = std::ssize(header); const auto& named : outline.tensors) {
    write_elements(file, offset, named.second);
    offset += named.second.nbytes();
  }
  if (options.sync) file.sync();
  replacement.read_back(read_safetensors);
  replacement.publish(options.sync);
}

}  // namespace
}  // namespace detail

void save_safetensors(const TensorDict& dict, const std::filesystem::path& file, const SaveOptions& options) {
  detail::with_file_errors(detail::kWrite, [&] {
    detail::with_json_errors(detail::kWrite, "a key or value",
                             [&] { detail::write_safetensors(dict, file, options); });
  });
}

TensorDict load_safetensors(const std::filesystem::path& file) {
  return detail::with_json_errors(detail::kRead, "the header of " + file.string(), [&] {
    return detail::read_safetensors({detail::kRead, file, O_RDONLY});
  });
}

}  // namespace tdict
