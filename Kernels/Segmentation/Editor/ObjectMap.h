// A label map on a scan's grid, with its objects. It keeps their counts up to date, so an edit
// costs only the voxels that it touches.
#pragma once

#include "Core/Geometry.h"
#include "Segmentation/Editor/Edit.h"

namespace voxelcut::editing
{

/// The voxels of a region whose bytes are not 0.
struct Patch
{
  Region region = Nothing;
  Mask mask = {};

  /// With no voxel yet.
  static Patch Over(const Region& region);

  std::uint8_t& At(const Index3& voxel)
  {
    return mask[OffsetIn(region.Size(), Within(region, voxel))];
  }
  bool Has(const Index3& voxel) const
  {
    return Contains(region, voxel) && mask[OffsetIn(region.Size(), Within(region, voxel))] != 0;
  }
};

/// A stroke of GrabCut's brush.
struct Correction
{
  bool includes;
  Stroke stroke;
};

struct Object
{
  LabelEntry entry;
  bool visible = true;
  bool locked = false;
  /// What its next cut starts from. Its voxels never follow from these again.
  Region box = Nothing;
  std::vector<Correction> corrections = {};

  std::uint64_t voxels = 0;
  std::uint64_t finiteGreys = 0;
  long double greySum = 0;
  Region reach = Nothing; ///< Holds all that it has ever had.
};

class ObjectMap
{
public:
  /// Empty. The scan is in main memory, and is not copied. Throws OutOfMemory.
  ObjectMap(const Volume& scan, const Geometry& geometry);

  const Volume& Scan() const { return scan_; }
  const Geometry& Place() const { return geometry_; }
  const ObjectLabel* Labels() const { return labels_.get(); }

  /// Makes the object, with a name and a colour, if there is none.
  Object& Obtain(ObjectLabel label);

  /// Takes the patch's free voxels, and if it `steals`, those of objects that are not locked.
  /// Blanked samples stay free. After std::bad_alloc from one of these two, the map is unusable.
  void Add(const Patch& patch, ObjectLabel label, bool steals);
  void Remove(const Patch& patch, ObjectLabel label);

  /// Throws InvalidInput if another object has that label.
  void Renumber(ObjectLabel from, ObjectLabel to);

  /// For free voxels in one row, and an object that exists.
  void AddRun(const Index3& first, int count, ObjectLabel label);

  Patch VoxelsOf(ObjectLabel label, const Region& region) const;
  Region BoundsOf(ObjectLabel label) const;

  /// Holds the voxels of all objects, or of the visible ones.
  Region Reach(bool onlyVisible = false) const;

  LabelTable Table() const;

  std::map<ObjectLabel, Object> objects;
  Region changed = Nothing; ///< Holds the voxels that have had a new label since it was cleared.

private:
  /// Some voxels that have gone from one label to another.
  struct Move
  {
    ObjectLabel from, to;
    std::uint64_t voxels = 0;
    std::uint64_t finiteGreys = 0;
    double greySum = 0;
    Region reach = Nothing;
  };

  /// `to` is given each label under the patch, and returns the new one.
  template <class To>
  void Relabel(const Patch& patch, bool skipsBlanks, const To& to);
  void MoveRun(const Index3& first, int count, Move& move);
  void Book(const Move& move);

  Volume scan_;
  Geometry geometry_;
  std::unique_ptr<ObjectLabel, void (*)(void*)> labels_;
};

/// As Joined, but either may be empty.
inline Region Around(const Region& a, const Region& b)
{
  return IsEmpty(a) ? b : IsEmpty(b) ? a : Joined(a, b);
}

}
