#include "Segmentation/Islands.h"

#include "Regions/Components.h"

#include <cmath>
#include <numeric>

namespace voxelcut
{
namespace
{

/// For each part, how much of the box's faces it covers. The volume's own border does not count.
std::vector<double> AreasOnFaces(const CodedBox& box, const Components& parts)
{
  std::vector<double> onFaces(parts.sizes.size());
  const auto faces = [&](int axis, std::size_t first, std::size_t last)
  {
    return (first == 0 && !box.open[axis][0] ? 1 : 0) +
      (static_cast<int>(last) + 1 == box.size[axis] && !box.open[axis][1] ? 1 : 0);
  };
  ForVoxels(AllOf({ 1, box.size[1], box.size[2] }),
    [&](const Index3& first)
    {
      const std::size_t row = OffsetIn({ 1, box.size[1], box.size[2] }, first);
      const std::size_t start = row * box.size[0];
      const int alongRow = faces(1, first[1], first[1]) + faces(2, first[2], first[2]);
      for (std::size_t i = parts.rowStarts[row]; i < parts.rowStarts[row + 1]; ++i)
      {
        const auto [begin, end, part] = parts.runs[i];
        if (const std::size_t count =
              faces(0, begin - start, end - 1 - start) + (end - begin) * alongRow)
        {
          onFaces[part] += static_cast<double>(count);
        }
      }
    });
  return onFaces;
}

}

std::size_t DropIslands(
  const CodedBox& box, const Mask& hints, bool keepLarge, const Threads& threads, Mask& mask)
{
  const Components parts(mask, box.size, threads);
  const std::vector<double> onFaces = AreasOnFaces(box, parts);
  std::vector<std::uint8_t> keep(parts.sizes.size());
  std::vector<double> merits;
  for (std::size_t part = 0; part < keep.size(); ++part)
  {
    const auto size = static_cast<double>(parts.sizes[part]);
    merits.push_back(onFaces[part] < 1.5 * std::cbrt(size * size) ? size : size / 100);
  }
  const double best = merits.empty() ? 0 : *std::max_element(merits.begin(), merits.end());
  for (std::size_t part = 0; keepLarge && part < keep.size(); ++part)
  {
    keep[part] = merits[part] >= 0.05 * best;
  }
  for (const auto& [begin, end, part] : parts.runs)
  {
    if (keep[part] == 0 && !hints.empty())
    {
      keep[part] =
        std::memchr(&hints[begin], static_cast<int>(Hint::Object), end - begin) != nullptr;
    }
  }
  parts.ClearOthers(keep, mask);
  return std::inner_product(keep.begin(), keep.end(), parts.sizes.begin(), std::size_t{});
}

}
