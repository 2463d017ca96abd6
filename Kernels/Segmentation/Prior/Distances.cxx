#include "Segmentation/Prior/Distances.h"

#include <cmath>

namespace voxelcut::prior
{
namespace
{

/// Lowers each distance in the box by those of the 13 neighbours that come before its sample.
void Sweep(Field& distances)
{
  std::vector<std::pair<std::size_t, float>> steps(13);
  for (int i = 0; i < 13; ++i)
  {
    const Index3 back = { 1 - i % 3, 1 - i / 3 % 3, 1 - i / 9 };
    steps[i] = { (back[2] * Side + back[1]) * Side + back[0],
      std::sqrt(back[0] * back[0] + back[1] * back[1] + back[2] * back[2]) / InBox.Size()[0] };
  }
  ForVoxels(InBox,
    [&](const Index3& at)
    {
      float* own = &distances[OffsetIn(Samples, at)];
      float least = *own;
      for (const auto& [back, length] : steps)
      {
        least = std::min(least, *(own - back) + length);
      }
      *own = least;
    });
}

}

Field Distances(const Mask& marked)
{
  Field distances(marked.size());
  std::transform(marked.begin(), marked.end(), distances.begin(),
    [](std::uint8_t mark) { return mark != 0 ? 0 : Farthest; });
  const bool isAny = std::memchr(marked.data(), 1, marked.size()) != nullptr;
  for (int sweep = 0; isAny && sweep < 2; ++sweep)
  {
    Sweep(distances);
    std::reverse(distances.begin(), distances.end());
  }
  return distances;
}

}
