#include "pqVoxelCutActions.h"

#include "pqVoxelCutReaderChoice.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqCoreUtilities.h>
#include <pqFileDialog.h>
#include <pqFiltersMenuReaction.h>
#include <pqLoadDataReaction.h>
#include <pqOutputPort.h>
#include <pqOutputWidget.h>
#include <pqPVApplicationCore.h>
#include <pqPipelineSource.h>
#include <pqServer.h>
#include <pqServerManagerModel.h>
#include <pqSourcesMenuReaction.h>
#include <vtkSMInputProperty.h>
#include <vtkSMProxy.h>
#include <vtkSMSessionProxyManager.h>

namespace
{

/// Null on a server without the plugin.
vtkSMProxy* prototypeOf(const char* group, const char* name)
{
  vtkSMSessionProxyManager* proxies = pqActiveObjects::instance().proxyManager();
  return proxies && proxies->HasDefinition(group, name) ? proxies->GetPrototypeProxy(group, name)
                                                        : nullptr;
}

bool takesActiveSource(const char* filter)
{
  pqOutputPort* port = pqActiveObjects::instance().activePort();
  vtkSMProxy* prototype = prototypeOf("filters", filter);
  if (!prototype || !port || port->getSource()->modifiedState() == pqProxy::UNINITIALIZED)
  {
    return false;
  }
  auto* input = vtkSMInputProperty::SafeDownCast(prototype->GetProperty("Input"));
  input->RemoveAllUncheckedProxies();
  input->AddUncheckedInputConnection(port->getSource()->getProxy(), port->getPortNumber());
  const bool takes = input->IsInDomains() > 0;
  input->RemoveAllUncheckedProxies();
  return takes;
}

/// The panel says so, and the window of messages would cover the view.
void keepFallbackOutOfMessages()
{
  QWidget* window = pqCoreUtilities::mainWidget();
  if (auto* messages = window ? window->findChild<pqOutputWidget*>() : nullptr)
  {
    messages->suppress({ "Running on the CPU." });
  }
}

template <class Condition>
void enableWhile(QAction* action, const Condition& condition)
{
  const auto update = [=] { action->setEnabled(condition()); };
  pqActiveObjects* active = &pqActiveObjects::instance();
  // Queued, because a new server and a first Apply announce themselves before they are complete.
  QObject::connect(active, &pqActiveObjects::serverChanged, action, update, Qt::QueuedConnection);
  QObject::connect(active, &pqActiveObjects::portChanged, action, update, Qt::QueuedConnection);
  QObject::connect(pqApplicationCore::instance()->getServerManagerModel(),
    &pqServerManagerModel::modifiedStateChanged, action, update, Qt::QueuedConnection);
  QObject::connect(active, &pqActiveObjects::dataUpdated, action, update, Qt::QueuedConnection);
  QMetaObject::invokeMethod(action, update, Qt::QueuedConnection);
}

}

pqVoxelCutActions::pqVoxelCutActions(QObject* parent)
  : QActionGroup(parent)
{
  this->setExclusive(false);
  new pqVoxelCutReaderChoice(this);
  QMetaObject::invokeMethod(this, keepFallbackOutOfMessages, Qt::QueuedConnection);
  const auto hasPlugin = [] { return prototypeOf("sources", "ScanReader") != nullptr; };
  QAction* open = this->add("ScanReader", tr("Open Scan..."),
    tr("Open a file or a folder of slices, with its orientation"));
  connect(open, &QAction::triggered,
    []
    {
      const QString path =
        chooseScan(tr("Open a scan: a file, a folder of slices, or any one slice"));
      if (!path.isEmpty())
      {
        pqLoadDataReaction::loadData(
          QStringList{ path }, "sources", "ScanReader", pqActiveObjects::instance().activeServer());
      }
    });
  enableWhile(open, hasPlugin);
  QAction* phantom = this->add(
    "ConcretePhantom", tr("Concrete Phantom"), tr("Make a synthetic CT scan to try things on"));
  connect(phantom, &QAction::triggered,
    [] { pqSourcesMenuReaction::createSource("sources", "ConcretePhantom"); });
  enableWhile(phantom, hasPlugin);
  this->addFilter("GPUMedian", tr("GPU Median"), tr("Take the noise out of a volume"));
  this->addFilter(
    "GPUMarchingCubes", tr("GPU Marching Cubes"), tr("Make a volume's surface at an isovalue"));
  this->addFilter(
    "GPULabelSurfaces", tr("GPU Label Surfaces"), tr("Make smooth surfaces from a label map"));
  this->addFilter("GPUSegmentation", tr("GPU Segmentation"), tr("Segment several named objects"));
  // It has nothing to set before its views open.
  connect(
    this->actions().last(), &QAction::triggered, this,
    [] { pqPVApplicationCore::instance()->applyPipeline(); }, Qt::QueuedConnection);
  this->addFilter("GPUGrabCut", tr("GPU GrabCut"), tr("Cut one object out of a volume"));
  this->addFilter(
    "GPUSimplify", tr("GPU Simplify"), tr("Make a surface lighter, and keep it valid"));
  this->addFilter("GPUMeasure", tr("GPU Measure"), tr("Measure the porosity, and each pore"));
  this->addFilter(
    "GPUThickness", tr("GPU Thickness"), tr("Find the thickness of the solid or of the pores"));
}

QString pqVoxelCutActions::chooseScan(const QString& title)
{
  pqServer* server = pqActiveObjects::instance().activeServer();
  pqFileDialog dialog(server, pqCoreUtilities::mainWidget(), title, QString(), tr("All files (*)"));
  dialog.setObjectName("OpenScanDialog");
  dialog.setFileMode(pqFileDialog::ExistingFilesAndDirectories);
  return dialog.exec() == QDialog::Accepted ? dialog.getSelectedFiles().value(0) : QString();
}

QAction* pqVoxelCutActions::add(const QString& name, const QString& text, const QString& help)
{
  QAction* action = this->addAction(QIcon(":/VoxelCut/" + name + ".svg"), text);
  action->setObjectName("VoxelCut" + name);
  action->setStatusTip(help);
  action->setToolTip(text + ": " + help);
  return action;
}

void pqVoxelCutActions::addFilter(const char* name, const QString& text, const QString& help)
{
  QAction* action = this->add(name, text, help);
  connect(
    action, &QAction::triggered, [=] { pqFiltersMenuReaction::createFilter("filters", name); });
  enableWhile(action, [=] { return takesActiveSource(name); });
}
