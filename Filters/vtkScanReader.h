/**
 * @class vtkScanReader
 * @brief Reads a volume from a NRRD (.nrrd, .nhdr) or VTK image (.vti) file.
 *
 * A NRRD volume keeps its orientation, and is placed in LPS and millimetres where its header names
 * a space and units. A missing, truncated or damaged file gives an error that names the cause, and
 * an empty output.
 */
#ifndef vtkScanReader_h
#define vtkScanReader_h

#include "vtkImageAlgorithm.h"
#include "vtkVoxelCutFiltersModule.h"

#include <string>

class VTKVOXELCUTFILTERS_EXPORT vtkScanReader : public vtkImageAlgorithm
{
public:
  static vtkScanReader* New();
  vtkTypeMacro(vtkScanReader, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The file to read.
  vtkSetFilePathMacro(FileName);
  vtkGetFilePathMacro(FileName);
  ///@}

  /// The message of the last update's error, or empty.
  const char* GetLastError() const { return this->LastError.c_str(); }

  vtkScanReader(const vtkScanReader&) = delete;
  void operator=(const vtkScanReader&) = delete;

protected:
  vtkScanReader();
  ~vtkScanReader() override;

  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  char* FileName = nullptr;
  std::string LastError;
};

#endif
