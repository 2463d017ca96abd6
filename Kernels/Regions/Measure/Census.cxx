#include "Regions/Measure/Census.h"

#include "Core/Machine.h"

#include <cmath>

namespace voxelcut::regions
{
namespace
{

/// A power of two that leaves sums of reals 50 bits below those of a typical sample.
double GreyScaleOf(const Specimen& specimen)
{
  const MeasureInput& input = specimen.Confines().Input();
  Range greys = specimen.Findings().range;
  if (input.grey != nullptr)
  {
    const Volume slice = input.grey->Read(specimen.Middle()[2], specimen.Middle()[2]);
    greys = {};
    ForSamples(slice, SamplePositions(slice.SampleCount(), SamplesForAHistogram),
      [&](std::size_t /*i*/, double value) {
        greys.Include(std::isfinite(value) ? Range{ value, value } : Range());
      });
  }
  const double most = greys.IsEmpty() ? 0 : std::max(-greys.low, greys.high);
  return std::ldexp(1.0, most > 0 ? std::min(50 - std::ilogb(most), 1000) : 40);
}

}

Census::Census(Specimen& specimen, std::optional<ObjectKind> objects)
  : crofton(CroftonOf(specimen.Confines().Input().geometry))
  , measured(!objects                  ? Cut
        : objects == ObjectKind::Pores ? Pore
                                       : Solid)
  , greyScale(GreyScaleOf(specimen))
  , coder(measured, objects == ObjectKind::Labels)
  , tally(specimen.Size(), measured, objects == ObjectKind::Labels, greyScale)
  , specimen_(specimen)
{
}

void Census::CheckMemory(std::size_t limit, std::size_t changes, int slicesDone) const
{
  const std::size_t slab =
    specimen_.BytesFor(specimen_.Thickness()) + changes * RunCoder::BytesPerChange;
  const std::size_t table = tally.objects.size() * BytesPerRow;
  const std::size_t kept = tally.Bytes() + (numbering ? numbering->Bytes() : 0);
  const std::size_t allowed = limit != 0 ? limit : UsableMemoryBytes();
  if (measured == Cut || std::max(slab, table) + kept <= allowed)
  {
    return;
  }
  // By what the slices so far have shown. A higher limit also buys thicker slabs.
  const std::size_t needed =
    2 * slab + (table + kept) / std::max(slicesDone, 1) * specimen_.Size()[2];
  std::vector<Remedy> remedies = { limit != 0 ? Remedy("raise ", Setting::MemoryLimit)
                                              : Remedy("crop the scan") };
  if (table + kept > slab)
  {
    remedies.emplace_back("if most pores are noise, filter it out with ", Setting::KernelSize);
  }
  throw OutOfMemory(Message("Measuring this scan needs about ", Mebibytes(needed),
                      " MiB, but may use only ", Mebibytes(allowed), " MiB."),
    remedies);
}

void Census::Take(Engines<Engine>& engines, ExecutionReport& report, const Progress& progress)
{
  const Index3& size = specimen_.Size();
  const std::size_t limit = engines.Options().memoryLimit;
  const std::size_t mostChanges =
    std::min<std::size_t>(1U << 22, (limit - 1) / 4 / RunCoder::BytesPerChange);
  Slices* greys = specimen_.Confines().Input().grey;
  for (int next = 0; next < size[2];)
  {
    StageClock reading(report.stages);
    const int end = std::min(next + specimen_.Thickness(), size[2]);
    const SpecimenSlab slab = specimen_.Read(std::max(next - 1, 0), end - 1);
    const Volume grey = greys != nullptr ? greys->Read(slab.first, end - 1) : slab.samples;
    reading.Lap("read");
    if (histogram)
    {
      histogram->Include(slab, next);
    }
    if (!phases.empty())
    {
      specimen_.CopyForThickness(slab, phases);
    }
    coder.Start(slab, grey);
    reading.Lap("runs");
    while (next < end)
    {
      StageClock coding(report.stages);
      const int first = std::max(next - 1, 0);
      int last = next;
      while (last + 1 < end && coder.ChangesIn(first, last + 1) <= mostChanges)
      {
        ++last;
      }
      CheckMemory(limit, coder.ChangesIn(first, last), next);
      const RunSlab runs = coder.Code(first, last, next > 0, last + 1 == size[2]);
      coding.Lap("runs");
      JoinedRuns joined;
      ExecutionReport joining;
      // The same for every slab, so that the back end seldom changes between them.
      const double changes = static_cast<double>(VoxelCount(size)) / 50;
      engines.Run(joining, { 0, 70e-9 * changes, 1e-3 + 4e-9 * changes },
        [&](Engine& engine, StageClock& clock)
        {
          joined = engine.Join(runs, crofton, measured);
          clock.Lap("join");
        });
      report.Include(joining);
      StageClock counting(report.stages);
      tally.Assign(runs, joined, coder);
      const std::function<void()> sums[] = { [&] { tally.AddToObjects(runs, joined, coder); },
        [&] { tally.AddToParts(runs, joined); }, [&] { tally.AddToLayers(runs, joined); },
        [&] { numbering ? numbering->Add(runs, tally) : void(); },
        [&] { sections ? sections->Include(slab, grey, runs, tally) : void(); } };
      Threads().ForEach(std::size(sums), 1, [&](std::size_t i) { sums[i](); });
      counting.Lap("count");
      next = last + 1;
      progress.Report(next, size[2]);
    }
  }
  CheckMemory(limit, 0, size[2]);
  tally.Finish();
}

}
