#include "vtkGPUGrabCut.h"

#include "vtkVoxelCutDescription.h"
#include "vtkVoxelCutGrabCutRun.h"
#include "vtkVoxelCutGuard.h"
#include "vtkVoxelCutPiece.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPiecewiseFunction.h>
#include <vtkPolyData.h>
#include <vtkScalarsToColors.h>
#include <vtkStreamingDemandDrivenPipeline.h>

vtkStandardNewMacro(vtkGPUGrabCut);

using Pipeline = vtkStreamingDemandDrivenPipeline;

struct vtkGPUGrabCut::vtkInternals : vtkVoxelCut::GrabCutRun
{
  using GrabCutRun::GrabCutRun;
};

vtkGPUGrabCut::vtkGPUGrabCut()
  : Internals(std::make_unique<vtkInternals>(this))
{
  this->SetNumberOfInputPorts(2);
  this->SetNumberOfOutputPorts(2);
  this->SetInputArrayToProcess(
    0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS_THEN_CELLS, vtkDataSetAttributes::SCALARS);
}

vtkGPUGrabCut::~vtkGPUGrabCut() = default;

vtkMTimeType vtkGPUGrabCut::GetMTime()
{
  return std::max(
    { this->Superclass::GetMTime(), this->ColorFunction ? this->ColorFunction->GetMTime() : 0,
      this->OpacityFunction ? this->OpacityFunction->GetMTime() : 0 });
}

void vtkGPUGrabCut::SetBoxBounds(
  double xMin, double xMax, double yMin, double yMax, double zMin, double zMax)
{
  this->SetBoxExtent(0, -1, 0, -1, 0, -1);
  this->SetBoxPosition(xMin, yMin, zMin);
  this->SetBoxLength(xMax - xMin, yMax - yMin, zMax - zMin);
  this->SetBoxRotation(0, 0, 0);
}

void vtkGPUGrabCut::SetBoxBounds(const double bounds[6])
{
  this->SetBoxBounds(bounds[0], bounds[1], bounds[2], bounds[3], bounds[4], bounds[5]);
}

void vtkGPUGrabCut::AddSeed(double x, double y, double z, double radius, double label)
{
  this->Internals->Seeds.push_back({ label != 0, { x, y, z }, radius });
  this->Modified();
}

void vtkGPUGrabCut::RemoveLastSeed()
{
  if (!this->Internals->Seeds.empty())
  {
    this->Internals->Seeds.pop_back();
    this->Modified();
  }
}

void vtkGPUGrabCut::RemoveAllSeeds()
{
  while (!this->Internals->Seeds.empty())
  {
    this->RemoveLastSeed();
  }
}

int vtkGPUGrabCut::GetNumberOfSeeds() const
{
  return static_cast<int>(this->Internals->Seeds.size());
}

void vtkGPUGrabCut::SetColorFunction(vtkScalarsToColors* colors)
{
  vtkSetSmartPointerBodyMacro(ColorFunction, vtkScalarsToColors, colors);
}

void vtkGPUGrabCut::SetOpacityFunction(vtkPiecewiseFunction* opacities)
{
  vtkSetSmartPointerBodyMacro(OpacityFunction, vtkPiecewiseFunction, opacities);
}

vtkPolyData* vtkGPUGrabCut::GetSurfaceOutput()
{
  return vtkPolyData::SafeDownCast(this->GetOutputDataObject(1));
}

int vtkGPUGrabCut::FillInputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkImageData");
  info->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), port);
  return 1;
}

int vtkGPUGrabCut::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == 0 ? "vtkImageData" : "vtkPolyData");
  return 1;
}

int vtkGPUGrabCut::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  outputVector->GetInformationObject(1)->Remove(Pipeline::WHOLE_EXTENT());
  return 1;
}

