// Saving a model's 177 MB of parameters. Nothing is flushed, so these measure the page cache.
#include "fixtures.hpp"

namespace bench {
namespace {

constexpr SaveOptions kOptions{.threads = 32, .sync = false};

struct Checkpoint {
  Checkpoint() { weights.fill_(0.5); }

  nn::Transformer module = big_model();
  TensorDict weights = nn::parameters(module);
  TensorDict flat = weights.flatten_keys();
  Scratch scratch;
};

/// Saves once beforehand, so that every timed save replaces an earlier one, however few there are.
template <class Save>
void add_overwriting(const std::string& name, Save save_model) {
  add(name, [=](State& state) {
    Checkpoint model;
    save_model(model);
    measure(state, [&] { return save_model(model); });
  });
}

/// Starting a save takes microseconds and finishing it much longer, so a loop that never waited would fill
/// the disk. Each call waits for the save before its own, which makes this the steady rate of saving.
void save_without_waiting(State& state) {
  const Checkpoint model;
  int count = 0;
  const auto start = [&] {
    return save_async(model.weights, model.scratch / std::to_string(count++), kOptions);
  };
  std::future<TensorDict> running = start();
  for (auto _ : state) {
    running.get();
    state.PauseTiming();
    std::filesystem::remove_all(model.scratch / std::to_string(count - 1));
    state.ResumeTiming();
    running = start();
  }
}

}  // namespace

void add_saving() {
  add_overwriting("save/serialize_model", [](Checkpoint& x) {
    return save(nn::parameters(x.module), x.scratch / "model", kOptions);
  });
  add_overwriting("save/serialize_weights",
                  [](Checkpoint& x) { return save(x.weights, x.scratch / "model", kOptions); });
  add("save/serialize_weights_returnearly", save_without_waiting);
  add_overwriting("save/serialize_model_pickle", [](Checkpoint& x) {
    save_safetensors(nn::parameters(x.module).flatten_keys(), x.scratch / "model", kOptions);
  });
  add_overwriting("save/serialize_weights_pickle",
                  [](Checkpoint& x) { save_safetensors(x.flat, x.scratch / "model", kOptions); });
}

}  // namespace bench
