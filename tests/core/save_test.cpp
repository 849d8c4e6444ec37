// Saving and loading in both formats, and sharing memory between processes.
#include <sys/resource.h>

#include <cmath>
#include <csignal>

#include "support.hpp"

namespace tdict::test {
namespace {

namespace fs = std::filesystem;

constexpr SaveOptions kQuick{.threads = 1, .sync = false};

class EitherFormat : public testing::TestWithParam<bool> {
 protected:
  void store(const TensorDict& dict) const {
    if (GetParam()) return save_safetensors(dict, folder / "dict", kQuick);
    save(dict, folder / "dict", kQuick);
  }
  [[nodiscard]] TensorDict fetch() const {
    return GetParam() ? load_safetensors(folder / "dict") : load(folder / "dict");
  }

  [[nodiscard]] TensorDict round_trip(const TensorDict& dict) const {
    store(dict);
    TensorDict loaded = fetch();
    EXPECT_TRUE(same(loaded, dict));
    EXPECT_EQ(loaded.nested_keys(), dict.nested_keys());
    return loaded;
  }

  Folder folder;
};

INSTANTIATE_TEST_SUITE_P(Save, EitherFormat, testing::Bool(),
                         [](const auto& test) { return test.param ? "Safetensors" : "Folder"; });

TEST_P(EitherFormat, KeepsValuesTypesKeyOrderAndNames) {
  TensorDict dict = sample_dict().set_names({"time", "env"}).transpose(0, 1);
  for (const DTypeInfo& type : kDTypes) dict.set({"types", type.name}, counting({2, 3}).to(type.dtype));
  dict.set("broadcast", scalar(5).expand({2, 3, 4}))
      .set("no elements", zeros({2, 3, 0}))
      .set("bare", TensorDict({2, 3, 7}));
  const TensorDict loaded = round_trip(dict);
  EXPECT_EQ(loaded.dict("n").names(), (Strings{"env", "time"}));
  for (const DTypeInfo& type : kDTypes) EXPECT_EQ(loaded.tensor({"types", type.name}).dtype(), type.dtype);
}

TEST_P(EitherFormat, KeepsEveryKindOfNonTensorValue) {
  const std::vector<Datum> values{{}, true, INT64_MIN, 0.1, "é\n\"", Json{R"([1,{"a":2}])"}};
  TensorDict dict({2}, {{"each", NonTensor({2, 3}, values)}, {"none", NonTensor({2, 0}, {})}});
  for (const Datum& value : values) dict.set(std::to_string(value.index()), NonTensor(value));
  EXPECT_EQ(round_trip(dict).non_tensor("each").values(), values);
  EXPECT_REFUSED("at \"x\": JSON cannot hold", store(dict.set("x", NonTensor(HUGE_VAL))));
  EXPECT_REFUSED("invalid UTF-8", store(dict.set("x", "\xFF")));
}

TEST_P(EitherFormat, KeepsAnyKeyAndWritesNothingOutsideItsTarget) {
  Strings keys{"shape", "shape_0",  "device", "_type", "_names",       "meta.json",
               "x",     "x.memmap", "a/b",    "a%2Fb", "a b",          "../escape",
               "..",    ".",        "",       "n.x",   "__metadata__", "ключ"};
  keys.insert(keys.end(), {std::string("nul\0byte", 8), std::string(300, 'k')});
  TensorDict leaves;
  TensorDict dicts;
  for (int i = 0; const std::string& key : keys) {
    leaves.set(key, scalar(++i));
    dicts.set({key, "x"}, scalar(i));
  }
  std::ignore = round_trip(leaves.set("n", dicts));
  EXPECT_EQ(folder.list(), (Strings{"dict"}));
}

TEST_P(EitherFormat, TheDeepestDictComesBack) {
  Path path;
  while (path.size() < kMaxDepth) path.push_back("n");
  const Json deep{std::string(100, '[') + std::string(100, ']')};
  std::ignore = round_trip(TensorDict().set(path, NonTensor(deep)));
}

TEST_P(EitherFormat, AShorterLazyStackReplacesALongerOne) {
  const TensorDict other = sample_dict().set("own", ones({3, 2, 9}));
  store(lazy_stack({other, other, other}));
  const TensorDict loaded = round_trip(lazy_stack({sample_dict(), other}, 1));
  EXPECT_EQ(sizes(loaded.shape()), (Sizes{3, 2, 2}));
  EXPECT_TRUE(same(loaded.members()[1], other));
}

TEST_P(EitherFormat, CanReplaceTheFilesThatTheDictItselfMaps) {
  const TensorDict old = round_trip(sample_dict());
  fs::permissions(folder / "dict", fs::perms::owner_all);
  std::ignore = round_trip(old(Slice{1}));
  EXPECT_TRUE(same(old, sample_dict()));
  EXPECT_EQ(fs::status(folder / "dict").permissions(), fs::perms::owner_all);
}

TEST_P(EitherFormat, ASaveThatFailsOrIsKilledMidwayLeavesTheOldDataWhole) {
  store(sample_dict());
  const TensorDict larger = sample_dict(50).set("large", ones({3, 2, 10'000}));
  const auto save_with_little_room = [&](sighandler_t on_full) {
    return in_child_process([&] {
      const rlimit room{10'000, 10'000};
      setrlimit(RLIMIT_FSIZE, &room);
      std::signal(SIGXFSZ, on_full);
      return static_cast<bool>(fails_with([&] { store(larger); }, "File too large"));
    });
  };
  EXPECT_EQ(save_with_little_room(SIG_IGN), 0);
  EXPECT_EQ(folder.list(), (Strings{"dict"}));
  EXPECT_EQ(save_with_little_room([](int) { raise(SIGKILL); }), 128 + SIGKILL);
  EXPECT_TRUE(same(fetch(), sample_dict()));
}

TEST_P(EitherFormat, RefusesToReplaceAFolderWithOtherFiles) {
  folder.write("dict/thesis.tex", "years of work");
  EXPECT_REFUSED(GetParam() ? "is not a file" : "not part of a saved dict", store(sample_dict()));
  folder.write("dict/meta.json", "{}");
  EXPECT_REFUSED("save", store(sample_dict()));
  EXPECT_EQ(folder.read("dict/thesis.tex"), "years of work");
}

TEST_P(EitherFormat, WhatCouldNotBeLoadedIsNotSaved) {
  store(sample_dict());
  const TensorDict root;
  TensorDict innermost = root;
  for (int depth = 0; depth < kMaxDepth + 9; ++depth) innermost = innermost.set("n", TensorDict()).dict("n");
  EXPECT_REFUSED("nothing was saved", store(root));
  EXPECT_TRUE(same(fetch(), sample_dict()));
}

TEST(Save, RefusesToDeleteWhatTheMetadataDoesNotList) {
  const Folder folder;
  save(sample_dict(), folder / "run", kQuick);
  save(sample_dict(), folder / "run/eval", kQuick);
  EXPECT_REFUSED("run/eval", save(sample_dict(), folder / "run", kQuick));
  folder.write("run/eval/n/mine.memmap", "1234");
  EXPECT_REFUSED("mine.memmap", save(sample_dict(), folder / "run/eval", kQuick));
  folder.write("notes/meta.json", R"({"author":"me"})");
  EXPECT_REFUSED("not part of a saved dict", save(sample_dict(), folder / "notes", kQuick));
}

TEST(Load, TwoMappingsOfAFileAreKnownToOverlapUntilItIsReplaced) {
  const Folder folder;
  const TensorDict dict({}, {{"x", counting({3, 3})}});
  const Tensor x = save(dict, folder / "dict", kQuick)["x"];
  x.copy_(load(folder / "dict").tensor("x").transpose(0, 1));
  EXPECT_TRUE(same(x, counting({3, 3}).transpose(0, 1)));
  EXPECT_EQ(location(x).value().file, fs::canonical(folder / "dict/x.memmap"));
  save(dict, folder / "dict", kQuick);
  EXPECT_FALSE(location(x));
}

TEST(Load, AWriteThatTheFilesWouldGetOnlyPartOfIsRefused) {
  const Folder folder;
  TensorDict mapped = save(sample_dict(), folder / "dict", kQuick);
  EXPECT_REFUSED("in this process only", mapped.index_put_({0}, sample_dict()(1)));
  EXPECT_TRUE(same(mapped, sample_dict()));
  EXPECT_TRUE(same(mapped.index_put_({0}, sample_dict()(0) + 1), load(folder / "dict")));
}

TEST(Save, WritesTensordictsLayout) {
  const Folder folder;
  const TensorDict dict({2}, {{"z", tensor<std::uint8_t>({'h', 'i'})}, {{"n", "s"}, "text"}});
  EXPECT_TRUE(save(dict, folder / "new/dict/").is_locked());
  EXPECT_EQ(folder.read("new/dict/z.memmap"), "hi");
  EXPECT_EQ(
      folder.read("new/dict/meta.json"),
      R"({"z":{"device":"cpu","dtype":"torch.uint8","is_nested":false,"shape":[2]},"n":{"type":"TensorDict"},)"
      R"("shape":[2],"device":"cpu","_type":"<class 'tensordict._td.TensorDict'>"})");
  EXPECT_EQ(folder.read("new/dict/n/s/meta.json"),
            R"({"data":"text","_is_non_tensor":true,"_metadata":null,)"
            R"("_type":"<class 'tensordict.tensorclass.NonTensorData'>"})");
}

TEST(Save, EscapesFileNamesOnlyWhereAKeyHasASlash) {
  const Folder folder;
  save(TensorDict({}, {{"a b", scalar(1)}, {{"n", "a b"}, scalar(1)}, {{"n", "a/b"}, scalar(1)}}),
       folder / "dict", kQuick);
  EXPECT_EQ(folder.list("dict"), (Strings{"a b.memmap", "meta.json", "n"}));
  EXPECT_EQ(folder.list("dict/n"), (Strings{"a%20b.memmap", "a%2Fb.memmap", "meta.json"}));
}

TEST(Load, WritesReachTheFilesUnlessTheMappingIsPrivate) {
  const Folder folder;
  const TensorDict saved = save_zeros_like(sample_dict()(0, 0).expand({5}), folder / "dict", kQuick);
  load(folder / "dict", Mapping::Private).fill_(9);
  EXPECT_EQ(in_child_process([&] { return load(folder / "dict").tensor("a")(3).fill_(1).defined(); }), 0);
  EXPECT_EQ(numbers(saved["a"]), (Numbers{0, 0, 0, 1, 0}));
}

TEST(SharedMemory, IsSeenByAForkedProcessAndThroughItsLocation) {
  TensorDict dict = sample_dict();
  EXPECT_FALSE(location(dict["a"]));
  EXPECT_TRUE(same(dict.share_memory(), sample_dict()));
  EXPECT_TRUE(dict.is_locked());
  const Location place = *location(dict.tensor({"n", "b"})(2));
  EXPECT_EQ(in_child_process([&] {
              dict["a"] += 1;
              return map_file(place.file, {4}, DType::Float32, place.offset).fill_(0).defined();
            }),
            0);
  EXPECT_TRUE(same(dict["a"], counting({3, 2}, 1)));
  EXPECT_EQ(numbers(dict.tensor({"n", "b"})(all, 0, 0)), (Numbers{100, 104, 0}));
}

TEST(MappedTensor, ViewsAFile) {
  const Folder folder;
  create_file(folder / "x", {3}, DType::UInt8).copy_(mapped_copy(arange('a', 'd')));
  EXPECT_EQ(folder.read("x"), "abc");
  EXPECT_REFUSED("File exists", create_file(folder / "x", {1}));
  EXPECT_REFUSED("has 3 bytes, but float32 [1] at offset 0 needs 4",
                 map_file(folder / "x", {1}, DType::Float32));
  EXPECT_EQ(mapped_zeros({0, 2}).numel(), 0);
}

}  // namespace
}  // namespace tdict::test
