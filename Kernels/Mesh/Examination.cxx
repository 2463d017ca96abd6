#include "Mesh/Examination.h"

#include "Core/CpuExecutor.h"
#include "Core/JobScope.h"
#include "Mesh/BoxTree.h"
#include "Mesh/MeshSurvey.h"
#include "Mesh/Separation.h"

#include <atomic>

namespace voxelcut
{
namespace
{

/// The triangles in an order that keeps neighbours together, and a tree over them.
class Index
{
public:
  explicit Index(const Mesh& mesh)
    : mesh_(mesh)
    , executor_({})
    , order_(mesh.counts.triangles)
  {
    Vector3 low = mesh.Position(mesh.PointOf(0, 0));
    Vector3 high = low;
    for (std::size_t i = 0; i < 3 * order_.size(); ++i)
    {
      const Vector3 p = mesh.Position(mesh.PointOf(i / 3, i % 3));
      low = { std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z) };
      high = { std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z) };
    }
    frame = Frame::Around(low, high);
    std::vector<std::uint64_t> keys(order_.size());
    executor_.ForEach(keys.size(),
      [&](std::size_t i)
      {
        order_[i] = static_cast<std::uint32_t>(i);
        keys[i] = frame.Order(mesh.Position(mesh.PointOf(i, 0)));
      });
    executor_.SortByKey(keys.data(), order_.data(), keys.size(), 63);
    nodes_ = NodesFor(executor_, keys.size());
    tree = BuildTree(executor_, nodes_.Data(), keys.size(),
      [&](std::size_t item) { return frame.Box(At(item).corners); });
  }

  std::uint32_t Triangle(std::size_t item) const { return order_[item]; }

  Facet<Vector3> At(std::size_t item) const
  {
    Facet<Vector3> facet{};
    for (int i = 0; i < 3; ++i)
    {
      facet.ids[i] = static_cast<std::uint32_t>(mesh_.PointOf(order_[item], i));
      facet.corners[i] = mesh_.Position(facet.ids[i]);
    }
    return facet;
  }

  /// From `origin`, in the frame's scale.
  Facet<Vector3> At(std::size_t item, const Vector3& origin) const
  {
    Facet<Vector3> facet = At(item);
    for (Vector3& corner : facet.corners)
    {
      corner = (corner - origin) * frame.scale;
    }
    return facet;
  }

  Frame frame{};
  BoxTree tree{};

private:
  const Mesh& mesh_;
  CpuExecutor executor_;
  std::vector<std::uint32_t> order_;
  Buffer<BoxTree::Node> nodes_;
};

/// The first other shell that a ray meets, from a point towards lower x. Grazing one counts, since
/// that shows as well as a crossing that nothing lies between the two.
std::uint32_t ShellToTheLeft(
  const Index& index, const Shells& shells, std::uint32_t own, const Vector3& start)
{
  Bounds ray = index.frame.Box(start, { { -2 * Frame::Width, 0, 0 }, {} });
  double nearest = -HUGE_VAL;
  std::uint32_t found = Component::None;
  index.tree.Search(ray,
    [&](std::uint32_t item)
    {
      const std::uint32_t shell = shells.ofTriangles[index.Triangle(item)];
      const auto [a, b, c] = index.At(item, start).corners;
      const Vector3 shares = { Cross(b, c).x, Cross(c, a).x, Cross(a, b).x };
      const double whole = shares.x + shares.y + shares.z;
      const double x = Dot(shares, { a.x, b.x, c.x }) / whole;
      if (shell != own && whole != 0 && x < 0 && x > nearest &&
        std::min({ shares.x / whole, shares.y / whole, shares.z / whole }) >= -1e-9)
      {
        nearest = x;
        found = shell;
      }
      return true;
    });
  return found;
}

/// How many solids lie around a point, by the surfaces that a ray towards lower x leaves and
/// enters.
int Depth(const Index& index, const Vector3& point)
{
  // Off any line that a grid could put edges on.
  const Vector3 start = point + Vector3{ 0, 1.41421e-9, 1.73205e-9 } * (1 / index.frame.scale);
  int depth = 0;
  index.tree.Search(index.frame.Box(start, { { -2 * Frame::Width, 0, 0 }, {} }),
    [&](std::uint32_t item)
    {
      const auto [a, b, c] = index.At(item, start).corners;
      const Vector3 shares = { Cross(b, c).x, Cross(c, a).x, Cross(a, b).x };
      const int facing = std::min({ shares.x, shares.y, shares.z }) > 0 ? 1
        : std::max({ shares.x, shares.y, shares.z }) < 0                ? -1
                                                                        : 0;
      depth -= facing * Dot(shares, { a.x, b.x, c.x }) < 0 ? facing : 0;
      return true;
    });
  return depth;
}

