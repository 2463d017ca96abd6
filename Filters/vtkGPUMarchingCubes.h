/**
 * @class vtkGPUMarchingCubes
 * @brief Isosurfaces of an image, on a GPU or on every CPU core.
 *
 * A replacement for vtkFlyingEdges3D that gives the same points and as many triangles. In addition,
 * no points coincide where samples equal the isovalue, triangles face outwards on mirrored images
 * too, and CloseSurface caps the surface at the image's border.
 *
 * The filter keeps an index of the input, and on a GPU the input itself, so that a new isovalue
 * costs only its own surface. After writing to the samples, call Modified() on their array, the
 * image or the filter. All back ends, structures and thread counts give the same bytes.
 *
 * A sample is inside if it is at least the isovalue; NaN is outside. The array is chosen with
 * SetInputArrayToProcess. By default it is the active point scalars, or else the active cell
 * scalars, which are taken at the cells' centres. Blanked samples give no surface. Groups,
 * partitions and pieces give the surface of each whole image.
 *
 * The method follows M. V. M. Cirne, "Aceleracao da Tecnica de Cubos Marchantes para Visualizacao
 * Volumetrica com Placas Graficas", UNICAMP, 2011. ImproveTriangles starts from the midpoint
 * projection of Zhou and Jiang.
 *
 * @sa vtkVoxelCutExecution.h for Backend, Devices, MemoryLimit and the report of the last update.
 */
#ifndef vtkGPUMarchingCubes_h
#define vtkGPUMarchingCubes_h

#include "vtkContourValues.h"
#include "vtkNew.h"
#include "vtkPolyDataAlgorithm.h"
#include "vtkVoxelCutExecution.h"
#include "vtkVoxelCutFiltersModule.h"

#include <memory>

