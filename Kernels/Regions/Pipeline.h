// The passes of a measurement, on either executor.
#pragma once

#include "Regions/Engine.h"
#include "Regions/Tiles.h"

#include <cstring>

namespace voxelcut::regions
{

template <class Executor>
class Pipeline : public Engine
{
public:
  explicit Pipeline(const ExecutionOptions& options)
    : executor_(options)
  {
  }

  JoinedRuns Join(const RunSlab& slab, const Crofton& crofton, std::uint8_t measured) override
  {
    const typename Executor::Scope scope(executor_);
    const Int3 size = slab.runs.size;
    const std::size_t rows = VoxelCount({ 1, size.y, size.z });
    const auto changes = executor_.Lent(slab.runs.changes, slab.count);
    const auto rowStarts = executor_.Lent(slab.runs.rowStarts, rows + 1);
    const auto tables = executor_.Lent(&crofton, 1);
    const std::size_t areaCount = measured == Cut ? 1 : slab.count;
    const std::size_t firstCells = slab.isContinued ? size.y + 1 : 0;
    const std::size_t sumCount =
      slab.runs.CellRows() - firstCells - (slab.endsScan ? 0 : size.y + 1);
    const JoinedRuns joined = { executor_.template Scratch<std::uint32_t>(slab.count),
      executor_.template Scratch<std::uint32_t>(slab.count),
      executor_.template Scratch<std::uint64_t>(areaCount),
      executor_.template Scratch<SurfaceSums>(sumCount) };
    const Contacts contacts = { { changes.Data(), rowStarts.Data(), size }, tables.Data(),
      !slab.isContinued, slab.endsScan, measured, joined.roots.Data(), joined.exposures.Data(),
      joined.areas.Data() };
    executor_.ForEach(slab.count,
      [=] VOXELCUT_LAMBDA(std::size_t run)
      {
        contacts.parents[run] = static_cast<std::uint32_t>(run);
        contacts.exposures[run] = 0;
        if (run < areaCount)
        {
          contacts.areas[run] = 0;
        }
      });
    const std::size_t grain = 1 + 2048 * rows / slab.count;
    executor_.ForEach(
      rows,
      [=] VOXELCUT_LAMBDA(std::size_t row) { contacts.JoinRow(static_cast<std::uint32_t>(row)); },
      grain);
    executor_.ForEach(slab.count,
      [=] VOXELCUT_LAMBDA(std::size_t run)
      { UnionFind(contacts.parents).Flatten(static_cast<std::uint32_t>(run)); });
    SurfaceSums* sums = joined.sums.Data();
    executor_.ForEach(
      sumCount,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      { sums[i] = contacts.SumCells(static_cast<std::uint32_t>(firstCells + i)); },
      grain);
    return { Fetched(joined.roots, slab.count), Fetched(joined.exposures, slab.count),
      Fetched(joined.areas, areaCount), Fetched(joined.sums, sumCount), sumCount };
  }

  Buffer<float> Field(const FieldJob& job, StageClock& clock, const Progress& progress) override
  {
    const typename Executor::Scope scope(executor_);
    executor_.TrimScratch();
    Buffer<float> field = job.metric.fitsIn32Bits ? FieldIn<std::int32_t>(job, clock, progress)
                                                  : FieldIn<std::int64_t>(job, clock, progress);
    executor_.TrimResident();
    return field;
  }

  MemoryPeaks Peaks() const override { return executor_.Peaks(); }

  // The rest is public only because CUDA allows no kernel's lambda in a private member.

