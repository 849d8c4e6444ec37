// JSON for the metadata of both file formats.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/fail.hpp"
#include "tdict/non_tensor.hpp"
#include "tdict/path.hpp"

namespace tdict::detail {

using nlohmann::json;

/// The most metadata that is read or written for one dict; safetensors has the same limit.
inline constexpr std::int64_t kMaxJsonBytes = 100'000'000;

/// Room for the deepest dict in safetensors metadata. The library copies and prints values by recursion.
inline constexpr int kMaxJsonDepth = 4 * kMaxDepth;

struct JsonDocument {
  /// Throws for text that is too deeply nested to handle safely.
  JsonDocument(std::string_view operation, const std::string& text, int max_depth = kMaxJsonDepth);

  json root;
  std::vector<std::string> keys;  ///< The root's, in the order of the text.
};

/// Writes an object's members in the order given.
class JsonObject {
 public:
  JsonObject& add(const std::string& key, const json& value);
  /// Throws past `kMaxJsonBytes`.
  [[nodiscard]] std::string text(std::string_view operation) const;

 private:
  std::string members_;
};

/// Throws for a value that JSON cannot hold, such as NaN.
[[nodiscard]] json datum_to_json(std::string_view operation, const Datum& datum);
[[nodiscard]] Datum datum_from_json(const json& value);

[[nodiscard]] json shape_to_json(Dims shape);
/// Throws unless `value` is a valid shape.
[[nodiscard]] Shape shape_from_json(std::string_view operation, const json& value);
/// Throws unless `value` is an integer from 0 to the largest int64.
[[nodiscard]] std::int64_t count_from_json(std::string_view operation, const json& value);

/// Returns `work()`, and turns the JSON library's exceptions into an `Error` about `subject`.
template <class Work>
decltype(auto) with_json_errors(std::string_view operation, std::string_view subject, const Work& work) {
  try {
    return work();
  } catch (const json::exception& error) {
    const std::string_view text = error.what();  // Starts with an identifier in brackets.
    fail(operation, subject, " is not valid: ", text.substr(text.find("] ") + 2, 300));
  }
}

}  // namespace tdict::detail
