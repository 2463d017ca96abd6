#include "Formats/WeldedFile.h"

#include "Formats/Text.h"

namespace voxelcut
{

WeldedMesh WeldForFile(const std::string& path, const Mesh& mesh, const std::vector<double>& levels)
{
  std::optional<WeldedMesh> welded = Weld(mesh, levels, EndsWith(path, ".stl"), Threads());
  if (!welded)
  {
    throw StlIsTooCoarse();
  }
  return std::move(*welded);
}

void WriteWeldedMesh(
  const std::string& path, const Mesh& mesh, MeshFileOptions options, const Progress& progress)
{
  options.normals = mesh.Has(Attribute::Normals);
  const auto file = OpenMeshFile(path, options);
  if (file->WantsCavities())
  {
    throw InvalidInput("Only a job that starts from the scan knows the cavities that this format "
                       "holds. Write .stl or .ply.");
  }
  file->Start(mesh.HasDoublePoints());
  file->Append(mesh, { {}, mesh.counts }, Threads());
  progress.Report();
  file->Finish({});
}

}
