// The Mask Slice below a GrabCut filter, which the brush paints on.
#ifndef pqVoxelCutSlice_h
#define pqVoxelCutSlice_h

#include <vtkVector.h>

class QString;
class pqPipelineSource;
class pqRenderView;
class vtkSMProxy;

/// A slice's rectangle in the world.
struct pqVoxelCutFrame
{
  vtkVector3d Corner{ 0.0 };
  vtkVector3d Across{ 0.0 };
  vtkVector3d Up{ 0.0 };

  vtkVector3d normal() const { return this->Across.Cross(this->Up).Normalized(); }
  double diagonal() const;
  bool isEmpty() const { return this->Across.Cross(this->Up).Norm() == 0; }
  /// For a point in its plane.
  bool contains(const vtkVector3d& point) const;
};

namespace pqVoxelCutSlice
{

/// Null if there is none.
pqPipelineSource* find(pqPipelineSource* cut);

/// Makes one if there is none, and shows it with the mask over it.
pqPipelineSource* show(pqPipelineSource* cut, pqRenderView* view);

/// In every view that shows it.
void colorBy(pqPipelineSource* slice, const QString& array);

/// Sets "Plane" or "Slice". Another plane starts at its middle slice.
void set(pqPipelineSource* slice, const char* property, int value);

/// Brings the slice up to date.
pqVoxelCutFrame frameOf(pqPipelineSource* slice);

/// Turns the camera to look straight at the frame.
void face(const pqVoxelCutFrame& frame, pqRenderView* view);

}

#endif
