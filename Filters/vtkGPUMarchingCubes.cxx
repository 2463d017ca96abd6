#include "vtkGPUMarchingCubes.h"

#include "Pipeline/vtkVoxelCutContourRun.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutUpdate.h"

#include <vtkDemandDrivenPipeline.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkGPUMarchingCubes);

struct vtkGPUMarchingCubes::vtkInternals : vtkVoxelCut::ContourRun
{
  using ContourRun::ContourRun;

  voxelcut::Region Wanted(const vtkVoxelCut::Piece& piece, vtkInformation* inInfo) const
  {
    return this->Settings().Surveys() ? piece.WantedInOne(inInfo) : piece.Wanted(inInfo);
  }
};

vtkGPUMarchingCubes::vtkGPUMarchingCubes()
  : Internals(std::make_unique<vtkInternals>(this))
{
  this->SetInputArrayToProcess(
    0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS_THEN_CELLS, vtkDataSetAttributes::SCALARS);
}

vtkGPUMarchingCubes::~vtkGPUMarchingCubes() = default;

vtkMTimeType vtkGPUMarchingCubes::GetMTime()
{
  return std::max(this->Superclass::GetMTime(), this->ContourValues->GetMTime());
}

const char* vtkGPUMarchingCubes::GetAccelerationStructureAsString() const
{
  static const char* const names[] = { "Automatic", "None", "BrickList", "KdTree", "IntervalTree",
    "Quadtree", "Octree" };
  return names[this->AccelerationStructure];
}

int vtkGPUMarchingCubes::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::AcceptImagesAndGroups(info);
}

int vtkGPUMarchingCubes::FillOutputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::LeaveTypeToInput(info);
}

vtkTypeBool vtkGPUMarchingCubes::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT())
    ? vtkVoxelCut::MakeOutputObjects(
        inputVector[0], outputVector, { vtkVoxelCut::Product::Surface })
    : this->Superclass::ProcessRequest(request, inputVector, outputVector);
}

int vtkGPUMarchingCubes::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  const vtkVoxelCut::Piece piece = vtkVoxelCut::Piece::OfSurface(request, outputVector);
  piece.Request(inInfo, this->Internals->Wanted(piece, inInfo), this->Internals->Margin());
  return 1;
}

int vtkGPUMarchingCubes::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkVoxelCut::ClearOutputs(outputVector);
  this->Execution.Record({}, this);
  const auto work = [&](const voxelcut::Progress& progress)
  {
    vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
    vtkInternals& run = *this->Internals;
    const vtkVoxelCut::Piece piece =
      vtkVoxelCut::Piece::OfSurface(request, outputVector).Agreed(inInfo);
    const voxelcut::Region wanted = run.Wanted(piece, inInfo);
    run.Start(this->Execution.GetOptions(piece.Processes.Count() > 1));
    const auto choose = [&](vtkImageData* image)
    {
      int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
      vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, image, association);
      return vtkVoxelCut::CheckedSamples(this, 0, image, array, association,
        vtkDataSetAttributes::HIDDENCELL | vtkDataSetAttributes::REFINEDCELL);
    };
    vtkVoxelCut::Update(inInfo, piece, wanted, choose)
      .Run([&](const vtkVoxelCut::SplitImage& image, const voxelcut::Progress& part)
        { run.Contour(image, wanted, part); },
        { vtkVoxelCut::Product::Surface }, outputVector, progress);
    this->Execution.Record(run.Report, this);
    vtkVoxelCut::Warn(this, piece.Number == 0 ? run.Verdict() : voxelcut::Note());
  };
  this->ErrorCode =
    vtkVoxelCut::Guard(this, this->Execution.LastError, this->GetNumberOfThreads(), work);
  return 1;
}

void vtkGPUMarchingCubes::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  this->ContourValues->PrintSelf(os, indent.GetNextIndent());
  os << indent << "ComputeNormals: " << this->ComputeNormals << "\n";
  os << indent << "ComputeGradients: " << this->ComputeGradients << "\n";
  os << indent << "ComputeScalars: " << this->ComputeScalars << "\n";
  os << indent << "InterpolateAttributes: " << this->InterpolateAttributes << "\n";
  os << indent << "ArrayComponent: " << this->ArrayComponent << "\n";
  os << indent << "CloseSurface: " << this->CloseSurface << "\n";
  os << indent << "ImproveTriangles: " << this->ImproveTriangles << "\n";
  os << indent << "ComputeReport: " << this->ComputeReport << "\n";
  os << indent << "KeepLargest: " << this->KeepLargest << "\n";
  os << indent << "MinimumVolume: " << this->MinimumVolume << "\n";
  os << indent << "FillCavities: " << this->FillCavities << "\n";
  os << indent << "OutputPointsPrecision: " << this->OutputPointsPrecision << "\n";
  os << indent << "AccelerationStructure: " << this->GetAccelerationStructureAsString() << "\n";
  this->Execution.Print(os, indent);
}
