// What a mesh consists of, and which of its components to keep.
#pragma once

#include "Core/Geometry.h"
#include "Core/Note.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace voxelcut
{

/// A part is a connected solid. Its volume is that of its material, or with `fillCavities` all that
/// it encloses. Choosing parts needs a closed surface.
struct SpeckFilter
{
  std::size_t keepLargest = 0; ///< How many parts to keep; 0 for all.
  double minimumVolume = 0;
  bool fillCavities = false; ///< Which also takes in the parts that lie loose in them.

  bool DropsAny() const { return keepLargest > 0 || minimumVolume != 0 || fillCavities; }

  /// Throws InvalidInput.
  void Check() const;

  /// For a surface of which it has kept nothing.
  Note WhyNothingIsLeft() const;
};

/// Without the parts that lie loose in it.
struct Cavity
{
  double volume;
  Vector3 centre;
};

/// What a mesher must be told to fill the right spaces.
struct Interior
{
  struct Region
  {
    Vector3 point;
    std::int64_t material; ///< Its label, or without labels its number from 1.
  };

  std::vector<Vector3> holes;  ///< A point in the void of each cavity,
  std::vector<Region> regions; ///< and one in each part.
};

/// Shares of a specimen.
struct Porosity
{
  double total, open, closed;
};

/// In world units. What is not defined, such as the volume within an open surface, is NaN.
struct MeshReport
{
  std::uint64_t triangles = 0;
  std::uint64_t components = 0; ///< Connected surfaces: those of parts and those of cavities.
  double area = 0;
  double volume = 0;
  bool closed = true;
  bool manifold = true;
  double worstRatio = 0;
  double meanRatio = 0;
  std::optional<std::uint64_t> crossings; ///< If they were counted.
  Interior interior;

  // These are the scan's: neither improving nor dropping specks changes them.
  std::optional<Porosity> porosity; ///< From the voxels, so a mesh alone has none.
  std::vector<Cavity> cavities;     ///< The largest first.
};

/// One connected surface, or some of its triangles.
struct Component
{
  static constexpr std::uint32_t None = UINT32_MAX;

  std::uint64_t triangles = 0;
  double area = 0;
  double meshVolume = 0; ///< Within the triangles as they are.
  double volume = 0;     ///< Before improving. Negative for a cavity.
  Vector3 moment{};      ///< The volume times its centre, counted from a point that all share.
  double ratioSum = 0;
  double worstRatio = 1;
  double largestArea = 0;  ///< Of one triangle,
  Vector3 beside{};        ///< a point just outside it,
  Vector3 within{};        ///< and one just inside.
  std::uint8_t faults = 0; ///< Those of Topology.
  /// The lowest x at which it crosses a row of samples, or the rank of its lowest x; and the
  /// surface that lies next along that line.
  std::int32_t leftmost = INT32_MAX;
  std::uint32_t toTheLeft = None;

  void Include(const Component& other);
};

/// Which surface lies directly around each, or None.
std::vector<std::uint32_t> FindParents(const std::vector<Component>& components);

/// Throws InvalidInput. Fills in `kept`, and reports on those. `origin` is the point that the
/// moments count from.
MeshReport Summarise(const std::vector<Component>& components, const Vector3& origin,
  const SpeckFilter& filter, std::vector<bool>& kept);

}
