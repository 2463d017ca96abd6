// The whole job of marching cubes on a volume in memory: the surface, its report, and dropping
// specks. Every front end comes here.
#pragma once

#include "Core/Boxes.h"
#include "Isosurface/Isosurface.h"
#include "Mesh/MeshReport.h"

namespace voxelcut
{

struct ContourSettings
{
  IsosurfaceRequest surface; ///< Its region and its geometry are filled in for each volume.
  bool closed = false;
  bool report = false; ///< It needs the volume in main memory.
  SpeckFilter specks;

  /// Whether the job needs the whole surface in one place.
  bool Surveys() const { return report || specks.DropsAny(); }

  /// The request for all of a volume, with its precision settled. Throws InvalidInput.
  IsosurfaceRequest ForWhole(const Index3& size, const Geometry& geometry) const;
};

/// A share of a larger volume's surface. All is in the larger one's indices, and a cube is named by
/// its first sample.
struct ContourShare
{
  Region whole;              ///< All samples.
  Geometry geometry;         ///< Of the whole.
  std::vector<Region> cubes; ///< Those to keep.
  Region reachableCubes;     ///< Those whose samples can be had.

  /// The samples to contour. A share is improved with the cubes around it, which are then cut off.
  Region Contoured(const ContourSettings& settings) const;
};

struct Contour
{
  Mesh mesh;
  std::vector<MeshReport> reports;      ///< For each isovalue, if the settings survey.
  std::vector<std::uint64_t> triangles; ///< For each isovalue, before specks were dropped.
  ExecutionReport execution;
};

/// Explains why there is nothing to see, or only the box, after one volume or several.
class ContourJudge
{
public:
  /// `triangles` are those of Contour, summed over all shares of a volume of this size.
  void Count(const std::vector<std::uint64_t>& triangles, const Index3& size, bool closed);

  /// For a surface that says nothing about the isovalue, such as that of a crop.
  void Excuse() { divides_ = true; }

  bool NeedsSamples() const { return !divides_; }

  void Include(const std::vector<double>& samples);

  /// Empty if all is well.
  Note Verdict(const ContourSettings& settings, std::uint64_t trianglesKept) const;

private:
  bool divides_ = false;
  std::vector<double> samples_;
};

/// Keeps the last volume's index, as IsosurfaceExtractor does.
class Contourer
{
public:
  void SetOptions(const ExecutionOptions& options) { extractor_.SetOptions(options_ = options); }

  /// Of a whole volume. `warning` gets the judge's verdict.
  Contour Run(const Volume& volume, const Geometry& geometry, const ContourSettings& settings,
    Note& warning, const Progress& progress = {});

  /// `volume` has the samples `held` of the larger one, and `geometry` is its own.
  Contour RunShare(const Volume& volume, const Geometry& geometry, const Region& held,
    const ContourShare& share, const ContourSettings& settings, const Progress& progress = {});

  /// Enough of a volume's samples to judge by. `total` counts those of all its parts. They are
  /// kept, because a slider passes over many isovalues that divide nothing.
  const std::vector<double>& SamplesOf(const Volume& volume, std::size_t total);

private:
  ExecutionOptions options_;
  IsosurfaceExtractor extractor_;
  Volume sampled_;
  std::vector<double> samples_;
};

}
