/**
 * @class vtkBytesWriter
 * @brief Writes given bytes to a file, with the care that all of VoxelCut's writers take.
 */
#ifndef vtkBytesWriter_h
#define vtkBytesWriter_h

#include "vtkSmartPointer.h"
#include "vtkUnsignedCharArray.h"
#include "vtkVoxelCutWriter.h"

class VTKVOXELCUTFILTERS_EXPORT vtkBytesWriter : public vtkVoxelCutWriter
{
public:
  static vtkBytesWriter* New();
  vtkTypeMacro(vtkBytesWriter, vtkVoxelCutWriter);

  /// Without any, Write() only finds out whether the file could be written, and leaves it alone.
  vtkSetSmartPointerMacro(Bytes, vtkUnsignedCharArray);

  vtkBytesWriter(const vtkBytesWriter&) = delete;
  void operator=(const vtkBytesWriter&) = delete;

protected:
  vtkBytesWriter();
  ~vtkBytesWriter() override = default;

  void WriteFile(vtkInformation* inInfo, const voxelcut::Progress& progress) override;

private:
  vtkSmartPointer<vtkUnsignedCharArray> Bytes;
};

#endif
