#include "pqVoxelCutReaderChoice.h"

#include <pqSelectReaderDialog.h>

#include <QCoreApplication>
#include <QEvent>
#include <QListWidget>

pqVoxelCutReaderChoice::pqVoxelCutReaderChoice(QObject* parent)
  : QObject(parent)
{
  QCoreApplication::instance()->installEventFilter(this);
}

bool pqVoxelCutReaderChoice::eventFilter(QObject* watched, QEvent* event)
{
  auto* dialog =
    event->type() == QEvent::Show ? qobject_cast<pqSelectReaderDialog*>(watched) : nullptr;
  auto* list = dialog ? dialog->findChild<QListWidget*>() : nullptr;
  const auto rowOf = [&](const char* reader)
  {
    int row = list->count() - 1;
    while (row >= 0 && list->item(row)->data(Qt::UserRole + 1).toString() != reader)
    {
      --row;
    }
    return row;
  };
  // The plain Scan Reader is listed only where the user has asked to choose from all readers.
  if (list && rowOf("AllScansReader") >= 0 && rowOf("ScanReader") < 0)
  {
    list->setCurrentRow(rowOf("AllScansReader"));
    QMetaObject::invokeMethod(dialog, "accept", Qt::QueuedConnection);
  }
  return false;
}
