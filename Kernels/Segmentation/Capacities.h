// The capacities of a box's cut, a voxel at a time, from tables that lie where the cut runs.
#pragma once

#include "Segmentation/GrabCut.h"
#include "Segmentation/Prior/Sampling.h"

namespace voxelcut
{

using Feature = std::array<float, 4>;

/// Integer capacities count hundredths of a nat.
constexpr float UnitsPerNat = 100;

/// Between neighbours. It falls with the distance between their features.
struct Links
{
  static constexpr int Steps = 1024;

  CodedBox box;
  const Feature* features;
  Code missing;
  float greyStep;        ///< A grey's feature is its code times this. 0 for other features.
  float scale;           ///< From a squared distance to its step.
  const float* likeness; ///< From 1 to nearly 0, for each step from 0 to Steps.
  std::array<float, 3> weights;

  VOXELCUT_HD float SquaredDistance(Code a, Code b) const
  {
    float sum = 0;
    for (int i = 0; i < 4; ++i)
    {
      sum += (features[a][i] - features[b][i]) * (features[a][i] - features[b][i]);
    }
    return sum;
  }

  VOXELCUT_HD int StepOf(float squaredDistance) const
  {
    const float index = scale * squaredDistance;
    // NaN is like everything, so that its neighbours decide its side.
    return static_cast<int>(index >= Steps ? Steps : index > 0 ? index : 0);
  }

  /// To the next voxel along an axis, or with `way` -1 to the one before.
  VOXELCUT_HD std::int32_t From(const Code* voxel, int axis, int way = 1) const
  {
    return static_cast<std::int32_t>(
      weights[axis] * likeness[StepOf(SquaredDistance(*voxel, voxel[way * box.steps[axis]]))]);
  }

  /// To the background past the faces of the box.
  VOXELCUT_HD std::int32_t Outwards(const Index3& voxel) const
  {
    const Code* code = box.At(voxel);
    std::int32_t sum = 0;
    VOXELCUT_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      sum += voxel[axis] == 0 && !box.open[axis][0] ? From(code, axis, -1) : 0;
      sum += voxel[axis] + 1 == box.size[axis] && !box.open[axis][1] ? From(code, axis) : 0;
    }
    return sum;
  }
};

/// What speaks for the object, in nats.
struct Terminals
{
  const float* ratios; ///< For each code.
  const float* places; ///< For each of the network's samples, or null.
  prior::Interpolation between;

  /// Before the links past the faces, and the hints.
  VOXELCUT_HD std::int32_t Free(const Links& links, Code code, float place) const
  {
    // No prior takes NaN in.
    return static_cast<std::int32_t>(
      UnitsPerNat * (ratios[code] + (code == links.missing ? 0 : place)));
  }

  static VOXELCUT_HD std::int32_t Forced(std::uint8_t hint, std::int32_t free)
  {
    const std::int32_t forced = hint == static_cast<int>(Hint::Object) ? INT32_MAX : INT32_MIN;
    return hint == UnknownHint ? free : forced;
  }

  /// The capacity from the source, less that to the sink. `hints` may be null.
  VOXELCUT_HD std::int32_t At(
    const Links& links, const std::uint8_t* hints, const Index3& voxel) const
  {
    const Index3& size = links.box.size;
    const float place = places != nullptr ? between.At(places, voxel) : 0;
    const std::int32_t free = Free(links, *links.box.At(voxel), place) - links.Outwards(voxel);
    return hints != nullptr ? Forced(hints[OffsetIn(size, voxel)], free) : free;
  }
};

}
