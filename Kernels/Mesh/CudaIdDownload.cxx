#include "Mesh/CudaIdDownload.h"

#include <cstring>

namespace voxelcut
{
namespace
{

constexpr std::size_t ChunkIds = 16384;
constexpr std::size_t StageIds = 256 * ChunkIds;

/// The narrow ids are the upper half of the chunk, and the writing never overtakes the reading.
void Spread(std::byte* chunk, std::size_t count)
{
  const std::byte* narrow = chunk + 4 * count;
  const auto spread = [&](std::size_t first, auto size)
  {
    std::uint32_t ids[size];
    std::memcpy(ids, narrow + 4 * first, sizeof(ids));
    std::copy_n(ids, size(), reinterpret_cast<std::int64_t*>(chunk) + first);
  };
  constexpr std::integral_constant<std::size_t, 16> AtOnce;
  std::size_t done = 0;
  for (; done + AtOnce <= count; done += AtOnce)
  {
    spread(done, AtOnce);
  }
  for (; done < count; ++done)
  {
    spread(done, std::integral_constant<std::size_t, 1>());
  }
}

}

CudaIdDownload::CudaIdDownload(const CudaDownloads& downloads, const Mesh& mesh)
  : host_(mesh[Attribute::Triangles].host)
{
  const MeshArray& triangles = mesh[Attribute::Triangles];
  if (triangles.type == triangles.deviceType)
  {
    downloads.Copy(host_, triangles.device, mesh.Bytes(Attribute::Triangles));
    return;
  }
  const std::size_t count = 3 * mesh.counts.triangles;
  for (std::size_t first = 0; first < count; first += StageIds)
  {
    const std::size_t end = std::min(count, first + StageIds);
    const std::size_t left = (end - first) % ChunkIds;
    downloads.CopyRows(host_ + 8 * first + 4 * ChunkIds, 8 * ChunkIds, triangles.device + 4 * first,
      4 * ChunkIds, (end - first) / ChunkIds);
    downloads.Copy(host_ + 8 * end - 4 * left, triangles.device + 4 * (end - left), 4 * left);
    stages_.push_back({ end, downloads.Mark() });
  }
}

void CudaIdDownload::Widen(const Threads& threads) const
{
  std::size_t first = 0;
  for (const Stage& stage : stages_)
  {
    CudaDownloads::Await(stage.arrived);
    threads.ForEach((stage.endOfIds - first + ChunkIds - 1) / ChunkIds, 3,
      [&](std::size_t chunk)
      {
        const std::size_t begin = first + chunk * ChunkIds;
        Spread(host_ + 8 * begin, std::min(ChunkIds, stage.endOfIds - begin));
      });
    first = stage.endOfIds;
  }
}

}
