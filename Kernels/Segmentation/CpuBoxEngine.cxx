#include "Core/CpuExecutor.h"
#include "Segmentation/MaskPasses.h"

namespace voxelcut
{
namespace
{

void WriteLinks(
  const Links& links, const Code* row, int axis, int count, std::uint16_t* __restrict capacities)
{
  if (links.greyStep == 0)
  {
    for (int x = 0; x < count; ++x)
    {
      capacities[x] = static_cast<std::uint16_t>(links.From(row + x, axis));
    }
    return;
  }
  // A grey's feature follows from its code. Without the look-up, this loop vectorises.
  const Code* next = row + (count > 0 ? links.box.steps[axis] : 0);
  for (int x = 0; x < count; ++x)
  {
    const float distance =
      static_cast<float>(row[x]) * links.greyStep - static_cast<float>(next[x]) * links.greyStep;
    const auto step = static_cast<std::uint16_t>(links.StepOf(distance * distance));
    capacities[x] = std::max(row[x], next[x]) == links.missing ? 0 : step;
  }
  for (int x = 0; x < count; ++x)
  {
    capacities[x] = static_cast<std::uint16_t>(links.weights[axis] * links.likeness[capacities[x]]);
  }
}

void ForceHints(const std::uint8_t* hints, int count, std::int32_t* capacities)
{
  // Most rows have none, which is quick to see.
  std::uint8_t any = 0;
  for (int x = 0; x < count; ++x)
  {
    any |= hints[x] ^ UnknownHint;
  }
  for (int x = 0; any != 0 && x < count; ++x)
  {
    capacities[x] = Terminals::Forced(hints[x], capacities[x]);
  }
}

void WriteTerminals(const Links& links, const Terminals& terminals, const std::uint8_t* hints,
  int y, int z, std::int32_t* __restrict capacities)
{
  const Index3& size = links.box.size;
  const int width = size[0];
  std::vector<float> places(width + RowPadding);
  if (terminals.places != nullptr)
  {
    terminals.between.Row(terminals.places, y, z, places.data());
  }
  const Code* row = links.box.At({ 0, y, z });
  for (int x = 0; x < width; ++x)
  {
    capacities[x] = terminals.Free(links, row[x], places[x]);
  }
  const bool isOnFace = y == 0 || z == 0 || y + 1 == size[1] || z + 1 == size[2];
  for (int x = 0; x < width; x += isOnFace ? 1 : std::max(width - 1, 1))
  {
    capacities[x] -= links.Outwards({ x, y, z });
  }
  if (hints != nullptr)
  {
    ForceHints(hints + OffsetIn(size, 0, y, z), width, capacities);
  }
}

class CpuBoxEngine : public MaskPasses<CpuExecutor>
{
public:
  using MaskPasses::MaskPasses;

  void Reserve(const Index3& size, std::size_t spare) override
  {
    // Under a limit, the last box's codes may lie where this one's graph must go.
    spare != SIZE_MAX ? executor_.TrimScratch() : void();
    ReserveBox(size);
  }

  std::vector<int> Look(
    const prior::Inputs& inputs, const Index3& axes, const Progress& progress) override
  {
    return prior::LookOnHost(inputs, axes, executor_.HostThreads(), progress);
  }

  void SetLinks(const Links& links, const Progress& progress) override
  {
    links_ = links;
    const CodedBox& box = links.box;
    const auto rows = [&](int axis, int y, int z, std::uint16_t* capacities)
    {
      WriteLinks(
        links, box.At({ 0, y, z }), axis, GridCut::LinksInRow(box.size, axis, y, z), capacities);
    };
    cut_.SetLinks(box.size, rows, progress);
  }

  std::int64_t Solve(const Terminals& terminals, const Progress& progress) override
  {
    return cut_.Solve([&](int y, int z, std::int32_t* capacities)
      { WriteTerminals(links_, terminals, Hints(), y, z, capacities); },
      nullptr, progress);
  }

private:
  Links links_{};
};

}

std::unique_ptr<BoxEngine> BoxEngine::Create(const ExecutionOptions& options)
{
#ifdef VOXELCUT_HAS_CUDA
  if (options.backend == Backend::Cuda)
  {
    return MakeCudaBoxEngine(options);
  }
#endif
  return std::make_unique<CpuBoxEngine>(options);
}

}
