/**
 * @class vtkVoxelCutWriter
 * @brief The base of VoxelCut's writers.
 *
 * A file gets its name only once it is complete, so a failure leaves the old one as it was. Modes,
 * links and special files are treated as by a shell's `>`, and a file that a reader upstream uses
 * is refused.
 *
 * It does not derive from vtkWriter, whose virtual methods differ between the supported versions of
 * VTK.
 */
#ifndef vtkVoxelCutWriter_h
#define vtkVoxelCutWriter_h

#include "vtkDataObjectAlgorithm.h"
#include "vtkVoxelCutFiltersModule.h"

#include <string>
#include <vector>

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

  ///@{
  /// The most CPU threads. 0, the default, means every core.
  vtkSetClampMacro(NumberOfThreads, int, 0, VTK_INT_MAX);
  vtkGetMacro(NumberOfThreads, int);
  ///@}

  ///@{
  /// More files that the input was read from, and that must not be replaced.
  void AddSourceFile(VTK_FILEPATH const char* path)
  {
    this->SourceFiles.emplace_back(path ? path : "");
  }
  void RemoveAllSourceFiles() { this->SourceFiles.clear(); }
  ///@}

  /// Returns 1 if the file was written, and 0 after an error or an abort.
  int Write();

  /// The message of the last write's error, or empty.
  const char* GetLastError() const { return this->LastError.c_str(); }

  vtkVoxelCutWriter(const vtkVoxelCutWriter&) = delete;
  void operator=(const vtkVoxelCutWriter&) = delete;

protected:
  vtkVoxelCutWriter();
  ~vtkVoxelCutWriter() override;

  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  /// Throws if there is no name, if the input was read from that file, or if its source failed.
  void CheckMayWrite();

  /// The same test of another file that it is about to write.
  void CheckIsNoSource(const std::string& path);

  /// All algorithms that the input comes through, the nearest first.
  std::vector<vtkAlgorithm*> Upstream();

  /// Fails by throwing.
  virtual void WriteFile(vtkInformation* inInfo, const voxelcut::Progress& progress) = 0;

private:
  char* FileName = nullptr;
  int NumberOfThreads = 0;
  std::vector<std::string> SourceFiles;
  bool Written = false;
  std::string LastError;
};

#endif
