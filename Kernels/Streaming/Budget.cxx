#include "Streaming/Budget.h"

namespace voxelcut
{
namespace
{
constexpr std::size_t Mebibyte = std::size_t{ 1 } << 20;
}

Budget MakeBudget(
  const ScanLayout& layout, const MeshingRequest& request, const SlabPlan& plan, std::size_t limit)
{
  const std::size_t stored = layout.SliceBytes();
  const std::size_t packed = stored / layout.components;
  const std::size_t overlap = request.median ? 2 * request.median->Reach()[2] : 0;
  const std::size_t slices = layout.size[2];
  // Buffers for writing and for transfers, and what the allocator keeps.
  const std::size_t usable = limit - std::min(limit, 16 * Mebibyte + limit / 8);

  // More than this is no faster, and costs the time to map its pages.
  const std::size_t chunk = std::clamp<std::size_t>(
    std::min(usable / 16 / stored, std::max<std::size_t>(16, 32 * Mebibyte / stored)), 1, slices);
  const std::size_t chunkBytes = (chunk + overlap) * stored;
  const std::size_t ahead = std::clamp<std::size_t>(usable / 8 / chunkBytes, 1, 8);
  const std::size_t rest = usable - std::min(usable, (ahead + 1) * chunkBytes + overlap * stored);
  // A brick's span, bits and counts take at most half a byte for each sample.
  const std::size_t perSlice = packed + packed / SizeOf(layout.type) / 2;
  const std::size_t roomy =
    std::max<std::size_t>(1, plan.LayersWithin(std::max<std::size_t>(64, 160 * Mebibyte / packed)));
  const std::size_t layers = std::min(roomy,
    std::max(plan.LayersWithin(rest * 2 / 5 / perSlice),
      std::min<std::size_t>(1, plan.LayersWithin(rest * 3 / 4 / perSlice))));
  // The pool adds a quarter to a mesh.
  const std::size_t meshBytes = (rest - std::min(rest, plan.MostSlices(layers) * perSlice)) * 4 / 5;
  return { { request.time, request.component, request.median, static_cast<int>(chunk),
             static_cast<int>(ahead) },
    layers, meshBytes };
}

OutOfMemory TooLittleMemory(const ScanLayout& layout, const MeshingRequest& request,
  const SlabPlan& plan, std::size_t meshBytes)
{
  // A higher limit can buy thicker slabs at the mesh's expense, so the search goes past the first
  // that does.
  std::size_t enough = Mebibyte;
  for (std::size_t limit = enough; limit < 2 * enough; limit += limit / 32)
  {
    const Budget budget = MakeBudget(layout, request, plan, limit);
    enough = budget.layers == 0 || budget.meshBytes < meshBytes ? limit + limit / 32 : enough;
  }
  std::vector<Remedy> remedies = { request.memoryLimit != 0 ? Remedy("raise ", Setting::MemoryLimit)
                                                            : Remedy("crop the scan") };
  if (meshBytes > 0 && !request.median)
  {
    remedies.emplace_back("filter the noise out with ", Setting::KernelSize);
  }
  return OutOfMemory(Message("Slices of ", layout.size[0], " x ", layout.size[1], " samples",
                       meshBytes > 0 ? ", with the surface in them," : "", " need at least ",
                       Mebibytes(enough), " MiB."),
    remedies);
}

}
