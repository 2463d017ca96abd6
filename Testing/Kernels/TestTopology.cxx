#include "Mesh/Topology.h"

#include <gtest/gtest.h>

namespace voxelcut
{
namespace
{

using Ids = std::vector<std::int32_t>;
using Faults = std::vector<std::uint8_t>;

Topology Examine(Ids ids)
{
  Mesh mesh;
  mesh.Add(Attribute::Triangles, ScalarType::Int32, ids.data());
  mesh.counts.triangles = ids.size() / 3;
  mesh.counts.points = 1 + *std::max_element(ids.begin(), ids.end());
  Topology topology;
  topology.Append(mesh, { {}, mesh.counts }, Threads());
  return topology;
}

Ids Tetrahedra(std::initializer_list<std::array<int, 4>> corners)
{
  Ids ids;
  for (const auto& [a, b, c, d] : corners)
  {
    ids.insert(ids.end(), { a, b, c, a, d, b, b, d, c, c, d, a });
  }
  return ids;
}

TEST(Topology, FindsComponentsBordersAndPinches)
{
  const Topology apart = Examine(Tetrahedra({ { 0, 2, 4, 6 }, { 7, 5, 3, 1 } }));
  EXPECT_EQ(apart.Roots(), (std::vector<std::uint32_t>{ 0, 1, 0, 1, 0, 1, 0, 1 }));
  EXPECT_EQ(apart.Faults(), Faults(8));
  EXPECT_EQ(Examine({ 0, 2, 3, 0, 1, 2, 0, 3, 1 }).Faults(), (Faults{ 0, 1, 1, 1 }));
  EXPECT_EQ(Examine(Tetrahedra({ { 0, 1, 2, 3 }, { 3, 4, 5, 6 } })).Faults(),
    (Faults{ 0, 0, 0, 2, 0, 0, 0 }));
  EXPECT_EQ(
    Examine(Tetrahedra({ { 0, 1, 2, 3 }, { 0, 1, 4, 5 } })).Faults(), (Faults{ 2, 2, 0, 0, 0, 0 }));
  // The second is wound the other way.
  EXPECT_EQ(Examine({ 0, 1, 2, 0, 1, 3 }).Faults(), (Faults{ 3, 3, 1, 1 }));
}

}
}
