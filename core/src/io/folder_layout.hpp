// The names in tensordict's folder layout, which the writer and the reader share.
//
// Three additions keep what tensordict loses, and it ignores them: "_names" for dimension names, a lazy
// stack's "count", and "key" in an entry whose real key cannot be stored as it is.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace tdict::detail::layout {

inline constexpr const char* kMetaFile = "meta.json";
inline constexpr const char* kLeafSuffix = ".memmap";
inline constexpr const char* kRecordFolder = "_tensordict";
inline constexpr const char* kDTypePrefix = "torch.";

inline constexpr const char* kDictClass = "tensordict._td.TensorDict";
inline constexpr const char* kLazyClass = "tensordict._lazy.LazyStackedTensorDict";
inline constexpr const char* kDataClass = "tensordict.tensorclass.NonTensorData";
inline constexpr const char* kDataStackClass = "tensordict.tensorclass.NonTensorStack";
inline constexpr std::string_view kClassOpening = "<class '";
inline constexpr std::string_view kClassClosing = "'>";

/// The members of a dict's metadata that are not entries.
inline constexpr std::array<std::string_view, 4> kOwnMembers{"shape", "device", "_type", "_names"};

/// The file of a leaf. `escaped` is tensordict's `robust_key`.
[[nodiscard]] inline std::string leaf_file(std::string_view key, bool escaped) {
  constexpr std::string_view kUnsafe = "/<>:\"|?*\\ %\x7F";
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string name;
  for (const char character : key) {
    const auto code = static_cast<unsigned char>(character);
    if (escaped && (code < 32 || kUnsafe.find(character) != std::string_view::npos)) {
      name += {'%', kDigits[code / 16], kDigits[code % 16]};
    } else {
      name += character;
    }
  }
  return name + kLeafSuffix;
}

}  // namespace tdict::detail::layout
