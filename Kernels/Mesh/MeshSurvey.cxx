#include "Mesh/MeshSurvey.h"

#include "Core/Float3.h"
#include "Core/JobScope.h"
#include "Core/UnionFind.h"
#include "Mesh/Subset.h"

#include <unordered_map>

namespace voxelcut
{
namespace
{

double Length(const Vector3& v)
{
  return std::sqrt(Dot(v, v));
}

/// A corner, and the two sides that start there.
std::array<Vector3, 3> TriangleAt(const Mesh& mesh, std::size_t triangle, Attribute points)
{
  const Vector3 a = mesh.Position(mesh.PointOf(triangle, 0), points);
  return { a, mesh.Position(mesh.PointOf(triangle, 1), points) - a,
    mesh.Position(mesh.PointOf(triangle, 2), points) - a };
}

}

Component MeasureTriangle(const Mesh& mesh, std::size_t triangle, const Vector3& origin)
{
  const auto [a, u, v] = TriangleAt(mesh, triangle, Attribute::Points);
  const Vector3 normal = Cross(u, v);
  const double ratio = RadiiRatio(Length(u), Length(v), Length(u - v));
  const double twiceArea = Length(normal);
  // Closer than any other triangle comes.
  const Vector3 step = normal * (1e-4 / std::sqrt(twiceArea));
  const Vector3 centre = a + (u + v) * (1.0 / 3);
  const auto [plainA, plainU, plainV] = mesh.Has(Attribute::PlainPoints)
    ? TriangleAt(mesh, triangle, Attribute::PlainPoints)
    : std::array{ a, u, v };
  const double volume = Dot(Cross(plainU, plainV), plainA - origin) / 6;
  return { 1, twiceArea / 2, Dot(normal, a - origin) / 6, volume,
    ((plainA - origin) * 3 + plainU + plainV) * (volume / 4), ratio, ratio, twiceArea / 2,
    centre + step, centre - step };
}

MeshSurvey::MeshSurvey(const SpeckFilter& filter)
  : filter_(filter)
{
  filter.Check();
}

std::vector<std::uint32_t> MeshSurvey::Label(std::size_t ownPoints)
{
  const std::vector<std::uint32_t>& roots = topology_.Roots();
  std::vector<std::uint32_t> labels(roots.size(), Component::None);
  for (std::size_t point = 0; point < roots.size(); ++point)
  {
    JobScope::PulseAt(point);
    if (roots[point] == point && point < ownPoints)
    {
      labels[point] = static_cast<std::uint32_t>(labelled_.size());
      joinedTo_.push_back(labels[point]);
      labelled_.emplace_back();
    }
    labels[point] = labels[roots[point]];
    if (point < carried_.size() && carried_[point] != Component::None)
    {
      UnionFind(joinedTo_.data()).Join(carried_[point], labels[point]);
    }
  }
  // Only the next layer of bricks is numbered as in the next part, and no triangle reaches past it.
  carried_.assign(labels.begin() + static_cast<std::ptrdiff_t>(ownPoints), labels.end());
  return labels;
}

void MeshSurvey::Measure(const Mesh& mesh, const Stretch& stretch,
  const std::vector<std::uint32_t>& labels, const Threads& threads)
{
  // In fixed chunks, so that the sums do not depend on the threads.
  constexpr std::size_t Chunk = 16384;
  const Vector3 origin = origin_.value_or(Vector3{});
  std::vector<std::unordered_map<std::uint32_t, Component>> sums(
    (stretch.Size().triangles + Chunk - 1) / Chunk);
  const auto measure = [&](std::size_t chunk)
  {
    JobScope::Pulse();
    const std::size_t first = stretch.begin.triangles + chunk * Chunk;
    std::uint32_t current = Component::None;
    Component* sum = nullptr;
    for (std::size_t triangle = first; triangle < std::min(first + Chunk, stretch.end.triangles);
         ++triangle)
    {
      const std::uint32_t label = labels[mesh.PointOf(triangle, 0) - stretch.begin.points];
      sum = sum != nullptr && label == current ? sum : &sums[chunk][label];
      current = label;
      sum->Include(MeasureTriangle(mesh, triangle, origin));
    }
  };
  threads.ForEach(sums.size(), 1, measure);
  for (const auto& chunk : sums)
  {
    JobScope::Pulse();
    for (const auto& [label, sum] : chunk)
    {
      labelled_[label].Include(sum);
    }
  }
}

/// The crossings of a row of samples come in the order of x.
void MeshSurvey::NoteNeighbours(
  const Mesh& mesh, const Stretch& stretch, const std::vector<std::uint32_t>& labels)
{
  const auto [width, height, depth] = mesh.volumeSize;
  std::vector<std::uint32_t> lastOnRow((std::size_t{ 1 } + height) * (depth + 1), Component::None);
  for (std::size_t i = stretch.begin.points; i < stretch.end.points; ++i)
  {
    JobScope::PulseAt(i);
    if (const std::int64_t edge = mesh.Host<std::int64_t>(Attribute::Edges)[i]; edge % 4 == 0)
    {
      const std::uint32_t label = labels[i - stretch.begin.points];
      Component& component = labelled_[label];
      const auto x = static_cast<std::int32_t>(edge / 4 % (width + 1));
      const std::uint32_t before = std::exchange(lastOnRow[edge / 4 / (width + 1)], label);
      component.toTheLeft = x < component.leftmost ? before : component.toTheLeft;
      component.leftmost = std::min(x, component.leftmost);
    }
  }
}

void MeshSurvey::Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads)
{
  const std::size_t points = stretch.Size().points;
  if (!origin_ && points > 0)
  {
    origin_ = mesh.Position(stretch.begin.points,
      mesh.Has(Attribute::PlainPoints) ? Attribute::PlainPoints : Attribute::Points);
  }
  topology_.Append(mesh, stretch, threads);
  const std::vector<std::uint32_t> labels = Label(points);
  Measure(mesh, stretch, labels, threads);
  NoteNeighbours(mesh, stretch, labels);
  for (std::size_t point = 0; point < points; ++point)
  {
    labelled_[labels[point]].faults |= topology_.Faults()[point];
  }
  for (std::size_t point = 0; filter_.DropsAny() && point < points; ++point)
  {
    if (runs_.empty() || runs_.back().first != labels[point])
    {
      runs_.emplace_back(labels[point], 0);
    }
    ++runs_.back().second;
  }
}

