// Loading files that another program wrote, or that are damaged.
#include <sys/stat.h>

#include "reference.hpp"

namespace tdict::test {
namespace {

std::string dict_metadata(const std::string& entries) {
  return "{" + entries + R"(,"shape":[],"device":"None","_type":"<class 'tensordict._td.TensorDict'>"})";
}

std::string leaf_metadata(const std::string& key, const std::string& shape = "[2]",
                          const std::string& type = "uint8") {
  return dict_metadata('"' + key + R"(":{"shape":)" + shape + R"(,"dtype":"torch.)" + type + "\"}");
}

std::string safetensors_file(const std::string& header, const std::string& data) {
  const std::uint64_t length = header.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + header + data;
}

class ForeignFiles : public testing::Test {
 protected:
  [[nodiscard]] TensorDict load_with(const std::string& metadata) const {
    folder.write("dict/meta.json", metadata);
    return load(folder / "dict");
  }
  [[nodiscard]] TensorDict load_file(const std::string& contents) const {
    std::filesystem::remove(folder / "file");
    folder.write("file", contents);
    return load_safetensors(folder / "file");
  }

  Folder folder;
};

TEST_F(ForeignFiles, TensordictsOwnOdditiesAreRead) {
  folder.write("dict/x.memmap", "\1\7 left over from a longer tensor");
  EXPECT_EQ(numbers(load_with("\xEF\xBB\xBF" + leaf_metadata("x") + "\r\n")["x"]), (Numbers{1, 7}));
  EXPECT_EQ(load_with(leaf_metadata("x", "[2]", "bool")).tensor("x").to_vector<bool>(),
            (std::vector{true, true}));
  EXPECT_EQ(sizes(load_with(leaf_metadata("no_file", "[2,0]"))["no_file"].shape()), (Sizes{2, 0}));
  EXPECT_TRUE(load_with(dict_metadata(R"("from_a_later_version":5)")).keys().empty());
}

TEST_F(ForeignFiles, NothingGoesMissingSilently) {
  EXPECT_REFUSED("load at \"x\": cannot open", load_with(leaf_metadata("x")));
  EXPECT_REFUSED("load at \"n\": cannot open", load_with(dict_metadata(R"("n":{"type":"TensorDict"})")));
  folder.write("dict/x.memmap", "1");
  EXPECT_REFUSED("has 1 bytes, but uint8 [2] at offset 0 needs 2", load_with(leaf_metadata("x")));
  EXPECT_REFUSED("is not valid", load_with(dict_metadata(R"("x":5)")));
  folder.write("dict/shape.memmap", "1");
  EXPECT_REFUSED("overwrote the metadata of the entry \"shape\"", load_with(leaf_metadata("x", "[1]")));

  save(lazy_stack(sample_dict().unbind()), folder / "lazy", {.sync = false});
  std::filesystem::remove_all(folder / "lazy/1");
  EXPECT_REFUSED("load at \"1\": cannot open", load(folder / "lazy"));
}

TEST_F(ForeignFiles, NothingOutsideTheFolderIsRead) {
  folder.write("other.memmap", "12");
  folder.write("meta.json", leaf_metadata("other"));
  EXPECT_REFUSED("is not a name within", load_with(leaf_metadata("../other")));
  EXPECT_REFUSED("is not a name within", load_with(leaf_metadata(folder / "other")));
  EXPECT_REFUSED("is not a name within", load_with(dict_metadata(R"("..":{"type":"TensorDict"})")));

  std::filesystem::create_symlink("../other.memmap", folder / "dict/link.memmap");
  std::filesystem::create_symlink("..", folder / "dict/up");
  EXPECT_REFUSED("cannot follow the link", load_with(leaf_metadata("link")));
  EXPECT_REFUSED("load at \"up\"", load_with(dict_metadata(R"("up":{"type":"TensorDict"})")));
  ASSERT_EQ(mkfifo((folder / "dict/pipe.memmap").c_str(), 0600), 0);
  EXPECT_REFUSED("is not a regular file", load_with(leaf_metadata("pipe")));
}

TEST_F(ForeignFiles, BadMetadataIsNamed) {
  EXPECT_REFUSED("meta.json is not valid", load_with("{\"x\":"));
  EXPECT_REFUSED("meta.json is not valid", load_with("[]"));
  EXPECT_REFUSED("nested more than", load_with(std::string(100'000, '[')));
  EXPECT_REFUSED("the same key twice", load_with(dict_metadata(R"("shape":[1])")));
  EXPECT_REFUSED("-1 is not a valid size", load_with(leaf_metadata("x", "[-1]")));
  EXPECT_REFUSED("too many elements", load_with(leaf_metadata("x", "[4294967296,4294967296]")));
  EXPECT_REFUSED("\"torch.complex64\" is not supported", load_with(leaf_metadata("x", "[1]", "complex64")));
  EXPECT_REFUSED("ragged", load_with(dict_metadata(R"("x":{"is_nested":true})")));
  EXPECT_REFUSED(
      "pickle",
      load_with(R"({"_type":"<class 'tensordict.tensorclass.NonTensorStack'>","data":"pickle.pkl"})"));

  std::filesystem::path deep = "dict";
  for (int depth = 0; depth < 3 * kMaxDepth; ++depth, deep /= "n") {
    folder.write(deep / "meta.json", dict_metadata(R"("n":{"type":"TensorDict"})"));
  }
  EXPECT_REFUSED("nested only 128 deep", load(folder / "dict"));
}

TEST_F(ForeignFiles, SafetensorsMayBeUnalignedButMustTileTheFile) {
  const auto header = [](const std::string& offsets) {
    return R"({"a.b":{"dtype":"I16","shape":[1],"data_offsets":)" + offsets +
           R"(},"c":{"dtype":"U8","shape":[],"data_offsets":[0,1]}})";
  };
  for (const char* padding : {"", " "}) {
    EXPECT_EQ(load_file(safetensors_file(header("[1,3]") + padding, "\5\1\1")).tensor("a.b").item<int>(),
              257);
  }
  EXPECT_REFUSED("\"a.b\" is at bytes 0 to 2", load_file(safetensors_file(header("[0,2]"), "\5\1\1")));
  EXPECT_REFUSED("the file has 2 after its header", load_file(safetensors_file(header("[1,3]"), "\5\1")));
  EXPECT_REFUSED("belong to no tensor", load_file(safetensors_file(header("[1,3]"), "\5\1\1\1")));
  const std::string unlisted = R"({"__metadata__":{"tdict":"{\"shape\":[],\"entries\":[]}"},)";
  EXPECT_REFUSED("does not say where",
                 load_file(safetensors_file(unlisted + header("[1,3]").substr(1), "123")));
  EXPECT_REFUSED("is not a safetensors file", load_file("this is some text"));
  EXPECT_REFUSED("too early", load_file(""));
}

std::string damaged(Chance& chance, std::string text) {
  constexpr std::string_view kLikely = "0123456789-[]{}\",:.ae\xFF";
  for (std::int64_t count = chance.between(1, 2); count > 0; --count) {
    text[chance.between(0, std::ssize(text) - 1)] = kLikely[chance.between(0, std::ssize(kLikely) - 1)];
  }
  return chance.one_in(10) ? text.substr(0, chance.between(0, std::ssize(text))) : text;
}

TEST_F(ForeignFiles, RandomDamageGivesAUsableDictOrAnError) {
  const TensorDict dict = sample_dict().set("lazy", lazy_stack(sample_dict().unbind())).set_names({"t", "e"});
  save(dict, folder / "dict", {.sync = false});
  save_safetensors(dict, folder / "file", {.sync = false});
  const std::string file = folder.read("file");
  int refused = 0;
  const auto use = [&](const std::function<TensorDict()>& load_it) {
    try {
      const TensorDict loaded = load_it();
      EXPECT_EQ(paths(loaded.clone()), paths(loaded));
    } catch (const Error&) {
      ++refused;
    }
  };
  for_all(200, [&](Chance& chance) {
    const char* name = chance.one_of({"dict/meta.json", "dict/tag/meta.json", "dict/lazy/meta.json"});
    const std::string intact = folder.read(name);
    folder.write(name, damaged(chance, intact));
    use([&] { return load(folder / "dict"); });
    folder.write(name, intact);
    use([&] { return load_file(damaged(chance, file)); });
  });
  EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace tdict::test
