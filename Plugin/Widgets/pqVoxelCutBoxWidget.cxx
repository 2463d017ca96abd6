#include "pqVoxelCutBoxWidget.h"

#include "pqVoxelCutVersions.h"
#include "vtkPVImageAxesInformation.h"

#include <pqApplicationCore.h>
#include <pqObjectBuilder.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>
#include <vtkBoxRepresentation.h>
#include <vtkPVDataInformation.h>
#include <vtkProperty.h>
#include <vtkSMNewWidgetRepresentationProxy.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>
#include <vtkTransform.h>

#include <QAbstractButton>

#include <algorithm>
#include <array>
#include <cmath>

namespace
{

using Sides = std::array<vtkVector3d, 3>;

/// The same sides, ordered and turned to lie as near to x, y and z as they can.
Sides nearestToWorldAxes(Sides sides)
{
  for (int axis = 0; axis < 3; ++axis)
  {
    const auto isFarther = [=](const vtkVector3d& a, const vtkVector3d& b)
    { return std::abs(a.Normalized()[axis]) < std::abs(b.Normalized()[axis]); };
    std::swap(sides[axis], *std::max_element(sides.begin() + axis, sides.end(), isFarther));
    const double along = axis < 2 ? sides[axis][axis] : sides[0].Cross(sides[1]).Dot(sides[2]);
    sides[axis] = sides[axis] * (along < 0 ? -1 : 1);
  }
  return sides;
}

vtkVector3d degreesOf(const Sides& sides)
{
  vtkNew<vtkMatrix4x4> rotation;
  for (int i = 0; i < 9; ++i)
  {
    rotation->SetElement(i / 3, i % 3, sides[i % 3].Normalized()[i / 3]);
  }
  vtkVector3d degrees;
  vtkTransform::GetOrientation(degrees.GetData(), rotation);
  return degrees;
}

}

pqVoxelCutBoxWidget::pqVoxelCutBoxWidget(
  vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent)
  : pqBoxPropertyWidget(proxy, group, parent)
{
  // The widget scales these bounds, so that its scale is the box's length.
  const double unit[6] = { 0, 1, 0, 1, 0, 1 };
  vtkSMPropertyHelper(this->widgetProxy(), "PlaceWidget").Set(unit, 6);
  this->widgetProxy()->UpdateVTKObjects();
  // Its unseen face would count as translucent, and make depth peeling drop the mask's overlay.
  if (auto* box = vtkBoxRepresentation::SafeDownCast(
        this->widgetProxy()->GetRepresentationProxy()->GetClientSideObject()))
  {
    box->GetFaceProperty()->SetRepresentationToWireframe();
    box->GetFaceProperty()->SetOpacity(1);
  }
  if (auto* button = this->findChild<QAbstractButton*>("resetBounds"))
  {
    button->disconnect(SIGNAL(clicked(bool)));
    button->show();
    button->setText(tr("Put the box in the middle"));
    connect(button, &QAbstractButton::clicked, this, &pqVoxelCutBoxWidget::centre);
  }
  // Only a filter from a menu gets a box. One from a script or a state may do without.
  const auto centreIfNew = [this](pqPipelineSource* source)
  {
    if (source && source->getProxy() == this->proxy() &&
      source->modifiedState() == pqProxy::UNINITIALIZED)
    {
      this->centre();
    }
  };
  pqApplicationCore* core = pqApplicationCore::instance();
  connect(core->getObjectBuilder(), &pqObjectBuilder::filterCreated, this, centreIfNew);
  centreIfNew(core->getServerManagerModel()->findItem<pqPipelineSource*>(proxy));
}

