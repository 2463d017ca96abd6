#include "Core/CpuExecutor.h"
#include "Isosurface/Point.h"
#include "Mesh/VectorRanges.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Isosurface/CpuPoints.cxx"
#include <hwy/foreach_target.h>

#include "Isosurface/CpuBits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{

/// Consecutive points, as one array for each quantity, so that their arithmetic is vectorised.
struct Batch
{
  /// No power of two, so that the arrays do not compete for the same sets of the cache.
  static constexpr int Capacity = 240;

  int count = 0;
  std::uint64_t firstId = 0;
  int starts[3][Capacity];
  int axes[Capacity];
  double from[Capacity];
  double rises[Capacity];
  double differences[2][3][Capacity]; ///< Central ones, at both ends of the edge.
  int unusual[Capacity];              ///< Nonzero for those that PointWriter must write again.

  Int3 Start(int i) const { return { starts[0][i], starts[1][i], starts[2][i] }; }
  Vector3 Gradient(int end, int i) const
  {
    return Vector3{ differences[end][0][i], differences[end][1][i], differences[end][2][i] } * 0.5;
  }
};

/// For an edge that touches the volume's border. One that leaves the volume is unusual.
template <class T>
void ReadAtBorder(const T* samples, const BrickGrid& grid, int i, Batch& batch)
{
  Int3 ends[2] = { batch.Start(i), EdgeEnd(batch.Start(i), batch.axes[i]) };
  batch.unusual[i] = grid.InVolume(ends[0]) && grid.InVolume(ends[1]) ? 0 : 1;
  if (batch.unusual[i] != 0)
  {
    ends[0] = ends[1] = {};
  }
  const T* at[2] = { samples + grid.Offset(ends[0]), samples + grid.Offset(ends[1]) };
  batch.from[i] = static_cast<double>(*at[0]);
  batch.rises[i] = Difference(*at[1], *at[0]);
  for (int end = 0; end < 2; ++end)
  {
    const auto [x, y, z] = IndexGradient(grid, at[end], ends[end]) * 2;
    batch.differences[end][0][i] = x;
    batch.differences[end][1][i] = y;
    batch.differences[end][2][i] = z;
  }
}

template <class T>
void ReadSamples(const T* samples, const BrickGrid grid, bool normals, Batch& batch)
{
  const std::int64_t steps[3] = { 1, grid.RowStep(), grid.SliceStep() };
  std::int64_t offsets[Batch::Capacity];
  for (int i = 0, count = batch.count; i < count; ++i)
  {
    const Int3 start = batch.Start(i);
    const Int3 end = EdgeEnd(start, batch.axes[i]);
    const int margin = std::min(std::min(std::min(start.x, start.y), start.z),
      std::min(std::min(grid.x.size - end.x, grid.y.size - end.y), grid.z.size - end.z) - 1);
    batch.unusual[i] = 0;
    offsets[i] = margin < 1 ? -1 : grid.Offset(start);
  }
  for (int i = 0, count = batch.count; i < count; ++i)
  {
    if (offsets[i] < 0)
    {
      ReadAtBorder(samples, grid, i, batch);
      continue;
    }
    const T* ends[2] = { samples + offsets[i], samples + offsets[i] + steps[batch.axes[i]] };
    batch.from[i] = static_cast<double>(*ends[0]);
    batch.rises[i] = Difference(*ends[1], *ends[0]);
    for (int end = 0; normals && end < 2; ++end)
    {
      for (int axis = 0; axis < 3; ++axis)
      {
        batch.differences[end][axis][i] =
          Difference(ends[end][steps[axis]], ends[end][-steps[axis]]);
      }
    }
  }
}

template <class Real>
void WritePositions(const WorldMap map, double isovalue, Batch& batch, double* __restrict weights,
  Real* __restrict points)
{
  for (int i = 0, count = batch.count; i < count; ++i)
  {
    weights[i] = (isovalue - batch.from[i]) / batch.rises[i];
    batch.unusual[i] |= std::fabs(batch.rises[i]) <= DBL_MAX ? 0 : 1;
    StoreVector<Real>(points, i,
      PositionAt(map, batch.Start(i), AlongAxis(batch.axes[i], WithinMargins(weights[i]))));
  }
}

