"""Modules, vmap and saving. Everything runs without autograd, which tdict lacks."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from functorch import make_functional_with_buffers
from tensordict import TensorDict
from tensordict.nn import TensorDictModule, TensorDictModuleBase, TensorDictParams, TensorDictSequential
from torch import nn
from torch.func import functional_call
from workload import add


class StoreXUnderY(TensorDictModuleBase):
    def __init__(self) -> None:
        super().__init__()
        self.in_keys = ["x"]
        self.out_keys = ["y"]

    def forward(self, td: TensorDict) -> TensorDict:
        return td.set("y", td.get("x"))


def add_keyed(name: str, module: Callable[[], nn.Module]) -> None:
    add(name, lambda: (module(), TensorDict({"x": torch.zeros(())})), lambda x: x[0](x[1]), fresh=True)
    add(f"{name}_dispatch", lambda: (module(), torch.zeros(())), lambda x: x[0](x[1]), fresh=True)


def six_layers() -> nn.Module:
    return nn.Sequential(
        *(nn.Linear(2, 2) for _ in range(3)), nn.Sequential(*(nn.Linear(2, 2) for _ in range(3)))
    )


def net() -> SimpleNamespace:
    module = six_layers()
    stateless, listed, _ = make_functional_with_buffers(module)
    nested = TensorDict.from_module(module).clone()
    flat = nested.flatten_keys().to_dict()
    return SimpleNamespace(
        module=module, stateless=stateless, listed=listed, nested=nested, flat=flat, x=torch.randn(2, 2)
    )


def call_in_scope(module: nn.Module, parameters: TensorDict, *inputs: Any) -> Any:
    with parameters.to_module(module):
        return module(*inputs)


def swap_in_and_out(x: Any) -> None:
    with x[1].to_module(x[0]):
        pass


@cache
def big() -> nn.Module:
    return nn.Transformer().eval()


def add_modules() -> None:
    add_keyed("module/tdmodule", lambda: TensorDictModule(lambda x: x, ["x"], ["y"]))
    add_keyed("module/tdseq", lambda: TensorDictSequential(StoreXUnderY()))
    add("module/instantiation_functorch", six_layers, lambda x: make_functional_with_buffers(deepcopy(x)))
    add("module/exec_functorch", net, lambda x: functional_call(x.module, x.flat, (x.x,)))
    add("module/exec_functional_call", net, lambda x: x.stateless(x.listed, (), x.x))
    add("module/exec_td_decorator", net, lambda x: call_in_scope(x.module, x.nested, x.x))
    add("module/to_module_speed[False]", lambda: (big(), TensorDict.from_module(big())), swap_in_and_out)
    add(
        "module/to_module_speed[True]",
        lambda: (big(), TensorDictParams(TensorDict.from_module(big()))),
        swap_in_and_out,
    )


def mlp() -> tuple[nn.Module, list[torch.Tensor]]:
    return nn.Sequential(*(part for _ in range(4) for part in (nn.Linear(64, 64), nn.ReLU()))), [
        torch.randn(1, 1, 64)
    ]


def transformer(
    width: int, heads: int, layers: int, shape: list[int]
) -> tuple[nn.Module, list[torch.Tensor]]:
    return nn.Transformer(width, heads, layers, layers, width, dropout=0.0).eval(), [torch.randn(shape)] * 2


def add_vmap(name: str, model: Callable[[], Any], keyed: bool, stacked: bool, in_scope: bool) -> None:
    def make() -> Callable[[], Any]:
        module, inputs = model()
        if keyed:
            module = TensorDictModule(module, ["x"] * len(inputs), ["y"])
            inputs = [TensorDict({"x": inputs[0]})]
        one = TensorDict.from_module(module).data
        two = (torch.stack([one, one.clone()]) if stacked else one.expand(2).clone()).lock_()
        if in_scope:
            mapped = torch.vmap(lambda x, p: call_in_scope(module, p, *x), (None, 0))
            return lambda: mapped(inputs, two)
        # tensordict no longer passes parameters as an argument; PyTorch's own call is the nearest thing.
        flat = two.flatten_keys().to_dict()
        mapped = torch.vmap(lambda x, p: functional_call(module, p, tuple(x)), (None, 0))
        return lambda: mapped(inputs, flat)

    add(f"vmap/{name}[{keyed}-{stacked}]", make, lambda call: call())


def add_saving(scratch: Path) -> None:
    def weights() -> TensorDict:
        return TensorDict.from_module(big()).data

    def save(td: TensorDict) -> TensorDict:
        return td.memmap(scratch / "model", num_threads=32)

    add("save/serialize_model", lambda: None, lambda _: save(weights()))
    add("save/serialize_weights", weights, save)
    add(
        "save/serialize_model_pickle", big, lambda model: torch.save(model.state_dict(), scratch / "model.pt")
    )
    add(
        "save/serialize_weights_pickle",
        lambda: big().state_dict(),
        lambda flat: torch.save(flat, scratch / "model.pt"),
    )


def register(scratch: Path) -> None:
    add_modules()
    add_saving(scratch)
    for keyed, stacked in product([True, False], repeat=2):
        add_vmap("vmap_mlp_speed", mlp, keyed, stacked, False)
        add_vmap("vmap_mlp_speed_decorator", mlp, keyed, stacked, True)
        add_vmap("vmap_transformer_speed", lambda: transformer(64, 4, 3, [1, 20, 64]), keyed, stacked, False)
        add_vmap(
            "vmap_transformer_speed_decorator", lambda: transformer(8, 8, 6, [2, 2, 8]), keyed, stacked, True
        )
