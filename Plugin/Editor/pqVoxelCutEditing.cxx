#include "pqVoxelCutEditing.h"

#include "pqVoxelCutSliceView.h"
#include "vtkSMVoxelCutDisplayDefaults.h"
#include "vtkSMVoxelCutSegmentationProxy.h"

#include <pqApplicationCore.h>
#include <pqDataRepresentation.h>
#include <pqPipelineSource.h>
#include <pqProgressManager.h>
#include <pqServer.h>
#include <pqUndoStack.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMTrace.h>
#include <vtkSMUndoStack.h>
#include <vtkSMUndoStackBuilder.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>

namespace
{

/// In milliseconds: surfaces that are this quick come with their edit.
constexpr qint64 Unnoticed = 60;

/// ParaView keeps ten steps, and has no way to ask for more.
struct DeeperUndo : vtkSMUndoStackBuilder
{
  static void applyTo(vtkSMUndoStackBuilder* builder)
  {
    (builder->*&DeeperUndo::UndoStack)->SetStackDepth(100);
  }
};

/// The trace would otherwise repeat the whole property for each stroke.
void trace(vtkSMProxy* proxy, const char* assignment, QByteArray text)
{
  text.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n");
  SM_SCOPED_TRACE(CallMethod).arg(proxy).arg(assignment).arg(text.constData());
}

}

pqVoxelCutEditing* pqVoxelCutEditing::of(pqPipelineSource* filter)
{
  auto* editing = filter->findChild<pqVoxelCutEditing*>();
  return editing ? editing : new pqVoxelCutEditing(filter);
}

pqVoxelCutEditing::pqVoxelCutEditing(pqPipelineSource* filter)
  : QObject(filter)
  , Filter(filter)
  , Proxy(vtkSMVoxelCutSegmentationProxy::SafeDownCast(filter->getProxy()))
{
  this->Rest.setSingleShot(true);
  connect(&this->Rest, &QTimer::timeout, this, &pqVoxelCutEditing::rest);
  this->AfterSlices.setSingleShot(true);
  connect(&this->AfterSlices, &QTimer::timeout, this, &pqVoxelCutEditing::drawSurfacesOfStroke);
  if (pqUndoStack* undos = pqApplicationCore::instance()->getUndoStack())
  {
    DeeperUndo::applyTo(undos->GetUndoStackBuilder());
    // ParaView leaves undos out of a trace, which would then make another label map.
    connect(undos, &pqUndoStack::undone, this, &pqVoxelCutEditing::traceObjects);
    connect(undos, &pqUndoStack::redone, this, &pqVoxelCutEditing::traceObjects);
  }
}

void pqVoxelCutEditing::traceObjects()
{
  for (const char* name : { "Objects", "Edits" })
  {
    if (vtkSMTrace::GetActiveTracer())
    {
      trace(this->Proxy, (std::string(name) + " = ").c_str(),
        vtkSMPropertyHelper(this->Proxy, name).GetAsString());
    }
  }
}

QString pqVoxelCutEditing::apply(const QJsonObject& edit, const QString& title)
{
  const QByteArray text = QJsonDocument(edit).toJson(QJsonDocument::Compact);
  QApplication::setOverrideCursor(Qt::WaitCursor);
  BEGIN_UNDO_SET(title);
  const std::string error = this->Proxy->Edit(text.toStdString());
  END_UNDO_SET();
  QApplication::restoreOverrideCursor();
  if (error.empty() && vtkSMTrace::GetActiveTracer())
  {
    trace(this->Proxy, "Edits += ", text + '\n');
  }
  this->show(edit["tool"].toString());
  return QString::fromStdString(error);
}

QString pqVoxelCutEditing::startFrom(const QString& path)
{
  std::string error;
  BEGIN_UNDO_EXCLUDE();
  const std::string objects = this->Proxy->ObjectsIn(path.toStdString(), error);
  END_UNDO_EXCLUDE();
  if (!objects.empty())
  {
    const pqScopedUndoSet step(tr("Start from a Label Map"));
    this->Proxy->SetState(objects, "");
    this->traceObjects();
  }
  this->drawSurfaces();
  return QString::fromStdString(error);
}

void pqVoxelCutEditing::show(const QString& tool)
{
  if (!std::exchange(this->HasEdited, true))
  {
    for (pqDataRepresentation* display : this->Filter->getRepresentations(1, nullptr))
    {
      vtkSMVoxelCutDisplayDefaults::FollowLabels(display->getProxy());
    }
  }
  pqVoxelCutSliceView::refreshAllOf(this->Proxy);
  if (this->SurfaceTime <= Unnoticed)
  {
    // The slices alone show what the exact brush has done, so they need not wait.
    tool == "paint" || tool == "erase"         ? this->AfterSlices.start()
      : tool == "include" || tool == "exclude" ? this->drawSurfacesOfStroke()
                                               : this->drawSurfaces();
  }
  this->Rest.start(static_cast<int>(std::clamp<qint64>(3 * this->SurfaceTime, 400, 2000)));
}

void pqVoxelCutEditing::postponeSurfaces()
{
  this->Rest.isActive() ? this->Rest.start() : void();
}

void pqVoxelCutEditing::rest()
{
  if (QApplication::mouseButtons() != Qt::NoButton ||
    this->Filter->getServer()->isProgressPending())
  {
    this->Rest.start();
    return;
  }
  const pqScopedUndoExclude noStep;
  this->Proxy->Settle();
  this->drawSurfaces();
}

void pqVoxelCutEditing::drawSurfaces()
{
  QElapsedTimer clock;
  clock.start();
  this->Filter->updatePipeline();
  this->Filter->renderAllViews(true);
  this->SurfaceTime = clock.elapsed();
}

/// They are as quick as the last, and the progress bar would have the whole window drawn again.
void pqVoxelCutEditing::drawSurfacesOfStroke()
{
  if (!this->Filter->getServer()->isProgressPending())
  {
    pqProgressManager* progress = pqApplicationCore::instance()->getProgressManager();
    progress->lockProgress(this);
    this->drawSurfaces();
    progress->unlockProgress(this);
  }
}
