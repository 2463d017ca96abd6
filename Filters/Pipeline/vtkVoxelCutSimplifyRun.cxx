#include "Pipeline/vtkVoxelCutSimplifyRun.h"

#include "Conversion/vtkVoxelCutDescription.h"
#include "Conversion/vtkVoxelCutMeshInput.h"
#include "Conversion/vtkVoxelCutMeshOutput.h"
#include "Conversion/vtkVoxelCutMeshReport.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "vtkGPUSimplify.h"

#include "LabelSurfaces/LabelReport.h"

#include <vtkAppendPolyData.h>
#include <vtkCellData.h>
#include <vtkPolyData.h>

#include <optional>

namespace vtkVoxelCut
{
namespace
{

struct Figures
{
  vtkIdType TriangleCount;
  double Distance;
};

/// With the first one's field data, and without ghost cells.
vtkSmartPointer<vtkPolyData> Joined(const std::vector<vtkSmartPointer<vtkDataObject>>& pieces)
{
  std::vector<vtkSmartPointer<vtkPolyData>> surfaces;
  for (vtkDataObject* piece : pieces)
  {
    vtkSmartPointer<vtkPolyData> surface = vtkPolyData::SafeDownCast(piece);
    if (!piece || piece->GetNumberOfElements(vtkDataObject::CELL) == 0)
    {
      continue;
    }
    if (!surface)
    {
      throw voxelcut::InvalidInput(voxelcut::Message(
        "It is a ", piece->GetClassName(), ", and no surface. Apply Extract Surface first."));
    }
    if (surface->HasAnyGhostCells())
    {
      surface = vtkSmartPointer<vtkPolyData>::New();
      surface->DeepCopy(piece);
      surface->RemoveGhostCells();
    }
    surfaces.push_back(surface);
  }
  if (surfaces.size() < 2)
  {
    return surfaces.empty() ? vtkSmartPointer<vtkPolyData>::New() : surfaces.front();
  }
  vtkNew<vtkAppendPolyData> append;
  for (vtkPolyData* surface : surfaces)
  {
    append->AddInputData(surface);
  }
  append->Update();
  append->GetOutput()->GetFieldData()->ShallowCopy(surfaces.front()->GetFieldData());
  return append->GetOutput();
}

/// The porosity and the cavities that the input has are the scan's, and stay.
void AddReport(const voxelcut::Mesh& mesh, bool withRatios, vtkPolyData* output)
{
  const voxelcut::Threads threads;
  std::vector<voxelcut::ReportColumn> columns = ReportOnAny(mesh, threads);
  const bool hasPores = output->GetFieldData()->HasArray("ClosedPorosity") != 0;
  const auto isKept = [&](const voxelcut::ReportColumn& column)
  { return hasPores && DescribesCavities(column); };
  columns.erase(std::remove_if(columns.begin(), columns.end(), isKept), columns.end());
  AddColumns(columns, output->GetFieldData());
  if (withRatios)
  {
    AddRatios(mesh, threads, output);
  }
}

}

void SimplifyRun::Start(const voxelcut::ExecutionOptions& options)
{
  this->Simplifier.SetOptions(options);
  this->SurfaceOnDevice.reset();
  this->Report = {};
  this->TriangleCount = 0;
  this->Distance = 0;
}

vtkSmartPointer<vtkPolyData> SimplifyRun::Simplify(
  vtkPolyData* input, const voxelcut::Progress& progress)
{
  vtkGPUSimplify* filter = this->Filter;
  voxelcut::SimplifySettings settings;
  settings.limits = { filter->GetTriangles(), filter->GetTolerance(), filter->GetLongestEdge() };
  settings.attributes.Set(voxelcut::Attribute::Normals, filter->GetComputeNormals() != 0);
  settings.origins = HasArraysToCarry(input);
  PrepareForOutput(settings);
  const MeshInput given(input);
  const voxelcut::Simplified light = this->Simplifier.Run(given.Mesh, settings, progress);
  this->SurfaceOnDevice = light.mesh.deviceStorage;
  this->Report.Include(light.execution);
  this->TriangleCount += static_cast<vtkIdType>(light.mesh.counts.triangles);
  this->Distance = std::max(this->Distance, light.figures.distance);
  Warn(filter, light.figures.warning);

  auto output = vtkSmartPointer<vtkPolyData>::New();
  SetMesh(light.mesh, output);
  CarryArrays(light, input, output);
  vtkFieldData* fields = input->GetFieldData();
  output->GetFieldData()->PassData(fields);
  AddColumns({ voxelcut::DistanceColumn(light.figures.distance) }, output->GetFieldData());
  const bool withRatios =
    filter->GetComputeReport() || input->GetCellData()->HasArray("RadiiRatio");
  if (withRatios || fields->HasArray("WorstRadiiRatio") || fields->HasArray("LabelTriangles"))
  {
    AddReport(light.mesh, withRatios, output);
  }
  return output;
}

void SimplifyRun::Update(vtkDataObject* input, const Ranks& ranks, vtkDataObject* output,
  const voxelcut::Progress& progress)
{
  const Blocks blocks(input, ranks);
  const std::optional<voxelcut::Note> failure = blocks.ForEach(progress,
    [&](const Block& block, const voxelcut::Progress& share)
    {
      std::vector<vtkSmartPointer<vtkDataObject>> pieces;
      pieces.reserve(block.Leaves.size());
      for (const Leaf* leaf : block.Leaves)
      {
        pieces.emplace_back(leaf->Data);
      }
      // The first rank that has a place for the result.
      const std::vector<std::size_t> places = ranks.Joined(std::vector{ pieces.size() });
      const auto leader = static_cast<int>(
        std::find_if(places.begin(), places.end(), [](std::size_t count) { return count > 0; }) -
        places.begin());
      if (leader == ranks.Count())
      {
        return;
      }
      vtkSmartPointer<vtkPolyData> own;
      ranks.Together([&] { own = Joined(pieces); });
      pieces = ranks.Gathered(own, leader);
      ranks.Together(
        [&]
        {
          if (ranks.Own() == leader)
          {
            block.Leaves.front()->Outputs[0] = this->Simplify(Joined(pieces), share);
          }
        });
    });
  blocks.Fill(0, output);
  for (const auto& [count, distance] :
    ranks.Joined(std::vector{ Figures{ std::exchange(this->TriangleCount, 0), this->Distance } }))
  {
    this->TriangleCount += count;
    this->Distance = std::max(this->Distance, distance);
  }
  if (failure)
  {
    throw voxelcut::Error(*failure);
  }
}

}
