#include "LabelSurfaces/Specks.h"

#include "Core/JobScope.h"
#include "Core/UnionFind.h"
#include "LabelSurfaces/Cell.h"

#include <map>
#include <mutex>
#include <numeric>

namespace voxelcut::labels
{
namespace
{

/// Faces between a speck and another piece.
struct Contact
{
  std::uint32_t speck, other;
  std::int64_t faces;
};

void JoinRunsIn(const CellRun& cell, const UnionFind<std::uint32_t>& forest)
{
  for (int face = 1; face < 6; face += 2)
  {
    const auto label = [&](int corner) { return cell.labels[VoxelOfFace(face, corner)]; };
    for (const auto& [a, b] : { std::pair(0, 1), { 0, 2 }, { 0, 3 }, { 1, 2 } })
    {
      const bool isParted = a + b == 3 && label(a ^ 1) == label(b ^ 1) && label(a ^ 1) > label(a);
      if (label(a) == label(b) && !isParted)
      {
        forest.Join(cell.runs[VoxelOfFace(face, a)], cell.runs[VoxelOfFace(face, b)]);
      }
    }
  }
}

/// A piece is named by its first run. Piece 0 is the background around the volume.
class Pieces
{
public:
  Pieces(const Runs& runs, double least, const Threads& threads)
    : pieceOf_(runs.changes.size() + 1)
    , labels_(pieceOf_.size(), Background)
    , isSpeck_(pieceOf_.size())
  {
    std::iota(pieceOf_.begin(), pieceOf_.end(), 0);
    const UnionFind forest(pieceOf_.data());
    threads.ForEach(
      runs.rowStarts.size(), 4096, [&](std::size_t row) { forest.Join(0, runs.rowStarts[row]); });
    const RunView view = runs.View();
    threads.ForEach(view.CellRows(), 64,
      [&](std::size_t row)
      { view.ForCells(row, [&](const CellRun& cell) { JoinRunsIn(cell, forest); }); });
    std::vector<double> sizes(pieceOf_.size());
    for (std::uint32_t run = 1; run < runs.changes.size(); ++run)
    {
      JobScope::PulseAt(run);
      forest.Flatten(run);
      labels_[run] = runs.changes[run - 1].label;
      sizes[pieceOf_[run]] += runs.changes[run].x - runs.changes[run - 1].x;
      isSpeck_[pieceOf_[run]] = pieceOf_[run] != 0 && sizes[pieceOf_[run]] < least;
    }
    pieceOf_.back() = 0;
  }

  /// Sorted by speck.
  std::vector<Contact> Contacts(const RunView& view, const Threads& threads) const
  {
    std::vector<Contact> all;
    std::mutex mutex;
    threads.ForRanges(view.CellRows(), 64,
      [&](std::size_t begin, std::size_t end)
      {
        std::vector<Contact> found;
        const auto visit = [&](const CellRun& cell)
        {
          for (const int voxel : { 6, 5, 3 })
          {
            const std::uint32_t a = pieceOf_[cell.runs[voxel]];
            const std::uint32_t b = pieceOf_[cell.runs[7]];
            found.insert(found.end(), a != b && isSpeck_[a] ? 1 : 0, { a, b, cell.count });
            found.insert(found.end(), a != b && isSpeck_[b] ? 1 : 0, { b, a, cell.count });
          }
        };
        for (std::size_t row = begin; row < end; ++row)
        {
          view.ForCells(row, visit);
        }
        const std::lock_guard lock(mutex);
        all.insert(all.end(), found.begin(), found.end());
      });
    std::sort(
      all.begin(), all.end(), [](const Contact& a, const Contact& b) { return a.speck < b.speck; });
    return all;
  }

  /// In waves, from the pieces that stay into the clusters of specks.
  void Absorb(const std::vector<Contact>& contacts)
  {
    std::vector<std::uint32_t> wave;
    for (const Contact& contact : contacts)
    {
      wave.insert(wave.end(), isSpeck_[contact.other] ? 0 : 1, contact.speck);
    }
    while (!wave.empty())
    {
      std::sort(wave.begin(), wave.end());
      wave.erase(std::unique(wave.begin(), wave.end()), wave.end());
      std::vector<std::uint32_t> next;
      for (const std::uint32_t speck : wave)
      {
        JobScope::PulseAt(speck, 1024);
        std::map<std::uint32_t, std::int64_t> faces;
        for (auto each = std::partition_point(contacts.begin(), contacts.end(),
               [=](const Contact& contact) { return contact.speck < speck; });
             each != contacts.end() && each->speck == speck; ++each)
        {
          isSpeck_[each->other] ? next.push_back(each->other)
                                : void(faces[labels_[each->other]] += each->faces);
        }
        labels_[speck] = std::max_element(faces.begin(), faces.end(),
          [](const auto& a, const auto& b) {
            return a.second < b.second;
          })->first;
      }
      for (const std::uint32_t speck : wave)
      {
        isSpeck_[speck] = false;
      }
      wave.clear();
      std::copy_if(next.begin(), next.end(), std::back_inserter(wave),
        [&](std::uint32_t piece) { return isSpeck_[piece]; });
    }
  }

  std::uint32_t LabelOf(std::size_t run) const { return labels_[pieceOf_[run]]; }

private:
  std::vector<std::uint32_t> pieceOf_;
  std::vector<std::uint32_t> labels_;
  std::vector<bool> isSpeck_;
};

/// Gives each change the label `labelAfter(its number)`, and drops those that change nothing.
template <class LabelAfter>
void Relabel(Runs& runs, const LabelAfter& labelAfter)
{
  std::fill(runs.voxels.begin(), runs.voxels.end(), 0);
  std::uint32_t kept = 0;
  std::size_t from = 0;
  for (std::uint32_t& end : runs.rowStarts)
  {
    for (Change last = { 0, Background }; from < end; ++from)
    {
      if (const Change change = { runs.changes[from].x, labelAfter(from) };
          change.label != last.label)
      {
        runs.voxels[last.label] += last.label != Background ? change.x - last.x : 0;
        runs.changes[kept++] = last = change;
      }
    }
    end = kept;
  }
  runs.changes.resize(kept);
}

}

void AbsorbSpecks(Runs& runs, double least, const Threads& threads)
{
  // A speck's new label can part two voxels that only a diagonal joined, and leave another speck.
  constexpr int MostPasses = 16;
  for (int pass = 0; pass < MostPasses; ++pass)
  {
    Pieces pieces(runs, least, threads);
    const std::vector<Contact> contacts = pieces.Contacts(runs.View(), threads);
    if (contacts.empty())
    {
      break;
    }
    pieces.Absorb(contacts);
    Relabel(runs, [&](std::size_t change) { return pieces.LabelOf(change + 1); });
  }
  std::vector<std::uint32_t> numbers(runs.values.size(), Background);
  std::uint32_t count = 1;
  for (std::size_t label = 1; label < numbers.size(); ++label)
  {
    runs.values[count] = runs.values[label];
    numbers[label] = runs.voxels[label] > 0 ? count++ : Background;
  }
  runs.values.resize(count);
  runs.voxels.resize(count);
  Relabel(runs, [&](std::size_t change) { return numbers[runs.changes[change].label]; });
}

}
