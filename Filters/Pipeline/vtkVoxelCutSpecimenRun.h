// Measures each image of an update on its leading rank, and shares the results out.
#ifndef vtkVoxelCutSpecimenRun_h
#define vtkVoxelCutSpecimenRun_h

#include "Pipeline/vtkVoxelCutFetcher.h"

#include "Regions/Measure/Measurer.h"

#include <vtkNew.h>
#include <vtkTable.h>

class vtkVoxelCutSpecimenFilter;

namespace vtkVoxelCut
{

class SpecimenRun
{
public:
  explicit SpecimenRun(vtkVoxelCutSpecimenFilter* filter);
  virtual ~SpecimenRun() = default;

  void Start(const voxelcut::ExecutionOptions& options);
  void Measure(const SplitImage& image, const voxelcut::Progress& progress);

  voxelcut::ExecutionReport Report;
  std::string Summary;
  std::map<std::string, double> Figures;
  vtkNew<vtkTable> Table;

protected:
  struct Result
  {
    voxelcut::Measurement Measurement;
    std::vector<vtkSmartPointer<vtkDataArray>> Arrays; ///< With a value for each sample.
    vtkSmartPointer<vtkDataObject> Surface;
  };

  /// On the leader.
  virtual Result Compute(const voxelcut::MeasureInput& input,
    const voxelcut::SpecimenRequest& specimen, const voxelcut::Progress& progress) = 0;

  /// The array that gives the mean greys, or null.
  virtual const char* GreyName() const { return nullptr; }

  voxelcut::Measurer Measurer;

private:
  Result ComputeOn(const Samples& samples, const voxelcut::Progress& progress);
  void AddRows(const voxelcut::Measurement& measurement);

  vtkVoxelCutSpecimenFilter* Filter;
  int Images = 0;
};

}

#endif