void pqVoxelCutBoxWidget::centre()
{
  const vtkSMPropertyHelper input(this->proxy(), "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  vtkNew<vtkPVImageAxesInformation> image;
  image->SetPort(static_cast<int>(input.GetOutputPort()));
  source->GatherInformation(image);
  const double* toWorld = image->GetIndexToWorld();
  if (toWorld[15] == 0)
  {
    return;
  }
  const int* extent = source->GetDataInformation(input.GetOutputPort())->GetExtent();
  vtkVector3d middle(toWorld[3], toWorld[7], toWorld[11]);
  Sides sides;
  for (int axis = 0; axis < 3; ++axis)
  {
    const vtkVector3d step(toWorld[axis], toWorld[4 + axis], toWorld[8 + axis]);
    const double steps = extent[2 * axis + 1] - extent[2 * axis];
    middle = middle + step * (extent[2 * axis] + steps / 2);
    sides[axis] = step * (std::max(steps, 1.0) / 2);
  }
  this->place(middle, sides);
}

void pqVoxelCutBoxWidget::enclose(const pqVoxelCutTools& tools, const voxelcut::Region& voxels)
{
  Sides sides;
  pqVoxelCutPoint middle{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    middle[axis] = (voxels.first[axis] + voxels.last[axis]) / 2.0;
    sides[axis] = vtkVector3d(tools.facts().Columns[axis].data()) * voxels.Size()[axis];
  }
  vtkSMUncheckedPropertyHelper(this->proxy(), "UseBox").Set(1);
  vtkSMUncheckedPropertyHelper(this->proxy(), "BoxExtent")
    .Set(ToExtent(voxelcut::Nothing).data(), 6);
  this->place(tools.toWorld(middle), sides);
}

voxelcut::Region pqVoxelCutBoxWidget::enclosedBy(vtkSMProxy* filter, const pqVoxelCutTools& tools)
{
  const auto numbers = [=](const char* name)
  { return vtkVector3d(vtkSMPropertyHelper(filter, name).GetDoubleArray().data()); };
  const voxelcut::Region extent =
    voxelcut::ToRegion(vtkSMPropertyHelper(filter, "BoxExtent").GetIntArray().data());
  if (vtkSMPropertyHelper(filter, "UseBox").GetAsInt() == 0 || IsEmpty(tools.facts().Samples))
  {
    return voxelcut::Nothing;
  }
  if (!IsEmpty(extent) || numbers("BoxLength").Norm() == 0)
  {
    return Shared(extent, tools.facts().Samples);
  }
  vtkNew<vtkTransform> box;
  box->Translate(numbers("BoxPosition").GetData());
  box->RotateZ(numbers("BoxRotation")[2]);
  box->RotateX(numbers("BoxRotation")[0]);
  box->RotateY(numbers("BoxRotation")[1]);
  box->Scale(numbers("BoxLength").GetData());
  voxelcut::Region voxels = { voxelcut::Everything.last, voxelcut::Everything.first };
  voxelcut::ForVoxels(voxelcut::AllOf({ 2, 2, 2 }),
    [&](const voxelcut::Index3& corner)
    {
      const pqVoxelCutPoint point =
        tools.toPoint(vtkVector3d(box->TransformDoublePoint(corner[0], corner[1], corner[2])));
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        const double index = std::clamp(point[axis], -1e9, 1e9);
        voxels.first[axis] =
          std::min(voxels.first[axis], static_cast<int>(std::ceil(index - 1e-6)));
        voxels.last[axis] = std::max(voxels.last[axis], static_cast<int>(std::floor(index + 1e-6)));
      }
    });
  return Shared(voxels, tools.facts().Samples);
}

void pqVoxelCutBoxWidget::place(const vtkVector3d& middle, Sides sides)
{
  sides = nearestToWorldAxes(sides);
  const auto set = [&](const char* name, const vtkVector3d& values)
  {
    // Adding zero turns -0 into 0.
    vtkSMUncheckedPropertyHelper(this->proxy(), name).Set((values + vtkVector3d(0.0)).GetData(), 3);
  };
  set("BoxPosition", middle - (sides[0] + sides[1] + sides[2]) * 0.5);
  set("BoxLength", { sides[0].Norm(), sides[1].Norm(), sides[2].Norm() });
  set("BoxRotation", degreesOf(sides));
  Q_EMIT this->changeAvailable();
  this->render();
}
