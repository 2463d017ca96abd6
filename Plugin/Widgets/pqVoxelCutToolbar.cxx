#include "pqVoxelCutToolbar.h"

#include "pqVoxelCutActions.h"

#include <pqApplicationCore.h>
#include <pqSettings.h>

#include <QMainWindow>
#include <QTimer>

pqVoxelCutToolbar::pqVoxelCutToolbar(QWidget* parent)
  : QToolBar("VoxelCut", parent)
{
  this->setObjectName("VoxelCutToolbar");
  this->addActions((new pqVoxelCutActions(this))->actions());
  // ParaView puts it at the end of a full row, where its buttons are hidden. It moves to the last
  // row once, and after that stays where the user leaves it.
  QTimer::singleShot(0, this,
    [this]
    {
      pqSettings* settings = pqApplicationCore::instance()->settings();
      auto* window = qobject_cast<QMainWindow*>(this->parentWidget());
      if (window && !settings->value("VoxelCut/ToolbarPlaced").toBool())
      {
        window->addToolBar(this);
        settings->setValue("VoxelCut/ToolbarPlaced", true);
      }
    });
}