int vtkGPUGrabCut::RequestUpdateExtent(
  vtkInformation* /*request*/, vtkInformationVector** inputVector, vtkInformationVector* /*output*/)
{
  // No part of a cut can be made without the rest, whatever is asked for downstream.
  for (int port = 0; port < 2; ++port)
  {
    vtkInformation* info = inputVector[port]->GetInformationObject(0);
    if (info && info->Has(Pipeline::WHOLE_EXTENT()))
    {
      info->Set(Pipeline::UPDATE_EXTENT(), info->Get(Pipeline::WHOLE_EXTENT()), 6);
    }
  }
  return 1;
}

int vtkGPUGrabCut::RequestData(vtkInformation* /*request*/, vtkInformationVector** inputVector,
  vtkInformationVector* outputVector)
{
  vtkImageData* input = vtkImageData::GetData(inputVector[0]);
  vtkImageData* output = vtkImageData::GetData(outputVector, 0);
  vtkPolyData* surface = vtkPolyData::GetData(outputVector, 1);
  output->Initialize();
  surface->Initialize();
  this->Execution.Record({}, this);
  this->ObjectVoxelCount = this->NumberOfIterations = 0;
  this->ObjectVolume = this->Energy = 0;

  const auto work = [&](const voxelcut::Progress& progress)
  {
    int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
    vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, inputVector, association);
    const vtkInternals::Inputs inputs = { input, array, association,
      vtkImageData::GetData(inputVector[1]) };
    vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
    // Assembled aside, so that a failure leaves the outputs empty.
    vtkInternals::Outputs outputs;
    this->Internals->OnSeveralRanks = vtkVoxelCut::IsPiece(inInfo);
    if (this->Internals->OnSeveralRanks)
    {
      this->Internals->OnRanks(inputs, inInfo, inputVector[1]->GetInformationObject(0),
        this->Execution.GetOptions(true), progress, outputs);
    }
    else
    {
      this->Internals->InOnePiece(inputs, this->Execution.GetOptions(), progress, outputs);
    }
    output->ShallowCopy(outputs.Image);
    surface->ShallowCopy(outputs.Surface);
    const voxelcut::Threads threads(this->GetNumberOfThreads());
    vtkVoxelCut::Publish(output, threads);
    vtkVoxelCut::Publish(surface, threads);
    this->ObjectVoxelCount = static_cast<vtkIdType>(outputs.Result.ObjectVoxels);
    this->ObjectVolume = outputs.Result.ObjectVolume;
    this->NumberOfIterations = outputs.Result.Iterations;
    this->Energy = outputs.Result.Energy;
    this->Execution.Record(outputs.Report, this);
    if (this->ObjectVoxelCount == 0)
    {
      vtkWarningMacro("No object was found. Draw the box more tightly around it, put an object "
                      "seed on it, or lower SmoothnessFactor.");
    }
  };
  this->ErrorCode = vtkVoxelCut::Guard(this, this->Execution.LastError, work);
  return 1;
}

void vtkGPUGrabCut::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  const auto print = [&](const char* name, const auto& values)
  {
    os << indent << name << ":";
    for (const auto value : values)
    {
      os << " " << value;
    }
    os << "\n";
  };
  os << indent << "Model: " << (this->Model == MODEL_GUIDED ? "Guided" : "Classic") << "\n";
  os << indent << "SmoothnessFactor: " << this->SmoothnessFactor << "\n";
  os << indent << "UseBox: " << this->UseBox << "\n";
  os << indent << "AutomaticBox: " << this->AutomaticBox << "\n";
  print("BoxExtent", this->BoxExtent);
  print("BoxPosition", this->BoxPosition);
  print("BoxLength", this->BoxLength);
  print("BoxRotation", this->BoxRotation);
  os << indent << "NumberOfSeeds: " << this->GetNumberOfSeeds() << "\n";
  os << indent << "ComponentsAsColor: " << this->ComponentsAsColor << "\n";
  os << indent << "ArrayComponent: " << this->ArrayComponent << "\n";
  os << indent << "ComputeAlpha: " << this->ComputeAlpha << "\n";
  os << indent << "ComputeSurface: " << this->ComputeSurface << "\n";
  os << indent << "ImproveTriangles: " << this->ImproveTriangles << "\n";
  this->Execution.Print(os, indent);
}
