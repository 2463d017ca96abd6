#include "Segmentation/Cut/GridCut.h"

#include "Core/CpuExecutor.h"
#include "Core/Devices.h"
#include "Segmentation/Cut/TiledCut.h"

namespace voxelcut
{

std::unique_ptr<GridCut> GridCut::Create(const ExecutionOptions& options)
{
  if (options.backend == Backend::Cuda)
  {
    RequireDevice(options.device);
#ifdef VOXELCUT_HAS_CUDA
    return MakeCudaCut(options);
#endif
  }
  return std::make_unique<TiledCut<CpuExecutor>>(options);
}

std::size_t GridCut::BytesNeeded(const std::array<int, 3>& size)
{
  return GraphBytes(VoxelCount({ TilesFor(size[0]), TilesFor(size[1]), TilesFor(size[2]) }));
}

}
