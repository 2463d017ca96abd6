// Packs a mesh's arrays into one block, so that one allocation and one download serve them all.
#pragma once

#include "Core/Threads.h"
#include "Isosurface/Engine.h"
#include "Isosurface/Passes.h"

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

  /// The triangles are the early part. The rest needs no samples.
  const ResultParts& Parts() const { return parts_; }

  MeshTarget Target(std::byte* block, std::size_t isovalue) const;
  void FillRest(std::byte* block, const Threads& threads) const;
  Mesh MakeMesh(Block block) const;

private:
  struct Array
  {
    std::size_t offset = 0;
    std::size_t bytes = 0;

    template <class T = std::byte>
    T* In(std::byte* block) const
    {
      return bytes == 0 ? nullptr : reinterpret_cast<T*>(block + offset);
    }
  };

  const IsosurfaceJob& job_;
  std::vector<Counts> firsts_; // Per isovalue, then the total.
  std::vector<Stretch> owned_;
  bool wideIds_ = false;
  ResultParts parts_;
  Array points_, normals_, gradients_, pointSources_, triangles_, triangleCells_, pointEdges_;
  Array offsets_, scalars_;
};

}
