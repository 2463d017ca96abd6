#include "Segmentation/Plausibility.h"

#include "Core/Portability.h"
#include "Regions/Components.h"

#include <cmath>

namespace voxelcut
{
namespace
{

/// The faces of a part's points, by what lies across them.
struct Outline
{
  Region bounds = { { INT32_MAX, INT32_MAX, INT32_MAX }, {} };
  double total = 0;
  double cutOff = 0;
  double edges = 0;
};

std::vector<Outline> MeasureOutlines(
  const CodedBox& box, const Likeness& alike, const Mask& mask, const Components& parts)
{
  const std::ptrdiff_t steps[3] = { 1, box.size[0], std::ptrdiff_t{ box.size[0] } * box.size[1] };
  std::vector<Outline> outlines(parts.sizes.size());
  for (const Components::Run& run : parts.runs)
  {
    Outline& outline = outlines[run.part];
    auto i = static_cast<std::ptrdiff_t>(run.begin);
    Index3 point = { static_cast<int>(i % steps[1]), static_cast<int>(i % steps[2] / steps[1]),
      static_cast<int>(i / steps[2]) };
    const int last = point[0] + static_cast<int>(run.end - run.begin) - 1;
    outline.bounds = Joined(outline.bounds, { point, { last, point[1], point[2] } });
    for (; point[0] <= last; ++point[0], ++i)
    {
      const Code* code = box.At(point);
      VOXELCUT_UNROLL
      for (int direction = 0; direction < 6; ++direction)
      {
        const int axis = direction / 2;
        const int step = direction % 2 == 0 ? -1 : 1;
        const bool onFace = point[axis] == (step < 0 ? 0 : box.size[axis] - 1);
        if (onFace ? box.open[axis][direction % 2] : mask[i + step * steps[axis]] != 0)
        {
          continue;
        }
        const float likeness = alike(*code, code[step * box.steps[axis]]);
        ++outline.total;
        outline.cutOff += onFace ? 1 : 0;
        outline.edges += 1 - likeness;
      }
    }
  }
  return outlines;
}

}

void KeepWholeParts(const CodedBox& box, const Likeness& alike, Mask& mask)
{
  const Components parts(mask, box.size, Threads(1));
  const std::vector<Outline> outlines = MeasureOutlines(box, alike, mask, parts);
  std::vector<double> merits;
  for (std::size_t part = 0; part < outlines.size(); ++part)
  {
    const bool whole = outlines[part].cutOff < 0.1 * outlines[part].total;
    merits.push_back(static_cast<double>(parts.sizes[part]) * (whole ? 1 : 0.01));
  }
  const double best = merits.empty() ? 0 : *std::max_element(merits.begin(), merits.end());
  std::vector<std::uint8_t> keep(merits.size());
  std::transform(
    merits.begin(), merits.end(), keep.begin(), [&](double merit) { return merit >= 0.1 * best; });
  parts.ClearOthers(keep, mask);
}

Shape MeasureShape(const CodedBox& box, const Likeness& alike, const Mask& mask)
{
  const std::vector<Outline> outlines =
    MeasureOutlines(box, alike, mask, Components(mask, box.size, Threads(1)));
  Outline all;
  for (const Outline& part : outlines)
  {
    all = { Joined(all.bounds, part.bounds), all.total + part.total, all.cutOff + part.cutOff,
      all.edges + part.edges };
  }
  const double total = std::max(all.total, 1.0);
  Shape shape = { outlines.empty(), all.edges / total, all.cutOff / total, 0, 0 };
  if (outlines.size() > 1)
  {
    const double fill = static_cast<double>(std::count(mask.begin(), mask.end(), 1)) /
      static_cast<double>(mask.size());
    shape.scatter = std::max(0.0, std::log(0.05 / fill)) * (outlines.size() > 2 ? 2 : 1);
  }
  for (int axis = 0; axis < 3; ++axis)
  {
    // In half-widths of the box. A margin of 30% of the object on one side alone leaves 0.46.
    constexpr double WidestGap = 0.45;
    for (const int gap : { all.bounds.first[axis], box.size[axis] - 1 - all.bounds.last[axis] })
    {
      const double excess = std::max(0.0, 2.0 * gap / box.size[axis] - WidestGap);
      shape.slack += excess * excess;
    }
  }
  return shape;
}

}