  template <class T>
  Buffer<float> FieldIn(const FieldJob& job, StageClock& clock, const Progress& progress)
  {
    const std::size_t count = VoxelCount(job.size);
    const auto voxels = executor_.Lent(job.voxels, count);
    BallTree<T> tree = {};
    tree.voxels = voxels.Data();
    tree.phase = job.phase;
    for (int axis = 0; axis < 3; ++axis)
    {
      tree.size[axis] = job.size[axis];
      tree.weights[axis] = static_cast<T>(job.metric.weights[axis]);
    }
    // At a round pitch, the voxels of a line would all compete for one place in the cache.
    const auto uneven = [](std::size_t pitch) { return pitch % 256 == 0 ? pitch + 16 : pitch; };
    tree.rowPitch = uneven(job.size[0]);
    tree.slicePitch = uneven(tree.rowPitch * job.size[1]);
    const std::size_t padded = tree.slicePitch * job.size[2];
    const Buffer<T> squares = executor_.template Resident<T>(padded);
    const Buffer<T> spare(executor_.Result(padded * sizeof(T)));
    tree.squares = squares.Data();
    const double share = job.thickness ? 0.25 : 1;
    FindSquares(tree, squares.Data(), spare.Data(), progress.Part(0, share));
    clock.Lap("distance");

    const Buffer<float> field(spare.Share());
    float* values = field.Data();
    const double unit = job.metric.unit;
    // One obstacle is enough to reach every voxel.
    if (job.thickness && executor_.Read(squares.Data()) != Unreached<T>)
    {
      FindThickness(tree, unit, values, progress.Part(share, 1));
    }
    else
    {
      executor_.ForEach(
        count / job.size[0],
        [=] VOXELCUT_LAMBDA(std::size_t row)
        {
          int voxel[3];
          for (tree.PlaceOf(0, row * tree.size[0], voxel); voxel[0] < tree.size[0]; ++voxel[0])
          {
            values[row * tree.size[0] + voxel[0]] = LengthOf(tree.RadiusSquared(voxel), unit);
          }
        },
        1 + 8192 / job.size[0]);
    }
    Buffer<float> onHost = Fetched(field, count);
    clock.Lap(job.thickness ? "thickness" : "distance");
    return onHost;
  }

  template <class T>
  void FindSquares(const BallTree<T>& tree, T* squares, T* spare, const Progress& progress)
  {
    const std::size_t width = tree.size[0];
    const std::size_t height = tree.size[1];
    executor_.ForEach(
      height * tree.size[2],
      [=] VOXELCUT_LAMBDA(std::size_t row)
      {
        DistancesInRow(tree.voxels + row * width, tree.phase, tree.size[0], tree.weights[0],
          squares + row / height * tree.slicePitch + row % height * tree.rowPitch);
      },
      1 + 16384 / width);
    for (int axis = 1; axis < 3; ++axis)
    {
      progress.Report(axis, 3);
      const std::size_t along = axis == 1 ? tree.rowPitch : tree.slicePitch;
      const std::size_t across = axis == 1 ? tree.slicePitch : tree.rowPitch;
      const T* from = axis == 1 ? squares : spare;
      T* to = axis == 1 ? spare : squares;
      executor_.ForEach(
        width * tree.size[3 - axis],
        [=] VOXELCUT_LAMBDA(std::size_t line)
        {
          const std::size_t first = line / width * across + line % width;
          DistanceLine<T>{ from + first, to + first, along, tree.weights[axis] }.Spread(
            tree.size[axis]);
        },
        64 + 16384 / tree.size[axis]);
    }
    executor_.Wait();
  }

  template <class T>
  void FindThickness(BallTree<T> tree, double unit, float* thickness, const Progress& progress)
  {
    do
    {
      ++tree.top;
      tree.levelStarts[tree.top + 1] = tree.levelStarts[tree.top] + tree.CubeCount(tree.top);
    } while (tree.CubeCount(tree.top) > 1);
    const auto groups = executor_.template Resident<BallGroup<T>>(tree.levelStarts[tree.top + 1]);
    tree.groups = groups.Data();
    for (int level = 1; level <= tree.top; ++level)
    {
      executor_.ForEach(
        tree.CubeCount(level), [=] VOXELCUT_LAMBDA(std::size_t i) { tree.Build(level, i); }, 1024);
    }
    const std::size_t tiles = tree.CubeCount(TileLevel);
    const std::size_t batch = 64 * Executor::Tasks;
    for (std::size_t first = 0; first < tiles; first += batch)
    {
      progress.Report(first, tiles);
      executor_.ForEach(
        std::min(batch, tiles - first),
        [=] VOXELCUT_LAMBDA(std::size_t i) { ThicknessInTile(tree, first + i, unit, thickness); },
        32);
      executor_.Wait();
    }
  }

  template <class T>
  Buffer<T> Fetched(const Buffer<T>& values, std::size_t count)
  {
    if constexpr (Executor::Lanes == 1)
    {
      return values;
    }
    else
    {
      Buffer<T> copy = PooledArray<T>(count);
      executor_.Download(values.Data(), count, sizeof(T),
        [&](std::size_t begin, std::size_t end, void* source)
        { std::memcpy(copy.Data() + begin, source, (end - begin) * sizeof(T)); });
      return copy;
    }
  }

private:
  Executor executor_;
};

}
