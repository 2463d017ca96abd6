#include "Segmentation/Editor/Tools.h"

#include "Core/JobScope.h"
#include "Regions/Components.h"

namespace voxelcut::editing
{
namespace
{

using Point = std::array<double, 3>;

int Nearest(double index)
{
  return static_cast<int>(std::floor(index + 0.5));
}

Vector3 ToVector(const Point& point)
{
  return { point[0], point[1], point[2] };
}

/// Calls visit(from, to) for each straight piece. A single point is one too.
template <class Visit>
void ForPieces(const Stroke& stroke, const Visit& visit)
{
  for (std::size_t i = 0; i < stroke.points.size(); ++i)
  {
    JobScope::PulseAt(i, 64);
    visit(stroke.points[i > 0 ? i - 1 : 0], stroke.points[i]);
  }
}

/// The voxels that a brush may reach on its way between two points.
Region ReachOf(const ObjectMap& map, const Stroke& stroke, const Point& from, const Point& to)
{
  const Matrix3 toIndex = MakeWorldMap(map.Place()).ToIndex();
  Region region;
  for (int axis = 0; axis < 3; ++axis)
  {
    const Vector3& row = toIndex.rows[axis];
    const double reach =
      axis == stroke.axis ? 0 : std::min<double>(stroke.radius * std::sqrt(Dot(row, row)), Far);
    region.first[axis] = Nearest(std::min(from[axis], to[axis]) - reach);
    region.last[axis] = Nearest(std::max(from[axis], to[axis]) + reach);
  }
  return Shared(region, AllOf(map.Scan().size));
}

}

std::vector<Point> Along(const Stroke& stroke, double step, const Index3& size)
{
  std::vector<Point> points;
  ForPieces(stroke,
    [&](const Point& from, const Point& to)
    {
      // Only the share of the piece that lies on the scan is walked.
      double enters = 0;
      double leaves = 1;
      double length = 0;
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        if (const double way = to[axis] - from[axis]; way != 0)
        {
          const auto [low, high] =
            std::minmax({ (-1 - from[axis]) / way, (size[axis] - from[axis]) / way });
          enters = std::max(enters, low);
          leaves = std::min(leaves, high);
          length = std::max(length, std::abs(way));
        }
      }
      const int count =
        static_cast<int>(std::max(1.0, std::ceil((leaves - enters) * length / step)));
      for (int i = 1; i <= count && enters <= leaves; ++i)
      {
        const double left = 1 - leaves + (leaves - enters) * (count - i) / count;
        const auto at = [&](std::size_t axis) { return to[axis] - left * (to[axis] - from[axis]); };
        if (Contains(AllOf(size), { Nearest(at(0)), Nearest(at(1)), Nearest(at(2)) }))
        {
          points.push_back({ at(0), at(1), at(2) });
        }
      }
    });
  return points;
}

Patch UnderStroke(const ObjectMap& map, const Stroke& stroke)
{
  Stroke path = stroke;
  for (Point& point : path.points)
  {
    if (stroke.axis)
    {
      point[*stroke.axis] = Nearest(point[*stroke.axis]);
    }
  }
  Region region = Nothing;
  ForPieces(path,
    [&](const Point& from, const Point& to)
    { region = Around(region, ReachOf(map, path, from, to)); });
  Patch patch = Patch::Over(region);
  const Matrix3 toWorld = MakeWorldMap(map.Place()).toWorld;
  ForPieces(path,
    [&](const Point& from, const Point& to)
    {
      const Vector3 way = toWorld * (ToVector(to) - ToVector(from));
      const double length = Dot(way, way);
      ForVoxels(ReachOf(map, path, from, to),
        [&](const Index3& voxel)
        {
          const Vector3 offset =
            toWorld * Vector3{ voxel[0] - from[0], voxel[1] - from[1], voxel[2] - from[2] };
          const Vector3 gap =
            offset - way * (length > 0 ? std::clamp(Dot(offset, way) / length, 0.0, 1.0) : 0);
          // A voxel exactly at the radius is covered, whichever way its position was rounded.
          patch.At(voxel) |= Dot(gap, gap) <= path.radius * path.radius * (1 + 1e-9) ? 1 : 0;
        });
    });
  for (const auto& [x, y, z] : Along(path, 0.25, map.Scan().size))
  {
    if (const Index3 voxel = { Nearest(x), Nearest(y), Nearest(z) }; Contains(region, voxel))
    {
      patch.At(voxel) = 1;
    }
  }
  return patch;
}

