/**
 * @class vtkScanMesher
 * @brief Takes a scan through a median and marching cubes to a mesh file, a slab at a time.
 *
 * Neither the scan nor the mesh has to fit in memory, and reading, computing and writing overlap.
 * The mesh is that of vtkGPUMedian and vtkGPUMarchingCubes, whatever the slabs. The file gets its
 * name only once it is complete. Without a FileName, the mesh is the output instead.
 *
 * An isovalue with all samples on one side is an error. The slabs pass through main memory on
 * either back end, so MemoryLimit bounds that as well as each GPU's.
 *
 * @sa vtkVoxelCutExecution.h for Backend, Devices and the report of the last update.
 */
#ifndef vtkScanMesher_h
#define vtkScanMesher_h

#include "vtkImageData.h"
#include "vtkPolyDataAlgorithm.h"
#include "vtkScanReader.h"
#include "vtkSmartPointer.h"
#include "vtkVoxelCutExecution.h"
#include "vtkVoxelCutFiltersModule.h"

class VTKVOXELCUTFILTERS_EXPORT vtkScanMesher : public vtkPolyDataAlgorithm
{
public:
  static vtkScanMesher* New();
  vtkTypeMacro(vtkScanMesher, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkMTimeType GetMTime() override;

  vtkVoxelCutExecutionMacro();

  ///@{
  /// The scan: a reader, which need not have been updated, or else the active scalars of an image.
  /// A VTI file is read whole.
  vtkSetSmartPointerMacro(Reader, vtkScanReader);
  vtkGetSmartPointerMacro(Reader, vtkScanReader);
  vtkSetSmartPointerMacro(Image, vtkImageData);
  vtkGetSmartPointerMacro(Image, vtkImageData);
  vtkSetMacro(ArrayComponent, int);
  vtkGetMacro(ArrayComponent, int);
  ///@}

  ///@{
  /// In a format of vtkSurfaceWriter, of which STL, PLY and .smesh are streamed. Update() writes
  /// it.
  vtkSetFilePathMacro(FileName);
  vtkGetFilePathMacro(FileName);
  ///@}

  ///@{
  /// As in vtkGPUMarchingCubes, but CloseSurface is on by default. The report is the output's field
  /// data, also when the mesh goes to a file. Dropping specks reads the scan twice.
  vtkSetMacro(Isovalue, double);
  vtkGetMacro(Isovalue, double);
  vtkSetMacro(CloseSurface, vtkTypeBool);
  vtkGetMacro(CloseSurface, vtkTypeBool);
  vtkBooleanMacro(CloseSurface, vtkTypeBool);
  vtkSetMacro(ImproveTriangles, vtkTypeBool);
  vtkGetMacro(ImproveTriangles, vtkTypeBool);
  vtkBooleanMacro(ImproveTriangles, vtkTypeBool);
  vtkSetMacro(ComputeReport, vtkTypeBool);
  vtkGetMacro(ComputeReport, vtkTypeBool);
  vtkBooleanMacro(ComputeReport, vtkTypeBool);
  vtkSetClampMacro(KeepLargest, int, 0, VTK_INT_MAX);
  vtkGetMacro(KeepLargest, int);
  vtkSetMacro(MinimumVolume, double);
  vtkGetMacro(MinimumVolume, double);
  vtkSetMacro(FillCavities, vtkTypeBool);
  vtkGetMacro(FillCavities, vtkTypeBool);
  vtkBooleanMacro(FillCavities, vtkTypeBool);
  ///@}

  ///@{
  /// KernelSize and PerSlice of vtkGPUMedian. The default size, 0, is no median.
  vtkSetMacro(MedianSize, int);
  vtkGetMacro(MedianSize, int);
  vtkSetMacro(MedianPerSlice, vtkTypeBool);
  vtkGetMacro(MedianPerSlice, vtkTypeBool);
  vtkBooleanMacro(MedianPerSlice, vtkTypeBool);
  ///@}

  ///@{
  /// Move the scan's centre to the origin, by Shift. Off by default.
  vtkSetMacro(Recenter, vtkTypeBool);
  vtkGetMacro(Recenter, vtkTypeBool);
  vtkBooleanMacro(Recenter, vtkTypeBool);
  vtkGetVector3Macro(Shift, double);
  ///@}

  ///@{
  /// About the last update.
  vtkGetMacro(NumberOfPoints, vtkIdType);
  vtkGetMacro(NumberOfTriangles, vtkIdType);
  ///@}

  vtkScanMesher(const vtkScanMesher&) = delete;
  void operator=(const vtkScanMesher&) = delete;

protected:
  vtkScanMesher();
  ~vtkScanMesher() override;

  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkImageData* PrepareSource();

  vtkSmartPointer<vtkScanReader> Reader;
  vtkSmartPointer<vtkImageData> Image;
  int ArrayComponent = 0;
  char* FileName = nullptr;
  double Isovalue = 0;
  vtkTypeBool CloseSurface = 1;
  vtkTypeBool ImproveTriangles = 0;
  vtkTypeBool ComputeReport = 0;
  int KeepLargest = 0;
  double MinimumVolume = 0;
  vtkTypeBool FillCavities = 0;
  int MedianSize = 0;
  vtkTypeBool MedianPerSlice = 0;
  vtkTypeBool Recenter = 0;

  double Shift[3] = { 0, 0, 0 };
  vtkIdType NumberOfPoints = 0;
  vtkIdType NumberOfTriangles = 0;
  vtkVoxelCutExecution Execution;
};

#endif
