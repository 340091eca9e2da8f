"""Tells one filter from another, across runs of a script or notebook."""

from __future__ import annotations

import functools
import hashlib
from types import CodeType, FunctionType, ModuleType
from typing import Any

from dask.base import tokenize


def fingerprint(function: Any) -> str:
    """A digest of a function's code and of the values that it refers to, but not of where it was typed."""
    return hashlib.sha256(repr(_essence(function, frozenset())).encode()).hexdigest()[:16]


def _essence(value: Any, enclosing: frozenset[int]) -> Any:
    if id(value) in enclosing:
        return "itself"
    inner = functools.partial(_essence, enclosing=enclosing | {id(value)})
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, inner(value.co_consts)
    if isinstance(value, functools.partial):
        return inner((value.func, value.args, value.keywords))
    if isinstance(value, FunctionType):
        closure = [cell.cell_contents for cell in value.__closure__ or ()]
        used = {name: value.__globals__[name] for name in _names(value.__code__) if name in value.__globals__}
        # Another module's functions count by name alone, or a whole library would be walked.
        for name, other in used.items():
            if isinstance(other, FunctionType) and other.__module__ != value.__module__:
                used[name] = f"{other.__module__}.{other.__qualname__}"
        return inner((value.__code__, value.__defaults__, value.__kwdefaults__, closure, used))
    if isinstance(value, (list, tuple)):
        return [inner(item) for item in value]
    if isinstance(value, (dict, set, frozenset)):
        return sorted(repr(inner(item)) for item in (value.items() if isinstance(value, dict) else value))
    return repr(value) if isinstance(value, (int, float, str, bytes, type(None))) else tokenize(value)


def _names(code: CodeType) -> set[str]:
    nested = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*nested)
