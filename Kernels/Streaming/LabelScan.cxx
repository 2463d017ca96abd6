#include "Streaming/LabelScan.h"

namespace voxelcut
{

labels::Runs ReadRuns(Scan& scan, int time, int component, const labels::LabelChoice& choice,
  bool isLabelMap, const ExecutionOptions& options, const Progress& progress)
{
  const ScanLayout& layout = scan.Layout();
  CheckChoice("component", component, layout.components);
  CheckChoice("time step", time, layout.timeSteps);
  const Threads threads(options.threads);
  const std::size_t slabBytes = std::min(std::size_t{ 64 } << 20, (options.memoryLimit - 1) / 8);
  const auto slices =
    static_cast<int>(std::clamp<std::size_t>(slabBytes / layout.SliceBytes(), 1, layout.size[2]));
  Region slab = AllOf({ layout.size[0], layout.size[1], slices });
  const Block samples = HostBlock(BytesToRead(layout, slab));
  labels::Encoder encoder(layout.size, choice, options.memoryLimit);
  LabelJudge judge(VoxelCount(layout.size), std::size_t{ 1 } << 20);
  for (; slab.first[2] < layout.size[2]; slab.first[2] += slices)
  {
    slab.last[2] = std::min(slab.first[2] + slices, layout.size[2]) - 1;
    scan.Read(slab, time, { samples.get() }, threads, {});
    const Volume volume = { samples.get() + component * SizeOf(layout.type), layout.type,
      slab.Size(), layout.components };
    if (!isLabelMap)
    {
      judge.Include(volume);
    }
    encoder.Append(volume, threads, {});
    progress.Report(slab.last[2] + 1, layout.size[2]);
  }
  RequireLabelMap(judge);
  return encoder.Finish(threads);
}

void RequireLabelMap(const LabelJudge& judge)
{
  if (!judge.IsLabelMap())
  {
    throw InvalidInput("The scan does not look like a label map or a mask.",
      { { "give the grey value of its surface with ", Setting::Isosurfaces },
        { "if it is one, name its labels with ", Setting::Labels } });
  }
}

}
