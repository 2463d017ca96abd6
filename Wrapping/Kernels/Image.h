// An array of Python's, packed and placed in the world, as the kernels take it.
#pragma once

#include "Job.h"

#include "Core/Geometry.h"
#include "Core/Grid.h"

#include <nanobind/ndarray.h>

namespace voxelcut::python
{

/// Three axes, or four with components last. The last spatial axis is the kernels' x.
using Input = nb::ndarray<nb::ro>;

/// An array, whether its bytes are swapped, and whether they stand for booleans.
using Argument = std::tuple<Input, bool, bool>;

/// The members of Geometry.
using Placement = std::tuple<Triple, Triple, std::array<double, 9>, Triple>;

using FlagArray = nb::ndarray<const std::uint8_t, nb::c_contig, nb::device::cpu>;

/// VTK's flags: whether the samples are cells, the grid's points, and the flags of points and
/// cells.
using Flags = std::tuple<bool, Index3, std::optional<FlagArray>, std::optional<FlagArray>>;

Geometry GeometryOf(const Placement& placement);
Placement PlacementOf(const Geometry& geometry);

struct Image
{
  /// Without `copy`, an array that is packed already is read where it lies.
  Image(const Argument& argument, const Placement& placement, const std::optional<Flags>& flags,
    bool toHost, bool copy, const nb::dict& settings);

  /// Throws InvalidInput.
  Volume Component(int component) const;

  Input source; ///< Only while its samples are in use.
  bool booleans;
  int home = OnHost; ///< Where the array lies, and so where its results belong.
  Volume volume;     ///< Its first component.
  Geometry geometry;
  std::shared_ptr<const std::byte> storage;
  Mask blanks;
};

/// Throws InvalidInput.
ScalarType TypeOf(const Input& input);
nb::dlpack::dtype DtypeOf(ScalarType type);

}
