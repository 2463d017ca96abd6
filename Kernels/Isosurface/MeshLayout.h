// The shape of an isosurface's mesh once it has been counted, and each isovalue's place in it.
#pragma once

#include "Isosurface/Engine.h"
#include "Isosurface/Passes.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{

/// Whether ids, or the offsets into the list of ids, outgrow 32 bits.
bool NeedsWideIds(const Counts& total);

/// Of one isovalue, counted from its own start.
struct SurfaceCounts
{
  Counts total{};
  Stretch owned{};
};

class MeshLayout
{
public:
  /// `counts` has one entry per isovalue of the job. Throws MeshTooLarge.
  MeshLayout(const IsosurfaceJob& job, const std::vector<SurfaceCounts>& counts);

  /// With its counts and its table, but no memory.
  const Mesh& Shape() const { return shape_; }

  /// In the device's arrays if the mesh has them, and otherwise in the host's.
  MeshTarget Target(const Mesh& mesh, std::size_t isovalue) const;

  /// Writes the host's offsets and scalars, which need no samples, and the scalars' range.
  void FillRest(Mesh& mesh, const Threads& threads) const;

  /// Calls fill(first, count, value) for each isovalue's stretch of `scalars`, in their type.
  template <class Fill>
  void ForEachScalar(std::byte* scalars, const Fill& fill) const
  {
    for (std::size_t i = 0; scalars != nullptr && i + 1 < firsts_.size(); ++i)
    {
      DispatchScalarType(job_.scalarType,
        [&](auto zero)
        {
          using T = decltype(zero);
          fill(reinterpret_cast<T*>(scalars) + firsts_[i].points,
            firsts_[i + 1].points - firsts_[i].points,
            SaturatingCast<T>(job_.request.isovalues[i]));
        });
    }
  }

private:
  const IsosurfaceJob& job_;
  std::vector<Counts> firsts_; // Per isovalue, then the total.
  Mesh shape_;
};

}
