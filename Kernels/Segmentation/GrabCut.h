// 3D GrabCut: from a box, seeds or a trimap to the mask of one object.
//
// The Classic model is that of P. Temoche, "3D-GrabCut: GrabCut en Volúmenes empleando programación
// paralela en el GPU con CUDA", Universidad Central de Venezuela, 2011.
#pragma once

#include "Core/Engines.h"
#include "Core/Geometry.h"
#include "Core/Grid.h"
#include "Core/Progress.h"
#include "Core/Volume.h"
#include "Regions/Components.h"

#include <optional>
#include <vector>

namespace voxelcut
{

namespace labels
{
class Engine;
}

enum class GrabCutModel
{
  Guided,
  Classic
};

/// What the user says of a voxel. These are a trimap's values.
enum class Hint : std::uint8_t
{
  Background = 0,
  Object = 1,
  Unknown = 2
};

/// Hint::Unknown as a mask stores it.
constexpr auto UnknownHint = static_cast<std::uint8_t>(Hint::Unknown);

struct Seed
{
  bool object = true;
  std::array<double, 3> position{}; ///< In the world, or else a continuous index.
  double radius = 0;                ///< In world units. The nearest voxel is always covered.
  bool isIndex = false;
};

/// The colours and opacities, from 0 to 1, of evenly spaced grey values.
struct TransferFunction
{
  static constexpr int Entries = 1024;

  std::array<double, 2> range{};
  std::vector<std::array<float, 4>> rgba; ///< Empty for none.

  bool operator==(const TransferFunction& other) const
  {
    return range == other.range && rgba == other.rgba;
  }
};

/// How a message speaks of the axes. An array's come slowest first, and are called 0, 1 and 2.
enum class AxisNames
{
  Xyz,
  OfArray
};

/// The samples, and how to look at them.
struct GrabCutImage
{
  Volume volume;
  int channels = 1; ///< 3 or 4 read RGB or RGBA, starting with the volume's component.
  Geometry geometry;
  TransferFunction transfer;
  AxisNames names = AxisNames::Xyz;
};

struct GrabCutRequest
{
  static constexpr double MaxSmoothness = 6;

  GrabCutModel model = GrabCutModel::Guided;
  double smoothness = 1;     ///< A multiple of the model's own.
  std::optional<Region> box; ///< It may reach past the volume.
  std::vector<Seed> seeds;   ///< A later one wins, and all win over the trimap.
  std::optional<Volume> trimap;
};

struct Segmentation
{
  Region region;    ///< All beyond it is background.
  Components parts; ///< The object, counted from the region's first voxel.
  int iterations = 0;
  double energy = 0; ///< The value of the last cut, in nats.
};

/// The part of a volume that gives the same mask, alpha and surface as all of it. Reads no sample.
Region SamplesNeeded(const GrabCutImage& image, const GrabCutRequest& request);

class GrabCutEngine;

/// The result depends on the arguments alone. What the box gave, and the flow, are kept to make the
/// next call fast if only the seeds differ.
class GrabCut
{
public:
  GrabCut();
  ~GrabCut();
  GrabCut(const GrabCut&) = delete;
  GrabCut& operator=(const GrabCut&) = delete;

  void SetOptions(const ExecutionOptions& options);

  /// Throws the types in Core/Errors.h, and is usable again afterwards.
  Segmentation Segment(
    const GrabCutImage& image, const GrabCutRequest& request, const Progress& progress = {});

  /// After a call that succeeded: makes surfaces where that cut ran, and within its memory limit.
  labels::Engine& Mesher() const { return *mesher_; }

  /// About the last call.
  const ExecutionReport& Report() const { return report_; }

private:
  Engines<GrabCutEngine> engines_;
  labels::Engine* mesher_ = nullptr;
  ExecutionReport report_;
  Volume lastVolume_;
  Region lastRegion_;
};

}
