// A scan's slices for a measurement: from its files, or from what meshing has kept of them.
#pragma once

#include "Formats/Scan.h"
#include "Regions/Measure/Slices.h"

namespace voxelcut
{

/// Throws InvalidInput. Slices that were just read are not decoded again.
std::unique_ptr<regions::Slices> SlicesOf(Scan& scan, int time, int component);

/// Throws InvalidInput if a mask or a second scan lies elsewhere than the scan, as far as both
/// state their place.
void CheckSameGrid(const ScanLayout& scan, const ScanLayout& other);

/// One bit for each voxel, which is read as 1 for solid and 0 for pore.
class SolidBits : public regions::Slices
{
public:
  SolidBits(const Index3& scanSize, double threshold);

  /// Takes the next slices. Returns false if one has a sample that is neither, such as NaN.
  bool Append(const Volume& slices);

  Volume Read(int first, int last) override;

private:
  double threshold_;
  std::size_t packedSlice_;
  std::vector<std::uint8_t> bits_;
  Mask voxels_;
};

}
