/**
 * @class vtkGPUMedian
 * @brief Replaces each sample by the median of those around it, on a GPU or on every CPU core.
 *
 * Away from the border the result is that of vtkImageMedian3D. Past the border of the whole extent
 * the nearest sample is repeated. NaN sorts below all numbers, so it comes out only where it has
 * the majority. Every back end and slab size gives the same bytes.
 *
 * The array is chosen with SetInputArrayToProcess, and keeps its name and type. Each component is
 * filtered by itself. Other arrays are passed on, and so are blocks that are no images. Blanked
 * samples keep their values, and take no part in the median of another.
 *
 * @sa vtkVoxelCutExecution.h for Backend, Devices, MemoryLimit and the report of the last update.
 */
#ifndef vtkGPUMedian_h
#define vtkGPUMedian_h

#include "vtkImageAlgorithm.h"
#include "vtkVoxelCutExecution.h"
#include "vtkVoxelCutFiltersModule.h"

class VTKVOXELCUTFILTERS_EXPORT vtkGPUMedian : public vtkImageAlgorithm
{
public:
  static vtkGPUMedian* New();
  vtkTypeMacro(vtkGPUMedian, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  vtkVoxelCutExecutionMacro();

  ///@{
  /// Samples a side: 3, the default, 5 or 7. Any other size is an error.
  vtkSetMacro(KernelSize, int);
  vtkGetMacro(KernelSize, int);
  ///@}

  ///@{
  /// Use a square within each z slice, in place of a cube. Off by default.
  vtkSetMacro(PerSlice, vtkTypeBool);
  vtkGetMacro(PerSlice, vtkTypeBool);
  vtkBooleanMacro(PerSlice, vtkTypeBool);
  ///@}

  vtkGPUMedian(const vtkGPUMedian&) = delete;
  void operator=(const vtkGPUMedian&) = delete;

protected:
  vtkGPUMedian();
  ~vtkGPUMedian() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  int KernelSize = 3;
  vtkTypeBool PerSlice = 0;
  vtkVoxelCutExecution Execution;
};

#endif
