/**
 * @class vtkVoxelCutWriter
 * @brief The base of VoxelCut's writers.
 *
 * A file gets its name only once it is complete, so a failure leaves the old one as it was. It does
 * not derive from vtkWriter, whose virtual methods differ between the supported versions of VTK.
 */
#ifndef vtkVoxelCutWriter_h
#define vtkVoxelCutWriter_h

#include "vtkDataObjectAlgorithm.h"
#include "vtkVoxelCutFiltersModule.h"

#include <string>

#ifndef __VTK_WRAP__
namespace voxelcut
{
class Progress;
}
#endif

class VTKVOXELCUTFILTERS_EXPORT vtkVoxelCutWriter : public vtkDataObjectAlgorithm
{
public:
  vtkTypeMacro(vtkVoxelCutWriter, vtkDataObjectAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// Its ending chooses the format.
  vtkSetFilePathMacro(FileName);
  vtkGetFilePathMacro(FileName);
  ///@}

  /// Returns 1 on success, and 0 after an error.
  int Write();

  /// The message of the last write's error, or empty.
  const char* GetLastError() const { return this->LastError.c_str(); }

  vtkVoxelCutWriter(const vtkVoxelCutWriter&) = delete;
  void operator=(const vtkVoxelCutWriter&) = delete;

protected:
  vtkVoxelCutWriter();
  ~vtkVoxelCutWriter() override;

  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  /// Fails by throwing.
  virtual void WriteFile(vtkDataObject* input, const voxelcut::Progress& progress) = 0;

private:
  char* FileName = nullptr;
  std::string LastError;
};

#endif
