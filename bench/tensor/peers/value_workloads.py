"""Small dicts, plain trees and records."""

from collections.abc import Callable
from typing import Any

import torch
from tensordict import TensorDict, tensorclass
from torch.utils._pytree import tree_map
from workload import add


def leaf() -> torch.Tensor:
    return torch.zeros(3, 4, 5)


def leaves() -> tuple[torch.Tensor, torch.Tensor]:
    return leaf(), leaf()


def flat(x: Any) -> TensorDict:
    return TensorDict({"a": x[0], "b": x[1]}, [3, 4])


def nested_by_path(x: Any) -> TensorDict:
    return TensorDict({"a": x[0], ("b", "b1"): x[1]}, [3, 4])


def nested_by_map(x: Any) -> TensorDict:
    return TensorDict({"a": x[0], "b": {"b1": x[1]}}, [3, 4])


def small() -> TensorDict:
    return nested_by_map(leaves())


def new_leaf() -> tuple[TensorDict, torch.Tensor]:
    return small(), leaf()


def with_clone(td: TensorDict) -> tuple[TensorDict, TensorDict]:
    return td, td.clone()


def set_item(x: Any) -> None:
    x[0].clone()["c"] = x[1]


def set_nested_new(x: Any) -> TensorDict:
    return x[0].clone().set(("c", "c", "c"), x[1])


def update(x: Any) -> TensorDict:
    return x[0].clone().update(x[1])


def common_operations(_: None) -> None:
    TensorDict({}, [3, 4])
    flat(leaves())
    nested_by_path(leaves())
    nested_by_map(leaves())
    small().clone()
    reused = new_leaf()
    set_item(reused)
    reused[0].clone().set("c", leaf())
    small().clone().share_memory_()
    update(with_clone(flat(leaves())))
    update(with_clone(small()))
    pair = leaves()
    nested_by_map(pair).clone().set(("b", "b1"), pair[1])
    set_nested_new(new_leaf())
    set_nested_new(new_leaf())


def add_indexing(kind: str, index: Any) -> None:
    def write(x: Any) -> None:
        x[0][index] = x[1]

    add(f"small/getitem[{kind}]", small, lambda td: td[index])
    if kind != "list":
        add(f"small/setitem_dim[{kind}]", lambda: (small(), small()[index].clone()), write, fresh=True)


def add_small() -> None:
    add("small/creation", lambda: [3, 4], lambda batch: TensorDict({}, batch))
    add("small/creation_empty", leaves, flat)
    add("small/creation_nested_1", leaves, nested_by_path)
    add("small/creation_nested_2", leaves, nested_by_map)
    add("small/clone", small, lambda td: td.clone())
    indices = {"int": 1, "slice_int": (slice(None), 1), "range": range(2), "tuple": (2, 1), "list": [0, 1]}
    for kind, index in indices.items():
        add_indexing(kind, index)
    add("small/setitem", new_leaf, set_item)
    add("small/set", new_leaf, lambda x: x[0].clone().set("c", x[1]))
    add("small/set_shared", small, lambda td: td.clone().share_memory_())
    add("small/update", lambda: with_clone(flat(leaves())), update)
    add("small/update_nested", lambda: with_clone(small()), update)
    add("small/update__nested", lambda: with_clone(small()), lambda x: x[0].clone().update_(x[1]))
    add("small/set_nested", new_leaf, lambda x: x[0].clone().set(("b", "b1"), x[1]))
    add("small/set_nested_new", new_leaf, set_nested_new)
    add("small/select", new_leaf, lambda x: set_nested_new(x).select("a", "z", ("c", "c", "c"), strict=False))
    add("small/common_ops", lambda: None, common_operations)


def plain_tree() -> dict[str, Any]:
    return {"a": {"b": torch.randn(3, 4, 1), "c": {"d": torch.rand(3, 4, 5, 6)}}, "c": torch.rand(3, 4, 1)}


def add_pair(name: str, on_leaf: Callable[[Any], object], on_dict: Callable[[Any], object]) -> None:
    add(f"pytree/{name}_pytree", plain_tree, lambda tree: tree_map(on_leaf, tree))
    add(f"pytree/{name}_td", lambda: TensorDict(plain_tree(), [3, 4]), on_dict)


@tensorclass
class Rec:
    a: Any = None
    b: Any = None
    c: str | None = None
    d: Any = None


# Its decorator writes the constructor, which the type checker cannot see.
new_rec: Any = Rec


def holding(x: Any, nested: Any) -> Rec:
    return new_rec(a=x[0], b=x[1], c="a string", d=nested)


def scalars() -> tuple[torch.Tensor, torch.Tensor]:
    return torch.tensor(0), torch.tensor(1)


def large() -> Rec:
    def level(text: str, batch: list[int], nested: Any) -> Rec:
        return new_rec(
            a=torch.zeros(300, 400, 50), b=torch.zeros(300, 400, 50), c=text, d=nested, batch_size=batch
        )

    return level("hello", [300, 400], level("goodbye", [300, 400, 50], None))


def add_records() -> None:
    def shallow() -> Rec:
        return holding(scalars(), new_rec())

    def filled() -> Rec:
        return holding(scalars(), new_rec(a=torch.zeros(()), c="a string"))

    add("record/tc_init", scalars, lambda x: holding(x, None))
    add("record/tc_init_nested", scalars, lambda x: holding(x, holding(x, None)))
    add("record/tc_first_layer_tensor", shallow, lambda x: x.a)
    add("record/tc_first_layer_nontensor", shallow, lambda x: x.c)
    add("record/tc_second_layer_tensor", filled, lambda x: x.d.a)
    add("record/tc_second_layer_nontensor", filled, lambda x: x.d.c)

    add("large/unbind", large, lambda x: x.unbind(0))
    add("large/full_like", large, lambda x: torch.full_like(x, 2.0))
    add("large/zeros_like", large, torch.zeros_like)
    add("large/ones_like", large, torch.ones_like)
    add("large/clone", large, torch.clone)
    add("large/squeeze", large, torch.squeeze)
    add("large/unsqueeze", large, lambda x: x.unsqueeze(0))
    add("large/split", large, lambda x: x.split([200, 100]))
    add("large/permute", large, lambda x: x.permute(1, 0))
    add("large/stack", large, lambda x: torch.stack([x, x, x]))
    add("large/cat", large, lambda x: torch.cat([x, x, x]))


def register() -> None:
    add_small()
    add_pair("reshape", lambda x: x.reshape(12, *x.shape[2:]), lambda td: td.reshape(12))
    add_pair("view", lambda x: x.view(12, *x.shape[2:]), lambda td: td.view(12))
    add_pair("unbind", lambda x: x.unbind(0), lambda td: td.unbind(0))
    add_pair("split", lambda x: x.split([1, 2]), lambda td: td.split([1, 2]))
    add_pair("add", lambda x: x + 1, lambda td: td.apply(lambda x: x + 1))
    add_records()
