/**
 * @class vtkVoxelCutSpecimenFilter
 * @brief What vtkGPUMeasure and vtkGPUThickness share: which voxels are solid, and which belong to
 * the specimen.
 *
 * The array is chosen with SetInputArrayToProcess, and is a scan or a mask. Blanked samples and NaN
 * are no part of the specimen. The first output is the input with more arrays, and has the figures
 * as field data. Under MPI the first rank gathers the image, so the result is the serial one.
 *
 * @sa vtkVoxelCutExecution.h for Backend, Devices, MemoryLimit and the report of the last update.
 */
#ifndef vtkVoxelCutSpecimenFilter_h
#define vtkVoxelCutSpecimenFilter_h

#include "vtkImageAlgorithm.h"
#include "vtkVoxelCutExecution.h"
#include "vtkVoxelCutFiltersModule.h"

#include <memory>
#include <string>

namespace vtkVoxelCut
{
class SpecimenRun;
}

class VTKVOXELCUTFILTERS_EXPORT vtkVoxelCutSpecimenFilter : public vtkImageAlgorithm
{
public:
  vtkTypeMacro(vtkVoxelCutSpecimenFilter, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  vtkVoxelCutExecutionMacro();

  ///@{
  /// The least solid value. Until one is set, the histogram decides, and this returns NaN.
  void SetThreshold(double threshold);
  void UnsetThreshold();
  vtkGetMacro(Threshold, double);
  ///@}

  ///@{
  /// Take the values from the threshold upwards for the pores. Off by default.
  vtkSetMacro(Invert, vtkTypeBool);
  vtkGetMacro(Invert, vtkTypeBool);
  vtkBooleanMacro(Invert, vtkTypeBool);
  ///@}

  enum Specimens
  {
    SPECIMEN_AUTOMATIC,
    SPECIMEN_WHOLE,
    SPECIMEN_ENVELOPE
  };

  ///@{
  /// Automatic, the default, takes the envelope of a solid that stands in air, and otherwise all.
  vtkSetMacro(Specimen, int);
  vtkGetMacro(Specimen, int);
  ///@}

  ///@{
  /// Hollows that a probe of this radius can enter lie outside the envelope. With 0, the default,
  /// it suits the specimen's size.
  vtkSetMacro(EnvelopeRadius, double);
  vtkGetMacro(EnvelopeRadius, double);
  ///@}

  ///@{
  /// Confines the specimen to an extent. The default, {0, -1, 0, -1, 0, -1}, is none.
  vtkSetVector6Macro(SpecimenBox, int);
  vtkGetVector6Macro(SpecimenBox, int);
  ///@}

  ///@{
  /// Confines it to a cylinder: two indices of its centre, and its radius in voxels. The default is
  /// all 0, for none. Its axis is 0, 1 or by default 2.
  vtkSetVector3Macro(Cylinder, double);
  vtkGetVector3Macro(Cylinder, double);
  vtkSetMacro(CylinderAxis, int);
  vtkGetMacro(CylinderAxis, int);
  ///@}

  ///@{
  /// Confines it to where the array of this name is not 0.
  vtkSetStringMacro(SpecimenMask);
  vtkGetStringMacro(SpecimenMask);
  ///@}

  ///@{
  /// The component to work on. The default is 0.
  vtkSetMacro(ArrayComponent, int);
  vtkGetMacro(ArrayComponent, int);
  ///@}

  /// The figures of the last update, a line for each.
  const char* GetSummary() const;

  /// One of them by its name in the field data, for the first image. NaN if there is none.
  double GetFigure(const char* name) const;

  vtkVoxelCutSpecimenFilter(const vtkVoxelCutSpecimenFilter&) = delete;
  void operator=(const vtkVoxelCutSpecimenFilter&) = delete;

protected:
  vtkVoxelCutSpecimenFilter();
  ~vtkVoxelCutSpecimenFilter() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  std::unique_ptr<vtkVoxelCut::SpecimenRun> Run; ///< A subclass makes its own.

private:
  double Threshold;
  vtkTypeBool Invert = 0;
  int Specimen = SPECIMEN_AUTOMATIC;
  double EnvelopeRadius = 0;
  int SpecimenBox[6] = { 0, -1, 0, -1, 0, -1 };
  double Cylinder[3] = {};
  int CylinderAxis = 2;
  char* SpecimenMask = nullptr;
  int ArrayComponent = 0;
  vtkVoxelCutExecution Execution;
};

#endif
