/**
 * @class vtkScanWriter
 * @brief Writes one array of an image as NRRD (.nrrd), NIfTI (.nii, .nii.gz), MetaImage (.mha,
 * .mhd) or TIFF (.tif).
 *
 * The world is taken to be LPS and millimetres, as vtkScanReader gives it, so that other programs
 * lay a mask on its scan. If such a reader is upstream, the place is stated in the forms and the
 * unit of its file. Cell data is placed at the cells' centres.
 *
 * The array is chosen with SetInputArrayToProcess. By default it is the active scalars. The
 * partitions of an image, or its pieces on several ranks, are written as one file.
 */
#ifndef vtkScanWriter_h
#define vtkScanWriter_h

#include "vtkVoxelCutWriter.h"

class VTKVOXELCUTFILTERS_EXPORT vtkScanWriter : public vtkVoxelCutWriter
{
public:
  static vtkScanWriter* New();
  vtkTypeMacro(vtkScanWriter, vtkVoxelCutWriter);

  ///@{
  /// Under MPI, this rank and the number of ranks. ParaView sets them. Otherwise they are ignored.
  vtkSetMacro(Piece, int);
  vtkGetMacro(Piece, int);
  vtkSetMacro(NumberOfPieces, int);
  vtkGetMacro(NumberOfPieces, int);
  ///@}

  vtkScanWriter(const vtkScanWriter&) = delete;
  void operator=(const vtkScanWriter&) = delete;

protected:
  vtkScanWriter();
  ~vtkScanWriter() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  void WriteFile(vtkInformation* inInfo, const voxelcut::Progress& progress) override;

private:
  int Piece = 0;
  int NumberOfPieces = 1;
};

#endif