class VTKVOXELCUTFILTERS_EXPORT vtkGPUMarchingCubes : public vtkPolyDataAlgorithm
{
public:
  static vtkGPUMarchingCubes* New();
  vtkTypeMacro(vtkGPUMarchingCubes, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  vtkMTimeType GetMTime() override;

  vtkVoxelCutExecutionMacro();

  ///@{
  /// The isovalues. Their surfaces follow one another in the output.
  void SetValue(int i, double value) { this->ContourValues->SetValue(i, value); }
  double GetValue(int i) { return this->ContourValues->GetValue(i); }
  double* GetValues() VTK_SIZEHINT(GetNumberOfContours())
  {
    return this->ContourValues->GetValues();
  }
  void GetValues(double* values) { this->ContourValues->GetValues(values); }
  void SetNumberOfContours(int number) { this->ContourValues->SetNumberOfContours(number); }
  vtkIdType GetNumberOfContours() { return this->ContourValues->GetNumberOfContours(); }
  void GenerateValues(int number, double range[2])
  {
    this->ContourValues->GenerateValues(number, range);
  }
  void GenerateValues(int number, double first, double last)
  {
    this->ContourValues->GenerateValues(number, first, last);
  }
  ///@}

  ///@{
  /// Add unit "Normals", which point out of the inside. On by default.
  vtkSetMacro(ComputeNormals, vtkTypeBool);
  vtkGetMacro(ComputeNormals, vtkTypeBool);
  vtkBooleanMacro(ComputeNormals, vtkTypeBool);
  ///@}

  ///@{
  /// Add "Gradients", in world units. One that is not finite is given as zero. Off by default.
  vtkSetMacro(ComputeGradients, vtkTypeBool);
  vtkGetMacro(ComputeGradients, vtkTypeBool);
  vtkBooleanMacro(ComputeGradients, vtkTypeBool);
  ///@}

  ///@{
  /// Add each point's isovalue, with the name and type of the input array. On by default.
  vtkSetMacro(ComputeScalars, vtkTypeBool);
  vtkGetMacro(ComputeScalars, vtkTypeBool);
  vtkBooleanMacro(ComputeScalars, vtkTypeBool);
  ///@}

  ///@{
  /// Carry the input's other arrays over to the points and triangles. Off by default.
  vtkSetMacro(InterpolateAttributes, vtkTypeBool);
  vtkGetMacro(InterpolateAttributes, vtkTypeBool);
  vtkBooleanMacro(InterpolateAttributes, vtkTypeBool);
  ///@}

  ///@{
  /// The component of the array to contour. 0 by default.
  vtkSetMacro(ArrayComponent, int);
  vtkGetMacro(ArrayComponent, int);
  ///@}

  ///@{
  /// Treat all beyond the whole extent as outside, so that the surface is closed by caps half a
  /// voxel past the last samples. Off by default.
  vtkSetMacro(CloseSurface, vtkTypeBool);
  vtkGetMacro(CloseSurface, vtkTypeBool);
  vtkBooleanMacro(CloseSurface, vtkTypeBool);
  ///@}

  ///@{
  /// Move points along the isosurface to rid it of slivers, without letting triangles touch. They
  /// are joined as before. Off by default.
  vtkSetMacro(ImproveTriangles, vtkTypeBool);
  vtkGetMacro(ImproveTriangles, vtkTypeBool);
  vtkBooleanMacro(ImproveTriangles, vtkTypeBool);
  ///@}

  ///@{
  /// Add the cell array "RadiiRatio", and field data: "Triangles", "Components", "Area", "Volume",
  /// "Closed", "Manifold", "WorstRadiiRatio", "MeanRadiiRatio", "TotalPorosity", "OpenPorosity" and
  /// "ClosedPorosity" for each isovalue, and "CavityVolume", "CavityCenter" and "CavityIsovalue"
  /// for each cavity. Off by default.
  vtkSetMacro(ComputeReport, vtkTypeBool);
  vtkGetMacro(ComputeReport, vtkTypeBool);
  vtkBooleanMacro(ComputeReport, vtkTypeBool);
  ///@}

  ///@{
  /// Drop specks: keep only so many of the largest parts, and only those of at least a volume in
  /// world units. 0, the default, keeps all. A kept part keeps its cavities, unless FillCavities is
  /// on. These and the report need the whole surface, so an image's first piece gets all of it.
  vtkSetClampMacro(KeepLargest, int, 0, VTK_INT_MAX);
  vtkGetMacro(KeepLargest, int);
  vtkSetMacro(MinimumVolume, double);
  vtkGetMacro(MinimumVolume, double);
  vtkSetMacro(FillCavities, vtkTypeBool);
  vtkGetMacro(FillCavities, vtkTypeBool);
  vtkBooleanMacro(FillCavities, vtkTypeBool);
  ///@}

  ///@{
  /// One of vtkAlgorithm::DesiredOutputPrecision. DEFAULT_PRECISION is single, unless that cannot
  /// keep points apart somewhere in the whole extent.
  vtkSetClampMacro(OutputPointsPrecision, int, SINGLE_PRECISION, DEFAULT_PRECISION);
  vtkGetMacro(OutputPointsPrecision, int);
  ///@}

  enum AccelerationStructures
  {
    STRUCTURE_AUTOMATIC = 0,
    STRUCTURE_NONE = 1,
    STRUCTURE_BRICK_LIST = 2,
    STRUCTURE_KD_TREE = 3,
    STRUCTURE_INTERVAL_TREE = 4,
    STRUCTURE_QUADTREE = 5,
    STRUCTURE_OCTREE = 6
  };

  ///@{
  /// How the parts of the volume that the surface passes through are found. It changes the time
  /// taken and never the result. Automatic by default.
  vtkSetClampMacro(AccelerationStructure, int, STRUCTURE_AUTOMATIC, STRUCTURE_OCTREE);
  vtkGetMacro(AccelerationStructure, int);
  const char* GetAccelerationStructureAsString() const;
  void SetAccelerationStructureToAutomatic()
  {
    this->SetAccelerationStructure(STRUCTURE_AUTOMATIC);
  }
  void SetAccelerationStructureToNone() { this->SetAccelerationStructure(STRUCTURE_NONE); }
  void SetAccelerationStructureToBrickList()
  {
    this->SetAccelerationStructure(STRUCTURE_BRICK_LIST);
  }
  void SetAccelerationStructureToKdTree() { this->SetAccelerationStructure(STRUCTURE_KD_TREE); }
  void SetAccelerationStructureToIntervalTree()
  {
    this->SetAccelerationStructure(STRUCTURE_INTERVAL_TREE);
  }
  void SetAccelerationStructureToQuadtree() { this->SetAccelerationStructure(STRUCTURE_QUADTREE); }
  void SetAccelerationStructureToOctree() { this->SetAccelerationStructure(STRUCTURE_OCTREE); }
  ///@}

  vtkGPUMarchingCubes(const vtkGPUMarchingCubes&) = delete;
  void operator=(const vtkGPUMarchingCubes&) = delete;

protected:
  vtkGPUMarchingCubes();
  ~vtkGPUMarchingCubes() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkNew<vtkContourValues> ContourValues;
  vtkTypeBool ComputeNormals = 1;
  vtkTypeBool ComputeGradients = 0;
  vtkTypeBool ComputeScalars = 1;
  vtkTypeBool InterpolateAttributes = 0;
  int ArrayComponent = 0;
  vtkTypeBool CloseSurface = 0;
  vtkTypeBool ImproveTriangles = 0;
  vtkTypeBool ComputeReport = 0;
  int KeepLargest = 0;
  double MinimumVolume = 0;
  vtkTypeBool FillCavities = 0;
  int OutputPointsPrecision = DEFAULT_PRECISION;
  int AccelerationStructure = STRUCTURE_AUTOMATIC;
  vtkVoxelCutExecution Execution;

  struct vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};

#endif
