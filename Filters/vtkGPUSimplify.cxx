#include "vtkGPUSimplify.h"

#include "Conversion/vtkVoxelCutLabels.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutSimplifyRun.h"
#include "Pipeline/vtkVoxelCutUpdate.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>

vtkStandardNewMacro(vtkGPUSimplify);

using Pipeline = vtkStreamingDemandDrivenPipeline;

struct vtkGPUSimplify::vtkInternals : vtkVoxelCut::SimplifyRun
{
  using SimplifyRun::SimplifyRun;

  vtkNew<vtkStringArray> Legend;
};

vtkGPUSimplify::vtkGPUSimplify()
  : Internals(std::make_unique<vtkInternals>(this))
{
}

vtkGPUSimplify::~vtkGPUSimplify() = default;

vtkIdType vtkGPUSimplify::GetTriangleCount() const
{
  return this->Internals->TriangleCount;
}

double vtkGPUSimplify::GetDistance() const
{
  return this->Internals->Distance;
}

vtkStringArray* vtkGPUSimplify::GetLegend()
{
  // ParaView asks before the first update.
  const bool hasInput = this->GetNumberOfInputConnections(0) > 0;
  vtkVoxelCut::FillLegend(
    vtkVoxelCut::ListedLabels(hasInput ? this->GetInputDataObject(0, 0) : nullptr),
    this->Internals->Legend);
  return this->Internals->Legend;
}

int vtkGPUSimplify::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkPolyData");
  info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int vtkGPUSimplify::FillOutputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::LeaveTypeToInput(info);
}

vtkTypeBool vtkGPUSimplify::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return request->Has(Pipeline::REQUEST_DATA_OBJECT())
    ? vtkVoxelCut::MakeOutputObjects(
        inputVector[0], outputVector, { vtkVoxelCut::Product::Surface })
    : this->Superclass::ProcessRequest(request, inputVector, outputVector);
}

int vtkGPUSimplify::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  // Without other ranks to send their pieces, it needs the whole.
  const vtkVoxelCut::Piece piece(request, outputVector, false);
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  inInfo->Set(Pipeline::UPDATE_PIECE_NUMBER(), piece.Processes.Own());
  inInfo->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), piece.Processes.Count());
  inInfo->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
  return 1;
}

int vtkGPUSimplify::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkVoxelCut::ClearOutputs(outputVector);
  this->Execution.Record({}, this);
  const auto work = [&](const voxelcut::Progress& progress)
  {
    const vtkVoxelCut::Piece piece(request, outputVector, false);
    vtkInternals& run = *this->Internals;
    run.Start(this->Execution.GetOptions());
    if (piece.Number == piece.Processes.Own())
    {
      run.Update(vtkDataObject::GetData(inputVector[0]), piece.Processes,
        vtkDataObject::GetData(outputVector), progress);
    }
    this->Execution.Record(run.Report, this);
  };
  this->ErrorCode =
    vtkVoxelCut::Guard(this, this->Execution.LastError, this->GetNumberOfThreads(), work);
  return 1;
}

void vtkGPUSimplify::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Triangles: " << this->Triangles << "\n";
  os << indent << "Tolerance: " << this->Tolerance << "\n";
  os << indent << "LongestEdge: " << this->LongestEdge << "\n";
  os << indent << "ComputeReport: " << this->ComputeReport << "\n";
  os << indent << "ComputeNormals: " << this->ComputeNormals << "\n";
  this->Execution.Print(os, indent);
}
