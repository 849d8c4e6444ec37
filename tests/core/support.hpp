// Assertions and fixtures that tdict's tests share.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <tdict/tdict.hpp>
#include <vector>

namespace tdict::test {

using Sizes = std::vector<std::int64_t>;
using Numbers = std::vector<double>;
using Strings = std::vector<std::string>;

inline Sizes sizes(Dims dims) { return {dims.begin(), dims.end()}; }
inline Numbers numbers(const Tensor& tensor) { return tensor.to_vector<double>(); }

/// float32 `start`, `start + 1`, ... in the given shape.
Tensor counting(Dims shape, int start = 0);

/// Batch [3, 2], with the tensors "a" and "n.b" and a different string for each element under "tag".
TensorDict sample_dict(int start = 0);

NonTensor strings(Dims shape, const Strings& texts);
Strings texts(const NonTensor& data);
/// All paths of the tree, joined by dots.
Strings paths(const TensorDict& dict, Walk walk = Walk::All);

testing::AssertionResult same(const Tensor& actual, const Tensor& expected);
testing::AssertionResult same(const TensorDict& actual, const TensorDict& expected);
testing::AssertionResult close(const Tensor& actual, const Tensor& expected);
testing::AssertionResult fails_with(const std::function<void()>& action, std::string_view part);

/// A new folder that is removed with everything in it.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  ~Folder();

  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  /// Makes any folders on the way.
  void write(const std::filesystem::path& name, const std::string& contents) const;
  [[nodiscard]] std::string read(const std::filesystem::path& name) const;
  [[nodiscard]] Strings list(const std::filesystem::path& name = "") const;

 private:
  std::filesystem::path path_;
};

/// Runs `work` in a forked process, and returns its exit status, or 128 plus the signal that ended it.
int in_child_process(const std::function<bool()>& work);

}  // namespace tdict::test

/// Expects an `Error` whose message contains `part`.
#define EXPECT_REFUSED(part, ...) EXPECT_TRUE(::tdict::test::fails_with([&] { (void)(__VA_ARGS__); }, part))
