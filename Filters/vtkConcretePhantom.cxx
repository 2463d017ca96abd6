#include "vtkConcretePhantom.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutDescription.h"
#include "Pipeline/vtkVoxelCutGuard.h"

#include "Phantom/ConcretePhantom.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

vtkStandardNewMacro(vtkConcretePhantom);

vtkConcretePhantom::vtkConcretePhantom()
{
  this->SetNumberOfInputPorts(0);
}

int vtkConcretePhantom::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  // Bad dimensions are reported by RequestData, where a failure also empties the output.
  const auto last = [&](int axis) { return std::max(this->Dimensions[axis], 1) - 1; };
  const int extent[6] = { 0, last(0), 0, last(1), 0, last(2) };
  const double origin[3] = { 0, 0, 0 };
  const double spacing[3] = { 1, 1, 1 };
  vtkInformation* info = outputVector->GetInformationObject(0);
  info->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), extent, 6);
  info->Set(vtkDataObject::ORIGIN(), origin, 3);
  info->Set(vtkDataObject::SPACING(), spacing, 3);
  info->Set(CAN_PRODUCE_SUB_EXTENT(), 1);
  vtkDataObject::SetPointDataActiveScalarInfo(info, VTK_UNSIGNED_SHORT, 1);
  return 1;
}

int vtkConcretePhantom::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  vtkInformation* info = outputVector->GetInformationObject(0);
  vtkImageData* output = vtkImageData::GetData(info);
  output->Initialize();
  const auto work = [&](const voxelcut::Progress& progress)
  {
    const voxelcut::ConcretePhantom phantom = { { this->Dimensions[0], this->Dimensions[1],
                                                  this->Dimensions[2] },
      static_cast<std::uint32_t>(this->Seed), this->Noise };
    phantom.Check();
    std::array<int, 6> extent{};
    info->Get(vtkStreamingDemandDrivenPipeline::UPDATE_EXTENT(), extent.data());
    vtkIdType count = 1;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      count *= std::max(0, extent[2 * axis + 1] - extent[2 * axis] + 1);
    }
    const auto samples = vtkVoxelCut::Allocate(VTK_UNSIGNED_SHORT, "Density", 1, count);
    const voxelcut::Threads threads;
    voxelcut::RangeFinder ranges(voxelcut::ScalarType::UInt16, 1);
    phantom.Fill(extent, { vtkVoxelCut::Values(samples), &ranges }, threads, progress);
    vtkVoxelCut::Describe(samples, { ranges.Found() });
    output->SetExtent(extent.data());
    output->GetPointData()->SetScalars(samples);
    vtkVoxelCut::Publish(output, threads);
  };
  this->ErrorCode = vtkVoxelCut::Guard(this, this->LastError, this->NumberOfThreads, work);
  return 1;
}

void vtkConcretePhantom::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Dimensions: " << this->Dimensions[0] << " " << this->Dimensions[1] << " "
     << this->Dimensions[2] << "\n";
  os << indent << "Seed: " << this->Seed << "\n";
  os << indent << "Noise: " << this->Noise << "\n";
}
