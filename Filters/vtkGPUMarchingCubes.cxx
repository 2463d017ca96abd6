#include "vtkGPUMarchingCubes.h"

#include "vtkVoxelCutDescription.h"
#include "vtkVoxelCutGuard.h"
#include "vtkVoxelCutImageInput.h"
#include "vtkVoxelCutMeshOutput.h"
#include "vtkVoxelCutMeshReport.h"
#include "vtkVoxelCutPiece.h"

#include "Mesh/Subset.h"

#include <vtkDataSetAttributes.h>
#include <vtkErrorCode.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

vtkStandardNewMacro(vtkGPUMarchingCubes);

using voxelcut::Attribute;

struct vtkGPUMarchingCubes::vtkInternals
{
  vtkVoxelCut::ImageInput Input;
  voxelcut::IsosurfaceExtractor Extractor;
  voxelcut::Block SurfaceOnDevice; ///< The last one, for views to draw from.
};

vtkGPUMarchingCubes::vtkGPUMarchingCubes()
  : Internals(std::make_unique<vtkInternals>())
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
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkImageData");
  return 1;
}

int vtkGPUMarchingCubes::RequestUpdateExtent(
  vtkInformation* /*request*/, vtkInformationVector** inputVector, vtkInformationVector* /*output*/)
{
  vtkVoxelCut::RequestPiece(inputVector[0]->GetInformationObject(0),
    this->ImproveTriangles ? voxelcut::ImprovementReach : 0);
  return 1;
}

int vtkGPUMarchingCubes::RequestData(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  vtkImageData* image = vtkImageData::GetData(inInfo);
  vtkPolyData* output = vtkPolyData::GetData(outputVector);
  output->Initialize();
  this->Internals->SurfaceOnDevice.reset();
  this->Execution.Record({}, this);

  const auto work = [&](const voxelcut::Progress& progress)
  {
    const bool isPiece = vtkVoxelCut::IsPiece(inInfo);
    const voxelcut::SpeckFilter specks = vtkVoxelCut::SpeckFilterOf(this);
    const bool survey = this->ComputeReport || specks.DropsAny();
    if (isPiece && survey)
    {
      throw voxelcut::InvalidInput(
        "ComputeReport, KeepLargest, MinimumVolume and FillCavities need the whole "
        "surface. Turn them off, or run in one process; \"voxelcut mesh\" does so at any size.");
    }
    if (isPiece && image->GetNumberOfPoints() == 0)
    {
      return;
    }
    int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
    vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, inputVector, association);
    vtkVoxelCut::ImageInput& input = this->Internals->Input;
    input.Set(this, image, array, association, this->ArrayComponent);

    const bool closed = this->CloseSurface != 0;
    const auto [whole, owned] = vtkVoxelCut::FindRegions(inInfo, image, input, closed);
    const std::array<int, 3> ownedSize = owned.Size();
    if (isPiece && *std::min_element(ownedSize.begin(), ownedSize.end()) < 2)
    {
      return;
    }
    const bool single = this->OutputPointsPrecision == DEFAULT_PRECISION
      ? SinglePrecisionSuffices(input.Geometry, whole)
      : this->OutputPointsPrecision == SINGLE_PRECISION;
    voxelcut::IsosurfaceRequest request;
    request.isovalues.assign(this->GetValues(), this->GetValues() + this->GetNumberOfContours());
    request.region = owned;
    request.geometry = input.Geometry;
    request.structure = static_cast<voxelcut::Structure>(this->AccelerationStructure);
    request.precision = single ? voxelcut::Precision::Single : voxelcut::Precision::Double;
    request.attributes.Set(Attribute::Normals, this->ComputeNormals != 0);
    request.attributes.Set(Attribute::Gradients, this->ComputeGradients != 0);
    request.attributes.Set(Attribute::Scalars, this->ComputeScalars != 0);
    request.attributes.Set(Attribute::Edges, survey);
    request.improve = this->ImproveTriangles != 0;
    vtkVoxelCut::PrepareForOutput(request);
    const bool attributes = this->InterpolateAttributes &&
      image->GetAttributes(vtkDataObject::POINT)->GetNumberOfArrays() +
          image->GetAttributes(vtkDataObject::CELL)->GetNumberOfArrays() >
        1;
    // A piece is improved together with its ghost cells, which are then cut off.
    const bool trim = isPiece && request.improve;
    request.attributes.Set(Attribute::Sources, attributes);
    request.attributes.Set(Attribute::Cells, attributes || trim);
    if (trim)
    {
      request.region = vtkVoxelCut::WithGhosts({ whole, owned }, input, voxelcut::ImprovementReach);
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        request.slab.firstSample[axis] = -whole.first[axis] - (closed ? 1 : 0);
      }
    }

    voxelcut::IsosurfaceExtractor& extractor = this->Internals->Extractor;
    extractor.SetOptions(this->Execution.GetOptions(isPiece));
    voxelcut::Mesh mesh = extractor.Extract(input.Volume, request, progress);
    voxelcut::ExecutionReport report = extractor.Report();
    voxelcut::StageClock clock(report.stages);
    const voxelcut::Threads threads(this->GetNumberOfThreads());
    if (trim)
    {
      KeepCells(mesh, owned);
    }

    output->GetFieldData()->PassData(image->GetFieldData());
    if (survey)
    {
      const auto reports = SurveyMesh(mesh, specks, threads);
      if (this->ComputeReport)
      {
        vtkVoxelCut::AddReports(reports, request.isovalues, output);
        vtkVoxelCut::AddRatios(mesh, threads, output);
      }
      clock.Lap("survey");
    }
    vtkVoxelCut::SetMesh(mesh, output);
    if (this->ComputeScalars)
    {
      vtkVoxelCut::SetScalars(mesh, input.VTKType, input.Array->GetName(), output);
    }
    if (attributes)
    {
      vtkVoxelCut::AddAttributes(mesh, input, image, threads, output);
    }
    vtkVoxelCut::Publish(output, threads);
    this->Internals->SurfaceOnDevice = mesh.deviceStorage;
    this->Execution.Record(report, this);
  };
  this->ErrorCode = vtkVoxelCut::Guard(this, this->Execution.LastError, work);
  if (this->ErrorCode != vtkErrorCode::NoError)
  {
    output->Initialize();
  }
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
