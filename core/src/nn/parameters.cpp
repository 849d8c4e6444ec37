#include "tdict/nn/parameters.hpp"

#include "dict/lazy.hpp"
#include "dict/place.hpp"

namespace tdict::nn {
namespace {

using detail::DictNode;
using detail::fail;
using detail::node_of;

constexpr std::string_view kSwap = "ParameterScope";

template <class Function>
void for_each_parameter(ModuleRef module, const Function& function) {
  struct Visitor final : ParameterVisitor {
    explicit Visitor(const Function& f) : call(f) {}
    void on_parameter(std::string_view /*name*/, Tensor& parameter) override { call(parameter); }
    const Function& call;
  } visitor(function);
  module.accept(visitor);
}

void check_same_shape(const Tensor& parameter, const Tensor& replacement) {
  if (parameter.shape() != replacement.shape()) {
    fail(kSwap, "shape ", replacement.shape(), " cannot replace the parameter's ", parameter.shape());
  }
}

class Collector final : public ParameterVisitor {
 public:
  explicit Collector(ModuleRef module) { module.accept(*this); }
  [[nodiscard]] TensorDict result() const { return levels_[0].dict; }

 private:
  struct Level {
    std::string_view name;
    TensorDict dict;
  };

  void on_parameter(std::string_view name, Tensor& parameter) override {
    levels_.back().dict.set(name, parameter);
  }
  void enter(std::string_view name) override { levels_.push_back({name, {}}); }
  void leave() override {
    const Level done = levels_.back();
    levels_.resize(levels_.size() - 1);
    if (node_of(done.dict).size() > 0) levels_.back().dict.set(done.name, done.dict);
  }

  SmallVector<Level, 8> levels_{Level{}};
};

/// Walks a module and a dict together, and pairs each parameter with its replacement.
class Matcher final : public ParameterVisitor {
 public:
  Matcher(ModuleRef module, const TensorDict& replacements, Missing missing) : missing_(missing) {
    open({}, &replacements);
    module.accept(*this);
    leave();
  }

  ParameterScope::Swaps swaps;

 private:
  struct Level {
    std::string_view name;
    detail::Ref<DictNode> node;  // Null if the dict has nothing for this part of the module.
    int first_used;              // Where this level's entries start in `used_`.
  };

  void open(std::string_view name, const TensorDict* dict) {
    levels_.push_back(
        {name, dict ? detail::densified(*dict).handle() : detail::Ref<DictNode>(), used_.size()});
  }

  template <class T>
  const T* use(std::string_view name) {
    const DictNode* node = levels_.back().node.get();
    const int position = node ? node->find(name) : detail::kAbsent;
    const T* found = position == detail::kAbsent ? nullptr : node->values[position].get_if<T>();
    if (found) used_.push_back(position);
    return found;
  }

  [[nodiscard]] Path path_to(std::string_view name) const {
    Path path;
    for (const Level& level : Span<Level>(levels_).from(1)) path.push_back(level.name);
    return path / name;
  }

  void on_parameter(std::string_view name, Tensor& parameter) override {
    const auto* replacement = use<Tensor>(name);
    if (!replacement && missing_ == Missing::Throw) fail(kSwap, "the dict has no tensor for ", path_to(name));
    if (!replacement) return;
    if (parameter.shape() != replacement->shape()) {
      detail::under_path(path_to(name), [&] { check_same_shape(parameter, *replacement); });
    }
    swaps.emplace_back(&parameter, *replacement);
  }

  void enter(std::string_view name) override { open(name, use<TensorDict>(name)); }

  void leave() override {
    const Level& level = levels_.back();
    const Span<int> used = Span<int>(used_).from(level.first_used);
    for (int position = 0; level.node && used.size() < level.node->size(); ++position) {
      if (std::ranges::find(used, position) == used.end()) {
        fail(kSwap, "the module has no parameter or part ", path_to(level.node->key(position)));
      }
    }
    used_.resize(level.first_used);
    levels_.resize(levels_.size() - 1);
  }

  Missing missing_;
  SmallVector<Level, 8> levels_;
  SmallVector<int, 32> used_;
};

ParameterScope::Swaps match_in_order(ModuleRef module, Span<Tensor> replacements) {
  ParameterScope::Swaps swaps;
  for_each_parameter(module, [&](Tensor& parameter) { swaps.emplace_back(&parameter, Tensor()); });
  if (swaps.size() != replacements.size()) {
    fail(kSwap, "the module has ", swaps.size(), " parameters, but the list has ", replacements.size());
  }
  for (int i = 0; i < swaps.size(); ++i) {
    check_same_shape(*swaps[i].first, replacements[i]);
    swaps[i].second = replacements[i];
  }
  return swaps;
}

/// Presents one level of a dict as a module.
struct DictParts {
  void visit_parameters(ParameterVisitor& visit) const {
    for (int i = 0; i < node.size(); ++i) {
      if (auto* tensor = node.values[i].get_if<Tensor>()) {
        visit(node.key(i), *tensor);
      } else if (const auto* child = node.values[i].get_if<TensorDict>()) {
        DictParts parts{node_of(*child)};
        visit(node.key(i), parts);
      }
    }
  }

  DictNode& node;
};

}  // namespace

// Without batch dimensions, so that no replacement of a parameter can contradict them.
ParameterDict::ParameterDict(const TensorDict& dict) {
  for (const auto& [path, value] : dict.to_dense().nested_items(Walk::Leaves)) dict_.set(path, value);
  dict_.lock();
}

void ParameterDict::visit_parameters(ParameterVisitor& visit) {
  DictParts{node_of(dict_)}.visit_parameters(visit);
}

TensorDict parameters(ModuleRef module) { return Collector(module).result(); }

std::vector<Tensor> parameter_list(ModuleRef module) {
  std::vector<Tensor> list;
  for_each_parameter(module, [&](const Tensor& parameter) { list.push_back(parameter); });
  return list;
}

void transform_parameters(ModuleRef module, detail::FunctionRef<Tensor(const Tensor&)> function) {
  for_each_parameter(module, [&](Tensor& parameter) { parameter = function(parameter); });
}

ParameterScope::ParameterScope(ModuleRef module, const TensorDict& replacements, Missing missing)
    : ParameterScope(Matcher(module, replacements, missing).swaps) {}

ParameterScope::ParameterScope(ModuleRef module, Span<Tensor> replacements)
    : ParameterScope(match_in_order(module, replacements)) {}

ParameterScope::ParameterScope(Swaps swaps) : swaps_(std::move(swaps)) {
  for (auto& [parameter, other] : swaps_) std::swap(*parameter, other);
}

ParameterScope::~ParameterScope() {
  // Backwards, in case a part was visited twice.
  for (int i = swaps_.size() - 1; i >= 0; --i) std::swap(*swaps_[i].first, swaps_[i].second);
}

}  // namespace tdict::nn
