#include "Mesh/CudaIdDownload.h"

#include "Mesh/WideIds.h"

namespace voxelcut
{
namespace
{

constexpr std::size_t ChunkIds = 16384;
// Stages start small, so that the threads soon have work, and grow, so that they seldom meet.
constexpr std::size_t FirstStageIds = 48 * ChunkIds;
constexpr std::size_t LastStageIds = 384 * ChunkIds;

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
  for (std::size_t first = 0; first < count; first = stages_.back().endOfIds)
  {
    const std::size_t end = std::min(count, first + std::min(FirstStageIds + first, LastStageIds));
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
    threads.ForEach((stage.endOfIds - first + ChunkIds - 1) / ChunkIds, 1,
      [&](std::size_t chunk)
      {
        const std::size_t begin = first + chunk * ChunkIds;
        WidenInPlace(host_ + 8 * begin, std::min(ChunkIds, stage.endOfIds - begin));
      });
    first = stage.endOfIds;
  }
}

void DownloadOtherArrays(const CudaDownloads& downloads, const Mesh& mesh)
{
  const MeshArray* first = nullptr;
  const std::byte* end = nullptr;
  for (const Attribute attribute : AllAttributes)
  {
    if (const MeshArray& array = mesh[attribute];
        attribute > Attribute::Triangles && attribute < Attribute::Scalars && array.host != nullptr)
    {
      first = first != nullptr ? first : &array;
      end = array.host + mesh.Bytes(attribute);
    }
  }
  if (first != nullptr)
  {
    downloads.Copy(first->host, first->device, end - first->host);
  }
}

}
