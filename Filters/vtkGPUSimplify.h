/**
 * @class vtkGPUSimplify
 * @brief Makes a triangle mesh lighter, and keeps it valid, on a GPU or on every CPU core.
 *
 * It collapses edges until the mesh has a number of triangles, or as far as a tolerance or a
 * longest edge allows. With none of the three, a tenth is left. The topology, the volume, open
 * borders and flat caps are kept, and no triangle comes to cross another. If the input has the cell
 * array "BoundaryLabels", as that of vtkGPULabelSurfaces has, each label keeps its volume.
 *
 * The input's arrays follow, and normals are made anew. Each block of a composite input is
 * simplified by itself. Pieces and partitions are stitched together, and the first has the result.
 *
 * @code
 * vtkNew<vtkGPUSimplify> light;
 * light->SetInputConnection(surface->GetOutputPort());
 * light->SetTolerance(0.2);
 * light->Update();
 * @endcode
 *
 * @sa vtkVoxelCutExecution.h for Backend, Devices, MemoryLimit and the report of the last update.
 */
#ifndef vtkGPUSimplify_h
#define vtkGPUSimplify_h

#include "vtkPolyDataAlgorithm.h"
#include "vtkVoxelCutExecution.h"
#include "vtkVoxelCutFiltersModule.h"

#include <memory>

class vtkStringArray;

class VTKVOXELCUTFILTERS_EXPORT vtkGPUSimplify : public vtkPolyDataAlgorithm
{
public:
  static vtkGPUSimplify* New();
  vtkTypeMacro(vtkGPUSimplify, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  vtkVoxelCutExecutionMacro();

  ///@{
  /// The most triangles to leave. A warning says why, if more remain. 0, the default, sets no
  /// limit.
  vtkSetMacro(Triangles, vtkIdType);
  vtkGetMacro(Triangles, vtkIdType);
  ///@}

  ///@{
  /// No point of either surface gets farther than this from the other. 0, the default, sets no
  /// limit.
  vtkSetMacro(Tolerance, double);
  vtkGetMacro(Tolerance, double);
  ///@}

  ///@{
  /// No edge grows longer than this. 0, the default, sets no limit.
  vtkSetMacro(LongestEdge, double);
  vtkGetMacro(LongestEdge, double);
  ///@}

  ///@{
  /// Add the report of vtkGPUMarchingCubes, that of vtkGPULabelSurfaces if there are labels, and
  /// the field array "Crossings". Off by default, but a report that the input has is always
  /// renewed.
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
  /// What the last update reached: the triangles of all blocks, and the greatest distance between
  /// an input and its output. The field array "Distance" has each block's own.
  vtkIdType GetTriangleCount() const;
  double GetDistance() const;
  ///@}

  /// As in vtkGPULabelSurfaces. It is empty unless the input has labels with their colours.
  vtkStringArray* GetLegend();

  vtkGPUSimplify(const vtkGPUSimplify&) = delete;
  void operator=(const vtkGPUSimplify&) = delete;

protected:
  vtkGPUSimplify();
  ~vtkGPUSimplify() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkIdType Triangles = 0;
  double Tolerance = 0;
  double LongestEdge = 0;
  vtkTypeBool ComputeReport = 0;
  vtkTypeBool ComputeNormals = 1;
  vtkVoxelCutExecution Execution;

  struct vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};

#endif
