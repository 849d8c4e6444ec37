// Carrying out a `FolderPlan`.
#include <fcntl.h>

#include "base/parallel.hpp"
#include "io/folder_layout.hpp"
#include "io/folder_plan.hpp"
#include "io/folder_read.hpp"
#include "io/replacement.hpp"
#include "tdict/io.hpp"

namespace tdict {
namespace {

namespace fs = std::filesystem;
namespace layout = detail::layout;
using detail::File;

enum class Elements : std::uint8_t { Written, LeftAsZeros };

void write_draft(detail::FolderPlan& plan, const fs::path& draft, Elements elements,
                 const SaveOptions& options) {
  for (const auto& folder : plan.folders) fs::create_directory(draft / folder.first);
  // The largest first, so that no thread is left with a long file at the end.
  std::ranges::sort(plan.leaves, std::greater(), [](const auto& leaf) { return leaf.second.nbytes(); });

  const std::int64_t leaves = std::ssize(plan.leaves);
  detail::blocking_for(leaves + std::ssize(plan.folders), options.threads, [&](std::int64_t i, std::int64_t) {
    const fs::path name =
        i < leaves ? plan.leaves[i].first : plan.folders[i - leaves].first / layout::kMetaFile;
    const File file("save", draft / name, O_WRONLY | O_CREAT | O_EXCL);
    if (i >= leaves) {
      const std::string& text = plan.folders[i - leaves].second;
      file.write(0, text.data(), std::ssize(text));
    } else if (elements == Elements::Written) {
      write_elements(file, 0, plan.leaves[i].second);
    } else {
      file.resize(plan.leaves[i].second.nbytes());
    }
    if (options.sync) file.sync();
  });
  if (!options.sync) return;
  for (const auto& folder : plan.folders) File("save", draft / folder.first, O_RDONLY).sync();
}

TensorDict save_folder(const TensorDict& dict, const fs::path& folder, Elements elements,
                       const SaveOptions& options) {
  detail::FolderPlan plan(dict);
  return detail::with_file_errors("save", [&] {
    const detail::Replacement replacement("save", folder);
    if (fs::exists(replacement.target())) detail::check_holds_only_a_save(replacement.target());
    write_draft(plan, replacement.draft(), elements, options);
    TensorDict mapped =
        replacement.read_back([](const File& draft) { return load_folder(draft, Mapping::Shared); });
    replacement.publish(options.sync);
    return mapped.lock();
  });
}

}  // namespace

TensorDict save(const TensorDict& dict, const fs::path& folder, const SaveOptions& options) {
  return save_folder(dict, folder, Elements::Written, options);
}

TensorDict save_zeros_like(const TensorDict& like, const fs::path& folder, const SaveOptions& options) {
  return save_folder(like, folder, Elements::LeftAsZeros, options);
}

std::future<TensorDict> save_async(const TensorDict& dict, const fs::path& folder,
                                   const SaveOptions& options) {
  const fs::path target = detail::with_file_errors("save", [&] { return fs::absolute(folder); });
  return std::async(std::launch::async, save, dict.shallow_copy(), target, options);
}

}  // namespace tdict
