"""Checks dict operations, the transformer and both file formats against tensordict and PyTorch.

Every input reaches tdict in a file that Python wrote, and every result comes back in one that tdict wrote.
"""

import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tensordict import NonTensorData, NonTensorStack, TensorDict, is_tensorclass, lazy_stack, tensorclass
from tensordict.utils import is_non_tensor

INTEGERS = [f"{kind}{bits}" for kind in ("uint", "int") for bits in (8, 16, 32, 64)]
DTYPES = ["bool", *INTEGERS, "float16", "bfloat16", "float32", "float64"]


@tensorclass
class Step:
    reward: torch.Tensor
    game: str
    next: object = None


def functions(x):
    each = [x.sin(), x.cos(), x.abs().log(), x.abs().sqrt(), x.floor(), x.ceil(), x.round(), x % 0.7]
    each += [x.abs() ** x, x.clamp(-0.5, 0.5)]
    reduced = [f(x, -1, keepdim=True) for f in (torch.prod, torch.mean, torch.std, torch.amin, torch.argmin)]
    return torch.cat(each + reduced, -1)


def dict_cases(folder):
    td = TensorDict({"x": torch.randn(4, 3, 5), "flag": torch.rand(4, 3) < 0.5, "name": "héllo"}, [4, 3])
    td["n"] = TensorDict({"y": torch.randn(4, 3, 2, 3, dtype=torch.float64)}, [4, 3, 2])
    columns = [NonTensorStack(*(NonTensorData(f"{i}{j}") for i in range(4))) for j in range(3)]
    td["tag"] = torch.stack(columns, 1)
    td.memmap(folder / "dict")

    numbers = td.select("x", ("n", "y"))
    assigned = numbers.clone()
    assigned[[2, 0], 1:] = numbers[:2, :2]
    return {
        "dict": td,
        "int": td[-1],
        "slices": td[1:, 0:9:2],
        "new_axis": td[:, 1].unsqueeze(0),
        "list": td[:, [2, 0, 2]],
        "two_lists": numbers[[3, 0], [1, -1]],
        "mask": numbers[td["flag"]],
        "permute": td.permute(1, 0),
        "reshape": numbers.transpose(0, 1).reshape(2, -1),
        "expand": numbers.unsqueeze(1).expand(4, 2, 3),
        "last_piece": td.split(3)[-1],
        "stack": torch.stack([td, td[[3, 2, 1, 0]], td], 1),
        "cat": torch.cat([numbers[3:], numbers, numbers[:2]]),
        "flatten_keys": td.flatten_keys(),
        "arithmetic": (numbers * numbers - 1) / 4,
        "assign": assigned,
        "functions": numbers.apply(functions),
    }


def file_cases(folder):
    members = [TensorDict({"a": torch.randn(3, i + 1), f"own{i}": torch.arange(3)}, [3]) for i in range(3)]
    saved = {
        "dtypes": TensorDict({name: (torch.rand(2, 3) * 9).to(getattr(torch, name)) for name in DTYPES}, [2]),
        "lazy": lazy_stack(members, 1),
        "spaces": TensorDict(
            {"a b": torch.ones(2), "a%20b": torch.zeros(2), "x y": {"z": torch.ones(2)}}, [2]
        ),
        "robust": TensorDict({"a/b": torch.ones(2), "a b": torch.zeros(2), "a%2Fb": torch.arange(2)}, [2]),
    }
    for name, td in saved.items():
        td.memmap(folder / name, robust_key=name == "robust")
    save_file(saved["dtypes"].to_dict(), folder / "dtypes.safetensors")
    step = Step(torch.randn(2), "pong", Step(torch.randn(2), "go", batch_size=[2]), batch_size=[2])
    step.memmap(folder / "record")
    # A leaf named "shape" reaches Python under a stand-in key.
    awkward = TensorDict({"shape_0": torch.ones(2), "nothing": torch.zeros(2, 0)}, [2])
    return saved | {"lazy_apply": saved["lazy"].apply(lambda x: x + 1), "record": step[1], "awkward": awkward}


def model_cases(folder):
    models = [torch.nn.Transformer(24, 4, 2, 2, 40).eval() for _ in range(2)]
    for parameter in (p for model in models for p in model.parameters()):
        parameter += torch.randn_like(parameter) / 10
    save_file(torch.func.stack_module_state(models)[0], folder / "model.safetensors")
    source, target = torch.randn(7, 3, 24), torch.randn(5, 3, 24)
    TensorDict({"source": source, "target": target}).memmap(folder / "inputs")
    mask = torch.nn.Transformer.generate_square_subsequent_mask(5)
    outputs = torch.stack([model(source, target, tgt_mask=mask) for model in models])
    return {"transformer": TensorDict({"first": outputs[0], "mapped": outputs})}


def assert_same(actual, expected):
    assert actual.shape == expected.shape, (actual.shape, expected.shape)
    if isinstance(expected, torch.Tensor):
        tolerance = {"rtol": 1e-4, "atol": 1e-5} if expected.is_floating_point() else {}
        torch.testing.assert_close(actual.as_subclass(torch.Tensor), expected, **tolerance)
    elif is_non_tensor(expected):
        assert actual.tolist() == expected.tolist(), (actual.tolist(), expected.tolist())
    elif hasattr(expected, "tensordicts"):
        assert actual.stack_dim == expected.stack_dim
        for pair in zip(actual.tensordicts, expected.tensordicts, strict=True):
            assert_same(*pair)
    else:
        assert is_tensorclass(actual) == is_tensorclass(expected)
        entries, wanted = (dict(x.items()) for x in (actual, expected))
        assert entries.keys() == wanted.keys(), (entries.keys(), wanted.keys())
        for key, value in wanted.items():
            assert_same(entries[key], value)


def main():
    warnings.simplefilter("ignore")
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory() as scratch, torch.no_grad():
        inputs, outputs = Path(scratch, "in"), Path(scratch, "out")
        expected = dict_cases(inputs) | file_cases(inputs) | model_cases(inputs)
        subprocess.run([sys.argv[1], scratch], check=True)
        for name, value in expected.items():
            try:
                assert_same(TensorDict.load_memmap(outputs / name, robust_key=name == "robust"), value)
            except Exception as error:
                error.add_note(f"in the case {name}")
                raise
        assert_same(TensorDict(load_file(outputs / "dtypes.safetensors"), [2]), expected["dtypes"])
    print(f"{len(expected) + 1} dicts agree with tensordict and PyTorch")


if __name__ == "__main__":
    main()
