#include "vtkVoxelCutSpecimenFilter.h"

#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutScatter.h"
#include "Pipeline/vtkVoxelCutSpecimenRun.h"
#include "Pipeline/vtkVoxelCutUpdate.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace
{

std::vector<vtkVoxelCut::Product> ProductsOf(vtkAlgorithm* filter)
{
  std::vector products = { vtkVoxelCut::Product::Image, vtkVoxelCut::Product::Surface };
  products.resize(std::min(filter->GetNumberOfOutputPorts(), 2));
  return products;
}

}

vtkVoxelCutSpecimenFilter::vtkVoxelCutSpecimenFilter()
  : Threshold(NAN)
{
  this->SetInputArrayToProcess(
    0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS_THEN_CELLS, vtkDataSetAttributes::SCALARS);
}

vtkVoxelCutSpecimenFilter::~vtkVoxelCutSpecimenFilter()
{
  delete[] this->SpecimenMask;
}

void vtkVoxelCutSpecimenFilter::SetThreshold(double threshold)
{
  if (this->Threshold != threshold && !(std::isnan(threshold) && std::isnan(this->Threshold)))
  {
    this->Threshold = threshold;
    this->Modified();
  }
}

void vtkVoxelCutSpecimenFilter::UnsetThreshold()
{
  this->SetThreshold(NAN);
}

const char* vtkVoxelCutSpecimenFilter::GetSummary() const
{
  return this->Run->Summary.c_str();
}

double vtkVoxelCutSpecimenFilter::GetFigure(const char* name) const
{
  const auto found = this->Run->Figures.find(name ? name : "");
  return found != this->Run->Figures.end() ? found->second : NAN;
}

int vtkVoxelCutSpecimenFilter::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::AcceptImagesAndGroups(info);
}

int vtkVoxelCutSpecimenFilter::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkTable");
  return port < 2 ? vtkVoxelCut::LeaveTypeToInput(info) : 1;
}

vtkTypeBool vtkVoxelCutSpecimenFilter::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT())
    ? vtkVoxelCut::MakeOutputObjects(inputVector[0], outputVector, ProductsOf(this))
    : this->Superclass::ProcessRequest(request, inputVector, outputVector);
}

int vtkVoxelCutSpecimenFilter::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  for (int port = 1; port < this->GetNumberOfOutputPorts(); ++port)
  {
    outputVector->GetInformationObject(port)->Remove(
      vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  }
  return 1;
}

int vtkVoxelCutSpecimenFilter::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return vtkVoxelCut::RequestEverything(this, request, inputVector, outputVector);
}

int vtkVoxelCutSpecimenFilter::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkVoxelCut::ClearOutputs(outputVector);
  this->Execution.Record({}, this);
  const vtkVoxelCut::Piece piece(request, outputVector, false);
  const auto work = [&](const voxelcut::Progress& progress)
  {
    vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
    this->Run->Start(this->Execution.GetOptions(piece.Processes.Count() > 1));
    const auto choose = [&](vtkImageData* image)
    {
      int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
      vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, image, association);
      return vtkVoxelCut::CheckedSamples(this, 0, image, array, association);
    };
    const auto measure = [&](const vtkVoxelCut::SplitImage& image, const voxelcut::Progress& part)
    {
      this->Run->Measure(image, part);
      vtkVoxelCut::KeepSlab(image, piece, inInfo);
    };
    vtkVoxelCut::Update(inInfo, piece, piece.Wanted(inInfo), choose)
      .Run(measure, ProductsOf(this), outputVector, progress);
    // Like the surface, the table is in one piece alone.
    if (this->GetNumberOfOutputPorts() > 2 && (piece.Number == 0 || !piece.SplitsItself(inInfo)))
    {
      vtkDataObject::GetData(outputVector, 2)->ShallowCopy(this->Run->Table);
    }
    this->Execution.Record(this->Run->Report, this);
  };
  this->ErrorCode =
    vtkVoxelCut::Guard(this, this->Execution.LastError, this->GetNumberOfThreads(), work);
  piece.Complete(outputVector);
  return 1;
}

void vtkVoxelCutSpecimenFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Threshold: " << this->Threshold << "\n";
  os << indent << "Invert: " << this->Invert << "\n";
  os << indent << "Specimen: " << this->Specimen << "\n";
  os << indent << "EnvelopeRadius: " << this->EnvelopeRadius << "\n";
  os << indent << "SpecimenBox:";
  for (const int end : this->SpecimenBox)
  {
    os << " " << end;
  }
  os << "\n";
  os << indent << "Cylinder: " << this->Cylinder[0] << " " << this->Cylinder[1] << " "
     << this->Cylinder[2] << "\n";
  os << indent << "CylinderAxis: " << this->CylinderAxis << "\n";
  os << indent << "SpecimenMask: " << (this->SpecimenMask ? this->SpecimenMask : "(none)") << "\n";
  os << indent << "ArrayComponent: " << this->ArrayComponent << "\n";
  this->Execution.Print(os, indent);
}
