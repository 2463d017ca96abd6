// An image as 16-bit codes into a palette, so that every model is a table over the codes.
#pragma once

#include "Segmentation/BoxEngine.h"
#include "Segmentation/Window.h"

namespace voxelcut
{

/// Features run from 0 to 1. The last code stands for NaN, and so does its feature.
struct Palette
{
  int dimensions = 1;
  float step = 0; ///< The quantisation of a feature.
  std::vector<Feature> features;

  Code Missing() const { return static_cast<Code>(features.size() - 1); }
};

/// What an engine needs to code them, with the work on a slab.
std::size_t BytesToCode(const CodedRegions& regions, const GrabCutImage& image, Backend backend);

/// A lattice of EvenPositions in the order of its voxels, each moved by `shift` as far as the box
/// goes.
Picks Lattice(const Index3& boxSize, int perAxis, const Index3& shift = {});

class CodedImage
{
public:
  /// A `blur` of 1 is 0.7 voxels. The engine must outlive this.
  CodedImage(const GrabCutImage& image, const CodedRegions& regions, const Window& window,
    float blur, BoxEngine& engine, const Progress& progress);

  const Palette& Colours() const { return palette_; }
  const CodedBox& Box() const { return box_; }
  BoxEngine& Engine() const { return engine_; }

  /// Voxels are counted from the box's first one, here and below.
  const Region& Kept() const { return kept_; }

  /// Of the context around the box.
  const Histogram& Surroundings() const { return coded_.surroundings; }

  std::vector<Code> CodesAt(const Picks& picks) const { return engine_.CodesAt(box_, picks); }

private:
  BoxEngine& engine_;
  Palette palette_;
  Coded coded_;
  CodedBox box_;
  Region kept_;
};

}
