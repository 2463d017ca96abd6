/**
 * @class vtkGPUGrabCut
 * @brief Cuts one object out of an image, from a box around it, from seeds, or from both.
 *
 * Output 0 is the input with an unsigned char array "Mask" (0 or 1) beside the array that was
 * segmented, and on request a float "Alpha". Output 1 is the object's closed, smooth surface, which
 * stays within half a voxel of the mask.
 *
 * Input 1 is an optional trimap on the same grid: 0 for background, 1 for object, 2 for unknown.
 *
 * The mask depends on the current settings alone, never on the edits that led to them, and is the
 * same on every back end. An update in which only the seeds changed is the fastest.
 *
 * The Classic model is that of P. Temoche, "3D-GrabCut: GrabCut en Volumenes empleando programacion
 * paralela en el GPU con CUDA", Universidad Central de Venezuela, 2011.
 *
 * @sa vtkVoxelCutExecution.h for Backend, Devices, MemoryLimit and the report of the last update.
 */
#ifndef vtkGPUGrabCut_h
#define vtkGPUGrabCut_h

#include "vtkImageAlgorithm.h"
#include "vtkPiecewiseFunction.h"
#include "vtkScalarsToColors.h"
#include "vtkSmartPointer.h"
#include "vtkVoxelCutExecution.h"
#include "vtkVoxelCutFiltersModule.h"

#include <memory>

class vtkPolyData;

