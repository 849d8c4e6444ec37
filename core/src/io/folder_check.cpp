// Telling an earlier save from a folder that holds somebody's files.
#include <fcntl.h>

#include <set>

#include "io/folder_layout.hpp"
#include "io/folder_read.hpp"
#include "io/json.hpp"

namespace tdict::detail {
namespace {

/// Null unless the folder has the metadata of a node.
json node_metadata(const std::filesystem::path& folder) {
  if (!is_regular_file(folder / layout::kMetaFile)) return nullptr;
  const File file("save", folder / layout::kMetaFile, O_RDONLY);
  json meta = json::parse(file.read(0, std::min(file.size(), kMaxJsonBytes)), nullptr, false);
  if (!meta.contains("_type")) return nullptr;
  return meta;
}

std::set<std::string> listed_names(const json& meta) {
  if (meta.is_null()) return {};
  std::set<std::string> names{layout::kMetaFile, layout::kRecordFolder, "other.pickle", "pickle.pkl"};
  for (const auto& member : meta.items()) {
    if (member.value().contains("type")) names.insert(member.key());
    if (!member.value().contains("dtype")) continue;
    for (const bool escaped : {false, true}) {
      names.insert(
          {layout::leaf_file(member.key(), escaped), layout::leaf_file(member.key() + ".shape", escaped)});
    }
  }
  return names;
}

}  // namespace

void check_holds_only_a_save(const std::filesystem::path& folder) {
  const json meta = node_metadata(folder);
  const std::set<std::string> listed = listed_names(meta);
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    const bool is_member =
        meta.contains("stack_dim") && name.find_first_not_of("0123456789") == std::string::npos;
    if (!is_member && !listed.contains(name))
      fail("save", "would delete ", entry.path(), ", which is not part of a saved dict");
    if (entry.is_directory() && !entry.is_symlink()) check_holds_only_a_save(entry.path());
  }
}

}  // namespace tdict::detail
