#include "Isosurface/Attributes.h"

namespace voxelcut
{

void InterpolateAttribute(const Mesh& mesh, const void* values, ScalarType type, int components,
  void* interpolated, const Threads& threads)
{
  DispatchScalarType(type,
    [&](auto zero)
    {
      using T = decltype(zero);
      using Real = std::conditional_t<std::is_same_v<T, double>, double, float>;
      const T* input = static_cast<const T*>(values);
      threads.ForRanges(mesh.pointCount, 4096,
        [&](std::size_t begin, std::size_t end)
        {
          Real* output = static_cast<Real*>(interpolated) + begin * components;
          for (std::size_t point = begin; point < end; ++point)
          {
            const PointSource& source = mesh.pointSources[point];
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
