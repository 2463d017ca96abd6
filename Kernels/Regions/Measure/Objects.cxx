#include "Regions/Measure/Objects.h"

#include <cmath>
#include <numeric>

namespace voxelcut::regions
{
namespace
{

constexpr double Pi = 3.14159265358979323846;

using Symmetric = std::array<std::array<double, 3>, 3>;

struct Axis
{
  double variance;
  std::array<double, 3> direction;
};

/// By Jacobi's rotations, the longest first.
std::array<Axis, 3> PrincipalAxes(Symmetric matrix)
{
  std::array<Axis, 3> axes = { { { 0, { 1, 0, 0 } }, { 0, { 0, 1, 0 } }, { 0, { 0, 0, 1 } } } };
  for (int turn = 0; turn < 18; ++turn)
  {
    const int p = turn % 3;
    const int q = (p + 1) % 3;
    const int r = (p + 2) % 3;
    if (std::abs(matrix[p][q]) <= 1e-14 * (matrix[p][p] + matrix[q][q]))
    {
      continue;
    }
    const double ratio = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
    const double tangent =
      std::copysign(1 / (std::abs(ratio) + std::sqrt(ratio * ratio + 1)), ratio);
    const double cosine = 1 / std::sqrt(tangent * tangent + 1);
    const auto rotate = [=](double& a, double& b)
    { std::tie(a, b) = std::pair(cosine * (a - tangent * b), cosine * (b + tangent * a)); };
    matrix[p][p] -= tangent * matrix[p][q];
    matrix[q][q] += tangent * matrix[p][q];
    matrix[p][q] = matrix[q][p] = 0;
    rotate(matrix[r][p], matrix[r][q]);
    matrix[p][r] = matrix[r][p];
    matrix[q][r] = matrix[r][q];
    for (std::size_t i = 0; i < 3; ++i)
    {
      rotate(axes[p].direction[i], axes[q].direction[i]);
    }
  }
  for (std::size_t i = 0; i < 3; ++i)
  {
    axes[i].variance = matrix[i][i];
  }
  std::sort(
    axes.begin(), axes.end(), [](const Axis& a, const Axis& b) { return a.variance > b.variance; });
  return axes;
}

/// In the world, with each voxel as a filled box.
Symmetric CovarianceOf(const Moments& moments, const Matrix3& toWorld)
{
  const auto count = static_cast<double>(moments.voxels);
  const auto entry = [&](std::size_t product, std::size_t a, std::size_t b)
  {
    const __int128_t exact = __int128_t{ moments.products[product] } * moments.voxels -
      __int128_t{ moments.sums[a] } * moments.sums[b];
    return static_cast<double>(exact) / count / count + (a == b ? 1.0 / 12 : 0);
  };
  const double xy = entry(3, 0, 1);
  const double yz = entry(4, 1, 2);
  const double zx = entry(5, 2, 0);
  const Matrix3 ofIndices = { { { entry(0, 0, 0), xy, zx }, { xy, entry(1, 1, 1), yz },
    { zx, yz, entry(2, 2, 2) } } };
  Symmetric covariance{};
  for (std::size_t i = 0; i < 3; ++i)
  {
    for (std::size_t j = i; j < 3; ++j)
    {
      covariance[i][j] = covariance[j][i] = Dot(toWorld.rows[i], ofIndices * toWorld.rows[j]);
    }
  }
  return covariance;
}

}

std::vector<std::uint32_t> ListObjects(
  const Tally& tally, const std::vector<std::int64_t>& labels, std::int64_t minimumVoxels)
{
  // The tally has them in the order of their first voxels, which breaks ties.
  std::vector<std::pair<std::int64_t, std::uint32_t>> order;
  for (std::uint32_t i = 0; i < tally.objects.size(); ++i)
  {
    if (const auto voxels = static_cast<std::int64_t>(tally.objects[i].voxels);
        voxels >= std::max<std::int64_t>(minimumVoxels, 1))
    {
      order.emplace_back(labels.empty() ? -voxels : labels[i], i);
    }
  }
  std::sort(order.begin(), order.end());
  std::vector<std::uint32_t> rows(order.size());
  std::transform(
    order.begin(), order.end(), rows.begin(), [](const auto& row) { return row.second; });
  return rows;
}

std::vector<ReportColumn> TableOf(
  const Tally& tally, const std::vector<std::uint32_t>& rows, const TableScales& scales)
{
  using Kind = ReportColumn::Kind;
  std::vector<ReportColumn> table = { { "Number", "number", Kind::Count, 1, {} },
    { "Voxels", "voxels", Kind::Count, 1, {} }, { "Volume", "volume", Kind::Real, 1, {} },
    { "EquivalentDiameter", "equivalent_diameter", Kind::Real, 1, {} },
    { "Area", "area", Kind::Real, 1, {} }, { "Sphericity", "sphericity", Kind::Real, 1, {} },
    { "MajorLength", "major_length", Kind::Real, 1, {} },
    { "MiddleLength", "middle_length", Kind::Real, 1, {} },
    { "MinorLength", "minor_length", Kind::Real, 1, {} },
    { "MajorAxis", "major_axis", Kind::Real, 3, {} },
    { "MinorAxis", "minor_axis", Kind::Real, 3, {} }, { "Center", "center", Kind::Real, 3, {} },
    { "MeanGrey", "mean_grey", Kind::Real, 1, {} },
    { "TouchesBorder", "touches_border", Kind::Truth, 1, {} } };
  for (ReportColumn& column : table)
  {
    column.values.resize(rows.size() * column.components);
  }
  const WorldMap map = MakeWorldMap(scales.geometry);
  const double voxelVolume = VoxelVolume(scales.geometry);
  Threads().ForEach(rows.size(), 256,
    [&](std::size_t row)
    {
      const Moments& moments = tally.objects[rows[row]];
      const auto count = static_cast<double>(moments.voxels);
      const double diameter = std::cbrt(6 / Pi * count * voxelVolume);
      // For a few voxels the estimate can be less than a ball's, which no shape is.
      const double ballArea = Pi * diameter * diameter;
      const double area = std::max(static_cast<double>(moments.area) * scales.areaUnit, ballArea);
      const auto [major, middle, minor] = PrincipalAxes(CovarianceOf(moments, map.toWorld));
      const auto length = [](const Axis& axis) { return 2 * std::sqrt(5 * axis.variance); };
      const auto mean = [&](std::size_t axis)
      { return static_cast<double>(moments.sums[axis]) / count; };
      const Vector3 centre = map.Position(map.firstIndex + Vector3{ mean(0), mean(1), mean(2) });
      const double values[] = { static_cast<double>(row + 1), count, count * voxelVolume, diameter,
        area, ballArea / area, length(major), length(middle), length(minor), major.direction[0],
        major.direction[1], major.direction[2], minor.direction[0], minor.direction[1],
        minor.direction[2], centre.x, centre.y, centre.z,
        moments.hasGrey ? static_cast<double>(moments.grey) / scales.greyScale / count : NAN,
        moments.touchesBorder ? 1.0 : 0.0 };
      const double* next = values;
      for (ReportColumn& column : table)
      {
        std::copy_n(next, column.components, &column.values[row * column.components]);
        next += column.components;
      }
    });
  return table;
}

Numbering::Numbering(const Index3& scanSize, const Region& box, std::uint8_t measured)
  : box_(box)
  , measured_(measured)
{
  runs_.size = scanSize;
}

void Numbering::Add(const RunSlab& slab, const Tally& tally)
{
  const labels::RunView& given = slab.runs;
  const std::size_t rows = VoxelCount({ 1, given.size.y, given.size.z });
  for (std::size_t row = slab.isContinued ? given.size.y : 0; row < rows; ++row)
  {
    if (runs_.changes.size() > UINT32_MAX - 2U * given.size.x)
    {
      throw InvalidInput("The objects have too much surface to be numbered. Crop the scan.");
    }
    const std::size_t own =
      OffsetIn({ 1, runs_.size[1], 0 }, 0, box_.first[1] + static_cast<int>(row % given.size.y),
        box_.first[2] + slab.firstSlice + static_cast<int>(row / given.size.y));
    while (runs_.rowStarts.size() <= own)
    {
      runs_.rowStarts.push_back(static_cast<std::uint32_t>(runs_.changes.size()));
    }
    std::uint32_t last = labels::Background;
    for (std::uint32_t run = given.rowStarts[row]; run < given.rowStarts[row + 1]; ++run)
    {
      const bool counts = std::min<std::uint32_t>(given.changes[run].label, Solid) == measured_;
      const std::uint32_t label = counts ? tally.ObjectOf(slab, run) + 1 : labels::Background;
      if (std::exchange(last, label) != label)
      {
        runs_.changes.push_back({ box_.first[0] + given.changes[run].x, label });
      }
    }
  }
}

labels::Runs Numbering::Finish(const Tally& tally, const std::vector<std::uint32_t>& rows)
{
  std::vector<std::uint32_t> numbers(tally.objects.size());
  runs_.values = { 0 };
  runs_.voxels = { 0 };
  for (const std::uint32_t object : rows)
  {
    numbers[object] = static_cast<std::uint32_t>(runs_.values.size());
    runs_.values.push_back(numbers[object]);
    runs_.voxels.push_back(tally.objects[object].voxels);
  }
  while (runs_.rowStarts.size() <= VoxelCount(runs_.size) / runs_.size[0])
  {
    runs_.rowStarts.push_back(static_cast<std::uint32_t>(runs_.changes.size()));
  }
  // The objects that are too small for a row become background.
  std::uint32_t kept = 0;
  std::uint32_t next = 0;
  std::uint32_t last = labels::Background;
  for (std::uint32_t& start : runs_.rowStarts)
  {
    for (; next < start; ++next)
    {
      const auto [x, object] = runs_.changes[next];
      const std::uint32_t number = object == 0 ? 0 : numbers[tally.firstObject[object - 1]];
      if (std::exchange(last, number) != number)
      {
        runs_.changes[kept++] = { x, number };
      }
    }
    start = kept;
  }
  runs_.changes.resize(kept);
  return std::move(runs_);
}

}