Patch InRange(const ObjectMap& map, const Region& region, const std::array<double, 2>& range)
{
  Patch patch = Patch::Over(region);
  const Volume& scan = map.Scan();
  DispatchScalarType(scan.type,
    [&](auto zero)
    {
      const auto* samples = static_cast<const decltype(zero)*>(scan.data);
      ForRowStarts(Threads(), region,
        [&](const Index3& first)
        {
          const auto* sample = samples + OffsetIn(scan.size, first) * scan.stride;
          std::generate_n(&patch.At(first), region.Size()[0],
            [&]
            {
              const auto grey = static_cast<double>(*std::exchange(sample, sample + scan.stride));
              return grey >= range[0] && grey <= range[1];
            });
        });
    });
  return patch;
}

Patch HolesOf(const ObjectMap& map, ObjectLabel label)
{
  Patch patch = map.VoxelsOf(label, map.BoundsOf(label));
  if (IsEmpty(patch.region))
  {
    return patch;
  }
  std::transform(patch.mask.begin(), patch.mask.end(), patch.mask.begin(), std::logical_not());
  const Index3 size = patch.region.Size();
  Components parts = Components::Of(patch.mask, size);
  std::vector<std::uint8_t> isEnclosed(parts.sizes.size(), 1);
  // A scan of one slice has holes too.
  const auto isAtAnEnd = [&](std::size_t axis, int first, int last)
  { return map.Scan().size[axis] > 1 && (first == 0 || last + 1 == size[axis]); };
  ForRowStarts(AllOf(size),
    [&](const Index3& row)
    {
      const bool isOuter = isAtAnEnd(1, row[1], row[1]) || isAtAnEnd(2, row[2], row[2]);
      parts.ForRuns(row[1], row[2],
        [&](const Components::Run& run)
        { isEnclosed[run.part] &= isOuter || isAtAnEnd(0, run.begin, run.end - 1) ? 0 : 1; });
    });
  parts.KeepOnly(isEnclosed);
  patch.mask = parts.Painted();
  return patch;
}

Patch LesserParts(const ObjectMap& map, ObjectLabel label)
{
  Patch patch = map.VoxelsOf(label, map.BoundsOf(label));
  if (!IsEmpty(patch.region))
  {
    Components parts = Components::Of(patch.mask, patch.region.Size());
    std::vector<std::uint8_t> isLesser(parts.sizes.size(), 1);
    isLesser[std::max_element(parts.sizes.begin(), parts.sizes.end()) - parts.sizes.begin()] = 0;
    parts.KeepOnly(isLesser);
    patch.mask = parts.Painted();
  }
  return patch;
}

void KeepTouched(Patch& patch, const Patch& touched)
{
  Components parts = Components::Of(patch.mask, patch.region.Size());
  std::vector<std::uint8_t> isTouched(parts.sizes.size());
  ForRowStarts(Shared(patch.region, touched.region),
    [&](const Index3& first)
    {
      const Index3 own = Within(patch.region, first);
      parts.ForRuns(own[1], own[2],
        [&](const Components::Run& run)
        {
          for (int x = run.begin; x < run.end && isTouched[run.part] == 0; ++x)
          {
            isTouched[run.part] =
              touched.Has({ patch.region.first[0] + x, first[1], first[2] }) ? 1 : 0;
          }
        });
    });
  parts.KeepOnly(isTouched);
  patch.mask = parts.Painted();
}

}
