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

/// In the volume's indices. Each holds the next.
struct CodedRegions
{
  Region context; ///< All that is coded.
  Region kept;    ///< Those codes that are read later, with any voxel next to the box.
  Region box;

  /// What an engine needs for them, with the work on a slab.
  std::size_t BytesNeeded(const GrabCutImage& image, Backend backend) const;
};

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

  std::vector<Code> CodesAt(const std::vector<Index3>& voxels) const;

  /// In the order of OnEvenLattice, with each point moved by `shift` as far as the box goes.
  std::vector<Code> CodesOnLattice(int perAxis, const Index3& shift = {}) const;

private:
  BoxEngine& engine_;
  Palette palette_;
  Coded coded_;
  CodedBox box_;
  Region kept_;
};

}
