/**
 * @class vtkMaskSlice
 * @brief One slice of an image, and its mask to lay over it.
 *
 * Output 0 has a quad for each voxel of the slice, with the voxel's values as cell data. Output 1
 * has quads that cover the voxels whose "Mask" is not 0, a little off the slice on both sides, and
 * the lines around them. It is empty for an image without that array. Both lie where the image
 * does, whatever its direction. Blanked voxels are left out. An image's first piece gets the whole
 * slice.
 */
#ifndef vtkMaskSlice_h
#define vtkMaskSlice_h

#include "vtkPolyDataAlgorithm.h"
#include "vtkVoxelCutFiltersModule.h"

#include <string>

class VTKVOXELCUTFILTERS_EXPORT vtkMaskSlice : public vtkPolyDataAlgorithm
{
public:
  static vtkMaskSlice* New();
  vtkTypeMacro(vtkMaskSlice, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  /// The values are those of ParaView's Slice representation.
  enum Planes
  {
    PLANE_XY = 5,
    PLANE_YZ = 6,
    PLANE_XZ = 7
  };

  ///@{
  /// Of the image's own axes. XY by default.
  vtkSetClampMacro(Plane, int, PLANE_XY, PLANE_XZ);
  vtkGetMacro(Plane, int);
  ///@}

  ///@{
  /// Counted from the first slice of the whole extent. One past either end stands for that end.
  vtkSetMacro(Slice, int);
  vtkGetMacro(Slice, int);
  ///@}

  /// The message of the last update's error, or empty.
  const char* GetLastError() const { return this->LastError.c_str(); }

  vtkMaskSlice(const vtkMaskSlice&) = delete;
  void operator=(const vtkMaskSlice&) = delete;

protected:
  vtkMaskSlice();
  ~vtkMaskSlice() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  int Plane = PLANE_XY;
  int Slice = 0;
  std::string LastError;
};

#endif
