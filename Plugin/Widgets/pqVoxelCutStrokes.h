// Strokes of the brush as seeds. A stroke's seeds lie half their radius apart, so the list of seeds
// alone says where one ends, in a saved state too.
#ifndef pqVoxelCutStrokes_h
#define pqVoxelCutStrokes_h

#include <vtkVector.h>

#include <vector>

struct pqVoxelCutSeed
{
  vtkVector3d Position;
  double Radius;
  bool Object;
};

using pqVoxelCutSeeds = std::vector<pqVoxelCutSeed>;

namespace pqVoxelCutStrokes
{

/// To and from the property's five numbers a seed.
pqVoxelCutSeeds fromNumbers(const std::vector<double>& numbers);
std::vector<double> toNumbers(const pqVoxelCutSeeds& seeds);

/// Continues a stroke, which has a seed, in a straight line towards a point.
void extend(pqVoxelCutSeeds& stroke, const vtkVector3d& point);

void removeLast(pqVoxelCutSeeds& seeds);

}

#endif
