/**
 * @class vtkSurfaceWriter
 * @brief Writes triangles so that they stay manifold in the file.
 *
 * The file's ending chooses STL, PLY, OBJ, GLB, 3MF, TetGen's .smesh or Gmsh's .msh. The last five
 * get an object or a material for each label of vtkGPULabelSurfaces.
 *
 * PLY keeps double precision. STL is refused where single precision would spoil the triangles. The
 * seams between pieces are stitched, and closed surfaces that touch are parted by a last digit.
 */
#ifndef vtkSurfaceWriter_h
#define vtkSurfaceWriter_h

#include "vtkScalarsToColors.h"
#include "vtkSmartPointer.h"
#include "vtkVoxelCutWriter.h"

class VTKVOXELCUTFILTERS_EXPORT vtkSurfaceWriter : public vtkVoxelCutWriter
{
public:
  static vtkSurfaceWriter* New();
  vtkTypeMacro(vtkSurfaceWriter, vtkVoxelCutWriter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  /// The values are those of VTK's writers.
  enum FileTypes
  {
    FILE_TYPE_ASCII = 1,
    FILE_TYPE_BINARY = 2
  };

  ///@{
  /// Binary by default.
  vtkSetClampMacro(FileType, int, FILE_TYPE_ASCII, FILE_TYPE_BINARY);
  vtkGetMacro(FileType, int);
  ///@}

  ///@{
  /// For PLY: write the colours that the lookup table gives to the array of SetInputArrayToProcess,
  /// and their opacity. Off by default.
  vtkSetMacro(EnableColoring, vtkTypeBool);
  vtkGetMacro(EnableColoring, vtkTypeBool);
  vtkSetMacro(EnableAlpha, vtkTypeBool);
  vtkGetMacro(EnableAlpha, vtkTypeBool);
  vtkSetSmartPointerMacro(LookupTable, vtkScalarsToColors);
  vtkGetSmartPointerMacro(LookupTable, vtkScalarsToColors);
  ///@}

  vtkSurfaceWriter(const vtkSurfaceWriter&) = delete;
  void operator=(const vtkSurfaceWriter&) = delete;

protected:
  vtkSurfaceWriter() = default;
  ~vtkSurfaceWriter() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  void WriteFile(vtkInformation* inInfo, const voxelcut::Progress& progress) override;

private:
  int FileType = FILE_TYPE_BINARY;
  vtkTypeBool EnableColoring = 0;
  vtkTypeBool EnableAlpha = 0;
  vtkSmartPointer<vtkScalarsToColors> LookupTable;
};

#endif
