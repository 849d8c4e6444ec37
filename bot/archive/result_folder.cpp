#include "bot/archive/result_folder.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <map>

#include "analysis/formats/decoding.hpp"
#include "analysis/formats/json_text.hpp"
#include "analysis/formats/json_values.hpp"
#include "analysis/formats/text.hpp"
#include "bot/system/files.hpp"

namespace benchline::archive {
namespace {

bool is_hash(std::string_view word) {
  return word.size() >= 7 && word.size() <= 64 &&
         word.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::optional<std::string> hash_in(const std::string& name, const Ancestry& ancestry) {
  std::string spaced = ascii_lower(name);
  std::ranges::replace_if(
      spaced, [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
  std::string_view longest;
  for (std::string_view word : words_of(spaced)) {
    consume(word, "g");  // As `git describe` writes it.
    if (!is_hash(word)) continue;
    if (auto commit = ancestry.resolve(std::string(word))) return commit;
    // Without git's word, digits alone are more likely a date, unless they are all that the name has.
    const bool is_likely = !is_integer(word) || word.size() >= 40 || word == name.substr(0, name.find('.'));
    if (is_likely && word.size() > longest.size()) longest = word;
  }
  return longest.empty() ? std::nullopt : std::optional(std::string(longest));
}

// pytest-benchmark records the commit, and whether the checkout had changes, in the file.
std::optional<OldRun> run_stated_in(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  std::string storage;
  for (const JsonText& document : find_json_documents(plain_text(bytes, storage))) {
    for (const auto& [key, value] : json_members(document.text)) {
      if (key != "\"commit_info\"") continue;
      const auto info = nlohmann::json::parse(value);
      std::string commit = text_at(info, {"id"});
      if (is_hash(commit)) return OldRun{std::move(commit), value_at(info, {"dirty"}) == true};
    }
  }
  return std::nullopt;
}

std::string commit_of(const OldFile& file, const Ancestry& ancestry) {
  std::vector<std::filesystem::path> parts(file.label.begin(), file.label.end());
  std::ranges::reverse(parts);
  for (const auto& part : parts) {
    if (auto commit = hash_in(part.string(), ancestry)) return *commit;
  }
  if (parts.front().extension() == ".gz") parts.front() = parts.front().stem();
  parts.front() = parts.front().stem();
  for (const auto& part : parts) {
    if (auto commit = ancestry.resolve("refs/tags/" + part.string())) return *commit;
  }
  throw InputError("{}: its commit is unknown; put the hash in its name or its folder's, as in 9fceb02.json",
                   file.path.string());
}

}  // namespace

std::vector<OldRun> arrange_by_commit(std::vector<OldFile> files, const Ancestry& ancestry) {
  std::ranges::sort(files, [](const OldFile& a, const OldFile& b) {
    return ::strverscmp(a.path.c_str(), b.path.c_str()) < 0;
  });
  if (std::ranges::none_of(files, &std::string::empty, &OldFile::date))
    std::ranges::stable_sort(files, {}, &OldFile::date);

  std::vector<OldRun> runs;
  std::map<std::pair<std::string, bool>, size_t> places;
  for (const OldFile& file : files) {
    std::optional<OldRun> run = run_stated_in(file.path);
    if (!run) run = OldRun{commit_of(file, ancestry)};
    const auto [place, added] = places.try_emplace({run->commit, run->uncommitted}, runs.size());
    if (added) runs.push_back(std::move(*run));
    runs[place->second].files.push_back(file.path);
  }
  const auto position = [&](const OldRun& run) { return ancestry.position(run.commit); };
  if (std::ranges::all_of(runs, [&](const OldRun& run) { return position(run).has_value(); })) {
    std::ranges::stable_sort(runs, {}, position);
  }
  return runs;
}

}  // namespace benchline::archive
