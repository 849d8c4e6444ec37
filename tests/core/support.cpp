#include "support.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

namespace tdict::test {

Tensor counting(Dims shape, int start) {
  Tensor result = empty(shape);
  for (std::int64_t i = 0; i < result.numel(); ++i) result.data<float>()[i] = static_cast<float>(start + i);
  return result;
}

TensorDict sample_dict(int start) {
  Strings tags;
  for (int i = 0; i < 6; ++i) tags.push_back(std::to_string(start + i));
  return TensorDict({3, 2}, {{"a", counting({3, 2}, start)},
                             {{"n", "b"}, counting({3, 2, 2}, 100 + start)},
                             {"tag", strings({3, 2}, tags)}});
}

NonTensor strings(Dims shape, const Strings& texts) { return {shape, {texts.begin(), texts.end()}}; }

Strings texts(const NonTensor& data) {
  Strings result;
  for (const Datum& datum : data.values()) result.push_back(std::get<std::string>(datum));
  return result;
}

Strings paths(const TensorDict& dict, Walk walk) {
  Strings result;
  for (const Path& path : dict.nested_keys(walk)) result.push_back(path.join());
  return result;
}

testing::AssertionResult same(const Tensor& actual, const Tensor& expected) {
  if (actual.dtype() == expected.dtype() && actual.shape() == expected.shape() &&
      numbers(actual) == numbers(expected)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "got\n" << actual << "\ninstead of\n" << expected;
}

testing::AssertionResult same(const TensorDict& actual, const TensorDict& expected) {
  if (equal(actual, expected)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "shapes or values differ between\n"
                                     << actual << "\nand\n"
                                     << expected;
}

testing::AssertionResult close(const Tensor& actual, const Tensor& expected) {
  if (allclose(actual, expected, 1e-4, 1e-5)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "got\n" << actual << "\ninstead of\n" << expected;
}

testing::AssertionResult fails_with(const std::function<void()>& action, std::string_view part) {
  try {
    action();
  } catch (const Error& error) {
    if (std::string_view(error.what()).find(part) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "the message was: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

Folder::Folder() {
  std::string name = std::filesystem::temp_directory_path() / "tdict-test-XXXXXX";
  if (!mkdtemp(name.data())) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

Folder::~Folder() { std::filesystem::remove_all(path_); }

void Folder::write(const std::filesystem::path& name, const std::string& contents) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << contents;
}

std::string Folder::read(const std::filesystem::path& name) const {
  std::ifstream file(path_ / name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

Strings Folder::list(const std::filesystem::path& name) const {
  Strings names;
  for (const auto& entry : std::filesystem::directory_iterator(path_ / name)) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

int in_child_process(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    try {
      _exit(work() ? 0 : 1);
    } catch (const std::exception&) {
      _exit(2);
    }
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace tdict::test
