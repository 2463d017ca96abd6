// Writes the table of cell cases as a source file. Usage: voxelcut_make_cases FILE
#include "LabelSurfaces/Cases/Search.h"

#include <algorithm>
#include <fstream>
#include <iostream>

namespace voxelcut::labels
{
namespace
{

class TableWriter
{
public:
  /// Adds the cases of all patterns that start with these labels.
  void AddPatterns(std::array<int, 8> labels, int voxel)
  {
    for (int first = 0; voxel < 8 && first <= voxel; ++first)
    {
      labels[voxel] = first;
      if (labels[first] == first)
      {
        AddPatterns(labels, voxel + 1);
      }
    }
    if (voxel == 8)
    {
      std::uint32_t values[8];
      std::copy(labels.begin(), labels.end(), values);
      firstCases_[CaseTable::PatternOf(values)] = static_cast<std::uint16_t>(cases_.size());
      for (unsigned joins = 0; joins < 1U << PopCount(CellPattern(labels, 0).crossedFaces); ++joins)
      {
        const CellPattern pattern(labels, joins);
        AddCase(BestJunction(pattern));
      }
    }
  }

  void Write(std::ostream& file) const
  {
    file << "#include \"LabelSurfaces/Cell.h\"\n\nalignas(32) static const char Bytes[] =\n\""
         << std::oct;
    const auto print = [&](const auto& values)
    {
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
      for (std::size_t i = 0; i < values.size() * sizeof(values[0]); ++i)
      {
        file << '\\' << unsigned{ bytes[i] } << (i % 32 == 31 ? "\"\n\"" : "");
      }
    };
    print(firstCases_);
    print(cases_);
    print(details_);
    file << std::dec << "\";\n\nconst voxelcut::labels::CaseBytes voxelcut::labels::AllCases = "
         << "{ Bytes, sizeof(Bytes), " << cases_.size() << " };\n";
  }

private:
  void Put(std::initializer_list<long> bytes)
  {
    for (const long byte : bytes)
    {
      details_.push_back(static_cast<std::uint8_t>(byte));
    }
  }

  void AddCase(const Junction& junction)
  {
    const CellPattern& pattern = *junction.pattern;
    CellCase entry = { {}, static_cast<std::uint8_t>(junction.points),
      static_cast<std::uint8_t>(junction.core.size()),
      static_cast<std::uint16_t>(pattern.crossedFaces),
      static_cast<std::uint32_t>(details_.size()) };
    std::vector<int> codes(pattern.strands.size());
    for (int end = 0; end < 2 * CellWalls; ++end)
    {
      if (pattern.HasWall(end / 2))
      {
        entry.pointAt[end / 2][end % 2] =
          static_cast<std::uint8_t>(junction.PointAt(end / 2, end % 2));
        codes[pattern.strandAt[end / 2][end % 2]] = end;
      }
    }
    cases_.push_back(entry);
    for (const Float3& start : junction.Starts())
    {
      const Float3 steps = start * (1 / CellCase::StartUnit);
      Put({ std::lround(steps.x), std::lround(steps.y), std::lround(steps.z) });
      codes.push_back(
        CellCase::FirstInnerLink + static_cast<int>(codes.size() - pattern.strands.size()));
    }
    for (const auto& [points, behind, inFront] : junction.core)
    {
      Put({ points[0], points[1], points[2], behind, inFront });
    }
    const std::vector<Ring> all = junction.Rings().value_or(std::vector<Ring>());
    for (int point = 0; point < junction.points; ++point)
    {
      std::vector<Ring> rings;
      std::copy_if(all.begin(), all.end(), std::back_inserter(rings),
        [=](const Ring& ring) { return ring.point == point; });
      PutRings(rings, codes);
    }
  }

  void PutRings(const std::vector<Ring>& rings, const std::vector<int>& codes)
  {
    std::vector<int> labelsAlong(codes.size());
    for (const Ring& ring : rings)
    {
      for (const int neighbour : ring.neighbours)
      {
        ++labelsAlong[neighbour];
      }
    }
    Put({ static_cast<long>(rings.size()) });
    for (const Ring& ring : rings)
    {
      Put({ ring.label, static_cast<long>(ring.neighbours.size()) });
      for (const int neighbour : ring.neighbours)
      {
        Put({ codes[neighbour] + (labelsAlong[neighbour] > 2 ? CellCase::Curve : 0) });
      }
    }
  }

  std::vector<std::uint16_t> firstCases_ = std::vector<std::uint16_t>(CaseTable::Patterns);
  std::vector<CellCase> cases_;
  std::vector<std::uint8_t> details_;
};

}
}

int main(int count, char** words)
try
{
  voxelcut::labels::TableWriter table;
  table.AddPatterns({}, 0);
  std::ofstream file(count == 2 ? words[1] : "");
  table.Write(file);
  return file.flush() ? 0 : 1;
}
catch (const std::exception& error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
