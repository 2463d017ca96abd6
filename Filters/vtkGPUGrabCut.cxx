#include "vtkGPUGrabCut.h"

#include "Conversion/vtkVoxelCutGrabCutInput.h"
#include "Pipeline/vtkVoxelCutGrabCutRun.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutScatter.h"
#include "Pipeline/vtkVoxelCutUpdate.h"

#include <vtkCommand.h>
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

  vtkTimeStamp
    SeedsTime; ///< Apart from the filter's own, which says that samples may have changed.
};

namespace
{

const std::vector Products = { vtkVoxelCut::Product::Image, vtkVoxelCut::Product::Surface };

}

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
  return std::max({ this->Superclass::GetMTime(), this->Internals->SeedsTime.GetMTime(),
    this->ColorFunction ? this->ColorFunction->GetMTime() : 0,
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
  this->Internals->SeedsTime.Modified();
  this->InvokeEvent(vtkCommand::ModifiedEvent);
}

void vtkGPUGrabCut::RemoveLastSeed()
{
  if (!this->Internals->Seeds.empty())
  {
    this->Internals->Seeds.pop_back();
    this->Internals->SeedsTime.Modified();
    this->InvokeEvent(vtkCommand::ModifiedEvent);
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
  info->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), port);
  return vtkVoxelCut::AcceptImagesAndGroups(info);
}

int vtkGPUGrabCut::FillOutputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::LeaveTypeToInput(info);
}

vtkTypeBool vtkGPUGrabCut::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT())
    ? vtkVoxelCut::MakeOutputObjects(inputVector[0], outputVector, Products)
    : this->Superclass::ProcessRequest(request, inputVector, outputVector);
}

int vtkGPUGrabCut::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  outputVector->GetInformationObject(1)->Remove(Pipeline::WHOLE_EXTENT());
  return 1;
}

int vtkGPUGrabCut::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return vtkVoxelCut::RequestEverything(this, request, inputVector, outputVector);
}

int vtkGPUGrabCut::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkVoxelCut::ClearOutputs(outputVector);
  this->Execution.Record({}, this);
  this->ObjectVoxelCount = this->NumberOfIterations = 0;
  this->ObjectVolume = this->Energy = 0;
  const vtkVoxelCut::Piece piece(request, outputVector, false);
  const auto work = [&](const voxelcut::Progress& progress)
  {
    vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
    vtkInternals& run = *this->Internals;
    run.Start(this->Execution.GetOptions(piece.Processes.Count() > 1));
    const auto choose = [&](vtkImageData* image)
    {
      int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
      vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, image, association);
      return vtkVoxelCut::CheckedSamples(this, 0, image, array, association);
    };
    const auto segment = [&](const vtkVoxelCut::SplitImage& image, const voxelcut::Progress& part)
    {
      if (vtkInformation* trimapInfo = inputVector[1]->GetInformationObject(0))
      {
        const vtkVoxelCut::Update trimaps(trimapInfo, piece, voxelcut::Everything,
          [&](vtkImageData* trimap)
          { return vtkVoxelCut::TrimapOf(this, trimap, image.OnCells()); });
        run.Segment(image, &Counterpart(image, trimaps.Images(), "trimap"), part);
      }
      else
      {
        run.Segment(image, nullptr, part);
      }
      vtkVoxelCut::KeepSlab(image, piece, inInfo);
    };
    vtkVoxelCut::Update(inInfo, piece, piece.Wanted(inInfo), choose)
      .Run(segment, Products, outputVector, progress);
    this->ObjectVoxelCount = static_cast<vtkIdType>(run.Result.objectVoxels);
    this->ObjectVolume = run.Result.objectVolume;
    this->NumberOfIterations = run.Result.iterations;
    this->Energy = run.Result.energy;
    this->Execution.Record(run.Report, this);
  };
  this->ErrorCode =
    vtkVoxelCut::Guard(this, this->Execution.LastError, this->GetNumberOfThreads(), work);
  piece.Complete(outputVector);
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
  os << indent << "Smoothing: " << this->Smoothing << "\n";
  os << indent << "ImproveTriangles: " << this->ImproveTriangles << "\n";
  this->Execution.Print(os, indent);
}
