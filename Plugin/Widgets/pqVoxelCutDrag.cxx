#include "pqVoxelCutDrag.h"

#include <pqApplicationCore.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>
#include <pqUndoStack.h>
#include <pqView.h>
#include <vtkPVGeneralSettings.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMViewProxy.h>

#include <QWidget>

#include <utility>

pqVoxelCutDrag::pqVoxelCutDrag(pqPipelineSource* source, vtkSMProperty* property)
  : Source(source)
  , Property(property)
{
  this->Timer.setSingleShot(true);
  QObject::connect(&this->Timer, &QTimer::timeout, [this] { this->drawLatest(); });
}

bool pqVoxelCutDrag::isPossible() const
{
  return vtkPVGeneralSettings::GetInstance()->GetAutoApply() &&
    this->Source->modifiedState() != pqProxy::UNINITIALIZED;
}

void pqVoxelCutDrag::show(const std::vector<double>& values)
{
  if (!this->Start)
  {
    this->Start = vtkSMPropertyHelper(this->Property).GetDoubleArray();
  }
  this->Latest = values;
  // The timer fires once Qt has handed out the mouse's waiting moves.
  if (!this->Timer.isActive())
  {
    this->Timer.start(vtkPVGeneralSettings::GetInstance()->GetAutoApplyDelay());
  }
}

bool pqVoxelCutDrag::stop()
{
  this->Timer.stop();
  return this->Start.has_value();
}

void pqVoxelCutDrag::rewind()
{
  if (const auto start = std::exchange(this->Start, std::nullopt))
  {
    this->set(*start);
  }
}

void pqVoxelCutDrag::set(const std::vector<double>& values)
{
  const pqScopedUndoExclude noStep;
  vtkSMPropertyHelper(this->Property).Set(values.data(), static_cast<unsigned>(values.size()));
  this->Source->getProxy()->UpdateVTKObjects();
}

void pqVoxelCutDrag::drawLatest()
{
  this->set(this->Latest);
  for (pqView* view : pqApplicationCore::instance()->getServerManagerModel()->findItems<pqView*>())
  {
    if (view->getViewProxy()->GetNeedsUpdate() && view->widget()->isVisible())
    {
      view->forceRender();
    }
  }
}
