#include "pqVoxelCutSeedMarks.h"

#include "pqVoxelCutVersions.h"

#include <pqRenderView.h>
#include <vtkCellArray.h>
#include <vtkMath.h>
#include <vtkPVRenderView.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>
#include <vtkSMProxy.h>
#include <vtkUnsignedCharArray.h>

#include <cmath>

pqVoxelCutSeedMarks::pqVoxelCutSeedMarks(pqRenderView* view)
  : Renderer(vtkPVRenderView::SafeDownCast(view->getProxy()->GetClientSideObject())
               ->GetNonCompositedRenderer())
{
  this->Mapper->SetInputData(vtkNew<vtkPolyData>());
  this->Actor->SetMapper(this->Mapper);
  this->Actor->PickableOff();
  this->Actor->GetProperty()->LightingOff();
  this->Actor->GetProperty()->SetLineWidth(2);
  this->Renderer->AddActor(this->Actor);
}

pqVoxelCutSeedMarks::~pqVoxelCutSeedMarks()
{
  if (this->Renderer)
  {
    this->Renderer->RemoveActor(this->Actor);
  }
}

void pqVoxelCutSeedMarks::draw(const pqVoxelCutFrame& frame, const pqVoxelCutSeeds& seeds,
  const std::optional<pqVoxelCutSeed>& ring)
{
  constexpr int Corners = 24;
  vtkNew<vtkPolyData> marks;
  vtkNew<vtkPoints> points;
  vtkNew<vtkCellArray> discs;
  vtkNew<vtkCellArray> rings;
  vtkNew<vtkUnsignedCharArray> colors;
  colors->SetNumberOfComponents(3);
  const vtkVector3d normal = frame.normal();
  const vtkVector3d across = frame.Across.Normalized();
  const vtkVector3d up = normal.Cross(across);
  const auto addCircle = [&](const pqVoxelCutSeed& seed, vtkCellArray* cells, int corners)
  {
    const double height = (seed.Position - frame.Corner).Dot(normal);
    const double least = frame.diagonal() / 1000;
    const double reach = std::max(seed.Radius, least);
    if (std::abs(height) >= reach)
    {
      return;
    }
    const double radius = std::sqrt(reach * reach - height * height);
    for (const double lift : { -2 * least, 2 * least })
    {
      cells->InsertNextCell(corners);
      for (int corner = 0; corner < corners; ++corner)
      {
        const double angle = 2 * vtkMath::Pi() * corner / Corners;
        const vtkVector3d point = seed.Position + normal * (lift - height) +
          (across * std::cos(angle) + up * std::sin(angle)) * radius;
        cells->InsertCellPoint(points->InsertNextPoint(point.GetData()));
        seed.Object ? colors->InsertNextTuple3(255, 220, 0)
                    : colors->InsertNextTuple3(40, 120, 255);
      }
    }
  };
  for (const pqVoxelCutSeed& seed : seeds)
  {
    addCircle(seed, discs, Corners);
  }
  if (ring)
  {
    addCircle(*ring, rings, Corners + 1);
  }
  marks->SetPoints(points);
  marks->SetPolys(discs);
  marks->SetLines(rings);
  marks->GetPointData()->SetScalars(colors);
  this->Mapper->SetInputData(marks);
}
