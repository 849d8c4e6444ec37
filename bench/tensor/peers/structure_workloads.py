"""Keys, whole trees, mapped tensors and lazy stacks."""

from collections.abc import Callable
from typing import Any

import torch
from tensordict import MemoryMappedTensor, TensorDict, lazy_stack
from workload import add

LAST_DICT = tuple(str(i) for i in range(19))
LAST = (*LAST_DICT, "t")
BACK = tuple(str(i) for i in range(20, 0, -1))


def numbered(batch: list[int], count: int) -> TensorDict:
    return TensorDict({str(i): torch.full(batch, float(i)) for i in range(count)}, batch)


def wide() -> TensorDict:
    return numbered([3, 4], 100)


def deep(width: int = 4) -> TensorDict:
    root = parent = TensorDict({}, [3, width])
    for depth, key in enumerate(LAST_DICT, 1):
        parent[key] = TensorDict({"t": torch.full([3, width], float(depth))}, [3, width])
        parent = parent[key]
    return root


def stacked() -> TensorDict:
    return torch.stack(deep(10).unbind(1), 1)


def add_listing(kind: str, nested: str, tree: Callable[[], TensorDict]) -> None:
    method = getattr(TensorDict, kind)
    add(f"keys/{kind}", wide, lambda td: list(method(td)))
    add(f"keys/{kind}_{nested}", tree, lambda td: list(method(td, True)))
    add(f"keys/{kind}_{nested}_locked", lambda: tree().lock_(), lambda td: list(method(td, True)))
    add(f"keys/{kind}_{nested}_leaf", tree, lambda td: list(method(td, True, True)))


def add_tree(tree: Callable[[], TensorDict], nested: str, membership: str, getter: str) -> None:
    value = torch.zeros(tree().shape)
    add(f"keys/plain_set_{nested}", tree, lambda td: td.set(BACK, value))
    add(
        f"keys/plain_set_{nested}_inplace",
        lambda: tree().set(BACK, value.clone()),
        lambda td: td.set_(BACK, value),
    )
    for kind in ("items", "keys", "values"):
        add_listing(kind, nested, tree)
    add(f"keys/membership_{membership}", tree, lambda td: ("a",) in td.keys(True))
    add(f"keys/membership_{membership}_leaf", tree, lambda td: ("a",) in td.keys(True, True))
    add(f"keys/membership_{membership}_last", tree, lambda td: ("0", "t") in td.keys(True))
    add(f"keys/membership_{membership}_leaf_last", tree, lambda td: ("0", "t") in td.keys(True, True))
    add(f"keys/{getter}_getleaf", tree, lambda td: td.get(LAST))
    add(f"keys/{getter}_get", tree, lambda td: td.get(LAST_DICT))
    add(f"keys/{getter}_getitemleaf", tree, lambda td: td[LAST])
    add(f"keys/{getter}_getitem", tree, lambda td: td[LAST_DICT])
    add(f"tree/lock_{nested}", tree, lambda td: list(td.lock_()), fresh=True)
    add(f"tree/unlock_{nested}", lambda: tree().lock_(), lambda td: list(td.unlock_()), fresh=True)


def mapped_tensor() -> MemoryMappedTensor:
    return MemoryMappedTensor.zeros((3, 4, 5))


def mapped_dict() -> TensorDict:
    return numbered([3, 40], 30).memmap_()


def members() -> list[TensorDict]:
    def entries(i: int) -> dict[Any, Any]:
        return {
            "common": torch.zeros(3, 4),
            ("nested", "ragged"): torch.zeros(3, i + 1),
            f"own{i}": torch.zeros(3),
        }

    return [TensorDict(entries(i), [3]) for i in range(16)]


def lazy() -> TensorDict:
    return lazy_stack(members(), 1)


def register() -> None:
    add_tree(deep, "nested", "nested", "nested")
    add_tree(stacked, "stack_nested", "stacked_nested", "stacked")
    add("keys/membership", wide, lambda td: "a" in td.keys())  # noqa: SIM118 (the form that tensordict times)

    add("tree/flatten_speed", deep, lambda td: td.flatten_keys())
    add("tree/unflatten_speed", lambda: deep().flatten_keys(), lambda td: td.unflatten_keys())
    add("tree/select_nested", deep, lambda td: td.select(LAST))
    add("tree/exclude_nested", deep, lambda td: td.exclude(LAST))
    add("tree/empty[True]", deep, lambda td: td.empty(True))
    add("tree/empty[False]", deep, lambda td: td.empty(False))
    add("tree/unbind_speed", deep, lambda td: td.unbind(0))
    add("tree/unbind_speed_stack0", stacked, lambda td: td.unbind(0))
    add("tree/unbind_speed_stack1", stacked, lambda td: td.unbind(1))
    add("tree/split", lambda: deep(20), lambda td: td.split(2, 1))
    add("tree/chunk", lambda: deep(20), lambda td: td.chunk(10, 1))

    add("memmap/creation[device0]", lambda: (3, 4, 5), MemoryMappedTensor.empty)
    add("memmap/creation_from_tensor", lambda: torch.zeros(3, 4, 5), MemoryMappedTensor.from_tensor)
    add("memmap/add_one[memmap_tensor0]", mapped_tensor, lambda x: x + 1)
    add("memmap/contiguous[memmap_tensor0]", mapped_tensor, lambda x: x.contiguous())
    add("memmap/stack[memmap_tensor0]", mapped_tensor, lambda x: torch.stack([x, x]))
    add("memmap/memmaptd_index", mapped_dict, lambda td: td[0])
    add("memmap/memmaptd_index_astensor", mapped_dict, lambda td: td[0].as_tensor())
    add("memmap/memmaptd_index_op", mapped_dict, lambda td: td[0].apply(lambda x: x + 1))

    add("lazy/stack", members, lambda tds: lazy_stack(tds, 1))
    add("lazy/keys", lazy, lambda td: list(td.keys()))
    add("lazy/get", lazy, lambda td: td.get("common"))
    add("lazy/set", lambda: (lazy(), torch.ones(3, 16, 4)), lambda x: x[0].set("common", x[1]))
    add("lazy/getitem[member]", lazy, lambda td: td[:, 5])
    add("lazy/getitem[row]", lazy, lambda td: td[1])
    add("lazy/apply", lazy, lambda td: td.apply(lambda x: x + 1))
    add("lazy/apply_", lazy, lambda td: td.apply_(lambda x: x + 1))
    add("lazy/clone", lazy, lambda td: td.clone())
    add("lazy/to_dense", lambda: lazy().select("common"), lambda td: td.contiguous())
