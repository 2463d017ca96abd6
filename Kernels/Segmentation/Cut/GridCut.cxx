#include "Segmentation/Cut/GridCut.h"

#include "Core/CpuExecutor.h"
#include "Core/Devices.h"
#include "Segmentation/Cut/TiledCut.h"

namespace voxelcut
{

std::int64_t ClampTerminals(std::int32_t* terminals, int count)
{
  // Sums of 32 bits vectorise well, and this many cannot overflow one.
  constexpr int Stretch = INT32_MAX / MaxTerminal;
  std::int64_t total = 0;
  for (; count > 0; count -= Stretch)
  {
    std::int32_t sum = 0;
    const int length = std::min(count, Stretch);
    for (int x = 0; x < length; ++x)
    {
      terminals[x] = std::min(std::max(terminals[x], -MaxTerminal), MaxTerminal);
      sum += std::max(terminals[x], 0);
    }
    terminals += length;
    total += sum;
  }
  return total;
}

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
