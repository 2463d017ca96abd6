#include "vtkGPUGrabCut.h"

#include "vtkVoxelCutArrays.h"
#include "vtkVoxelCutGrabCutInput.h"
#include "vtkVoxelCutGuard.h"
#include "vtkVoxelCutImageInput.h"
#include "vtkVoxelCutMeshOutput.h"
#include "vtkVoxelCutPiece.h"

#include "Segmentation/Outline.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMatrix3x3.h>
#include <vtkObjectFactory.h>
#include <vtkPiecewiseFunction.h>
#include <vtkPolyData.h>
#include <vtkScalarsToColors.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <cmath>

vtkStandardNewMacro(vtkGPUGrabCut);

using Pipeline = vtkStreamingDemandDrivenPipeline;

struct vtkGPUGrabCut::vtkInternals
{
  std::vector<voxelcut::Seed> Seeds;
  vtkVoxelCut::ImageInput Input;
  vtkVoxelCut::ImageInput Trimap;
  voxelcut::GrabCut Cutter;
  voxelcut::IsosurfaceExtractor Extractor;
  std::uint64_t Surfaces = 0;

  void AddMask(const voxelcut::GrabCutImage& image, const voxelcut::Segmentation& result,
    bool withAlpha, const voxelcut::Threads& threads, vtkImageData* output) const
  {
    vtkDataSetAttributes* arrays =
      output->GetAttributes(this->Input.OnCells ? vtkDataObject::CELL : vtkDataObject::POINT);
    const auto count = static_cast<vtkIdType>(image.volume.SampleCount());
    const auto mask = vtkVoxelCut::Allocate(VTK_UNSIGNED_CHAR, "Mask", 1, count);
    auto* values = static_cast<std::uint8_t*>(vtkVoxelCut::Values(mask));
    PasteMask(result, image.volume.size, values, threads);
    if (withAlpha)
    {
      const auto alpha = vtkVoxelCut::Allocate(VTK_FLOAT, "Alpha", 1, count);
      voxelcut::ComputeAlpha(
        image, result, values, static_cast<float*>(vtkVoxelCut::Values(alpha)), threads);
      arrays->AddArray(alpha);
    }
    arrays->AddArray(mask);
  }

  void MakeSurface(const voxelcut::GrabCutImage& image, const voxelcut::Segmentation& result,
    const voxelcut::Threads& threads, vtkPolyData* output)
  {
    const voxelcut::SurfaceField field = MakeSurfaceField(result, image.volume.size, threads);
    voxelcut::IsosurfaceRequest request;
    request.isovalues = { voxelcut::SurfaceField::Isovalue };
    request.region = voxelcut::WholeRegion(field.region.Size(), true);
    request.geometry = image.geometry;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      request.geometry.firstIndex[axis] += field.region.first[axis];
    }
    request.offsets = vtkVoxelCut::NeedsOffsets();
    const voxelcut::Volume volume = { field.values.data(), voxelcut::ScalarType::UInt8,
      field.region.Size(), 1, { ++this->Surfaces, 0 } };
    vtkVoxelCut::SetMesh(this->Extractor.Extract(volume, request), request, output);
  }
};

vtkGPUGrabCut::vtkGPUGrabCut()
  : Internals(std::make_unique<vtkInternals>())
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
  vtkInternals& internals = *this->Internals;

  const auto work = [&](const voxelcut::Progress& progress)
  {
    if (vtkVoxelCut::IsPiece(inputVector[0]->GetInformationObject(0)))
    {
      throw voxelcut::InvalidInput(
        "GrabCut needs the whole volume at once. Run it in one process.");
    }
    int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
    vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, inputVector, association);
    internals.Input.Set(this, input, array, association, this->ArrayComponent);
    voxelcut::GrabCutImage image = { internals.Input.Volume, 1, internals.Input.Geometry,
      vtkVoxelCut::TransferFunctionOf(this) };
    const int components = image.volume.stride;
    if (this->ComponentsAsColor && this->ArrayComponent == 0 && image.transfer.rgba.empty() &&
      (components == 3 || components == 4))
    {
      image.channels = components;
    }

    voxelcut::GrabCutRequest request = { static_cast<voxelcut::GrabCutModel>(this->Model),
      this->SmoothnessFactor, vtkVoxelCut::BoxOf(this, internals.Input), internals.Seeds,
      std::nullopt };
    if (vtkImageData* trimap = vtkImageData::GetData(inputVector[1]))
    {
      vtkVoxelCut::ReadTrimap(this, trimap, internals.Input, internals.Trimap);
      request.trimap = internals.Trimap.Volume;
    }
    voxelcut::ExecutionOptions options = this->Execution.GetOptions();
    internals.Cutter.SetOptions(options);
    const voxelcut::Segmentation result =
      internals.Cutter.Segment(image, request, progress.Part(0, 0.95));

    // Assembled aside, so that a failure leaves the outputs empty.
    voxelcut::ExecutionReport report = internals.Cutter.Report();
    voxelcut::StageClock clock(report.stages);
    const voxelcut::Threads threads(options.threads);
    vtkNew<vtkImageData> masked;
    masked->ShallowCopy(input);
    internals.AddMask(image, result, this->ComputeAlpha != 0, threads, masked);
    clock.Lap("mask");
    if (this->ComputeSurface)
    {
      // The surface gets what the graph has left of the limit, and the CPU if that is too little.
      const bool onGpu = report.backend == voxelcut::Backend::Cuda;
      options.backend = onGpu ? voxelcut::Backend::Automatic : voxelcut::Backend::Cpu;
      options.deviceMemoryLimit -=
        options.deviceMemoryLimit > report.memory.volume ? report.memory.volume : 0;
      internals.Extractor.SetOptions(options);
      internals.MakeSurface(image, result, threads, surface);
      const voxelcut::MemoryPeaks& peaks = internals.Extractor.Report().memory;
      report.memory.scratch += peaks.volume + peaks.scratch;
      report.memory.result += peaks.result;
      clock.Lap("surface");
    }
    output->ShallowCopy(masked);

    const double* spacing = input->GetSpacing();
    this->ObjectVoxelCount = static_cast<vtkIdType>(result.objectVoxels);
    this->ObjectVolume = static_cast<double>(result.objectVoxels) *
      std::abs(spacing[0] * spacing[1] * spacing[2] * input->GetDirectionMatrix()->Determinant());
    this->NumberOfIterations = result.iterations;
    this->Energy = result.energy;
    this->Execution.Record(report, this);
    if (result.objectVoxels == 0)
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
  print("BoxExtent", this->BoxExtent);
  print("BoxPosition", this->BoxPosition);
  print("BoxLength", this->BoxLength);
  print("BoxRotation", this->BoxRotation);
  os << indent << "NumberOfSeeds: " << this->GetNumberOfSeeds() << "\n";
  os << indent << "ComponentsAsColor: " << this->ComponentsAsColor << "\n";
  os << indent << "ArrayComponent: " << this->ArrayComponent << "\n";
  os << indent << "ComputeAlpha: " << this->ComputeAlpha << "\n";
  os << indent << "ComputeSurface: " << this->ComputeSurface << "\n";
  this->Execution.Print(os, indent);
}
