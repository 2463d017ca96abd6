// The kernels' results on their way to Python, without a copy.
#pragma once

#include "Image.h"

#include "Mesh/Mesh.h"
#include "Mesh/ReportTable.h"
#include "Mesh/Simplify/Simplifier.h"

namespace voxelcut::python
{

/// `block` lies at `place`, and the result at `home`.
Block MovedHome(const Block& block, std::size_t bytes, int place, int home);
void MoveHome(Mesh& mesh, int home);

/// An object with `__dlpack__` that keeps `storage` alive.
nb::object Export(const Block& storage, void* data, const std::vector<std::size_t>& shape,
  nb::dlpack::dtype type, int device = OnHost);

/// A volume of one component has three axes.
nb::object ExportVolume(const Block& storage, const Index3& size, int components,
  nb::dlpack::dtype type, int device = OnHost);

/// For each component and then for the squared length: the least and the greatest value, and then
/// the same of the finite ones.
nb::object ExportRanges(const Ranges& ranges);

inline constexpr std::pair<Attribute, const char*> NamedAttributes[] = {
  { Attribute::Points, "Points" }, { Attribute::Triangles, "Triangles" },
  { Attribute::Offsets, "Offsets" }, { Attribute::Normals, "Normals" },
  { Attribute::Gradients, "Gradients" }, { Attribute::Scalars, "Scalars" },
  { Attribute::Sides, "BoundaryLabels" }, { Attribute::Colours, "Colors" }
};

/// Each array by its name in VTK, as a pair of the array and its ranges or None.
nb::dict ExportMesh(const Mesh& mesh);

/// Each triangle's radii ratio. It takes no lock.
Block MeasuredRatios(const Mesh& mesh);
void AddRatios(const Block& ratios, const Mesh& mesh, nb::dict& arrays);

/// For a job that may have simplified its mesh: adds "input_triangles", "distance" and a warning.
void AddFigures(const std::optional<SimplifyFigures>& figures, const Job& job, nb::dict& result);

/// Tuples of the members of ReportColumn.
nb::list ExportColumns(const std::vector<ReportColumn>& table);

}
