"""Loading Foley's library, and taking values to it and back."""

from __future__ import annotations

import ctypes as c
import os
import sys
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, ClassVar, Self, TypeAlias, TypeVar

Vector: TypeAlias = tuple[float, float, float]
Floats: TypeAlias = "array[float] | memoryview"
T = TypeVar("T")

_FILE = {"win32": "foley_capi.dll", "darwin": "libfoley_capi.dylib"}.get(sys.platform, "libfoley_capi.so")
_library = c.CDLL(os.environ.get("FOLEY_LIBRARY") or str(Path(__file__).with_name(_FILE)))
_library.foley_message.restype = c.c_char_p


def message() -> str:
    """Why this thread's latest call that did not succeed ended so."""
    return str(_library.foley_message(), "utf-8")


class Error(Exception):
    """A call was wrong, or something could not be opened. `result` equals a `Result`."""

    def __init__(self, result: int) -> None:
        super().__init__(message())
        self.result = result


class RawVector(c.Structure):
    _fields_ = [("x", c.c_double), ("y", c.c_double), ("z", c.c_double)]


class Record:
    """A dataclass that stands for one of the library's structs."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    RAW: ClassVar[Any]


R = TypeVar("R", bound=Record)


class Object(ABC):
    """Something that has to be closed, which a `with` block does."""

    def __init__(self, handle: int) -> None:
        self.handle = handle

    @abstractmethod
    def close(self) -> bool:
        """Frees it."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def layout(**kinds: Any) -> Any:
    """The struct that has its size, and then these fields."""
    return type("Raw", (c.Structure,), {"_fields_": [("size", c.c_uint32), *kinds.items()]})


def raw(kind: Any, value: Any) -> Any:
    """`value` as a `kind` of ctypes."""
    if isinstance(value, str):
        if "\0" in value:
            raise ValueError("a text cannot hold a zero")
        return kind(value.encode())
    return kind(*value) if kind is RawVector else kind(value)


def _plain(value: Any) -> Any:
    return value.decode() if isinstance(value, bytes) else value


def options(record: Record | None) -> Any:
    """A pointer to `record` as a struct, or null."""
    if record is None:
        return None
    values = (raw(kind, getattr(record, name)) for name, kind in record.RAW._fields_[1:])
    return c.byref(record.RAW(c.sizeof(record.RAW), *values))


def floats(samples: Floats) -> tuple[Any, c.c_uint64]:
    """A pointer to `samples`, and their number."""
    view = memoryview(samples)
    if view.format != "f":
        raise TypeError("samples have to be 32-bit floats")
    length = view.nbytes // view.itemsize
    return (c.c_float * length).from_buffer(view), c.c_uint64(length)


_Occluder = c.CFUNCTYPE(c.c_float, RawVector, RawVector, c.c_void_p)


def occluder(function: Callable[[Vector, Vector], float]) -> Any:
    """`function` as the library can call it."""
    return _Occluder(lambda a, b, _: function((a.x, a.y, a.z), (b.x, b.y, b.z)))


def call(name: str, *arguments: Any) -> bool:
    """Whether it was done, rather than refused."""
    result: int = getattr(_library, name)(*arguments)
    if result < 0:
        raise Error(result)
    return result == 0


def given(make: Callable[[Any], T], kind: Any, name: str, *arguments: Any) -> T | None:
    """What a call gives through its last argument."""
    value = kind()
    return make(_plain(value.value)) if call(name, *arguments, c.byref(value)) else None


def filled(kind: type[R], name: str, *arguments: Any) -> R | None:
    """The struct that a call fills, with its own copies of any texts."""
    value = kind.RAW(c.sizeof(kind.RAW))
    if not call(name, *arguments, c.byref(value)):
        return None
    return kind(**{field.name: _plain(getattr(value, field.name)) for field in fields(kind)})


def opened(name: str, *arguments: Any) -> int:
    """The handle of an object that a call opens. Here a refusal raises too."""
    handle = c.c_uint64()
    if result := getattr(_library, name)(*arguments, c.byref(handle)):
        raise Error(result)
    return handle.value
