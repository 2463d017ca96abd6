/**
 * @class vtkSMVoxelCutSliceViewProxy
 * @brief A view of one slice of a segmenting filter's scan, with its objects over it.
 *
 * It asks the filter for that slice alone, so its speed depends neither on the scan's depth nor on
 * the number of objects. Only a render updates the pipeline.
 */
#ifndef vtkSMVoxelCutSliceViewProxy_h
#define vtkSMVoxelCutSliceViewProxy_h

#include "vtkSMViewProxy.h"
#include "vtkVoxelCutSlicesModule.h"

#ifndef __VTK_WRAP__
#include "vtkVoxelCutSlicePicture.h"
#endif

class VTKVOXELCUTSLICES_EXPORT vtkSMVoxelCutSliceViewProxy : public vtkSMViewProxy
{
public:
  static vtkSMVoxelCutSliceViewProxy* New();
  vtkTypeMacro(vtkSMVoxelCutSliceViewProxy, vtkSMViewProxy);

  void Update() override;

  /// Brings the picture up to date with the pipeline as it stands, and does not run that.
  void FollowPipeline();

  /// Brings the picture up to date with the cursor and the edits, but not with the pipeline.
  void Fetch();

  /// Null if there is none.
  vtkSMSourceProxy* GetFilter();

#ifndef __VTK_WRAP__
  const vtkVoxelCut::ScanFacts& GetFacts() const
  {
    return this->Facts;
  }

  /// The voxel that the slice goes through.
  voxelcut::Index3 GetCursor();

  /// The greys that are black and white.
  std::array<double, 2> GetWindow();

  /// For a view of this many pixels.
  vtkVoxelCutSliceFrame GetFrame(double width, double height);

  const vtkVoxelCutSlicePicture& GetPicture() const
  {
    return this->Picture;
  }
#endif

  vtkSMVoxelCutSliceViewProxy(const vtkSMVoxelCutSliceViewProxy&) = delete;
  void operator=(const vtkSMVoxelCutSliceViewProxy&) = delete;

protected:
  vtkSMVoxelCutSliceViewProxy() = default;
  ~vtkSMVoxelCutSliceViewProxy() override = default;

  vtkImageData* CaptureWindowInternal(int magnificationX, int magnificationY) override;

private:
#ifndef __VTK_WRAP__
  vtkVoxelCut::ScanFacts Facts;
  vtkVoxelCutSlicePicture Picture;
#endif
  int LabelRevision = 0; ///< That of the filter, or 0 without labels.
};

#endif
