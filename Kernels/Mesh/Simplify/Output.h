// Writes what is left of a Surface as a mesh, and finds where on the input its parts lie.
#pragma once

#include "Mesh/Distance.h"
#include "Mesh/Simplify/Draft.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

/// Each face counts by its angle. The sums are of integers, so that their order does not matter.
VOXELCUT_HD Float3 NormalAt(const Surface& surface, std::uint32_t point)
{
  std::int64_t sum[3] = {};
  surface.ForBlades(point,
    [&](const Blade& blade)
    {
      const Float3 from = Unit(surface.From(point, blade.from));
      const Float3 to = Unit(surface.From(point, blade.to));
      const Float3 share = Unit(Cross(from, to)) * (Length(to - from) * 0x1p24F);
      sum[0] += static_cast<std::int64_t>(share.x);
      sum[1] += static_cast<std::int64_t>(share.y);
      sum[2] += static_cast<std::int64_t>(share.z);
    });
  const Float3 normal = { static_cast<float>(sum[0]), static_cast<float>(sum[1]),
    static_cast<float>(sum[2]) };
  return Dot(normal, normal) > 0 ? Unit(normal) : Float3{ 0, 0, 1 };
}

/// Into the arrays of the executor's side. `numbers` has room for each point of the surface.
template <class Executor>
void WriteMesh(Executor& executor, const Draft& draft, const List& points, std::uint32_t* numbers,
  const Mesh& mesh)
{
  const bool onHost = executor.Device() == OnHost;
  const auto arrayOf = [&](Attribute attribute) -> void*
  { return onHost ? mesh[attribute].host : mesh[attribute].device; };
  void* positions = arrayOf(Attribute::Points);
  auto* normals = static_cast<Float3*>(arrayOf(Attribute::Normals));
  executor.ForEach(
    points.count,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      const std::uint32_t point = points.items[i];
      const Vector3& p = draft.points[point].position;
      numbers[point] = static_cast<std::uint32_t>(i);
      if (draft.input.doublePoints)
      {
        static_cast<Vector3*>(positions)[i] = p;
      }
      else
      {
        static_cast<Float3*>(positions)[i] = { static_cast<float>(p.x), static_cast<float>(p.y),
          static_cast<float>(p.z) };
      }
      if (normals)
      {
        Prune(draft, point);
        normals[i] = NormalAt(draft, point);
      }
    },
    1024);
  void* ids = arrayOf(Attribute::Triangles);
  const bool wide = onHost && mesh.HasWideIds();
  executor.ForEach(3 * std::size_t{ draft.live.count },
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      const std::uint32_t id = numbers[draft.faces[draft.live.items[i / 3]].points[i % 3]];
      if (wide)
      {
        static_cast<std::int64_t*>(ids)[i] = id;
      }
      else
      {
        static_cast<std::uint32_t*>(ids)[i] = id;
      }
    });
}

/// The nearest place to `p` on the wall of a face. `reach` is a first guess at its distance.
VOXELCUT_COLD inline Gauge<Original>::Nearest NearestOnWall(
  const Draft& draft, const Original& original, const Vector3& p, std::uint32_t face, float reach)
{
  Gauge<Original> gauge(original, p);
  gauge.Follow(draft.WallOfFace(face));
  return gauge.FindAny({}, reach);
}

template <class Executor>
std::vector<PointOrigin> FindPointOrigins(
  Executor& executor, const Draft& draft, const Original& original, const List& points, float reach)
{
  std::vector<PointOrigin> origins(points.count);
  const Buffer<PointOrigin> buffer = executor.template Scratch<PointOrigin>(points.count);
  auto* found = buffer.Data();
  executor.ForEach(
    points.count,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      std::uint32_t face = None;
      Prune(draft, points.items[i]);
      draft.ForBlades(
        points.items[i], [&](const Blade& blade) { face = blade.face < face ? blade.face : face; });
      const auto nearest =
        NearestOnWall(draft, original, draft.points[points.items[i]].position, face, reach);
      const Foot& foot = nearest.foot;
      const float weights[] = { 1 - foot.second - foot.third, foot.second, foot.third };
      const int greater = weights[1] > weights[0] ? 1 : 0;
      const int first = weights[2] > weights[greater] ? 2 : greater;
      for (int k = 0; k < 3; ++k)
      {
        found[i].points[k] =
          static_cast<std::uint32_t>(draft.input.Id(draft.sources[nearest.item], (first + k) % 3));
      }
      found[i].second = weights[(first + 1) % 3];
      found[i].third = weights[(first + 2) % 3];
    },
    256);
  executor.Read(buffer.Data(), origins.size(), origins.data());
  return origins;
}

/// Unless they must be the `nearest`, they are the triangles that the faces started as.
template <class Executor>
std::vector<std::uint32_t> FindTriangleOrigins(
  Executor& executor, const Draft& draft, const Original& original, bool nearest, float reach)
{
  std::vector<std::uint32_t> origins(draft.live.count);
  const Buffer<std::uint32_t> buffer = executor.template Scratch<std::uint32_t>(origins.size());
  auto* found = buffer.Data();
  executor.ForEach(
    origins.size(),
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      const std::uint32_t face = draft.live.items[i];
      Vector3 corners[3];
      draft.CornersNow(draft.faces[face], corners);
      const Vector3 centre = (corners[0] + corners[1] + corners[2]) * (1.0 / 3);
      found[i] =
        draft.sources[nearest ? NearestOnWall(draft, original, centre, face, reach).item : face];
    },
    256);
  executor.Read(buffer.Data(), origins.size(), origins.data());
  return origins;
}

}
}
