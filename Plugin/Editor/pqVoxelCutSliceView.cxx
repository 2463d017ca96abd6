#include "pqVoxelCutSliceView.h"

#include "pqVoxelCutSliceCanvas.h"
#include "vtkSMVoxelCutSliceViewProxy.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqObjectBuilder.h>
#include <pqPipelineSource.h>
#include <pqRenderView.h>
#include <pqServer.h>
#include <pqServerManagerModel.h>
#include <pqUndoStack.h>
#include <vtkSMParaViewPipelineControllerWithRendering.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTrace.h>
#include <vtkSMViewLayoutProxy.h>

#include <QTimer>

namespace
{

pqServerManagerModel* model()
{
  return pqApplicationCore::instance()->getServerManagerModel();
}

pqRenderView* spatialView(pqServer* server)
{
  auto* active = qobject_cast<pqRenderView*>(pqActiveObjects::instance().activeView());
  return active ? active : model()->findItems<pqRenderView*>(server).value(0);
}

vtkSMViewProxy* newSliceView(pqPipelineSource* filter, int plane)
{
  const auto view =
    vtk::TakeSmartPointer(filter->proxyManager()->NewProxy("views", "VoxelCutSliceView"));
  vtkNew<vtkSMParaViewPipelineController> controller;
  controller->PreInitializeProxy(view);
  vtkSMPropertyHelper(view, "Filter").Set(filter->getProxy());
  vtkSMPropertyHelper(view, "Plane").Set(plane);
  controller->PostInitializeProxy(view);
  controller->RegisterViewProxy(view);
  return vtkSMViewProxy::SafeDownCast(view);
}

/// The axial slice and the 3D view lie above the two others.
void layOut(pqPipelineSource* filter, pqRenderView* spatial, const std::vector<int>& planes)
{
  using Layout = vtkSMViewLayoutProxy;
  Layout* layout = Layout::FindLayout(spatial->getViewProxy());
  if (!layout || planes.size() < 3)
  {
    for (const int plane : planes)
    {
      vtkNew<vtkSMParaViewPipelineControllerWithRendering>()->AssignViewToLayout(
        newSliceView(filter, plane), layout);
    }
    return;
  }
  const int top = layout->SplitVertical(layout->GetViewLocation(spatial->getViewProxy()), 0.5);
  const int topLeft = layout->SplitHorizontal(top, 0.5);
  const int bottomLeft = layout->SplitHorizontal(top + 1, 0.5);
  layout->SwapCells(topLeft, topLeft + 1);
  for (const int plane : planes)
  {
    vtkNew<vtkSMParaViewPipelineControllerWithRendering>()->AssignViewToLayout(
      newSliceView(filter, plane), layout, plane == 0 ? topLeft : bottomLeft + plane - 1);
  }
}

}

pqVoxelCutSliceView::pqVoxelCutSliceView(
  const QString& group, const QString& name, vtkSMProxy* view, pqServer* server, QObject* parent)
  : pqView("VoxelCutSliceView", group, name, vtkSMViewProxy::SafeDownCast(view), server, parent)
{
  connect(this, &pqView::endRender, this, [this] { this->widget()->update(); });
  // To render would update the filter, which would call for the next render, without end.
  auto* follow = new QTimer(this);
  follow->setSingleShot(true);
  connect(follow, &QTimer::timeout, this,
    [this, follow]
    {
      this->getServer()->isProgressPending() ? follow->start() : this->slices()->FollowPipeline();
      this->widget()->update();
    });
  connect(model(), &pqServerManagerModel::dataUpdated, this,
    [this, follow](pqPipelineSource* source)
    { source->getProxy() == this->slices()->GetFilter() ? follow->start() : void(); });
  connect(model(), &pqServerManagerModel::preSourceRemoved, this,
    [this](pqPipelineSource* source)
    {
      if (source->getProxy() == this->slices()->GetFilter())
      {
        vtkSMPropertyHelper(this->getProxy(), "Filter").RemoveAllValues();
        this->getProxy()->UpdateVTKObjects();
        this->render();
      }
    });
  // Nothing else can be shown here, so the next thing that is applied must go to the 3D view.
  connect(
    &pqActiveObjects::instance(), &pqActiveObjects::sourceChanged, this,
    [this](pqPipelineSource* source)
    {
      pqActiveObjects& active = pqActiveObjects::instance();
      if (source && active.activeView() == this &&
        source->getProxy() != this->slices()->GetFilter())
      {
        active.setActiveView(spatialView(this->getServer()));
      }
    },
    Qt::QueuedConnection);
}