void FindNeighbours(const Mesh& mesh, Shells& shells, const Threads& threads)
{
  std::vector<Vector3> leftmost(shells.components.size(), { HUGE_VAL, 0, 0 });
  for (std::size_t i = 0; i < 3 * mesh.counts.triangles; ++i)
  {
    JobScope::PulseAt(i + 1);
    const Vector3 p = mesh.Position(mesh.PointOf(i / 3, i % 3));
    Vector3& known = leftmost[shells.ofTriangles[i / 3]];
    known = p.x < known.x ? p : known;
  }
  std::vector<std::uint32_t> order(leftmost.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(
    order.begin(), order.end(), [&](auto a, auto b) { return leftmost[a].x < leftmost[b].x; });
  const Index index(mesh);
  threads.ForEach(order.size(), 16,
    [&](std::size_t rank)
    {
      const std::uint32_t shell = order[rank];
      shells.components[shell].leftmost = static_cast<std::int32_t>(rank);
      shells.components[shell].toTheLeft = ShellToTheLeft(index, shells, shell, leftmost[shell]);
      Component& component = shells.components[shell];
      component.faults |= Depth(index, component.beside) != 0 ? Topology::Misplaced : 0;
    });
}

}

Shells MeasureShells(const Mesh& mesh, const Threads& threads)
{
  Shells shells;
  if (mesh.counts.triangles == 0)
  {
    return shells;
  }
  Topology topology;
  topology.Append(mesh, { {}, mesh.counts }, threads);
  shells.origin = mesh.Position(mesh.PointOf(0, 0));
  shells.ofTriangles.resize(mesh.counts.triangles);
  std::vector<std::uint32_t> numbers(mesh.counts.points, Component::None);
  for (std::size_t i = 0; i < mesh.counts.triangles; ++i)
  {
    JobScope::PulseAt(i + 1);
    std::uint32_t& number = numbers[topology.Roots()[mesh.PointOf(i, 0)]];
    if (number == Component::None)
    {
      number = static_cast<std::uint32_t>(shells.components.size());
      shells.components.emplace_back();
    }
    shells.ofTriangles[i] = number;
    shells.components[number].Include(MeasureTriangle(mesh, i, shells.origin));
    for (std::size_t corner = 0; corner < 3; ++corner)
    {
      shells.components[number].faults |= topology.Faults()[mesh.PointOf(i, corner)];
    }
  }
  return shells;
}

Shells FindShells(const Mesh& mesh, const Threads& threads)
{
  Shells shells = MeasureShells(mesh, threads);
  if (shells.components.size() > 1)
  {
    FindNeighbours(mesh, shells, threads);
  }
  return shells;
}

MeshReport ExamineMesh(const Mesh& mesh, const Threads& threads)
{
  const Shells shells = FindShells(mesh, threads);
  std::vector<bool> kept;
  return Summarise(shells.components, shells.origin, {}, kept);
}

std::uint64_t CountCrossings(const Mesh& mesh, const Threads& threads)
{
  if (mesh.counts.triangles == 0)
  {
    return 0;
  }
  const Index index(mesh);
  std::atomic<std::uint64_t> crossings = 0;
  threads.ForEach(mesh.counts.triangles, 256,
    [&](std::size_t item)
    {
      const Vector3 origin = index.At(item).corners[0];
      const Facet<Vector3> own = index.At(item, origin);
      index.tree.Search(index.frame.Box(index.At(item).corners),
        [&](std::uint32_t before)
        {
          if (before >= item)
          {
            return false;
          }
          // Gaps and angles under these are rounding.
          constexpr double Gap = 1e-24;
          constexpr double Fold = 1e-20;
          const Facet<Vector3> other = index.At(before, origin);
          const unsigned ofOwn = own.SharedWith(other);
          const unsigned ofOther = other.SharedWith(own);
          if (ofOwn == 7 || ofOther == 7 ||
            ((ofOwn & (ofOwn - 1)) != 0 ? Opening(own, ofOwn, other, ofOther) < Fold
                                        : SquaredGap(own, ofOwn, other, ofOther, Gap) < Gap))
          {
            ++crossings;
          }
          return true;
        });
    });
  return crossings;
}

}
