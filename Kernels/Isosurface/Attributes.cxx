#include "Isosurface/Attributes.h"

#include "Isosurface/Improve/Vertex.h"

namespace voxelcut
{
namespace
{

struct Share
{
  std::int64_t sample;
  double weight;
};

/// The corners of the cell that a moved point lies in.
std::array<Share, 8> CornersAround(const PointSource& source, const std::array<int, 3>& size)
{
  std::array<Share, 8> corners{};
  corners.fill({ 0, 1 });
  std::int64_t step = 1;
  for (std::size_t axis = 0; axis < 3; step *= size[axis++])
  {
    const auto from = static_cast<double>(source.from / step % size[axis]);
    const auto to = static_cast<double>(source.to / step % size[axis]);
    const double at =
      std::clamp(from + source.weight * (to - from) + source.drift[axis] * double{ Step }, 0.0,
        size[axis] - 1.0);
    for (std::size_t i = 0; i < 8; ++i)
    {
      const bool upper = (i >> axis & 1U) != 0;
      corners[i].sample += step * static_cast<std::int64_t>(upper ? std::ceil(at) : std::floor(at));
      corners[i].weight *= upper ? at - std::floor(at) : 1 - (at - std::floor(at));
    }
  }
  return corners;
}

template <class T>
double Blend(const std::array<Share, 8>& corners, const T* values, int stride)
{
  const auto first = static_cast<double>(values[corners[0].sample * stride]);
  double sum = first;
  for (const auto& [sample, weight] : corners)
  {
    const auto value = static_cast<double>(values[sample * stride]);
    sum += value == first ? 0 : weight * (value - first);
  }
  return sum;
}

}

void InterpolateAttribute(const Mesh& mesh, const void* values, ScalarType type, int components,
  void* interpolated, const Threads& threads)
{
  DispatchScalarType(type,
    [&](auto zero)
    {
      using T = decltype(zero);
      using Real = std::conditional_t<std::is_same_v<T, double>, double, float>;
      const T* input = static_cast<const T*>(values);
      threads.ForRanges(mesh.counts.points, 4096,
        [&](std::size_t begin, std::size_t end)
        {
          Real* output = static_cast<Real*>(interpolated) + begin * components;
          for (std::size_t point = begin; point < end; ++point)
          {
            const PointSource& source = mesh.Host<PointSource>(Attribute::Sources)[point];
            if (source.drift[0] != 0 || source.drift[1] != 0 || source.drift[2] != 0)
            {
              const std::array<Share, 8> corners = CornersAround(source, mesh.volumeSize);
              for (int component = 0; component < components; ++component)
              {
                *output++ = static_cast<Real>(Blend(corners, input + component, components));
              }
              continue;
            }
            for (int component = 0; component < components; ++component)
            {
              const auto from = static_cast<double>(input[source.from * components + component]);
              const auto to = static_cast<double>(input[source.to * components + component]);
              *output++ = static_cast<Real>(from == to ? from : from + source.weight * (to - from));
            }
          }
        });
    });
}

}