MeshReport MeshSurvey::Finish(std::vector<bool>& keepPoint)
{
  std::vector<Component> components;
  std::vector<std::uint32_t> numbers(labelled_.size());
  for (std::uint32_t label = 0; label < labelled_.size(); ++label)
  {
    const std::uint32_t root = UnionFind(joinedTo_.data()).Root(label);
    const bool isFirst = root == label;
    numbers[label] = isFirst ? static_cast<std::uint32_t>(components.size()) : numbers[root];
    components.resize(components.size() + (isFirst ? 1 : 0));
    components[numbers[label]].Include(labelled_[label]);
  }
  for (Component& component : components)
  {
    component.toTheLeft =
      component.toTheLeft == Component::None ? Component::None : numbers[component.toTheLeft];
  }
  std::vector<bool> kept;
  MeshReport report = Summarise(components, origin_.value_or(Vector3{}), filter_, kept);
  for (const auto& [label, count] : runs_)
  {
    keepPoint.insert(keepPoint.end(), count, kept[numbers[label]]);
  }
  return report;
}

void MeasureRatios(const Mesh& mesh, float* ratios, const Threads& threads)
{
  threads.Generate(ratios, mesh.counts.triangles,
    [&](std::size_t triangle)
    { return static_cast<float>(MeasureTriangle(mesh, triangle, {}).worstRatio); });
}

std::vector<MeshReport> SurveyMesh(Mesh& mesh, const SpeckFilter& filter, const Threads& threads)
{
  std::vector<MeshReport> reports;
  std::vector<bool> keepPoint;
  for (const Stretch& stretch : mesh.owned)
  {
    MeshSurvey survey(filter);
    survey.Append(mesh, stretch, threads);
    reports.push_back(survey.Finish(keepPoint));
  }
  if (filter.DropsAny())
  {
    KeepComponents(mesh, keepPoint);
  }
  return reports;
}

}
