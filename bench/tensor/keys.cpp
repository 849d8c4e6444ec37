// Setting, listing and looking up entries, in a wide dict and in two deep ones.
#include "fixtures.hpp"

namespace bench {
namespace {

using MakeTree = TensorDict (*)();

TensorDict wide() { return numbered_leaves({3, 4}, 100); }

struct Lookup {
  TensorDict dict;
  Path path;
};

auto lookup(MakeTree tree, const Path& path) {
  return [=] { return Lookup{tree(), path}; };
}

void add_setting(const std::string& name, MakeTree tree) {
  struct Store {
    TensorDict dict;
    Path path;
    Tensor value;
  };
  const auto absent = [=] {
    Store store{tree()};
    for (int key = 20; key > 0; --key) store.path.push_back(std::to_string(key));
    store.value = zeros(store.dict.shape());
    return store;
  };
  const auto present = [=] {
    Store store = absent();
    // An equal tensor and not the same one, which the library would see that it need not copy.
    store.dict.set(store.path, store.value.clone());
    return store;
  };
  add(name, absent, [](Store& x) { x.dict.set(x.path, x.value); });
  add(name + "_inplace", present, [](Store& x) { x.dict.set_(x.path, x.value); });
}

template <class Flat, class Nested>
void add_listing(const std::string& name, Flat flat, Nested nested) {
  add(name, wide, flat);
  for (const auto& [infix, make] :
       {std::pair<std::string, MakeTree>{"_nested", deep_tree}, {"_stack_nested", stacked_tree}}) {
    const auto add_walk = [&, tree = make](const std::string& variant, Walk walk, bool locked) {
      add(
          variant, [=] { return locked ? tree().lock() : tree(); },
          [=](const TensorDict& dict) { return nested(dict, walk); });
    };
    add_walk(name + infix, Walk::All, false);
    add_walk(name + infix + "_locked", Walk::All, true);
    add_walk(name + infix + "_leaf", Walk::Leaves, false);
  }
}

void add_membership(const std::string& name, MakeTree tree, const Path& path, Walk walk) {
  add(name, lookup(tree, path), [=](const Lookup& x) { return x.dict.contains(x.path, walk); });
}

void add_nested_membership(const std::string& name, MakeTree tree) {
  add_membership(name, tree, "a", Walk::All);
  add_membership(name + "_leaf", tree, "a", Walk::Leaves);
  add_membership(name + "_last", tree, {"0", "t"}, Walk::All);
  add_membership(name + "_leaf_last", tree, {"0", "t"}, Walk::Leaves);
}

void add_getting(const std::string& prefix, MakeTree tree) {
  const auto get = [](const Lookup& x) { return x.dict.get(x.path); };
  const auto subscript = [](const Lookup& x) { return x.dict[x.path]; };
  add(prefix + "_getleaf", lookup(tree, last_leaf()), get);
  add(prefix + "_get", lookup(tree, last_dict()), get);
  add(prefix + "_getitemleaf", lookup(tree, last_leaf()), subscript);
  add(prefix + "_getitem", lookup(tree, last_dict()), subscript);
}

}  // namespace

void add_keys() {
  add_setting("keys/plain_set_nested", deep_tree);
  add_setting("keys/plain_set_stack_nested", stacked_tree);

  add_listing(
      "keys/items", [](const TensorDict& dict) { return dict.items(); },
      [](const TensorDict& dict, Walk walk) { return dict.nested_items(walk); });
  add_listing(
      "keys/keys", [](const TensorDict& dict) { return dict.keys(); },
      [](const TensorDict& dict, Walk walk) { return dict.nested_keys(walk); });
  add_listing(
      "keys/values", [](const TensorDict& dict) { return dict.values(); },
      [](const TensorDict& dict, Walk walk) { return dict.nested_values(walk); });

  add_membership("keys/membership", wide, "a", Walk::All);
  add_nested_membership("keys/membership_nested", deep_tree);
  add_nested_membership("keys/membership_stacked_nested", stacked_tree);

  add_getting("keys/nested", deep_tree);
  add_getting("keys/stacked", stacked_tree);
}

}  // namespace bench
