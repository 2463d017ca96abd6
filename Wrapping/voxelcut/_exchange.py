"""Hands arrays of NumPy, PyTorch, CuPy and others to the kernels, and takes the results back."""

import sys
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from voxelcut._images import adopted

_LIBRARIES = (("torch", "Tensor"), ("cupy", "ndarray"))
_TOO_NARROW = ("float16", "bfloat16")


@dataclass(frozen=True)
class Volume:
    """An array as the kernels take it, and the library that its results belong to."""

    samples: Any
    byte_swapped: bool
    library: Any
    dtype: Any

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.samples.shape)

    @property
    def argument(self) -> tuple[Any, bool, bool]:
        return self.samples, self.byte_swapped, self.holds("bool")

    def holds(self, type_name: str) -> bool:
        """Whether the caller's array has the type of this name in its library."""
        if isinstance(self.dtype, np.dtype):
            return bool(self.dtype.name == type_name)
        kind = getattr(self.library, type_name, None)
        return kind is not None and bool(self.dtype == kind)

    def adopt(self, result: Any) -> Any:
        """One of the kernels' results as an array of this library, without a copy."""
        return adopted(result) if self.library is np else self.library.from_dlpack(result)

    def cast(self, array: Any, dtype: Any) -> Any:
        """No copy if it has that type already."""
        if array.dtype == dtype:
            return array
        # PyTorch and older versions of NumPy and CuPy lack the standard's astype.
        if hasattr(self.library, "astype"):
            return self.library.astype(array, dtype)
        return self.library.asarray(array, dtype=dtype)


def _library_of(array: Any) -> Any:
    for module, kind in _LIBRARIES:
        if module in sys.modules and isinstance(array, getattr(sys.modules[module], kind)):
            return sys.modules[module]
    if hasattr(array, "__dlpack__") and hasattr(array, "__array_namespace__"):
        return array.__array_namespace__()
    return np


def _from_numpy(array: Any, name: str) -> Volume:
    if isinstance(array, np.ma.MaskedArray) and np.any(array.mask):
        raise TypeError(f"The {name} has masked samples. Give them a value with filled().")
    only_dlpack = hasattr(array, "__dlpack__") and not hasattr(array, "__array__")
    array = np.from_dlpack(array) if only_dlpack else np.asarray(array)
    if array.dtype.kind not in "biuf" or array.dtype.itemsize > 8:
        raise TypeError(
            f"The {name} holds {array.dtype}. Convert it to integers, float32 or float64."
        )
    native = array.dtype.newbyteorder("=")
    if native == np.float16:
        array = array.astype(np.float32)
    elif any(stride % native.itemsize for stride in array.strides):
        array = array.copy()  # A field of a record, whose strides DLPack cannot express.
    samples = array.view(np.uint8 if native.kind == "b" else array.dtype.newbyteorder("="))
    return Volume(samples, not array.dtype.isnative, np, native)


def to_numpy(array: Any) -> Any:
    """In main memory. What is no array of another library is left as it is."""
    if _library_of(array) is np:
        return array
    if hasattr(array, "cpu"):
        return array.detach().cpu().numpy()
    return array.get() if hasattr(array, "get") else np.from_dlpack(array)


def as_volume(
    array: Any, name: str = "volume", colour: bool = False, components: bool = False
) -> Volume:
    """Raise TypeError or ValueError unless it has three axes of numbers."""
    library = _library_of(array)
    if library is np:
        volume = _from_numpy(array, name)
    else:
        # PyTorch exports no tensor that takes part in a gradient.
        samples = array.detach() if getattr(array, "requires_grad", False) else array
        volume = Volume(samples, False, library, array.dtype)
        if any(map(volume.holds, _TOO_NARROW)):
            volume = replace(volume, samples=volume.cast(samples, library.float32))
    shape = volume.shape
    if len(shape) != 3 and not (
        len(shape) == 4 and (components or (colour and shape[3] in (3, 4)))
    ):
        remedy = "three axes, or a fourth for RGB or RGBA" if colour else "three axes"
        raise ValueError(f"The {name} has the shape {shape}. Give it {remedy}.")
    if 0 in shape:
        raise ValueError(f"The {name} has the shape {shape}, and so no samples. Check its source.")
    return volume


def as_rows(array: Any, name: str, types: tuple[str, str], beside: Volume | None = None) -> Volume:
    """Rows of three, side by side, in one of two types, and on the device of `beside`."""
    library = _library_of(array)
    if library is np:
        array = np.asarray(array)
    elif getattr(array, "requires_grad", False):
        array = array.detach()
    rows = Volume(array, False, library, array.dtype)
    if rows.shape[1:] != (3,):
        raise ValueError(f"The {name} have the shape {rows.shape}. Give rows of three.")
    type_name = str(getattr(array.dtype, "name", array.dtype))
    if "int" not in type_name and not ("float" in type_name and "float" in types[0]):
        raise TypeError(f"The {name} hold {array.dtype}. Convert them to {types[1]}.")
    array = rows.cast(array, getattr(library, types[0] if rows.holds(types[0]) else types[1]))
    array = array.contiguous() if hasattr(array, "contiguous") else library.ascontiguousarray(array)
    if beside and array.__dlpack_device__() != beside.samples.__dlpack_device__():
        raise ValueError("The vertices and the faces lie on different devices. Move one of them.")
    return replace(rows, samples=array)
