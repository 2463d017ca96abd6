#include "Core/CpuExecutor.h"
#include "Isosurface/Point.h"

namespace voxelcut
{
namespace
{

/// The axis is a template argument so that the writer's choices by axis fold away.
template <int Axis, class T>
std::uint64_t EmitEdges(
  const PointWriter<T>& writer, std::uint64_t id, const Int3& start, int z, std::uint64_t edges)
{
  for (; edges != 0; edges &= edges - 1)
  {
    writer.Write(id++, SampleAt(start, z, LowestBit(edges)), Axis);
  }
  return id;
}

template <class T>
void EmitBrick(const PointWriter<T>& writer, const ActiveBricks& active, std::size_t slot)
{
  const Int3 brick = writer.grid.Brick(active.list[slot]);
  const Int3 start = writer.grid.Start(brick);
  const BrickMask mask(writer.grid, brick);
  std::uint64_t id = writer.target.first.points + active.counts[slot].points;
  for (int z = 0; z < BrickCells; ++z)
  {
    const LayerEdges edges = mask.CrossedEdges(active.bits[slot], z);
    id = EmitEdges<0>(writer, id, start, z, edges.x);
    id = EmitEdges<1>(writer, id, start, z, edges.y);
    id = EmitEdges<2>(writer, id, start, z, edges.z);
  }
}

}

void EmitPoints(CpuExecutor& executor, const BrickedVolume& volume, const ActiveBricks& active,
  const MeshTarget& target, const Progress& progress)
{
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      const auto writer = MakePointWriter<decltype(zero)>(volume, active, target);
      executor.HostThreads().ForRanges(
        active.count, BricksPerTask,
        [&](std::size_t begin, std::size_t end)
        {
          for (std::size_t slot = begin; slot < end; ++slot)
          {
            EmitBrick(writer, active, slot);
          }
        },
        progress);
    });
}

}
