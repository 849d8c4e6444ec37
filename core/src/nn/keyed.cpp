#include "tdict/nn/keyed.hpp"

#include "base/fail.hpp"

namespace tdict::nn {
namespace {

struct Steps {
  void operator()(TensorDict& dict) const {
    for (const KeyedModule& module : modules) module(dict);
  }
  void visit_parameters(ParameterVisitor& visit) { visit.numbered(modules); }

  std::vector<KeyedModule> modules;
};

bool lists(const std::vector<Path>& paths, const Path& path) { return std::ranges::count(paths, path) > 0; }

}  // namespace

KeyedModule::Tensors KeyedModule::dispatch(Span<Tensor> inputs) const {
  if (inputs.size() != std::ssize(in_keys_)) {
    detail::fail("dispatch", "got ", inputs.size(), " tensors for ", in_keys_.size(), " input keys");
  }
  TensorDict dict;
  for (int i = 0; i < inputs.size(); ++i) dict.set(in_keys_[i], inputs[i]);
  body_(dict, *this);
  Tensors outputs;
  for (const Path& key : out_keys_) outputs.push_back(dict.tensor(key));
  return outputs;
}

void KeyedModule::write(TensorDict& dict, Span<Tensor> outputs) const {
  if (outputs.size() != std::ssize(out_keys_)) {
    detail::fail("KeyedModule", "the function gave ", outputs.size(), " tensors for ", out_keys_.size(),
                 " output keys");
  }
  if (outputs.size() == 1) {
    dict.set(out_keys_[0], outputs[0]);
    return;
  }
  // Through one update, so that the dict gets all outputs or none.
  TensorDict all = dict.empty_copy();
  for (int i = 0; i < outputs.size(); ++i) all.set(out_keys_[i], outputs[i]);
  dict.update(all);
}

void KeyedModule::fail_input_count() const {
  detail::fail("KeyedModule", "the function does not take ", in_keys_.size(),
               " tensors, one for each input key");
}

KeyedModule sequence(std::vector<KeyedModule> modules) {
  std::vector<Path> in_keys;
  std::vector<Path> out_keys;
  for (const KeyedModule& module : modules) {
    for (const Path& key : module.in_keys()) {
      if (!lists(in_keys, key) && !lists(out_keys, key)) in_keys.push_back(key);
    }
    for (const Path& key : module.out_keys()) {
      std::erase(out_keys, key);
      out_keys.push_back(key);
    }
  }
  return {std::move(in_keys), std::move(out_keys), Steps{std::move(modules)}};
}

}  // namespace tdict::nn