QList<pqVoxelCutSliceView*> pqVoxelCutSliceView::allOf(vtkSMProxy* filter)
{
  QList<pqVoxelCutSliceView*> views;
  for (pqVoxelCutSliceView* view : model()->findItems<pqVoxelCutSliceView*>())
  {
    view->slices()->GetFilter() == filter ? views.append(view) : void();
  }
  return views;
}

void pqVoxelCutSliceView::refreshAllOf(vtkSMProxy* filter)
{
  for (pqVoxelCutSliceView* view : allOf(filter))
  {
    view->refresh();
  }
}

void pqVoxelCutSliceView::share(
  vtkSMProxy* filter, const char* property, const std::vector<double>& values)
{
  for (pqVoxelCutSliceView* view : allOf(filter))
  {
    view->set(property, values);
  }
}

void pqVoxelCutSliceView::showAllOf(pqPipelineSource* filter)
{
  const pqScopedUndoExclude noStep;
  pqServer* server = filter->getServer();
  pqRenderView* spatial = spatialView(server);
  if (!spatial)
  {
    pqObjectBuilder* builder = pqApplicationCore::instance()->getObjectBuilder();
    spatial =
      qobject_cast<pqRenderView*>(builder->createView(pqRenderView::renderViewType(), server));
    builder->addToLayout(spatial);
  }
  std::vector<int> missing = { 0, 1, 2 };
  for (pqVoxelCutSliceView* view : model()->findItems<pqVoxelCutSliceView*>(server))
  {
    vtkSMProxy* proxy = view->getProxy();
    missing.erase(
      std::remove(missing.begin(), missing.end(), vtkSMPropertyHelper(proxy, "Plane").GetAsInt()),
      missing.end());
    if (view->slices()->GetFilter() != filter->getProxy())
    {
      SM_SCOPED_TRACE(PropertiesModified).arg(proxy);
      vtkSMPropertyHelper(proxy, "Filter").Set(filter->getProxy());
      for (const char* name : { "Cursor", "Window", "Zoom", "Pan" })
      {
        proxy->GetProperty(name)->ResetToXMLDefaults();
      }
      proxy->UpdateVTKObjects();
    }
  }
  layOut(filter, spatial, missing);
  vtkNew<vtkSMParaViewPipelineControllerWithRendering>()->Show(
    filter->getSourceProxy(), 1, spatial->getViewProxy());
  const QList<pqVoxelCutSliceView*> views = allOf(filter->getProxy());
  for (pqVoxelCutSliceView* view : views)
  {
    for (const char* name : { "Cursor", "Window", "Level" })
    {
      view->getProxy()->GetProperty(name)->Copy(views.first()->getProxy()->GetProperty(name));
    }
    view->forceRender();
  }
  if (missing.size() == 3 && views.first()->slices()->GetFacts().IsPatient)
  {
    spatial->resetViewDirection(0, 1, 0, 0, 0, 1);
  }
  pqActiveObjects::instance().setActiveView(spatial);
  spatial->render();
}

vtkSMVoxelCutSliceViewProxy* pqVoxelCutSliceView::slices() const
{
  return vtkSMVoxelCutSliceViewProxy::SafeDownCast(this->getProxy());
}

void pqVoxelCutSliceView::set(const char* property, const std::vector<double>& values)
{
  // Looking through the slices is no edit, and would bury the strokes in the list of undos.
  const pqScopedUndoExclude noStep;
  vtkSMPropertyHelper helper(this->getProxy(), property);
  const bool isWhole = this->getProxy()->GetProperty(property)->IsA("vtkSMIntVectorProperty") != 0;
  for (unsigned i = 0; i < values.size(); ++i)
  {
    isWhole ? helper.Set(i, static_cast<int>(values[i])) : helper.Set(i, values[i]);
  }
  this->getProxy()->UpdateVTKObjects();
  this->refresh();
}

void pqVoxelCutSliceView::refresh()
{
  this->slices()->Fetch();
  this->widget()->update();
}

QWidget* pqVoxelCutSliceView::createWidget()
{
  return new pqVoxelCutSliceCanvas(this);
}
