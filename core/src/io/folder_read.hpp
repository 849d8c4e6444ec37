// What saving needs to read.
#pragma once

#include <filesystem>

#include "base/file.hpp"
#include "tdict/mapped.hpp"
#include "tdict/value.hpp"

namespace tdict::detail {

/// As `load`, for a folder that is open.
[[nodiscard]] TensorDict load_folder(const File& folder, Mapping mapping);

/// Throws if the folder holds anything that its metadata does not account for. Replacing a folder deletes
/// what it holds, which is only right for an earlier save.
void check_holds_only_a_save(const std::filesystem::path& folder);

}  // namespace tdict::detail
