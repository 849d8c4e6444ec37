"""The registry of tensordict's side of the suite. Names are those of tensor-bench."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Workload:
    make: Callable[[], Any]
    work: Callable[[Any], object]
    fresh: bool  # Whether each call needs a new fixture.


WORKLOADS: dict[str, Workload] = {}


def add(name: str, make: Callable[[], Any], work: Callable[[Any], object], fresh: bool = False) -> None:
    WORKLOADS[name] = Workload(make, work, fresh)
