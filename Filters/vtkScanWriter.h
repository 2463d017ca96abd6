/**
 * @class vtkScanWriter
 * @brief Writes one array of an image as NRRD (.nrrd), NIfTI (.nii, .nii.gz) or TIFF (.tif).
 *
 * The world is taken to be LPS and millimetres, as vtkScanReader gives it, so that other programs
 * lay a mask on its scan. TIFF keeps the spacing alone. Cell data is placed at the cells' centres.
 *
 * The array is chosen with SetInputArrayToProcess. By default it is the active scalars.
 */
#ifndef vtkScanWriter_h
#define vtkScanWriter_h

#include "vtkVoxelCutWriter.h"

class VTKVOXELCUTFILTERS_EXPORT vtkScanWriter : public vtkVoxelCutWriter
{
public:
  static vtkScanWriter* New();
  vtkTypeMacro(vtkScanWriter, vtkVoxelCutWriter);

  vtkScanWriter(const vtkScanWriter&) = delete;
  void operator=(const vtkScanWriter&) = delete;

protected:
  vtkScanWriter();
  ~vtkScanWriter() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  void WriteFile(vtkDataObject* input, const voxelcut::Progress& progress) override;
};

#endif
