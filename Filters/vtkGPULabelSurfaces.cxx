#include "vtkGPULabelSurfaces.h"

#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutLabelRun.h"
#include "Pipeline/vtkVoxelCutUpdate.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>

vtkStandardNewMacro(vtkGPULabelSurfaces);

struct vtkGPULabelSurfaces::vtkInternals : vtkVoxelCut::LabelRun
{
  using LabelRun::LabelRun;

  vtkNew<vtkStringArray> Legend;
};

vtkGPULabelSurfaces::vtkGPULabelSurfaces()
  : Internals(std::make_unique<vtkInternals>(this))
{
  this->SetNumberOfOutputPorts(2);
  this->SetInputArrayToProcess(
    0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS_THEN_CELLS, vtkDataSetAttributes::SCALARS);
}

vtkGPULabelSurfaces::~vtkGPULabelSurfaces()
{
  delete[] this->ColorTable;
}

void vtkGPULabelSurfaces::AddLabel(double label)
{
  this->Labels.push_back(label);
  this->Modified();
}

void vtkGPULabelSurfaces::RemoveAllLabels()
{
  this->Labels.clear();
  this->Modified();
}

void vtkGPULabelSurfaces::AddMergeLabels(double label, double into)
{
  this->MergeLabels.insert(this->MergeLabels.end(), { label, into });
  this->Modified();
}

void vtkGPULabelSurfaces::RemoveAllMergeLabels()
{
  this->MergeLabels.clear();
  this->Modified();
}

vtkMultiBlockDataSet* vtkGPULabelSurfaces::GetBlocksOutput()
{
  return vtkMultiBlockDataSet::SafeDownCast(this->GetOutputDataObject(1));
}

vtkStringArray* vtkGPULabelSurfaces::GetLegend()
{
  vtkVoxelCut::FillLegend(this->Internals->Labels, this->Internals->Legend);
  return this->Internals->Legend;
}

int vtkGPULabelSurfaces::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::AcceptImagesAndGroups(info);
}

int vtkGPULabelSurfaces::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkMultiBlockDataSet");
  return port == 0 ? vtkVoxelCut::LeaveTypeToInput(info) : 1;
}

vtkTypeBool vtkGPULabelSurfaces::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT())
    ? vtkVoxelCut::MakeOutputObjects(
        inputVector[0], outputVector, { vtkVoxelCut::Product::Surface })
    : this->Superclass::ProcessRequest(request, inputVector, outputVector);
}

int vtkGPULabelSurfaces::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  for (int port = 0; port < 2; ++port)
  {
    outputVector->GetInformationObject(port)->Remove(
      vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  }
  return 1;
}

int vtkGPULabelSurfaces::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  const vtkVoxelCut::Piece piece(request, outputVector, false);
  piece.Request(inInfo, piece.WantedInOne(inInfo), 0);
  return 1;
}

int vtkGPULabelSurfaces::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkVoxelCut::ClearOutputs(outputVector);
  this->Execution.Record({}, this);
  const auto work = [&](const voxelcut::Progress& progress)
  {
    vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
    vtkInternals& run = *this->Internals;
    const vtkVoxelCut::Piece piece =
      vtkVoxelCut::Piece(request, outputVector, false).Agreed(inInfo);
    run.Start(this->Execution.GetOptions(piece.Processes.Count() > 1));
    const auto choose = [&](vtkImageData* image)
    {
      int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
      vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, image, association);
      const char* name = this->GetInputArrayInformation(0)->Get(vtkDataObject::FIELD_NAME());
      for (const int place : { vtkDataObject::CELL, vtkDataObject::POINT })
      {
        if (vtkDataArray* mask = image->GetAttributes(place)->GetArray("Mask");
            mask && !(name && *name))
        {
          array = mask;
          association = place;
        }
      }
      return vtkVoxelCut::CheckedSamples(this, 0, image, array, association,
        vtkDataSetAttributes::HIDDENCELL | vtkDataSetAttributes::REFINEDCELL);
    };
    vtkNew<vtkMultiBlockDataSet> parts;
    vtkVoxelCut::Update(inInfo, piece, piece.WantedInOne(inInfo), choose)
      .Run([&](const vtkVoxelCut::SplitImage& image, const voxelcut::Progress& part)
        { run.Mesh(image, parts, part); },
        { vtkVoxelCut::Product::Surface }, outputVector, progress);
    vtkMultiBlockDataSet* blocks = vtkMultiBlockDataSet::GetData(outputVector, 1);
    blocks->CopyStructure(parts);
    for (unsigned i = 0; i < parts->GetNumberOfBlocks(); ++i)
    {
      blocks->SetBlock(i, parts->GetBlock(i));
    }
    this->Execution.Record(run.Report, this);
  };
  this->ErrorCode =
    vtkVoxelCut::Guard(this, this->Execution.LastError, this->GetNumberOfThreads(), work);
  return 1;
}

void vtkGPULabelSurfaces::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Labels: " << this->Labels.size() << "\n";
  os << indent << "MergeLabels: " << this->MergeLabels.size() / 2 << "\n";
  os << indent << "Smoothing: " << this->Smoothing << "\n";
  os << indent << "SpeckVolume: " << this->SpeckVolume << "\n";
  os << indent << "ImproveTriangles: " << this->ImproveTriangles << "\n";
  os << indent << "ColorTable: " << (this->ColorTable ? this->ColorTable : "(none)") << "\n";
  os << indent << "ComputeBlocks: " << this->ComputeBlocks << "\n";
  os << indent << "ComputeReport: " << this->ComputeReport << "\n";
  os << indent << "ComputeNormals: " << this->ComputeNormals << "\n";
  os << indent << "ArrayComponent: " << this->ArrayComponent << "\n";
  os << indent << "OutputPointsPrecision: " << this->OutputPointsPrecision << "\n";
  this->Execution.Print(os, indent);
}
