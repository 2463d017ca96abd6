// An image in one or more parts, which may be partitions in this process or pieces on other ranks.
// Every rank knows where all parts lie. Indices are those of the first part's grid.
#ifndef vtkVoxelCutSplitImage_h
#define vtkVoxelCutSplitImage_h

#include "Conversion/vtkVoxelCutImageInput.h"
#include "Core/Boxes.h"
#include "Pipeline/vtkVoxelCutBlocks.h"

namespace vtkVoxelCut
{

/// What the ranks tell each other about a part.
struct PartFacts
{
  int Rank;
  voxelcut::Region Points;
  voxelcut::Region OwnCells; ///< Those that are no ghosts.
  voxelcut::Region Whole;    ///< The pipeline's whole extent, or else Points.
  voxelcut::Geometry Geometry;
  bool OnCells;
  int VTKType;
  int Components;
  std::size_t ArraysHash; ///< Of the names and types of all arrays.
  Blanking Blanks;
  std::array<std::uint64_t, 2> Revision;
};

struct Part : PartFacts
{
  voxelcut::Index3 Shift{}; ///< From its own indices to the image's.
  Leaf* Local = nullptr;    ///< Null on other ranks, and so is the source.
  Samples Source;
};

class SplitImage
{
public:
  using Chooser = std::function<Samples(vtkImageData*)>;

  /// The images in a block. Partitions make up one if they lie on one grid and meet. `whole` is the
  /// pipeline's extent of a plain image, and otherwise empty. Throws on all ranks or on none.
  static std::vector<SplitImage> Of(
    const Block& block, const voxelcut::Region& whole, const Chooser& choose, const Ranks& ranks);

  bool OnCells() const { return this->Parts.front().OnCells; }

  /// The rank of the first part, which does what cannot be shared out.
  int Leader() const { return this->Parts.front().Rank; }
  bool IsLeader() const { return this->Leader() == this->Processes.Own(); }

  /// A single layer of points has no cells, unless the whole image is that flat.
  voxelcut::Region CellsIn(const voxelcut::Region& points) const;
  voxelcut::Region SamplesIn(const voxelcut::Region& points) const;
  /// As far as the parts go.
  voxelcut::Region PointsOf(const voxelcut::Region& samples) const;

  /// Of a volume that starts with these samples.
  voxelcut::Geometry GeometryOf(const voxelcut::Region& samples) const;

  /// Throws InvalidInput if some samples within these points are in no part.
  void CheckCover(const voxelcut::Region& points) const;

  /// The cubes that marching cubes can visit, by their first samples. If `closed`, they include the
  /// caps around the whole image.
  voxelcut::Region Cubes(bool closed) const;

  /// For each part, boxes of cubes that no other has. Together they are those of the `wanted`
  /// points.
  std::vector<std::vector<voxelcut::Region>> ShareCubes(
    const voxelcut::Region& wanted, bool closed) const;

  std::vector<Part> Parts;
  voxelcut::Region Whole;  ///< In points.
  voxelcut::Region Bounds; ///< Of the parts' points. It is less than the whole in a sub-extent.
  Blanking Blanks;
  Ranks Processes;
  std::size_t BlockKey = 0;

private:
  SplitImage(std::vector<Part> parts, const Ranks& ranks);
  voxelcut::Region CubesOf(voxelcut::Region cells) const;
};

}

#endif
