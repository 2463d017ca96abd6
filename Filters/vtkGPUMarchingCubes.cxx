#include "vtkGPUMarchingCubes.h"

#include "vtkVoxelCutGuard.h"
#include "vtkVoxelCutImageInput.h"
#include "vtkVoxelCutMeshOutput.h"
#include "vtkVoxelCutPiece.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

vtkStandardNewMacro(vtkGPUMarchingCubes);

struct vtkGPUMarchingCubes::vtkInternals
{
  vtkVoxelCut::ImageInput Input;
  voxelcut::IsosurfaceExtractor Extractor;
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
  vtkVoxelCut::RequestPiece(inputVector[0]->GetInformationObject(0));
  return 1;
}

int vtkGPUMarchingCubes::RequestData(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  vtkImageData* image = vtkImageData::GetData(inInfo);
  vtkPolyData* output = vtkPolyData::GetData(outputVector);
  output->Initialize();
  this->Execution.Record({}, this);

  const auto work = [&](const voxelcut::Progress& progress)
  {
    const bool isPiece = vtkVoxelCut::IsPiece(inInfo);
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
    request.normals = this->ComputeNormals != 0;
    request.gradients = this->ComputeGradients != 0;
    request.scalars = this->ComputeScalars != 0;
    request.offsets = vtkVoxelCut::NeedsOffsets();
    request.sources = this->InterpolateAttributes &&
      image->GetAttributes(vtkDataObject::POINT)->GetNumberOfArrays() +
          image->GetAttributes(vtkDataObject::CELL)->GetNumberOfArrays() >
        1;

    voxelcut::IsosurfaceExtractor& extractor = this->Internals->Extractor;
    extractor.SetOptions(this->Execution.GetOptions(isPiece));
    const voxelcut::Mesh mesh = extractor.Extract(input.Volume, request, progress);

    // Assembled aside, so that a failure leaves the output empty.
    vtkNew<vtkPolyData> surface;
    vtkVoxelCut::SetMesh(mesh, request, surface);
    if (request.scalars)
    {
      vtkVoxelCut::SetScalars(mesh, input.VTKType, input.Array->GetName(), surface);
    }
    if (request.sources)
    {
      vtkVoxelCut::AddAttributes(
        mesh, input, image, voxelcut::Threads(this->GetNumberOfThreads()), surface);
    }
    surface->GetFieldData()->PassData(image->GetFieldData());
    output->ShallowCopy(surface);
    this->Execution.Record(extractor.Report(), this);
  };
  this->ErrorCode = vtkVoxelCut::Guard(this, this->Execution.LastError, work);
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
  os << indent << "OutputPointsPrecision: " << this->OutputPointsPrecision << "\n";
  os << indent << "AccelerationStructure: " << this->GetAccelerationStructureAsString() << "\n";
  this->Execution.Print(os, indent);
}
