// The two stages of a GrabCut.
//
// Each cut is unique, but a loop of refitting and cutting depends on where it starts. So stage one
// sees no seeds and is kept, and stage two always starts from it and runs a fixed number of times.
#pragma once

#include "Segmentation/Energy.h"
#include "Segmentation/Hints.h"

namespace voxelcut
{

/// What the background is learnt from: for Classic the whole volume, for Guided a thin shell.
Region ContextOf(const Region& region, const Index3& volumeSize, GrabCutModel model);

class Stages
{
public:
  /// Runs stage one: from the image, the box and the trimap.
  Stages(const GrabCutImage& image, const GrabCutRequest& request, const Region& region,
    GridCut& cut, const Threads& threads, StageClock& clock, const Progress& progress);

  /// Whether stage one would give the same for these.
  bool Serves(const GrabCutImage& image, const GrabCutRequest& request, const Region& region) const;

  /// Runs stage two, if there are seeds.
  Segmentation Finish(
    const std::vector<PlacedSeed>& seeds, StageClock& clock, const Progress& progress);

private:
  /// A mask, and the model that gave it.
  struct State
  {
    Segmentation result;
    ClassHistograms classes;
    LogRatios ratios;       ///< Of `classes`, or empty if they are yet to be fitted.
    Field prior;            ///< Empty for none.
    ClassHistograms seeded; ///< What the seeds cover.
  };

  bool IsGuided() const { return request_.model == GrabCutModel::Guided; }
  bool HasStageOne() const { return request_.box || request_.trimap; }

  /// Cuts and refits, `rounds` times or until the mask settles.
  void Iterate(State& state, const Mask& hints, int rounds, const Progress& progress);
  void StartFromBox(const Progress& progress);
  void StartFromSeeds(State& state, const std::vector<PlacedSeed>& seeds) const;
  void LearnFromSeeds(State& state, const std::vector<PlacedSeed>& seeds, const Mask& hints) const;
  void DiscountBorder(const ClassHistograms& border, ClassHistograms& classes) const;

  GrabCutImage image_;
  GrabCutRequest request_;
  Region region_;
  const Threads& threads_;
  CodedImage coded_;
  Lattice lattice_;
  Energy energy_;
  Mask trimap_; // Empty for none.
  State first_;
  double distinctness_ = 1; // See Guess.
};

}
