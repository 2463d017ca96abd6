#include "vtkSurfaceWriter.h"

#include "Conversion/vtkVoxelCutLabels.h"
#include "Conversion/vtkVoxelCutMeshInput.h"

#include "Formats/Meshes/MeshFiles.h"

#include <vtkCellData.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>

vtkStandardNewMacro(vtkSurfaceWriter);

namespace
{

voxelcut::WeldedMesh Welded(vtkPolyData* surface, vtkVoxelCut::MeshInput& input, const char* path)
{
  const voxelcut::Mesh& mesh = input.Mesh;
  if (vtkDataArray* normals = surface->GetPointData()->GetNormals();
      normals && normals->GetDataType() == VTK_FLOAT)
  {
    input.Add(voxelcut::Attribute::Normals, normals);
  }
  vtkDataArray* isovalues = surface->GetPointData()->GetScalars();
  std::vector<double> levels(isovalues ? mesh.counts.points : 0);
  for (std::size_t i = 0; i < levels.size(); ++i)
  {
    levels[i] = isovalues->GetComponent(static_cast<vtkIdType>(i), 0);
  }
  return WeldForFile(path, mesh, levels);
}

}

int vtkSurfaceWriter::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkPolyData");
  return 1;
}

void vtkSurfaceWriter::WriteFile(vtkInformation* inInfo, const voxelcut::Progress& progress)
{
  this->CheckMayWrite();
  vtkPolyData* surface = vtkPolyData::GetData(inInfo);
  vtkVoxelCut::MeshInput input(surface);
  if (input.Mesh.counts.triangles == 0)
  {
    throw voxelcut::InvalidInput("The surface is empty. Check its source.");
  }
  const auto [mesh, sourcePoints] = Welded(surface, input, this->GetFileName());
  progress.Report(1, 2);

  voxelcut::MeshFileOptions options;
  options.text = this->FileType == FILE_TYPE_ASCII;
  // One label's own surface has no sides, but is listed.
  options.labels = vtkVoxelCut::ListedLabels(surface);
  options.labels.resize(options.labels.size() == 1 ? 1 : 0);
  if (mesh.Has(voxelcut::Attribute::Sides))
  {
    options.labels =
      DescribeLabels(mesh, vtkVoxelCut::LabelTablesOf(nullptr, surface->GetFieldData())[0]);
  }
  std::vector<std::uint8_t> colours;
  int place = vtkDataObject::FIELD_ASSOCIATION_NONE;
  vtkAbstractArray* array = this->EnableColoring && this->LookupTable
    ? this->GetInputAbstractArrayToProcess(0, surface, place)
    : nullptr;
  // Label surfaces bring their colours with them.
  auto* own = vtkUnsignedCharArray::SafeDownCast(surface->GetCellData()->GetScalars());
  if (own && own->GetNumberOfComponents() == 3 && (!array || array == own))
  {
    options.colours = { own->GetPointer(0), 3, true };
  }
  else if (array && (place == vtkDataObject::POINT || place == vtkDataObject::CELL))
  {
    const auto rgba =
      vtk::TakeSmartPointer(this->LookupTable->MapScalars(array, VTK_COLOR_MODE_MAP_SCALARS, -1));
    const bool onTriangles = place == vtkDataObject::CELL;
    const int channels = this->EnableAlpha ? 4 : 3;
    for (std::size_t i = 0; i < (onTriangles ? mesh.counts.triangles : mesh.counts.points); ++i)
    {
      const std::uint8_t* colour = rgba->GetPointer(0) + 4 * (onTriangles ? i : sourcePoints[i]);
      colours.insert(colours.end(), colour, colour + channels);
    }
    options.colours = { colours.data(), channels, onTriangles };
  }

  WriteMesh(this->GetFileName(), mesh, options, progress);
}

void vtkSurfaceWriter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileType: " << this->FileType << "\n";
  os << indent << "EnableColoring: " << this->EnableColoring << "\n";
  os << indent << "EnableAlpha: " << this->EnableAlpha << "\n";
}
