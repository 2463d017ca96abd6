#include "Isosurface/Blanking.h"

#include "Mesh/Subset.h"

namespace voxelcut
{

VisibleCopy CopyVisible(const Volume& volume, std::size_t limit, const Threads& threads)
{
  VisibleCopy copy = { volume, volume, nullptr };
  const bool fitsSingle = SizeOf(volume.type) < 4 || volume.type == ScalarType::Float32;
  copy.volume.type = fitsSingle ? ScalarType::Float32 : ScalarType::Float64;
  copy.volume.stride = 1;
  copy.volume.blanks = nullptr;
  if (limit != 0 && copy.volume.PackedBytes() >= limit)
  {
    throw OverTheLimit("A volume with blanked samples", copy.volume.PackedBytes() + 1, limit);
  }
  copy.storage = HostBlock(copy.volume.PackedBytes());
  copy.volume.data = copy.storage.get();
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      using Real = std::conditional_t<sizeof(T) < 4 || std::is_same_v<T, float>, float, double>;
      threads.Generate(reinterpret_cast<Real*>(copy.storage.get()), volume.SampleCount(),
        [volume](std::size_t i)
        {
          return volume.IsBlanked(i)
            ? std::numeric_limits<Real>::quiet_NaN()
            : static_cast<Real>(static_cast<const T*>(volume.data)[i * volume.stride]);
        });
    });
  return copy;
}

void DropBlankedCubes(Mesh& mesh, const Volume& volume)
{
  const std::int64_t* cells = mesh.Host<std::int64_t>(Attribute::Cells);
  KeepTriangles(mesh,
    [&](std::size_t triangle)
    {
      const Index3 start = CellStart(mesh, cells[triangle]);
      const Region corners =
        Shared({ start, { start[0] + 1, start[1] + 1, start[2] + 1 } }, AllOf(volume.size));
      bool blanked = (volume.blanks[OffsetIn(volume.size, corners.first)] & BlankedCube) != 0;
      ForVoxels(corners,
        [&](const Index3& corner) { blanked |= volume.IsBlanked(OffsetIn(volume.size, corner)); });
      return !blanked;
    });
}

void DropBlankedSources(Mesh& mesh, const Volume& volume, const Threads& threads)
{
  auto* sources = mesh.Host<PointSource>(Attribute::Sources);
  threads.ForEach(sources != nullptr ? mesh.counts.points : 0, 8192,
    [&](std::size_t point)
    {
      PointSource& source = sources[point];
      source.from = volume.IsBlanked(source.from) ? source.to : source.from;
      source.to = volume.IsBlanked(source.to) ? source.from : source.to;
    });
}

}
