// Turns a label map into runs, some slices at a time.
#pragma once

#include "Core/LabelJudge.h"
#include "LabelSurfaces/Runs.h"

#include <atomic>
#include <map>
#include <set>

namespace voxelcut::labels
{

/// Which values are meshed, and as what. 0 is the background.
struct LabelChoice
{
  /// Each value is meshed as the one that it maps to. If that is merged too, so is it.
  std::map<std::int64_t, std::int64_t> merged;
  std::set<std::int64_t> chosen; ///< After merging. With none, all are.

  /// Throws InvalidInput if merges go in a circle.
  std::int64_t Resolve(std::int64_t value) const;
};

/// Throws InvalidInput unless it is a whole number that a label can be.
std::int64_t LabelValue(double number);

/// `merged` has pairs of a label and the one that it goes into. Throws InvalidInput.
LabelChoice ChoiceOf(const std::vector<double>& chosen, const std::vector<double>& merged);

class Encoder
{
public:
  /// `memoryLimit` is in bytes, or 0 for all that there is.
  Encoder(const Index3& size, LabelChoice choice, std::size_t memoryLimit);

  /// Takes the next slices, from main memory. NaN and blanked samples are background. Throws
  /// InvalidInput for what is no label map, and OutOfMemory as soon as its mesh cannot fit.
  void Append(const Volume& slices, const Threads& threads, const Progress& progress);

  /// For a map that came in one Append: reads some of its slices again, which have changed.
  void Amend(const Volume& map, int firstSlice, int lastSlice, const Threads& threads);

  Runs Finish(const Threads& threads) const;

private:
  /// Some rows, with labels numbered as they come.
  struct Part
  {
    std::size_t firstRow = 0;
    std::vector<Change> changes;
    std::vector<std::uint32_t> rowEnds;
    std::vector<std::int64_t> values = { 0 };
    std::vector<std::uint64_t> voxels = { 0 };
  };

  template <class T>
  void Encode(const Volume& slices, std::size_t firstRow, std::size_t rows, Part& part) const;

  /// Makes the parts from `first` up to `end`, of slices that start with the part `base`.
  void EncodeParts(const Volume& slices, std::size_t base, std::size_t first, std::size_t end,
    const Threads& threads, const Progress& progress);

  std::size_t RowsPerPart() const { return 1 + (std::size_t{ 1 } << 17) / (size_[0] + 16); }

  Index3 size_;
  LabelChoice choice_;
  std::size_t memoryLimit_;
  LabelJudge judge_;
  std::size_t rows_ = 0;
  std::atomic<std::size_t> changes_ = 0;
  std::vector<Part> parts_;
};

}
