// Arrays on their way between Python and the kernels.
#pragma once

#include "Core/Arrays.h"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/tuple.h>

namespace voxelcut::python
{

/// Three axes, or four with channels last. The last spatial axis is the kernels' x.
using Input = nanobind::ndarray<nanobind::ro>;

/// An array, whether its bytes are swapped, and whether they stand for booleans.
using Argument = std::tuple<Input, bool, bool>;

/// Keeps the samples of `volume` alive, unless they are the input's own.
struct Samples
{
  std::shared_ptr<const std::byte> storage;
  Volume volume;
};

nanobind::dlpack::dtype DtypeOf(ScalarType type);

/// The GPU that holds the array, or OnHost.
int DeviceOf(const Input& input);

/// Packed, and moved to the host if `toHost`.
Samples SamplesOf(const Argument& argument, bool toHost);

/// An object with `__dlpack__` that keeps `storage` alive.
nanobind::object Export(const Block& storage, void* data, std::initializer_list<std::size_t> shape,
  nanobind::dlpack::dtype type, int device);

}
