/**
 * @class vtkGPULabelSurfaces
 * @brief Makes smooth surfaces from a label map, on a GPU or on every CPU core.
 *
 * The input has whole numbers on its points or cells, of which 0 is the background. Unless an
 * array is named, that of vtkGPUGrabCut's mask is preferred to the active scalars. Output 0 has
 * each wall between two labels once. Its cell array "BoundaryLabels" has the label behind each
 * triangle and the one in front, as in vtkSurfaceNets3D, and "Colors" has the colour of the first.
 * The field arrays "LabelValues", "LabelNames" and "LabelColors" list the labels. An input can give
 * names and colours in arrays of the same names, as vtkScanReader does for a Slicer segmentation.
 *
 * The walls of each label are a closed, manifold surface, and no two triangles cross. Output 1 has
 * those surfaces as named blocks, on request. Every back end gives the same bytes. Under MPI, one
 * rank gathers the map and has the whole result.
 *
 * @code
 * vtkNew<vtkGPULabelSurfaces> surfaces;
 * surfaces->SetInputConnection(reader->GetOutputPort());
 * surfaces->AddLabel(5);
 * surfaces->Update();
 * @endcode
 *
 * @sa vtkVoxelCutExecution.h for Backend, Devices, MemoryLimit and the report of the last update.
 */
#ifndef vtkGPULabelSurfaces_h
#define vtkGPULabelSurfaces_h

#include "vtkPolyDataAlgorithm.h"
#include "vtkVoxelCutExecution.h"
#include "vtkVoxelCutFiltersModule.h"

#include <memory>
#include <vector>

class vtkMultiBlockDataSet;
class vtkStringArray;

class VTKVOXELCUTFILTERS_EXPORT vtkGPULabelSurfaces : public vtkPolyDataAlgorithm
{
public:
  static vtkGPULabelSurfaces* New();
  vtkTypeMacro(vtkGPULabelSurfaces, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  vtkVoxelCutExecutionMacro();

  ///@{
  /// The labels to mesh, after merging. With none, which is the default, all are meshed.
  void AddLabel(double label);
  void RemoveAllLabels();
  std::vector<double> GetLabels() const { return this->Labels; }
  ///@}

  ///@{
  /// Mesh `label` as a part of `into`. Merging into 0 leaves a label out.
  void AddMergeLabels(double label, double into);
  void RemoveAllMergeLabels();
  std::vector<double> GetMergeLabels() const { return this->MergeLabels; }
  ///@}

  ///@{
  /// From 0, which leaves the voxels' faces, to 10. The default is 1.
  vtkSetMacro(Smoothing, double);
  vtkGetMacro(Smoothing, double);
  ///@}

  ///@{
  /// Pieces and holes of less than this volume go to the label around them. The default is 0.
  vtkSetMacro(SpeckVolume, double);
  vtkGetMacro(SpeckVolume, double);
  ///@}

  ///@{
  /// Smooth less wherever a sliver would be left. Off by default.
  vtkSetMacro(ImproveTriangles, vtkTypeBool);
  vtkGetMacro(ImproveTriangles, vtkTypeBool);
  vtkBooleanMacro(ImproveTriangles, vtkTypeBool);
  ///@}

  ///@{
  /// A colour table of 3D Slicer, FreeSurfer or ITK-SNAP. It wins over the input's names.
  vtkSetFilePathMacro(ColorTable);
  vtkGetFilePathMacro(ColorTable);
  ///@}

  ///@{
  /// Fill output 1. Off by default.
  vtkSetMacro(ComputeBlocks, vtkTypeBool);
  vtkGetMacro(ComputeBlocks, vtkTypeBool);
  vtkBooleanMacro(ComputeBlocks, vtkTypeBool);
  ///@}

  ///@{
  /// Add the field arrays LabelVoxels, LabelVoxelVolume, LabelVolume, LabelArea, LabelPieces,
  /// LabelTriangles, LabelClosed and LabelManifold. Off by default.
  vtkSetMacro(ComputeReport, vtkTypeBool);
  vtkGetMacro(ComputeReport, vtkTypeBool);
  vtkBooleanMacro(ComputeReport, vtkTypeBool);
  ///@}

  ///@{
  /// On by default.
  vtkSetMacro(ComputeNormals, vtkTypeBool);
  vtkGetMacro(ComputeNormals, vtkTypeBool);
  vtkBooleanMacro(ComputeNormals, vtkTypeBool);
  ///@}

  ///@{
  /// The component that has the labels, such as a layer of a segmentation. The default is 0.
  vtkSetMacro(ArrayComponent, int);
  vtkGetMacro(ArrayComponent, int);
  ///@}

  ///@{
  /// As in vtkGPUMarchingCubes.
  vtkSetClampMacro(OutputPointsPrecision, int, SINGLE_PRECISION, DEFAULT_PRECISION);
  vtkGetMacro(OutputPointsPrecision, int);
  ///@}

  /// Output 1.
  vtkMultiBlockDataSet* GetBlocksOutput();

  /// For each of the first 256 labels of the last update, its value, its name, and its red, green
  /// and blue from 0 to 255.
  vtkStringArray* GetLegend();

  vtkGPULabelSurfaces(const vtkGPULabelSurfaces&) = delete;
  void operator=(const vtkGPULabelSurfaces&) = delete;

protected:
  vtkGPULabelSurfaces();
  ~vtkGPULabelSurfaces() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  std::vector<double> Labels;
  std::vector<double> MergeLabels;
  double Smoothing = 1;
  double SpeckVolume = 0;
  vtkTypeBool ImproveTriangles = 0;
  char* ColorTable = nullptr;
  vtkTypeBool ComputeBlocks = 0;
  vtkTypeBool ComputeReport = 0;
  vtkTypeBool ComputeNormals = 1;
  int ArrayComponent = 0;
  int OutputPointsPrecision = DEFAULT_PRECISION;
  vtkVoxelCutExecution Execution;

  struct vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};

#endif
