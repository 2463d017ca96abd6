// What surface is wanted of a volume, and whether it can be made.
#pragma once

#include "Core/Errors.h"
#include "Mesh/Mesh.h"

#include <optional>
#include <vector>

namespace voxelcut
{

enum class Structure
{
  Automatic,
  None,
  BrickList,
  KdTree,
  IntervalTree,
  Quadtree,
  Octree
};

enum class Precision
{
  Automatic, ///< Single, unless that cannot keep the points apart.
  Single,
  Double
};

/// All of a volume. When `closed`, also one layer of outside samples around it.
Region WholeRegion(const std::array<int, 3>& size, bool closed);

/// For a volume that is a slab or a piece of a larger one. SlabPlan fills it in.
struct SlabPlace
{
  std::array<int, 3> firstSample{}; ///< In the larger volume, whose bricks are used.
  /// The layers of bricks whose part of the mesh is Mesh::owned.
  int firstOwnedLayer = 0;
  int endOfOwnedLayers = INT32_MAX;
  std::size_t meshBytesLimit = SIZE_MAX; ///< A larger mesh throws MeshTooLarge.
};

class MeshTooLarge : public Error
{
public:
  explicit MeshTooLarge(std::size_t meshBytes)
    : Error(Message("The mesh takes ", Mebibytes(meshBytes), " MiB, which is over its limit."))
    , bytes(meshBytes)
  {
  }

  std::size_t bytes;
};

/// With `improve`, a point depends on the samples up to this far away. Along z it is one layer of
/// bricks.
constexpr int ImprovementReach = 24;

struct IsosurfaceRequest
{
  std::vector<double> isovalues; ///< A sample is inside if it is at least the isovalue.
  /// The samples to contour. It may reach one index past the volume, where everything is outside,
  /// which caps the surface there. The default is the whole volume, left open.
  std::optional<Region> region;
  Geometry geometry;
  Structure structure = Structure::Automatic;
  Precision precision = Precision::Automatic;
  bool wideIds = false; ///< 64-bit ids on the host, even where 32 bits would do.
  /// Moves points, but joins them no differently, to rid the surface of slivers.
  bool improve = false;
  /// Closes the surface against blanked samples. Otherwise it ends before their cubes.
  bool capBlanks = false;

  AttributeSet attributes = { Attribute::Normals }; ///< Beside the points and the triangles.
  Residence residence = Residence::Host;
  bool ranges = false; ///< Finds those of the vectors and the scalars, for a mesh on the host.

  SlabPlace slab;

  /// Adds the attributes that a MeshSurvey needs.
  void AskForSurvey()
  {
    attributes.Set(Attribute::Edges, true);
    attributes.Set(Attribute::PlainPoints, improve);
  }
};

/// Throws InvalidInput where Extract would, for a volume of this size.
void CheckRequest(const std::array<int, 3>& size, const IsosurfaceRequest& request);

/// The request's region and geometry, once CheckRequest would pass.
Region CheckedRegion(const std::array<int, 3>& size, const IsosurfaceRequest& request);
WorldMap CheckedMap(const IsosurfaceRequest& request, const Region& region);

/// Whether single precision keeps a surface's points apart anywhere in the region, whose indices
/// count from geometry.firstIndex.
bool SinglePrecisionSuffices(const Geometry& geometry, const Region& region);

}