class VTKVOXELCUTFILTERS_EXPORT vtkGPUGrabCut : public vtkImageAlgorithm
{
public:
  static vtkGPUGrabCut* New();
  vtkTypeMacro(vtkGPUGrabCut, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  vtkMTimeType GetMTime() override;

  vtkVoxelCutExecutionMacro();

  enum Models
  {
    MODEL_GUIDED = 0,
    MODEL_CLASSIC = 1
  };

  ///@{
  /// Guided, the default, takes the box to be roughly tight around the object. Classic is the
  /// paper's: five Gaussians for each side and a smoothness of 50, iterated until it settles.
  vtkSetClampMacro(Model, int, MODEL_GUIDED, MODEL_CLASSIC);
  vtkGetMacro(Model, int);
  void SetModelToGuided() { this->SetModel(MODEL_GUIDED); }
  void SetModelToClassic() { this->SetModel(MODEL_CLASSIC); }
  ///@}

  ///@{
  /// Multiplies the model's own smoothness, by 0 to 6. 1 by default.
  vtkSetMacro(SmoothnessFactor, double);
  vtkGetMacro(SmoothnessFactor, double);
  ///@}

  ///@{
  /// The box as inclusive indices of the input's extent. While one is set, the box in world
  /// coordinates is not used. The default, 0 -1 0 -1 0 -1, is none.
  vtkSetVector6Macro(BoxExtent, int);
  vtkGetVector6Macro(BoxExtent, int);
  ///@}

  /// The box in world coordinates. It replaces a BoxExtent.
  void SetBoxBounds(double xMin, double xMax, double yMin, double yMax, double zMin, double zMax);
  void SetBoxBounds(const double bounds[6]);

  ///@{
  /// The box in world coordinates as ParaView's box widget gives it: a corner, the lengths of its
  /// sides, and degrees of rotation about the corner. It stands for the smallest extent that holds
  /// the samples within it. The default length, 0 0 0, is no box.
  vtkSetVector3Macro(BoxPosition, double);
  vtkGetVector3Macro(BoxPosition, double);
  vtkSetVector3Macro(BoxLength, double);
  vtkGetVector3Macro(BoxLength, double);
  vtkSetVector3Macro(BoxRotation, double);
  vtkGetVector3Macro(BoxRotation, double);
  ///@}

  ///@{
  /// Off ignores both boxes, and leaves it to the seeds and the trimap. On by default.
  vtkSetMacro(UseBox, vtkTypeBool);
  vtkGetMacro(UseBox, vtkTypeBool);
  vtkBooleanMacro(UseBox, vtkTypeBool);
  ///@}

  ///@{
  /// While no box, object seed or trimap says where the object is, use the middle half of the
  /// volume along each axis as the box. Off by default, which makes that an error; on in ParaView.
  vtkSetMacro(AutomaticBox, vtkTypeBool);
  vtkGetMacro(AutomaticBox, vtkTypeBool);
  vtkBooleanMacro(AutomaticBox, vtkTypeBool);
  ///@}

  ///@{
  /// Seeds are balls in world coordinates, and always cover their nearest voxel. They form one
  /// list, in which a later seed wins, and all win over the trimap. An object seed outside the box
  /// grows it. `label` is 1 for object and 0 for background.
  void AddObjectSeed(double x, double y, double z, double radius = 0)
  {
    this->AddSeed(x, y, z, radius, 1);
  }
  void AddBackgroundSeed(double x, double y, double z, double radius = 0)
  {
    this->AddSeed(x, y, z, radius, 0);
  }
  void AddSeed(double x, double y, double z, double radius, double label);
  void RemoveLastSeed();
  void RemoveAllSeeds();
  int GetNumberOfSeeds() const;
  ///@}

  ///@{
  /// The trimap: its active scalars, or else its only array.
  void SetTrimapConnection(vtkAlgorithmOutput* trimap) { this->SetInputConnection(1, trimap); }
  void SetTrimapData(vtkDataObject* trimap) { this->SetInputDataInternal(1, trimap); }
  ///@}

  ///@{
  /// Read an array of 3 or 4 components as RGB or RGBA. On by default. Otherwise, and if
  /// ArrayComponent is not 0 or a transfer function is set, that component is read as grey.
  vtkSetMacro(ComponentsAsColor, vtkTypeBool);
  vtkGetMacro(ComponentsAsColor, vtkTypeBool);
  vtkBooleanMacro(ComponentsAsColor, vtkTypeBool);
  vtkSetMacro(ArrayComponent, int);
  vtkGetMacro(ArrayComponent, int);
  ///@}

  ///@{
  /// Segment grey values as they look through these. Either may be left out.
  void SetColorFunction(vtkScalarsToColors* colors);
  vtkScalarsToColors* GetColorFunction() const { return this->ColorFunction; }
  void SetOpacityFunction(vtkPiecewiseFunction* opacities);
  vtkPiecewiseFunction* GetOpacityFunction() const { return this->OpacityFunction; }
  ///@}

  ///@{
  /// Add "Alpha": the share of each voxel that is object. Off by default.
  vtkSetMacro(ComputeAlpha, vtkTypeBool);
  vtkGetMacro(ComputeAlpha, vtkTypeBool);
  vtkBooleanMacro(ComputeAlpha, vtkTypeBool);
  ///@}

  ///@{
  /// Off leaves output 1 empty. On by default.
  vtkSetMacro(ComputeSurface, vtkTypeBool);
  vtkGetMacro(ComputeSurface, vtkTypeBool);
  vtkBooleanMacro(ComputeSurface, vtkTypeBool);
  ///@}

  ///@{
  /// Of output 1, as in vtkGPULabelSurfaces. The default is 1.
  vtkSetMacro(Smoothing, double);
  vtkGetMacro(Smoothing, double);
  ///@}

  ///@{
  /// Rid output 1 of slivers, as vtkGPULabelSurfaces does. Off by default.
  vtkSetMacro(ImproveTriangles, vtkTypeBool);
  vtkGetMacro(ImproveTriangles, vtkTypeBool);
  vtkBooleanMacro(ImproveTriangles, vtkTypeBool);
  ///@}

  vtkPolyData* GetSurfaceOutput();

  ///@{
  /// About the last update. The volume is in world units. The energy is the last cut's value, in
  /// nats.
  vtkGetMacro(ObjectVoxelCount, vtkIdType);
  vtkGetMacro(ObjectVolume, double);
  vtkGetMacro(NumberOfIterations, int);
  vtkGetMacro(Energy, double);
  ///@}

  vtkGPUGrabCut(const vtkGPUGrabCut&) = delete;
  void operator=(const vtkGPUGrabCut&) = delete;

protected:
  vtkGPUGrabCut();
  ~vtkGPUGrabCut() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  int Model = MODEL_GUIDED;
  double SmoothnessFactor = 1;
  int BoxExtent[6] = { 0, -1, 0, -1, 0, -1 };
  double BoxPosition[3] = { 0, 0, 0 };
  double BoxLength[3] = { 0, 0, 0 };
  double BoxRotation[3] = { 0, 0, 0 };
  vtkTypeBool UseBox = 1;
  vtkTypeBool AutomaticBox = 0;
  vtkTypeBool ComponentsAsColor = 1;
  int ArrayComponent = 0;
  vtkSmartPointer<vtkScalarsToColors> ColorFunction;
  vtkSmartPointer<vtkPiecewiseFunction> OpacityFunction;
  vtkTypeBool ComputeAlpha = 0;
  vtkTypeBool ComputeSurface = 1;
  double Smoothing = 1;
  vtkTypeBool ImproveTriangles = 0;

  vtkIdType ObjectVoxelCount = 0;
  double ObjectVolume = 0;
  int NumberOfIterations = 0;
  double Energy = 0;
  vtkVoxelCutExecution Execution;

  struct vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};

#endif
