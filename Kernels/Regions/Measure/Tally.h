// Follows the pores and the particles from one slab into the next, and adds up what they are made
// of. All sums are whole numbers, so the slabs leave no trace in them.
#pragma once

#include "Regions/Measure/RunCoder.h"

#include <deque>

namespace voxelcut::regions
{

/// Of the indices of an object's voxels.
struct Moments
{
  __int128_t grey = 0; ///< Times the tally's scale.
  std::uint64_t voxels = 0;
  std::uint64_t area = 0; ///< In Crofton's unit.
  std::array<std::uint64_t, 3> sums{};
  std::array<std::uint64_t, 6> products{}; ///< xx, yy, zz, xy, yz and zx.
  bool touchesBorder = false;
  bool hasGrey = true; ///< False once a sample is not finite.

  void Include(const Moments& other);
};

/// A pore or a particle. Parts that turn out to be one are joined at the end.
struct Part
{
  std::uint64_t voxels = 0;
  /// Along each axis, the first voxel before which the specimen ends, and the last after which it
  /// does.
  Index3 entry = { INT32_MAX, INT32_MAX, INT32_MAX };
  Index3 exit = { -1, -1, -1 };
  bool isPore = false;
  bool isExposed = false;
};

/// Voxels in each layer along each axis.
using Layers = std::array<std::vector<std::int64_t>, 3>;

class Tally
{
public:
  /// `greyScale` makes a sum of greys a whole number.
  Tally(const Index3& size, std::uint8_t measured, bool byLabel, double greyScale);

  /// Gives each run of the next slab its part. The three that follow can then run at once.
  void Assign(const RunSlab& slab, const JoinedRuns& joined, const RunCoder& coder);
  void AddToLayers(const RunSlab& slab, const JoinedRuns& joined);
  void AddToParts(const RunSlab& slab, const JoinedRuns& joined);
  void AddToObjects(const RunSlab& slab, const JoinedRuns& joined, const RunCoder& coder);

  /// For a run of the last slab that is pore or solid.
  std::uint32_t PartOf(std::uint32_t run) const { return partOfRun_[run]; }

  /// The same for a run of the measured phase.
  std::uint32_t ObjectOf(const RunSlab& slab, std::uint32_t run) const;

  std::size_t Bytes() const;

  /// Leaves everything in the first part and the first object of those that are one. The others
  /// have no voxels then, and name that one.
  void Finish();

  std::deque<Part> parts;
  std::vector<std::uint32_t> firstPart;
  std::deque<Moments> objects;
  std::vector<std::uint32_t> firstObject;
  Layers pores, specimen;
  __int128_t surface = 0; ///< As in SurfaceSums, and so is the next.
  std::int64_t euler = 0;

private:
  struct Run
  {
    std::uint32_t number;
    std::uint32_t phase;
    Index3 first;
    int end;
  };

  bool IsMeasured(std::uint32_t phase) const
  {
    return std::min<std::uint32_t>(phase, Solid) == measured_;
  }
  /// Those that are pore or solid.
  template <class Visit>
  static void ForRuns(const RunSlab& slab, const Visit& visit);
  std::uint32_t NewPart(std::uint32_t phase);
  void Count(const Run& run);
  static void Expose(const Run& run, std::uint32_t exposure, Part& part);
  void Measure(const Run& run, std::uint64_t area, double grey, Moments& moments) const;

  std::uint8_t measured_;
  bool byLabel_;
  double greyScale_;
  std::vector<std::uint32_t> partOfRun_;
  std::vector<std::uint32_t> objectOfPart_; // For those of the measured phase.
  std::size_t carried_ = 0;                 // The runs that the slab before had too.
  std::size_t lastSliceStart_ = 0;
};

}
