#include "vtkVoxelCutSliceFrame.h"

#include "Core/Geometry.h"

#include <cmath>

namespace
{

using Columns = std::array<std::array<double, 3>, 4>;

double Length(const std::array<double, 3>& v)
{
  return std::hypot(v[0], v[1], v[2]);
}

/// The grid's axis that lies nearest to each of the world's.
voxelcut::Index3 NearestAxes(const Columns& columns)
{
  voxelcut::Index3 order = { 0, 1, 2 };
  voxelcut::Index3 best = order;
  const auto score = [&](const voxelcut::Index3& axes)
  {
    const auto along = [&](int world)
    { return std::abs(columns[axes[world]][world]) / Length(columns[axes[world]]); };
    return along(0) + along(1) + along(2);
  };
  while (std::next_permutation(order.begin(), order.end()))
  {
    best = score(order) > score(best) ? order : best;
  }
  return best;
}

}

vtkVoxelCutSliceFrame::vtkVoxelCutSliceFrame(const vtkVoxelCut::ScanFacts& facts, int plane)
{
  const Columns& columns = facts.Columns;
  const voxelcut::Index3 axes =
    facts.IsPatient ? NearestAxes(columns) : voxelcut::Index3{ 0, 1, 2 };
  const voxelcut::Index3 size = facts.Samples.Size();
  const auto cosine = [&](int world)
  { return facts.IsPatient ? columns[axes[world]][world] / Length(columns[axes[world]]) : 1; };
  const auto sign = [&](int world) { return cosine(world) < 0 ? -1 : 1; };
  for (int world = 0; world < 3; ++world)
  {
    const int axis = axes[world];
    this->Middle[axis] = sign(world) > 0 ? facts.Samples.first[axis] + size[axis] / 2
                                         : facts.Samples.last[axis] - size[axis] / 2;
  }
  const int right = plane == 2 ? 1 : 0;
  const int down = plane == 0 ? 1 : 2;
  this->Across = axes[right];
  this->Down = axes[down];
  this->Normal = axes[2 - plane];
  this->Forwards = sign(2 - plane);
  constexpr const char* Titles[2][3] = { { "XY", "XZ", "YZ" }, { "Axial", "Coronal", "Sagittal" } };
  constexpr const char* Ends[2][3][2] = { { { "-x", "+x" }, { "-y", "+y" }, { "-z", "+z" } },
    { { "R", "L" }, { "A", "P" }, { "S", "I" } } };
  const int kind = facts.IsPatient ? 1 : 0;
  this->Title = Titles[kind][plane];
  this->Letters = { Ends[kind][right][0], Ends[kind][right][1], Ends[kind][down][0],
    Ends[kind][down][1] };

  const int downSign = sign(down) * (facts.IsPatient && down == 2 ? -1 : 1);
  const auto& [a, d] = std::pair(columns[this->Across], columns[this->Down]);
  const double lean =
    sign(right) * downSign * (a[0] * d[0] + a[1] * d[1] + a[2] * d[2]) / Length(a) / Length(d);
  const double upright = std::sqrt(1 - lean * lean);
  // Of a sheared slice, the axis that is nearer to the patient's own stays straight on the screen.
  const bool keepsAcross = std::abs(cosine(right)) >= std::abs(cosine(down));
  const double across = sign(right) * Length(a);
  const double downwards = downSign * Length(d);
  this->Steps = { keepsAcross ? Pair{ across, 0 } : Pair{ across * upright, across * lean },
    keepsAcross ? Pair{ downwards * lean, downwards * upright } : Pair{ 0, downwards } };
  for (std::size_t i = 0; i < 2; ++i)
  {
    const int axis = i == 0 ? this->Across : this->Down;
    this->Centre[i] = (facts.Samples.first[axis] + facts.Samples.last[axis]) / 2.0;
    this->Sides[i] = std::abs(this->Steps[0][i]) * size[this->Across] +
      std::abs(this->Steps[1][i]) * size[this->Down];
  }
}

void vtkVoxelCutSliceFrame::Place(const Pair& viewSize, double zoom, const Pair& pan)
{
  this->PixelsPerUnit =
    0.96 * zoom * std::min(viewSize[0] / this->Sides[0], viewSize[1] / this->Sides[1]);
  for (std::size_t i = 0; i < 2; ++i)
  {
    // No pixel's centre may lie on the edge between two voxels, where their order would decide.
    this->CentrePixel[i] = viewSize[i] / 2 + pan[i] * this->PixelsPerUnit + 0.0137;
  }
}

vtkVoxelCutSliceFrame::Pair vtkVoxelCutSliceFrame::ToPixel(const Pair& index) const
{
  const auto at = [&](std::size_t i)
  {
    return this->CentrePixel[i] +
      this->PixelsPerUnit *
      (this->Steps[0][i] * (index[0] - this->Centre[0]) +
        this->Steps[1][i] * (index[1] - this->Centre[1]));
  };
  return { at(0), at(1) };
}

vtkVoxelCutSliceFrame::Pair vtkVoxelCutSliceFrame::ToIndex(const Pair& pixel) const
{
  const auto& [a, d] = this->Steps;
  const double scale = this->PixelsPerUnit * (a[0] * d[1] - a[1] * d[0]);
  const double x = (pixel[0] - this->CentrePixel[0]) / scale;
  const double y = (pixel[1] - this->CentrePixel[1]) / scale;
  return { this->Centre[0] + x * d[1] - y * d[0], this->Centre[1] + y * a[0] - x * a[1] };
}
