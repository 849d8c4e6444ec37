// Operations on the whole of a deep tree, none of which copies elements.
#include "fixtures.hpp"

namespace bench {
namespace {

void add_locking(const std::string& suffix, TensorDict (*tree)()) {
  add_fresh("tree/lock" + suffix, tree, [](TensorDict& dict) { return dict.lock().unbind(0); });
  add_fresh(
      "tree/unlock" + suffix, [=] { return tree().lock(); },
      [](TensorDict& dict) { return dict.unlock().unbind(0); });
}

}  // namespace

void add_trees() {
  add_locking("_nested", deep_tree);
  add_locking("_stack_nested", stacked_tree);

  add("tree/flatten_speed", deep_tree, [](const TensorDict& dict) { return dict.flatten_keys(); });
  add(
      "tree/unflatten_speed", [] { return deep_tree().flatten_keys(); },
      [](const TensorDict& dict) { return dict.unflatten_keys(); });

  const auto with_path = [] { return std::pair(deep_tree(), last_leaf()); };
  add("tree/select_nested", with_path, [](const auto& x) { return x.first.select_keys({x.second}); });
  add("tree/exclude_nested", with_path, [](const auto& x) { return x.first.exclude_keys({x.second}); });
  add("tree/empty[True]", deep_tree, [](const TensorDict& dict) { return dict.skeleton(); });
  add("tree/empty[False]", deep_tree, [](const TensorDict& dict) { return dict.empty_copy(); });

  const auto unbind = [](int dim) { return [=](const TensorDict& dict) { return dict.unbind(dim); }; };
  add("tree/unbind_speed", deep_tree, unbind(0));
  add("tree/unbind_speed_stack0", stacked_tree, unbind(0));
  add("tree/unbind_speed_stack1", stacked_tree, unbind(1));

  const auto wider = [] { return deep({3, 20}); };
  add("tree/split", wider, [](const TensorDict& dict) { return dict.split(2, 1); });
  add("tree/chunk", wider, [](const TensorDict& dict) { return dict.chunk(10, 1); });
}

}  // namespace bench
