// What a dict becomes in tensordict's folder layout. Does no I/O.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "tdict/value.hpp"

namespace tdict::detail {

/// Paths are relative to the folder.
struct FolderPlan {
  /// Throws if the dict cannot be stored.
  explicit FolderPlan(const TensorDict& dict);

  /// Each folder, after the one that holds it, with the text of its metadata file.
  std::vector<std::pair<std::filesystem::path, std::string>> folders;
  std::vector<std::pair<std::filesystem::path, Tensor>> leaves;
};

}  // namespace tdict::detail
