// Writes the positions, normals and sources of the points that have moved.
#pragma once

#include "Isosurface/Improve/Surface.h"
#include "Isosurface/Point.h"

namespace voxelcut
{

template <class T>
struct MovedPointWriter
{
  PointWriter<T> writer;
  const Vertex* vertices;
  const HomeEdge* edges;

  VOXELCUT_HD void operator()(std::size_t point) const
  {
    const HomeEdge edge = edges[point];
    if (!edge.moved)
    {
      return;
    }
    const std::uint64_t id = writer.target.first.points + point;
    const Float3 offset = vertices[point].From(Vertex::At(edge.start, {}, 0));
    writer.WritePosition(id, edge.start, { offset.x, offset.y, offset.z });
    if (PointSource* sources = writer.target.pointSources)
    {
      const Float3 drift = offset - OnAxis(edge.axis, static_cast<float>(sources[id].weight));
      sources[id].drift[0] = static_cast<std::int16_t>(ToSteps(drift.x));
      sources[id].drift[1] = static_cast<std::int16_t>(ToSteps(drift.y));
      sources[id].drift[2] = static_cast<std::int16_t>(ToSteps(drift.z));
    }
    if (writer.WantsGradient())
    {
      writer.WriteGradient(id, edge.start, edge.axis, GradientAt(edge.start, offset));
    }
  }

  /// Trilinear between the samples' gradients.
  VOXELCUT_HD Vector3 GradientAt(const Int3& start, const Float3& offset) const
  {
    const BrickGrid& grid = writer.grid;
    Vector3 sum{};
    for (int corner = 0; corner < 8; ++corner)
    {
      double weight = 1;
      const auto index = [&](int axis, int first, float part, const BrickAxis& range)
      {
        const bool far = (corner >> axis & 1) != 0;
        weight *= far ? ::fabsf(part) : 1 - ::fabsf(part);
        const int at = first + (!far ? 0 : part < 0 ? -1 : 1);
        return at < 0 ? 0 : at < range.size ? at : range.size - 1;
      };
      const Int3 sample = { index(0, start.x, offset.x, grid.x),
        index(1, start.y, offset.y, grid.y), index(2, start.z, offset.z, grid.z) };
      if (weight > 0)
      {
        sum = sum + IndexGradient(grid, writer.samples + grid.Offset(sample), sample) * weight;
      }
    }
    return sum;
  }
};

template <class Executor>
void RewriteMovedPoints(
  Executor& executor, const Surface& surface, const MeshTarget& target, std::size_t points)
{
  DispatchScalarType(surface.volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      executor.ForEach(points,
        MovedPointWriter<T>{ MakePointWriter<T>(surface.volume, surface.active, target),
          surface.vertices, surface.edges },
        2048);
    });
}

}
