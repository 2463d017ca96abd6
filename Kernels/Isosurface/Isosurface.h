// Marching cubes over bricks, with a choice of index for finding the bricks that matter.
//
// The method follows M. V. M. Cirne, "Aceleração da Técnica de Cubos Marchantes para Visualização
// Volumétrica com Placas Gráficas", UNICAMP, 2011, but indexes bricks rather than cells and
// searches on the device. Every back end, structure and thread count gives the same bytes.
#pragma once

#include "Core/Buffer.h"
#include "Core/Engines.h"
#include "Core/Geometry.h"
#include "Core/Progress.h"
#include "Core/Volume.h"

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
  bool wideIds = false; ///< 64-bit ids even where 32 bits would do.
  /// Moves points, but joins them no differently, to rid the surface of slivers.
  bool improve = false;

  // The optional arrays of Mesh.
  bool normals = true;
  bool gradients = false;
  bool scalars = false; ///< Like `offsets`, only for a volume on the host.
  bool offsets = false;
  bool sources = false;
  bool pointEdges = false;

  SlabPlace slab;
};

struct alignas(16) Counts
{
  std::uint64_t points;
  std::uint64_t triangles;

  VOXELCUT_HD Counts operator+(const Counts& other) const
  {
    return { points + other.points, triangles + other.triangles };
  }
};

/// The points and triangles from `begin` up to `end`.
struct Stretch
{
  Counts begin, end;

  Counts Size() const { return { end.points - begin.points, end.triangles - begin.triangles }; }
};

/// A point lies between two samples, given as offsets into the volume. On a cap they are the same.
struct PointSource
{
  std::int64_t from;
  std::int64_t to;
  double weight; ///< Of `to`.
  /// How far `improve` has moved it from there along x, y and z, in 2048ths of a voxel.
  std::int16_t drift[4];

  PointSource Shifted(std::int64_t offset) const
  {
    PointSource shifted = *this;
    shifted.from += offset;
    shifted.to += offset;
    return shifted;
  }
};

/// Arrays that all lie in `storage`, which is where the volume is. Those not asked for are null.
struct Mesh
{
  Block storage;
  std::size_t pointCount = 0;
  std::size_t triangleCount = 0;
  bool doublePoints = false;
  bool wideIds = false;

  void* points = nullptr;    ///< x, y, z as float or double.
  void* triangles = nullptr; ///< Three int32 or int64 each, anticlockwise seen from outside.
  void* offsets = nullptr;   ///< 0, 3, 6... in the ids' type, one more than there are triangles.
  float* normals = nullptr;
  float* gradients = nullptr;
  void* scalars = nullptr; ///< Each point's isovalue, in the volume's type.
  PointSource* pointSources = nullptr;
  /// Each triangle's cell, in a grid of size + 1 cells a side whose first one ends at sample 0.
  std::int64_t* triangleCells = nullptr;
  /// Each point's edge: four times the cell, numbered likewise, that starts where it does, plus its
  /// axis.
  std::int64_t* pointEdges = nullptr;
  std::array<int, 3> volumeSize{};

  std::size_t storageBytes = 0;
  std::vector<Stretch> owned; ///< For each isovalue; all of its surface, unless this is a slab.

  std::size_t PointOf(std::size_t triangle, std::size_t corner) const
  {
    const std::size_t at = 3 * triangle + corner;
    return wideIds ? static_cast<const std::int64_t*>(triangles)[at]
                   : static_cast<const std::int32_t*>(triangles)[at];
  }

  Vector3 Position(std::size_t point) const
  {
    const auto at = [=](const auto* all) {
      return Vector3{ all[3 * point], all[3 * point + 1], all[3 * point + 2] };
    };
    return doublePoints ? at(static_cast<const double*>(points))
                        : at(static_cast<const float*>(points));
  }

  /// Calls `function` with `triangles` in their type.
  template <class Function>
  void WithTriangles(const Function& function) const
  {
    wideIds ? function(static_cast<const std::int64_t*>(triangles))
            : function(static_cast<const std::int32_t*>(triangles));
  }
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
  Forecast ForecastOf(const IsosurfaceJob& job) const;

  Engines<IsosurfaceEngine> engines_;
  ExecutionReport report_;
  Volume last_;
  double trianglesPerSample_ = TypicalTrianglesPerSample; // Of the last call.
};

}
