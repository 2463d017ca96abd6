// The two stages of a GrabCut.
//
// Each cut is unique, but the model that it is made with depends on earlier masks. So stage one
// sees no seeds and is kept, and stage two always starts from it, with all the seeds.
#pragma once

#include "Segmentation/Islands.h"

namespace voxelcut
{

/// All that a model looks at: for Classic the whole volume, and for Guided what its network sees.
Region ContextOf(const Region& region, const Index3& volumeSize, GrabCutModel model);

/// What an engine needs for a box, apart from the network.
std::size_t EngineBytes(
  const GrabCutImage& image, const Region& region, GrabCutModel model, Backend backend);

class Stages
{
public:
  /// Runs stage one: from the image, the box and the trimap.
  Stages(const GrabCutImage& image, const GrabCutRequest& request, const Region& region,
    BoxEngine& engine, const Threads& threads, StageClock& clock, const Progress& progress);

  /// Whether stage one would give the same for these.
  bool Serves(const GrabCutImage& image, const GrabCutRequest& request, const Region& region) const;

  /// Runs stage two, if there are seeds.
  Segmentation Finish(
    const std::vector<PlacedSeed>& seeds, StageClock& clock, const Progress& progress);

private:
  bool IsGuided() const { return request_.model == GrabCutModel::Guided; }
  bool HasStageOne() const { return request_.box || request_.trimap; }

  /// Also makes the guide, where there is one.
  CodedImage Prepare(BoxEngine& engine, const Progress& progress);
  void CutFromBox(const Progress& progress);
  void CutGuided(Segmentation& result, const Guide::Terms& terms, const Progress& progress);
  ClassHistograms ClassesOfSeeds(const std::vector<PlacedSeed>& seeds) const;
  /// Cuts and refits, `rounds` times or until the mask settles.
  void Iterate(
    Segmentation& result, ClassHistograms& classes, int rounds, const Progress& progress);
  void DiscountBorder(const ClassHistograms& border, ClassHistograms& classes) const;

  GrabCutImage image_;
  GrabCutRequest request_;
  Region region_;
  const Threads& threads_;
  Mask fixedHints_;              // Empty for none.
  std::unique_ptr<Guide> guide_; // Null for Classic, and for seeds alone.
  CodedImage coded_;
  Energy energy_;
  Segmentation first_;
  ClassHistograms firstClasses_; // Classic's.
};

}
