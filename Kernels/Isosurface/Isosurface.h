// Marching cubes over bricks, with a choice of index for finding the bricks that matter.
//
// The method follows M. V. M. Cirne, "Aceleração da Técnica de Cubos Marchantes para Visualização
// Volumétrica com Placas Gráficas", UNICAMP, 2011, but indexes bricks rather than cells and
// searches on the device. Every back end, structure and thread count gives the same bytes.
#pragma once

#include "Core/Engines.h"
#include "Core/Progress.h"
#include "Isosurface/Blanking.h"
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
};

/// Throws InvalidInput where Extract would, for a volume of this size.
void CheckRequest(const std::array<int, 3>& size, const IsosurfaceRequest& request);

/// Whether single precision keeps a surface's points apart anywhere in the region, whose indices
/// count from geometry.firstIndex.
bool SinglePrecisionSuffices(const Geometry& geometry, const Region& region);

constexpr double TypicalTrianglesPerSample = 0.04;

/// `newBytes` of samples have yet to be loaded and indexed.
Forecast ForecastSurface(const IsosurfaceRequest& request, std::size_t newBytes, double triangles);

class IsosurfaceEngine;
struct IsosurfaceJob;

/// Keeps the last volume and its index, so that the next isovalue costs only its own surface.
/// A volume larger than the device or its memory limit goes through in slabs, and is not kept.
/// One extractor serves one thread at a time; separate extractors are independent.
class IsosurfaceExtractor
{
public:
  IsosurfaceExtractor();
  ~IsosurfaceExtractor();
  IsosurfaceExtractor(const IsosurfaceExtractor&) = delete;
  IsosurfaceExtractor& operator=(const IsosurfaceExtractor&) = delete;

  /// Other options than before drop what was kept.
  void SetOptions(const ExecutionOptions& options);

  /// Throws the types in Core/Errors.h, and is usable again afterwards.
  Mesh Extract(
    const Volume& volume, const IsosurfaceRequest& request, const Progress& progress = {});

  /// For each isovalue, the bricks with samples on both sides of it, in ascending order.
  std::vector<std::vector<std::uint32_t>> FindBricks(
    const Volume& volume, const IsosurfaceRequest& request);

  /// About the last call.
  const ExecutionReport& Report() const { return report_; }

private:
  Mesh ExtractVisible(const Volume& volume, IsosurfaceRequest request, const Progress& progress);
  Mesh Run(const IsosurfaceJob& job, const Progress& progress);
  Forecast ForecastOf(const IsosurfaceJob& job) const;

  ExecutionOptions options_;
  Engines<IsosurfaceEngine> engines_;
  ExecutionReport report_;
  Volume last_;
  VisibleCopy visible_;
  double trianglesPerSample_ = TypicalTrianglesPerSample; // Of the last call.
};

}