void WriteNormals(
  const Matrix3 toWorld, const double* __restrict weights, Batch& batch, float* __restrict normals)
{
  for (int i = 0, count = batch.count; i < count; ++i)
  {
    const Vector3 gradient = toWorld * Mix(batch.Gradient(0, i), batch.Gradient(1, i), weights[i]);
    const double square = Dot(gradient, gradient);
    batch.unusual[i] |= IsSafeSquare(square) ? 0 : 1;
    StoreVector<float>(
      normals, i, Vector3{ -gradient.x, -gradient.y, -gradient.z } * (1 / std::sqrt(square)));
  }
}

template <class T>
bool SuitsBatches(const PointWriter<T>& writer)
{
  const MeshTarget& target = writer.target;
  return !IsWideInteger<T> && target.gradients == nullptr && target.pointSources == nullptr &&
    target.pointEdges == nullptr && target.vertices == nullptr;
}

template <class T>
void Flush(const PointWriter<T>& writer, Batch& batch)
{
  const MeshTarget& target = writer.target;
  const bool together = SuitsBatches(writer);
  if (together)
  {
    double weights[Batch::Capacity];
    const std::uint64_t first = 3 * batch.firstId;
    const double isovalue = writer.threshold.isovalue;
    ReadSamples(writer.samples, writer.grid, target.normals != nullptr, batch);
    if (target.doublePoints)
    {
      WritePositions(
        target.map, isovalue, batch, weights, static_cast<double*>(target.points) + first);
    }
    else
    {
      WritePositions(
        target.map, isovalue, batch, weights, static_cast<float*>(target.points) + first);
    }
    if (target.normals != nullptr)
    {
      WriteNormals(target.map.gradientToWorld, weights, batch, target.normals + first);
    }
  }
  for (int i = 0, count = batch.count; i < count; ++i)
  {
    if (!together || batch.unusual[i] != 0)
    {
      writer.Write(batch.firstId + i, batch.Start(i), batch.axes[i]);
    }
  }
  batch.firstId += std::exchange(batch.count, 0);
}

template <class Full>
void AddBrick(
  const BrickGrid& grid, const Int3& brick, const BrickBits& bits, Batch& batch, const Full& flush)
{
  std::uint16_t edges[3 * CellsInBrick + ListOverrun];
  const std::uint16_t* const end = ListEdges(BrickMask(grid, brick), bits, edges);
  const Int3 start = grid.Start(brick);
  for (const std::uint16_t* next = edges; next < end;)
  {
    const int first = batch.count;
    const int count = std::min(static_cast<int>(end - next), Batch::Capacity - first);
    for (int i = 0; i < count; ++i)
    {
      const Int3 sample = SampleAt(start, next[i] / LayerCells % BrickCells, next[i] % LayerCells);
      batch.starts[0][first + i] = sample.x;
      batch.starts[1][first + i] = sample.y;
      batch.starts[2][first + i] = sample.z;
      batch.axes[first + i] = next[i] / CellsInBrick;
    }
    next += count;
    batch.count += count;
    if (batch.count == Batch::Capacity)
    {
      flush();
    }
  }
}

void EmitPointsOfSlots(const BrickedVolume& volume, const ActiveBricks& active,
  const MeshTarget& target, std::size_t begin, std::size_t end)
{
  Batch batch;
  batch.firstId = target.first.points + active.counts[begin].points;
  std::uint64_t measured = batch.firstId;
  const auto flush = [&]
  {
    const bool isLast = batch.count < Batch::Capacity;
    DispatchScalarType(volume.type,
      [&](auto zero) { Flush(MakePointWriter<decltype(zero)>(volume, active, target), batch); });
    // So many points are still in the cache.
    if (target.ranges != nullptr && (isLast || batch.firstId - measured >= 4096))
    {
      target.ranges->Include(measured, batch.firstId);
      measured = batch.firstId;
    }
  };
  for (std::size_t slot = begin; slot < end; ++slot)
  {
    AddBrick(volume.grid, volume.grid.Brick(active.list[slot]), active.bits[slot], batch, flush);
  }
  flush();
}

}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxelcut
{

HWY_EXPORT(EmitPointsOfSlots);

void EmitPoints(CpuExecutor& executor, const BrickedVolume& volume, const ActiveBricks& active,
  const MeshTarget& target, const Progress& progress)
{
  executor.HostThreads().ForRanges(
    active.count, BricksPerTask(active),
    [&](std::size_t begin, std::size_t end) {
      HWY_DYNAMIC_DISPATCH(EmitPointsOfSlots)(volume, active, target, begin, end);
    },
    progress);
}

}
#endif
