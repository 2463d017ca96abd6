/**
 * @class vtkScanReader
 * @brief Reads a volume from DICOM, TIFF slices or stacks, NIfTI, NRRD, MetaImage, VTI or a raw
 * file.
 *
 * The volume keeps its orientation, and is placed in LPS and millimetres. A fourth axis becomes
 * components or time steps. Only the slices of the requested extent or piece are read.
 *
 * A missing, truncated or damaged file, or a gap in a series, gives an error that names the cause,
 * and an empty output, under MPI on all ranks. What had to be assumed is given as a warning, and by
 * GetNotes().
 */
#ifndef vtkScanReader_h
#define vtkScanReader_h

#include "vtkImageAlgorithm.h"
#include "vtkNew.h"
#include "vtkVoxelCutFiltersModule.h"

#include <memory>
#include <string>
#include <vector>

class vtkInformationDoubleVectorKey;
class vtkStringArray;

#ifndef __VTK_WRAP__
namespace voxelcut
{
class Scan;
struct SeriesSummary;
}
#endif

class VTKVOXELCUTFILTERS_EXPORT vtkScanReader : public vtkImageAlgorithm
{
public:
  static vtkScanReader* New();
  vtkTypeMacro(vtkScanReader, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// A file, a folder of slices, a DICOMDIR, or any one slice of a series.
  void SetFileName(VTK_FILEPATH const char* path);
  VTK_FILEPATH const char* GetFileName() const;
  ///@}

  ///@{
  /// Several files are the time steps of one scan, in this order, unless they are its slices.
  void AddFileName(VTK_FILEPATH const char* path);
  void RemoveAllFileNames() { this->SetFileName(nullptr); }
  ///@}

  /// 1 for a file or a folder that seems to be a scan, by its first bytes. VTI, raw files and a
  /// lone TIFF picture give 0, since other readers do as well with them.
  virtual int CanReadFile(VTK_FILEPATH const char* path);

  ///@{
  /// The DICOM series: its number, its description, or a line of GetAvailableSeries(). By default
  /// it is that of the slice that is named. Of a folder it is the longest, with a warning.
  vtkSetStringMacro(Series);
  vtkGetStringMacro(Series);
  ///@}

  /// After UpdateInformation(), a line for each DICOM series if there are several, the default
  /// first.
  vtkStringArray* GetAvailableSeries();

  ///@{
  /// Whether the time steps or the components of a single slice are the scan's slices. Off by
  /// default.
  vtkSetMacro(AsSlices, vtkTypeBool);
  vtkGetMacro(AsSlices, vtkTypeBool);
  vtkBooleanMacro(AsSlices, vtkTypeBool);
  ///@}

  /// In the information of the output's array: the least and the greatest value that are padding.
  static vtkInformationDoubleVectorKey* PADDING();

  ///@{
  /// The size of a voxel in millimetres, in place of the file's. 0, the default, leaves an axis to
  /// the file.
  vtkSetVector3Macro(Spacing, double);
  vtkGetVector3Macro(Spacing, double);
  ///@}

  ///@{
  /// The time step to read, counted from 0, when the pipeline asks for no time.
  vtkSetMacro(TimeStep, int);
  vtkGetMacro(TimeStep, int);
  ///@}

  ///@{
  /// With RawDimensions other than 0 0 0, the file is read as bare samples of a VTK type, x running
  /// fastest, after RawHeaderSize bytes. Its size must fit exactly.
  vtkSetVector3Macro(RawDimensions, int);
  vtkGetVector3Macro(RawDimensions, int);
  vtkSetMacro(RawScalarType, int);
  vtkGetMacro(RawScalarType, int);
  vtkSetMacro(RawBigEndian, vtkTypeBool);
  vtkGetMacro(RawBigEndian, vtkTypeBool);
  vtkBooleanMacro(RawBigEndian, vtkTypeBool);
  vtkSetClampMacro(RawHeaderSize, vtkIdType, 0, VTK_ID_MAX);
  vtkGetMacro(RawHeaderSize, vtkIdType);
  ///@}

  ///@{
  /// Known after UpdateInformation(). The notes say what was assumed or left out, one to a line.
  int GetNumberOfTimeSteps() const;
  const char* GetNotes() const { return this->Notes.c_str(); }
  bool IsPatient() const; ///< Whether the file says where left, back and head are.
  bool HasUnit() const;   ///< Whether lengths are in millimetres, and not in voxels.
  bool UsesFile(VTK_FILEPATH const char* path) const;
  ///@}

  ///@{
  /// The most CPU threads. 0, the default, means every core.
  vtkSetClampMacro(NumberOfThreads, int, 0, VTK_INT_MAX);
  vtkGetMacro(NumberOfThreads, int);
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
  friend class vtkScanMesher;
  friend class vtkScanWriter;

  void Open(vtkInformation* info);
  void WarnOfNewNotes();
  int ChooseTimeStep(vtkInformation* info) const;

  std::vector<std::string> FileNames;
  char* Series = nullptr;
  vtkNew<vtkStringArray> AvailableSeries;
  vtkTypeBool AsSlices = 0;
  double Spacing[3] = { 0, 0, 0 };
  int TimeStep = 0;
  int RawDimensions[3] = { 0, 0, 0 };
  int RawScalarType = VTK_UNSIGNED_CHAR;
  vtkTypeBool RawBigEndian = 0;
  vtkIdType RawHeaderSize = 0;
  std::string Notes;
  std::string WarnedNotes;
  int NumberOfThreads = 0;
  std::string LastError;
  std::string OpeningError;
#ifndef __VTK_WRAP__
  std::pair<vtkMTimeType, double> LastSubject;
  std::vector<voxelcut::SeriesSummary> Offered;
  std::unique_ptr<voxelcut::Scan> Scan; // Null for VTI, which VTK reads.
#endif
};

#endif
