// What the Guided model expects of a box: the network says where the object is, and the greys
// there say what it looks like.
#pragma once

#include "Segmentation/Ground.h"
#include "Segmentation/Hints.h"
#include "Segmentation/Prior/Prior.h"

namespace voxelcut
{

/// In nats: the most that a voxel's colour can say, and the cost of a link without contrast.
constexpr float GuidedLimit = 3;
constexpr float GuidedSmoothness = 2;

class Guide
{
public:
  /// What speaks for the object, in nats.
  struct Terms
  {
    LogRatios ratios;
    prior::Field places;
  };

  /// `sharp` is not blurred, and has all that the network sees. The hints are those that its engine
  /// has at each call, here and below.
  Guide(const CodedImage& sharp, const Threads& threads, const Progress& progress);

  /// Takes the image that is to be cut, which must outlive this. Call it once, before the rest.
  void Adopt(const CodedImage& image);

  /// See Ground.
  float Plainness() const { return ground_.plainness; }
  float Airiness() const { return ground_.airiness; }
  bool IsPlain() const { return Plainness() > 0.5F; }

  /// The network's log odds, from the box alone.
  const prior::Field& Odds() const { return odds_; }
  prior::Interpolation Between() const { return sampling_.Between(); }

  const Terms& FromBox() const { return fromBox_; }

  /// Where there is airiness, takes the counts of the voxels just outside the cut from the box.
  /// Returns whether the terms have changed.
  bool Reconsider(const Histogram& around);

  /// The seeds whose centre is at odds with `first`, the mask from the box, and on a plain ground
  /// with its grey too. Seeds are counted from the box's first voxel.
  std::vector<PlacedSeed> Correcting(
    const std::vector<PlacedSeed>& seeds, const Components& first) const;

  Terms FromSeeds(const std::vector<PlacedSeed>& seeds, const std::vector<PlacedSeed>& correcting,
    const Progress& progress) const;

  Terminals TerminalsOf(const Terms& terms) const
  {
    return { terms.ratios.data(), terms.places.data(), Between() };
  }

private:
  ClassHistograms Tally(const CodedImage& image, const prior::Field& odds) const;
  Terms TermsOf(const prior::Field& odds) const;
  void Overrule(const prior::Field& odds, const std::array<prior::Field, 2>& toSeeds, float trust,
    prior::Field& places) const;

  const Threads& threads_;
  const CodedImage* image_ = nullptr;
  prior::Sampling sampling_;
  prior::Prior prior_;
  prior::Marks trimap_;
  prior::Field odds_;
  Ground ground_;
  float isHull_ = 0;
  Terms fromBox_;
};

}
