// The energy that both models minimise: for each voxel the cost of its code and of its place, and
// for each pair of neighbours on different sides a cost that falls with their contrast.
#pragma once

#include "Segmentation/CodedImage.h"

namespace voxelcut
{

struct ClassHistograms
{
  Histogram object;
  Histogram background;
  double blur = 0; ///< Widens the mixtures that are fitted to them.
};

/// For each code, how much likelier it is in the object than in the background, in nats.
using LogRatios = std::vector<float>;

/// One box, and the engine that holds its links and its flow.
class Energy
{
public:
  /// A link is as strong as exp(-d^2 / (2 * the box's mean d^2)), for a distance d of features.
  struct Smoothness
  {
    float nats; ///< Of a link along the finest axis, where there is no contrast.
    /// The square of the mean distance stands in, which a few strong edges sway less.
    bool robust;
  };

  Energy(const CodedImage& image, const Smoothness& smoothness, const Threads& threads,
    const Progress& progress = {});
  Energy(const Energy&) = delete;
  Energy& operator=(const Energy&) = delete;

  /// Finds the best mask under the engine's hints, and returns the cut's value in nats. All beyond
  /// the box is background.
  double Minimise(const Terminals& terminals, const Progress& progress = {});

  /// An empty mask stands for the best one. `border`, if given, gets the counts of the voxels that
  /// have a neighbour on the other side.
  ClassHistograms Count(const Mask& mask, ClassHistograms* border = nullptr) const;

  const Links& GetLinks() const { return links_; }

private:
  std::array<float, Links::Steps + 1> likeness_{};
  Links links_;
  BoxEngine& engine_;
};

}
