// tdict-peer-cases FOLDER: loads what check.py saved in FOLDER/in, and saves results for it in FOLDER/out.
#include <iostream>
#include <tdict/tdict.hpp>

namespace {

using namespace tdict;

struct Step {
  Tensor reward;
  std::string game;
  Record<Step> next;
  TDICT_RECORD(Step, reward, game, next)
};

struct Folder {
  [[nodiscard]] TensorDict in(const char* name) const { return load(path / "in" / name, Mapping::Private); }
  void out(const std::string& name, const TensorDict& dict) const {
    save(dict, path / "out" / name, {.sync = false});
  }

  std::filesystem::path path;
};

void dict_cases(const Folder& folder) {
  const TensorDict td = folder.in("dict");
  const TensorDict numbers = td.select_keys({"x", {"n", "y"}});
  folder.out("int", td(-1));
  folder.out("slices", td(Slice{1}, Slice{0, 9, 2}));
  folder.out("new_axis", td(new_axis, ellipsis, 1));
  folder.out("list", td(all, pick({2, 0, 2})));
  folder.out("two_lists", numbers(pick({3, 0}), pick({1, -1})));
  folder.out("mask", numbers(td["flag"]));
  folder.out("permute", td.permute({1, 0}));
  folder.out("reshape", numbers.transpose(0, 1).reshape({2, -1}));
  folder.out("expand", numbers.unsqueeze(1).expand({4, 2, 3}));
  folder.out("last_piece", td.split(3).back());
  folder.out("stack", stack({td, td(pick({3, 2, 1, 0})), td}, 1));
  folder.out("cat", cat({numbers(Slice{3}), numbers, numbers(Slice{0, 2})}));
  folder.out("flatten_keys", td.flatten_keys());
  folder.out("arithmetic", (numbers * numbers - 1) / 4);
  folder.out("assign",
             numbers.clone().index_put_({pick({2, 0}), Slice{1}}, numbers(Slice{0, 2}, Slice{0, 2})));
  folder.out("functions", numbers.apply([](const Tensor& x) {
    return cat({sin(x), cos(x), log(abs(x)), sqrt(abs(x)), floor(x), ceil(x), round(x), x % 0.7,
                pow(abs(x), x), clamp(x, -0.5, 0.5), prod(x, -1, KeepDims::Yes), mean(x, -1, KeepDims::Yes),
                stddev(x, -1, KeepDims::Yes), min(x, -1, KeepDims::Yes), argmin(x, -1, KeepDims::Yes)},
               -1);
  }));
}

void file_cases(const Folder& folder) {
  for (const char* name : {"dict", "dtypes", "lazy", "spaces", "robust"}) folder.out(name, folder.in(name));
  folder.out("lazy_apply", folder.in("lazy").apply([](const Tensor& x) { return x + 1; }));
  folder.out("record", Record<Step>::from_dict(folder.in("record"))(1).to_dict());
  folder.out("awkward",
             TensorDict({2}, {{"shape", ones({2})}, {"nothing", zeros({2, 0})}}).set_names({"time"}));
  save_safetensors(load_safetensors(folder.path / "in/dtypes.safetensors"),
                   folder.path / "out/dtypes.safetensors");
}

void model_cases(const Folder& folder) {
  const TensorDict weights =
      load_safetensors(folder.path / "in/model.safetensors").unflatten_keys().with_batch_shape({2});
  const TensorDict inputs = folder.in("inputs");
  const nn::Functional model(nn::Transformer(
      {.width = 24, .heads = 4, .encoder_layers = 2, .decoder_layers = 2, .feedforward_width = 40}));
  const Tensor causal = arange(5).unsqueeze(1) >= arange(5);
  const auto run = [&](const TensorDict& own) {
    return model(own, inputs["source"], inputs["target"], causal);
  };
  folder.out("transformer", TensorDict({}, {{"first", run(weights(0))}, {"mapped", vmap(run)(weights)}}));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: tdict-peer-cases FOLDER\n";
    return 2;
  }
  for (const auto cases : {dict_cases, file_cases, model_cases}) cases({argv[1]});
}
