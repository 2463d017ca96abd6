// The passes of a BoxEngine over a box's hints and its mask, which both back ends run alike.
#pragma once

#include "Core/Boxes.h"
#include "LabelSurfaces/Engine.h"
#include "Regions/ComponentFinder.h"
#include "Segmentation/BoxPasses.h"

#include <numeric>

namespace voxelcut
{
inline namespace VOXELCUT_PER_COMPILER
{

/// Sets a bit for each of the network's samples that a hint touches.
struct Marker
{
  static_assert(prior::Side == 32, "A row of samples is a word.");

  Index3 size;
  const std::uint8_t* hints;
  std::array<const prior::SampleSpan*, 3> spans;
  const Region* parts;
  std::size_t partCount;
  std::uint32_t* words; ///< The rows of samples for the background, and then for the object.

  VOXELCUT_HD void OnRow(int y, int z) const
  {
    const std::uint8_t* row = hints + OffsetIn(size, 0, y, z);
    std::uint32_t bits[2] = {};
    for (const Region* part = parts; part != parts + partCount; ++part)
    {
      for (int x = part->first[0]; HasRow(*part, y, z) && x <= part->last[0]; ++x)
      {
        const auto touched =
          static_cast<std::uint32_t>(BitsBelow(spans[0][x][1] + 1) - BitsBelow(spans[0][x][0]));
        bits[0] |= row[x] == static_cast<int>(Hint::Background) ? touched : 0;
        bits[1] |= row[x] == static_cast<int>(Hint::Object) ? touched : 0;
      }
    }
    for (int side = 0; side < 2; ++side)
    {
      for (int k = spans[2][z][0]; bits[side] != 0 && k <= spans[2][z][1]; ++k)
      {
        for (int j = spans[1][y][0]; j <= spans[1][y][1]; ++j)
        {
          AtomicOr(words[(side * prior::Side + k) * prior::Side + j], bits[side]);
        }
      }
    }
  }
};

/// How many of a run's voxels lie on faces of the box that are not on the volume's border.
VOXELCUT_HD int VoxelsOnFaces(const CodedBox& box, const Components::Run& run, int y, int z)
{
  const auto faces = [&](int axis, int first, int last)
  {
    return (first == 0 && !box.open[axis][0] ? 1 : 0) +
      (last + 1 == box.size[axis] && !box.open[axis][1] ? 1 : 0);
  };
  return faces(0, run.begin, run.end - 1) +
    (run.end - run.begin) * (faces(1, y, y) + faces(2, z, z));
}

// Members that hold a VOXELCUT_LAMBDA are public because nvcc demands it.
template <class Executor>
class MaskPasses : public BoxPasses<Executor>
{
public:
  explicit MaskPasses(const ExecutionOptions& options)
    : BoxPasses<Executor>(options)
    , finder_(executor_)
    , mesher_(labels::MakeEngineOn(executor_))
  {
  }

  labels::Engine& Mesher() override { return *mesher_; }

  void SetHints(const Mask& fixed, Stamp stamp) override
  {
    const typename Executor::Scope scope(executor_);
    hasHints_ = !fixed.empty() || stamp.count > 0;
    std::uint8_t* hints = hints_.Data();
    if (!fixed.empty())
    {
      executor_.Upload(hints, fixed.data(), fixed.size(), {});
    }
    else if (hasHints_)
    {
      executor_.Fill(hints, UnknownHint, VoxelCount(size_));
    }
    const auto seeds = executor_.Lent(stamp.seeds, stamp.count);
    stamp.seeds = seeds.Data();
    ForRowsOf(stamp.count > 0 ? AllOf(size_) : Nothing,
      [=] VOXELCUT_LAMBDA(int y, int z) { stamp.OnRow(y, z, hints); });
  }

  std::vector<std::uint8_t> HintsAt(const Picks& picks) override
  {
    const std::uint8_t* hints = Hints();
    const Index3 size = size_;
    return hints == nullptr
      ? std::vector<std::uint8_t>(picks.rows.size() * picks.columns.size(), UnknownHint)
      : this->template Pick<std::uint8_t>(
          picks, [=] VOXELCUT_LAMBDA(const Index3& voxel) { return hints[OffsetIn(size, voxel)]; });
  }

  void Mark(
    const prior::Sampling& sampling, const std::vector<Region>& parts, prior::Marks& marks) override
  {
    if (!hasHints_ || parts.empty())
    {
      return;
    }
    const typename Executor::Scope scope(executor_);
    std::vector<std::uint32_t> words(2 * VoxelCount(prior::Samples) / prior::Side);
    Loans loans(executor_);
    const auto memory = ScratchZeros<std::uint32_t>(executor_, words.size());
    const Marker marker = { size_, Hints(),
      { loans(sampling.Spans(0)), loans(sampling.Spans(1)), loans(sampling.Spans(2)) },
      loans(parts), parts.size(), memory.Data() };
    ForRowsOf(std::accumulate(parts.begin(), parts.end(), parts.front(), Joined),
      [=] VOXELCUT_LAMBDA(int y, int z) { marker.OnRow(y, z); });
    executor_.Read(memory.Data(), words.size(), words.data());
    for (std::size_t word = 0, rows = words.size() / 2; word < words.size(); ++word)
    {
      for (std::uint32_t bits = words[word]; bits != 0; bits &= bits - 1)
      {
        marks.sides[word / rows][word % rows * prior::Side + LowestBit(bits)] = 1;
      }
    }
  }

  void RuleOut(const Components& parts, std::vector<std::uint8_t> isOut) override
  {
    const typename Executor::Scope scope(executor_);
    finder_.Load(parts, cut_.SpareRoom());
    const std::vector<std::uint64_t> hinted = ObjectHintsIn(isOut.size());
    std::transform(isOut.begin(), isOut.end(), hinted.begin(), isOut.begin(),
      [](std::uint8_t out, std::uint64_t hints) { return out != 0 && hints == 0; });
    Loans loans(executor_);
    const std::uint8_t* goes = loans(isOut);
    const RunTable table = finder_.Table();
    std::uint8_t* hints = hints_.Data();
    finder_.ForRows(
      [=] VOXELCUT_LAMBDA(std::size_t row)
      {
        for (std::size_t i = table.rowStarts[row]; i < table.rowStarts[row + 1]; ++i)
        {
          const Components::Run run = table.runs[i];
          for (int x = run.begin; goes[run.part] != 0 && x < run.end; ++x)
          {
            hints[row * table.size[0] + x] = static_cast<std::uint8_t>(Hint::Background);
          }
        }
      });
  }

  Components FindParts() override
  {
    static_assert(BytesPerRun <= 2 * SpareBytesPerVoxel, "A run and its gap are two voxels.");
    const typename Executor::Scope scope(executor_);
    const SourceSide side = cut_.Side();
    finder_.CountRuns(size_, side);
    return finder_.Find(side, cut_.SpareRoom());
  }

  PartFacts Describe(std::size_t parts, const CodedBox& box, const prior::Field& odds,
    const prior::Interpolation& between) override
  {
    const typename Executor::Scope scope(executor_);
    PartFacts facts;
    facts.onFaces = finder_.Sums(parts,
      [=] VOXELCUT_LAMBDA(const Components::Run& run, int y, int z)
      { return VoxelsOnFaces(box, run, y, z); });
    Loans loans(executor_);
    const float* field = loans(odds);
    const prior::Interpolation lent = between.Lent(loans, size_);
    facts.expected = finder_.Sums(parts,
      [=] VOXELCUT_LAMBDA(const Components::Run& run, int y, int z) {
        return lent.At(field, { (run.begin + run.end) / 2, y, z }) > 0 ? run.end - run.begin : 0;
      });
    return facts;
  }

  std::vector<std::uint64_t> ObjectHintsIn(std::size_t parts) override
  {
    const typename Executor::Scope scope(executor_);
    const std::uint8_t* hints = Hints();
    const Index3 size = size_;
    return hints == nullptr ? std::vector<std::uint64_t>(parts)
                            : finder_.Sums(parts,
                                [=] VOXELCUT_LAMBDA(const Components::Run& run, int y, int z)
                                {
                                  const std::uint8_t* row = hints + OffsetIn(size, 0, y, z);
                                  int count = 0;
                                  for (int x = run.begin; x < run.end; ++x)
                                  {
                                    count += row[x] == static_cast<int>(Hint::Object) ? 1 : 0;
                                  }
                                  return count;
                                });
  }

  /// Calls visit(y, z).
  template <class Visit>
  void ForRowsOf(const Region& region, const Visit& visit)
  {
    const Index3 first = region.first;
    const Index3 size = IsEmpty(region) ? Index3{} : region.Size();
    executor_.ForEach(
      VoxelCount({ 1, size[1], size[2] }),
      [=] VOXELCUT_LAMBDA(std::size_t row) {
        visit(
          first[1] + static_cast<int>(row % size[1]), first[2] + static_cast<int>(row / size[1]));
      },
      64);
  }

protected:
  using BoxPasses<Executor>::cut_;
  using BoxPasses<Executor>::executor_;

  /// Takes the memory of the graph and of the hints.
  void ReserveBox(const Index3& size)
  {
    hints_ = {};
    hasHints_ = false;
    cut_.Reserve(size);
    // Now, so that the first seed need not wait for it.
    hints_ = executor_.template Resident<std::uint8_t>(VoxelCount(size));
    executor_.TrimResident();
    size_ = size;
  }

  /// Null for none.
  const std::uint8_t* Hints() const { return hasHints_ ? hints_.Data() : nullptr; }

private:
  Index3 size_{};
  Buffer<std::uint8_t> hints_;
  bool hasHints_ = false;
  ComponentFinder<Executor> finder_;
  std::unique_ptr<labels::Engine> mesher_;
};

}
}
