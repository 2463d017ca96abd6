// The whole job of GrabCut: from hints as a user gives them to the mask, its matte and its surface.
// Every front end comes here.
#pragma once

#include "LabelSurfaces/LabelMesher.h"
#include "Segmentation/GrabCut.h"
#include "Segmentation/Placement.h"

namespace voxelcut
{

struct SegmentSettings
{
  GrabCutModel model = GrabCutModel::Guided;
  double smoothness = 1;
  std::optional<std::array<int, 6>> extent; ///< A box in the grid's indices. It wins over the next.
  WorldBox box;
  /// Without a box, an object seed or a trimap, the middle half of these samples is the box. They
  /// count as the extent does.
  std::optional<Region> automaticBoxIn;
  std::vector<Seed> seeds;
  bool asColour = false; ///< Reads 3 or 4 components as RGB or RGBA, unless there is a transfer.
  TransferFunction transfer;
  bool alpha = false;
  bool recenter = false; ///< Moves the surface as if the volume's centre were the origin.
  AxisNames names = AxisNames::Xyz;
  std::optional<LabelSettings> surface; ///< The form in which it is wanted.

  /// For a volume that lies so. Throws InvalidInput.
  GrabCutRequest RequestFor(const Geometry& geometry, bool hasTrimap) const;
};

struct Trimap
{
  Volume volume;
  Geometry geometry;
};

struct SegmentFigures
{
  std::size_t objectVoxels = 0;
  double objectVolume = 0;
  int iterations = 0;
  double energy = 0;
};

struct Segmented
{
  Buffer<std::uint8_t> mask; ///< 0 or 1 for each of the volume's samples.
  Ranges maskRanges = { ScalarType::UInt8, 1 };
  Buffer<float> alpha;
  std::optional<Mesh> surface;
  std::array<double, 3> shift{}; ///< What recentring added to the surface.
  SegmentFigures figures;
  Note warning; ///< For a mask that is empty, or that fills its box.
  ExecutionReport execution;
};

/// Keeps what GrabCut keeps, so that a call in which only the seeds differ is fast.
class Segmenter
{
public:
  /// A cut runs on one GPU, the first.
  void SetOptions(ExecutionOptions options);

  /// Throws the types in Core/Errors.h, and is usable again afterwards.
  Segmented Run(const Volume& volume, const Geometry& geometry, const std::optional<Trimap>& trimap,
    const SegmentSettings& settings, const Progress& progress = {});

private:
  Mesh MakeSurface(const GrabCutImage& image, const Segmentation& cut,
    const LabelSettings& settings, MemoryPeaks& peaks);

  GrabCut cutter_;
  LabelMesher mesher_;
};

}
