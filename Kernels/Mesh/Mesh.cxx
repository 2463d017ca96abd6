#include "Mesh/Mesh.h"

namespace voxelcut
{
namespace
{

int ComponentsOf(Attribute attribute)
{
  switch (attribute)
  {
    case Attribute::Triangles:
    case Attribute::Points:
    case Attribute::PlainPoints:
    case Attribute::Normals:
    case Attribute::Gradients:
    case Attribute::Colours:
      return 3;
    case Attribute::Sides:
      return 2;
    case Attribute::Sources:
      return sizeof(PointSource) / sizeof(std::int64_t);
    default:
      return 1;
  }
}

}

void Mesh::Add(Attribute attribute, ScalarType type, void* host)
{
  const AttributeSet ofTriangles = { Attribute::Triangles, Attribute::Cells, Attribute::Sides,
    Attribute::Colours, Attribute::Offsets };
  (*this)[attribute] = { type, type, ComponentsOf(attribute), ofTriangles.Has(attribute),
    static_cast<std::byte*>(host), nullptr, std::nullopt };
}

std::size_t Mesh::Tuples(Attribute attribute) const
{
  return (*this)[attribute].TuplesOf(counts) + (attribute == Attribute::Offsets ? 1 : 0);
}

std::size_t Mesh::Bytes(Attribute attribute) const
{
  return Tuples(attribute) * (*this)[attribute].TupleBytes();
}

std::array<std::int64_t, 2> Mesh::SidesOf(std::size_t triangle) const
{
  std::array<std::int64_t, 2> sides{};
  DispatchScalarType((*this)[Attribute::Sides].type,
    [&](auto zero)
    {
      const auto* values = Host<decltype(zero)>(Attribute::Sides) + 2 * triangle;
      sides = { static_cast<std::int64_t>(values[0]), static_cast<std::int64_t>(values[1]) };
    });
  return sides;
}

void Mesh::FillOffsets(const Threads& threads) const
{
  WithTriangles(
    [&](auto* ids)
    {
      using Id = std::remove_pointer_t<decltype(ids)>;
      threads.Generate(Host<Id>(Attribute::Offsets),
        Has(Attribute::Offsets) ? counts.triangles + 1 : 0,
        [](std::size_t i) { return static_cast<Id>(3 * i); });
    });
}

void Mesh::CompleteRanges(const Threads& threads)
{
  for (const Attribute attribute : { Attribute::Points, Attribute::Normals, Attribute::Gradients,
         Attribute::Scalars, Attribute::Sides, Attribute::Colours })
  {
    if (MeshArray& array = (*this)[attribute]; array.host != nullptr && !array.ranges)
    {
      array.ranges =
        FindRanges(array.host, Tuples(attribute), array.type, array.components, threads);
    }
  }
}

void Mesh::LeaveDevice()
{
  for (MeshArray& array : table_)
  {
    array.device = nullptr;
  }
  deviceStorage.reset();
  device = OnHost;
}

void Mesh::NoteHostChanged()
{
  LeaveDevice();
  for (MeshArray& array : table_)
  {
    array.ranges.reset();
  }
}

}
