// Generated objects, and the fixture that runs a GrabCut test on each back end.
#pragma once

#include "Filters/Support.h"
#include "SegmentationCases.h"

#include <random>

/// `inside` gets coordinates from the middle of a cube. The contrast is 1.
inline SegmentationCase MakeObject(
  int side, double sign, double noise, const std::function<bool(double, double, double)>& inside)
{
  SegmentationCase object;
  std::mt19937 random(side);
  std::normal_distribution<double> normal;
  const double middle = 0.5 * (side - 1);
  object.Image = MakeImage({ side, side, side }, VTK_FLOAT,
    [&](int x, int y, int z)
    {
      object.Truth.push_back(inside(x - middle, y - middle, z - middle) ? 1 : 0);
      return sign * object.Truth.back() + noise * normal(random);
    });
  return object;
}

inline SegmentationCase MakeBall(double noise = 0.2)
{
  return MakeObject(
    40, 1, noise, [](double x, double y, double z) { return std::hypot(x, y, z) < 10; });
}

class GrabCutOnEachBackend : public OnEachBackend
{
protected:
  vtkSmartPointer<vtkGPUGrabCut> NewCutter() const
  {
    auto cutter = vtkSmartPointer<vtkGPUGrabCut>::New();
    cutter->SetBackend(GetParam());
    return cutter;
  }

  vtkSmartPointer<vtkGPUGrabCut> Cutter = this->NewCutter();
};
