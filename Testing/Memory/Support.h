// What the tests of memory compare.
#pragma once

#include "Allocations.h"
#include "Kernels/Volumes.h"

#include "Core/HostMemory.h"

namespace voxelcut
{

/// Without allocating.
inline std::size_t Digest(const void* data, std::size_t bytes)
{
  return std::hash<std::string_view>()({ static_cast<const char*>(data), bytes });
}

inline std::size_t Digest(const Mesh& mesh)
{
  const auto of = [&](Attribute attribute)
  { return Digest(mesh[attribute].host, mesh.Bytes(attribute)); };
  return of(Attribute::Points) + 3 * of(Attribute::Normals) + 5 * of(Attribute::Triangles);
}

/// The objects, host bytes and device bytes that are alive once the pools are emptied.
inline std::array<std::size_t, 3> Held()
{
  TrimResultPools();
  const auto [objects, hostBytes, deviceBytes] = allocations::Now();
  return { objects, hostBytes, deviceBytes };
}

/// Makes what a process makes only once, and keeps.
inline void WarmUp(Backend backend)
{
  const std::array<int, 3> size = { 9, 9, 99 };
  const auto samples = WavesAs<float>(size, 0);
  IsosurfaceExtractor extractor;
  IsosurfaceRequest request;
  request.isovalues = { 0 };
  for (const Backend each : { Backend::Cpu, backend })
  {
    extractor.SetOptions({ each, 0, 0, 0, { 0, 0, 0 } });
    extractor.Extract(ViewOf(samples, size), request);
  }
}

}
