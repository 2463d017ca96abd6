// Brings a mesh's triangles to the host, which may want 64-bit ids where the GPU has 32.
//
// The bus is slower than the host's memory, so the narrow ids cross it. Each chunk of them lands in
// the upper half of its own place, and a thread spreads it out while the rest of the mesh travels.
#pragma once

#include "Core/CudaDownloads.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{

class CudaIdDownload
{
public:
  /// Queues the copies. The mesh must have its place on both sides.
  CudaIdDownload(const CudaDownloads& downloads, const Mesh& mesh);

  /// Widens the ids as they arrive, if that is needed.
  void Widen(const Threads& threads) const;

private:
  struct Stage
  {
    std::size_t endOfIds;
    CudaEvent arrived;
  };

  std::byte* host_;
  std::vector<Stage> stages_;
};

/// Queues one copy of all that kernels write beside the triangles, which lies in one stretch.
void DownloadOtherArrays(const CudaDownloads& downloads, const Mesh& mesh);

}
