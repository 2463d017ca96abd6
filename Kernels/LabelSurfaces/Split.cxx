#include "LabelSurfaces/Split.h"

#include "Core/JobScope.h"
#include "Isosurface/Point.h"
#include "Mesh/Packing.h"

#include <tbb/enumerable_thread_specific.h>

namespace voxelcut
{
namespace
{

/// Twice a triangle's number, plus one if its label is in front and it must be turned over.
using Side = std::uint32_t;

template <class Visit>
void ForSides(const Mesh& whole, const Visit& visit)
{
  DispatchScalarType(whole[Attribute::Sides].type,
    [&](auto zero)
    {
      const auto* values = whole.Host<decltype(zero)>(Attribute::Sides);
      for (Side side = 0; side < 2 * whole.counts.triangles; ++side)
      {
        JobScope::PulseAt(side);
        visit(side, static_cast<std::int64_t>(values[side]));
      }
    });
}

/// Each is the sum of the triangles within two sides of it, as large as they are.
void WriteNormals(const Mesh& part)
{
  std::vector<Vector3> sums(part.counts.points);
  std::vector<Vector3> wider(sums.size());
  const auto corners = [&](std::size_t i)
  {
    JobScope::PulseAt(i + 1);
    return std::array{ part.PointOf(i, 0), part.PointOf(i, 1), part.PointOf(i, 2) };
  };
  for (std::size_t i = 0; i < part.counts.triangles; ++i)
  {
    const auto [a, b, c] = corners(i);
    const Vector3 area =
      Cross(part.Position(b) - part.Position(a), part.Position(c) - part.Position(a));
    for (const std::size_t point : { a, b, c })
    {
      sums[point] = sums[point] + area;
    }
  }
  for (std::size_t i = 0; i < part.counts.triangles; ++i)
  {
    const auto [a, b, c] = corners(i);
    const Vector3 sum = sums[a] + sums[b] + sums[c];
    for (const std::size_t point : { a, b, c })
    {
      wider[point] = wider[point] + sum;
    }
  }
  for (std::size_t point = 0; point < wider.size(); ++point)
  {
    StoreVector<float>(part[Attribute::Normals].host, point,
      Normalize(wider[point]) ? wider[point] : Vector3{ 0, 0, 1 });
  }
}

/// Writes the points and triangles. `numbers` has an entry for each point of the whole, whose old
/// value does not matter.
Mesh Extract(const Mesh& whole, const std::vector<Side>& sides, const AttributeSet& attributes,
  std::vector<std::uint32_t>& numbers)
{
  std::vector<std::uint32_t> points;
  std::vector<std::uint32_t> ids(3 * sides.size());
  for (std::size_t i = 0; i < ids.size(); ++i)
  {
    JobScope::PulseAt(i + 1);
    const Side side = sides[i / 3];
    const auto point =
      static_cast<std::uint32_t>(whole.PointOf(side / 2, side % 2 == 0 ? i % 3 : 2 - i % 3));
    if (numbers[point] >= points.size() || points[numbers[point]] != point)
    {
      numbers[point] = static_cast<std::uint32_t>(points.size());
      points.push_back(point);
    }
    ids[i] = numbers[point];
  }
  Mesh part;
  part.counts = { points.size(), sides.size() };
  part.owned = { { {}, part.counts } };
  part.volumeSize = whole.volumeSize;
  for (const Attribute attribute : AllAttributes)
  {
    if (whole.Has(attribute) && attributes.Has(attribute))
    {
      part.Add(attribute, whole[attribute].type);
    }
  }
  Place(part, HostBlock(PackedBytes(part, OnHost)), OnHost);
  part.WithTriangles([&](auto* target) { std::copy(ids.begin(), ids.end(), target); });
  const std::size_t bytes = whole[Attribute::Points].TupleBytes();
  for (std::size_t i = 0; i < points.size(); ++i)
  {
    std::copy_n(whole[Attribute::Points].host + points[i] * bytes, bytes,
      part[Attribute::Points].host + i * bytes);
  }
  return part;
}

}

void SplitByLabel(const Mesh& whole, const std::vector<Label>& labels, const Threads& threads,
  const std::function<void(std::size_t, Mesh)>& take)
{
  std::vector<std::vector<Side>> sides(labels.size());
  std::size_t last[2] = {};
  ForSides(whole,
    [&](Side side, std::int64_t value)
    {
      if (std::size_t& number = last[side % 2]; value != 0)
      {
        number = labels[number].value == value
          ? number
          : std::partition_point(labels.begin(), labels.end(),
              [=](const Label& label) { return label.value < value; }) -
            labels.begin();
        sides[number].push_back(side);
      }
    });
  tbb::enumerable_thread_specific<std::vector<std::uint32_t>> numbers(whole.counts.points, 0U);
  threads.ForEach(labels.size(), 1,
    [&](std::size_t number)
    {
      Mesh part = Extract(whole, std::exchange(sides[number], {}),
        { Attribute::Triangles, Attribute::Points, Attribute::Normals, Attribute::Colours,
          Attribute::Offsets },
        numbers.local());
      if (part.Has(Attribute::Normals))
      {
        WriteNormals(part);
      }
      std::fill_n(part.Host<Colour>(Attribute::Colours),
        part.Has(Attribute::Colours) ? part.counts.triangles : 0, labels[number].colour);
      part.FillOffsets(threads);
      take(number, std::move(part));
    });
}

Mesh OuterSurface(const Mesh& whole)
{
  std::vector<Side> sides;
  ForSides(whole,
    [&](Side side, std::int64_t value)
    { sides.insert(sides.end(), value == 0 ? 1 : 0, side ^ 1U); });
  std::vector<std::uint32_t> numbers(whole.counts.points);
  return Extract(whole, sides, { Attribute::Triangles, Attribute::Points }, numbers);
}

}
