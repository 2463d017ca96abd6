/**
 * @class vtkSurfaceWriter
 * @brief Writes triangles as binary STL (.stl) or PLY (.ply).
 *
 * Unlike VTK's writers it never rounds points: PLY keeps double precision, and STL refuses it. PLY
 * needs float normals on the points.
 */
#ifndef vtkSurfaceWriter_h
#define vtkSurfaceWriter_h

#include "vtkVoxelCutWriter.h"

class VTKVOXELCUTFILTERS_EXPORT vtkSurfaceWriter : public vtkVoxelCutWriter
{
public:
  static vtkSurfaceWriter* New();
  vtkTypeMacro(vtkSurfaceWriter, vtkVoxelCutWriter);

  vtkSurfaceWriter(const vtkSurfaceWriter&) = delete;
  void operator=(const vtkSurfaceWriter&) = delete;

protected:
  vtkSurfaceWriter() = default;
  ~vtkSurfaceWriter() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  void WriteFile(vtkDataObject* input, const voxelcut::Progress& progress) override;
};

#endif
