// The one type of triangle mesh: a table of attributes, in main memory, on a GPU or in both.
#pragma once

#include "Core/Buffer.h"
#include "Core/Geometry.h"
#include "Core/Ranges.h"

#include <optional>

namespace voxelcut
{

struct alignas(16) Counts
{
  std::uint64_t points;
  std::uint64_t triangles;

  VOXELCUT_HD Counts operator+(const Counts& other) const
  {
    return { points + other.points, triangles + other.triangles };
  }
};

/// The points and triangles from `begin` up to `end`.
struct Stretch
{
  Counts begin, end;

  Counts Size() const { return { end.points - begin.points, end.triangles - begin.triangles }; }
};

/// A point lies between two samples, given as offsets into the volume. On a cap they are the same.
struct PointSource
{
  std::int64_t from;
  std::int64_t to;
  double weight; ///< Of `to`.
  /// How far improving has moved it from there along x, y and z, in 2048ths of a voxel.
  std::int16_t drift[4];

  PointSource Shifted(std::int64_t offset) const
  {
    PointSource shifted = *this;
    shifted.from += offset;
    shifted.to += offset;
    return shifted;
  }
};

/// In the order in which they lie in a mesh's block of memory. Wide values come first, so that a
/// download has no gaps of padding in it.
enum class Attribute
{
  Triangles, ///< Three 32-bit or 64-bit ids, anticlockwise seen from outside.
  Sources,   ///< Each point's PointSource.
  /// Each triangle's cell, in a grid of volumeSize + 1 cells a side whose first ends at sample 0.
  Cells,
  /// Each point's edge: four times the cell that starts where it does, plus its axis.
  Edges,
  Sides,  ///< The label behind each triangle, and the one in front.
  Points, ///< x, y and z, as float or double.
  /// Where the points lay before they were improved, in the same type.
  PlainPoints,
  Normals,
  Gradients,
  Colours, ///< Each triangle's red, green and blue, as bytes.
  Scalars, ///< Each point's isovalue, in the volume's type.
  /// 0, 3, 6... in the ids' type, one more than there are triangles. Only the host has them.
  Offsets
};

inline constexpr std::array AllAttributes = { Attribute::Triangles, Attribute::Sources,
  Attribute::Cells, Attribute::Edges, Attribute::Sides, Attribute::Points, Attribute::PlainPoints,
  Attribute::Normals, Attribute::Gradients, Attribute::Colours, Attribute::Scalars,
  Attribute::Offsets };

/// Those of three reals for each point.
inline constexpr std::array VectorAttributes = { Attribute::Points, Attribute::Normals,
  Attribute::Gradients };

class AttributeSet
{
public:
  AttributeSet(std::initializer_list<Attribute> attributes)
  {
    for (const Attribute attribute : attributes)
    {
      Set(attribute, true);
    }
  }

  bool Has(Attribute attribute) const { return (bits_ & Bit(attribute)) != 0; }
  void Set(Attribute attribute, bool present)
  {
    bits_ = present ? bits_ | Bit(attribute) : bits_ & ~Bit(attribute);
  }

private:
  static unsigned Bit(Attribute attribute) { return 1U << static_cast<unsigned>(attribute); }

  unsigned bits_ = 0;
};

/// Where a caller wants a mesh. One that the CPU makes, or joins from slabs, is on the host only.
enum class Residence
{
  Host,
  Device,
  Both
};

struct MeshArray
{
  ScalarType type = ScalarType::UInt8;
  ScalarType deviceType = type; ///< Only ids can be narrower there.
  int components = 0;           ///< 0 if the mesh lacks this attribute.
  bool perTriangle = false;
  std::byte* host = nullptr;
  std::byte* device = nullptr;
  std::optional<Ranges> ranges; ///< If they are known.

  std::size_t TupleBytes() const { return components * SizeOf(type); }
  std::size_t TuplesOf(const Counts& counts) const
  {
    return perTriangle ? counts.triangles : counts.points;
  }
};

struct Mesh
{
  Counts counts{};
  std::vector<Stretch> owned; ///< For each isovalue; all of its surface, unless this is a slab.
  std::array<int, 3> volumeSize{};

  // Each keeps all arrays of its side alive, and is null if the mesh is not there.
  Block hostStorage;
  Block deviceStorage;
  std::size_t storageBytes = 0; ///< Of the larger one.
  int device = OnHost;

  MeshArray& operator[](Attribute attribute) { return table_[static_cast<int>(attribute)]; }
  const MeshArray& operator[](Attribute attribute) const
  {
    return table_[static_cast<int>(attribute)];
  }

  bool Has(Attribute attribute) const { return (*this)[attribute].components > 0; }

  /// Enters an attribute in the table. The mesh does not come to own `host`.
  void Add(Attribute attribute, ScalarType type, void* host = nullptr);

  std::size_t Tuples(Attribute attribute) const;
  std::size_t Bytes(Attribute attribute) const;

  /// Null if the host lacks it.
  template <class T>
  T* Host(Attribute attribute) const
  {
    return reinterpret_cast<T*>((*this)[attribute].host);
  }

  bool HasDoublePoints() const { return (*this)[Attribute::Points].type == ScalarType::Float64; }
  bool HasWideIds() const { return (*this)[Attribute::Triangles].type == ScalarType::Int64; }

  /// Calls `function` with the host's triangles, in their type.
  template <class Function>
  auto WithTriangles(const Function& function) const
  {
    return HasWideIds() ? function(Host<std::int64_t>(Attribute::Triangles))
                        : function(Host<std::int32_t>(Attribute::Triangles));
  }

  std::size_t PointOf(std::size_t triangle, std::size_t corner) const
  {
    return WithTriangles(
      [=](const auto* ids) -> std::size_t { return ids[3 * triangle + corner]; });
  }

  Vector3 Position(std::size_t point, Attribute points = Attribute::Points) const
  {
    const auto at = [=](const auto* all) {
      return Vector3{ all[3 * point], all[3 * point + 1], all[3 * point + 2] };
    };
    return HasDoublePoints() ? at(Host<double>(points)) : at(Host<float>(points));
  }

  std::array<std::int64_t, 2> SidesOf(std::size_t triangle) const;

  /// Writes the host's offsets, if it has them.
  void FillOffsets(const Threads& threads) const;

  /// Finds the ranges of the host's vectors and scalars, where they are not known yet.
  void CompleteRanges(const Threads& threads);

  /// Drops the device's copy.
  void LeaveDevice();

  /// Drops what an edit of the host's arrays outdates: the device's copy, and the ranges.
  void NoteHostChanged();

private:
  std::array<MeshArray, AllAttributes.size()> table_;
};

}
