// Saving and loading dicts: as folders in tensordict's memory-mapped layout, or as safetensors files.
//
// A save is built beside its target and takes its place in one step, so an interrupted one leaves the old
// data whole. Dicts loaded from the old data keep seeing it. Loading trusts nothing that it reads: a
// damaged file is an `Error`, and links inside a folder are not followed.
#pragma once

#include <filesystem>
#include <future>

#include "tdict/mapped.hpp"
#include "tdict/value.hpp"

namespace tdict {

struct SaveOptions {
  /// The files written at once. More than the processors helps where each write waits for the device.
  int threads = 8;
  /// Whether to wait until the device has the data. Without that a save still survives a killed process,
  /// but not a power cut; turn it off for scratch data.
  bool sync = true;
};

/// Saves `dict` and returns a locked copy that maps the new files.
/// Refuses to replace a folder that holds anything but an earlier save.
TensorDict save(const TensorDict& dict, const std::filesystem::path& folder, const SaveOptions& options = {});

/// As `save`, on another thread. The dict may be restructured at once, but its tensors must not be written
/// to until the future is ready. Destroying the future waits for that.
[[nodiscard]] std::future<TensorDict> save_async(const TensorDict& dict, const std::filesystem::path& folder,
                                                 const SaveOptions& options = {});

/// As `save` of `zeros_like(like)`, but no element is written, so it suits buffers larger than memory:
/// `save_zeros_like(step.expand({1'000'000}), folder)`.
TensorDict save_zeros_like(const TensorDict& like, const std::filesystem::path& folder,
                           const SaveOptions& options = {});

/// Maps a folder that `save` or tensordict's `memmap` wrote. Pickled values and ragged tensors are refused.
[[nodiscard]] TensorDict load(const std::filesystem::path& folder, Mapping mapping = Mapping::Shared);

/// Saves the tensors under their dotted paths, and everything else about the dict in the file's metadata.
void save_safetensors(const TensorDict& dict, const std::filesystem::path& file,
                      const SaveOptions& options = {});

/// Maps a safetensors file privately. One that another program wrote gives a flat dict without batch
/// dimensions; see `unflatten_keys`.
[[nodiscard]] TensorDict load_safetensors(const std::filesystem::path& file);

}  // namespace tdict
