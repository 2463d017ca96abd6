#include "pqVoxelCutStatusWidget.h"

#include <pqCoreUtilities.h>
#include <vtkCommand.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <QLabel>
#include <QVBoxLayout>

pqVoxelCutStatusWidget::pqVoxelCutStatusWidget(
  vtkSMProxy* proxy, vtkSMProperty* /*property*/, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
  , Text(new QLabel(this))
{
  this->setShowLabel(false);
  this->Text->setObjectName("Status");
  this->Text->setTextFormat(Qt::PlainText);
  this->Text->setWordWrap(true);
  this->Text->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* rows = new QVBoxLayout(this);
  rows->setContentsMargins(0, 0, 0, 0);
  rows->addWidget(this->Text);
  // Queued, because the server is not to be asked in the middle of an update.
  pqCoreUtilities::connect(
    proxy, vtkCommand::UpdateDataEvent, this, SLOT(refresh()), Qt::QueuedConnection);
  this->refresh();
}

void pqVoxelCutStatusWidget::refresh()
{
  vtkSMProxy* filter = this->proxy();
  filter->UpdatePropertyInformation();
  const auto text = [=](const char* name)
  { return QString::fromUtf8(vtkSMPropertyHelper(filter, name).GetAsString()); };
  QStringList lines;
  if (text("LastBackend").isEmpty())
  {
    lines << (text("LastError").isEmpty() ? tr("Not run yet.") : text("LastError"));
  }
  else
  {
    lines << tr("Ran on %1").arg(text("ExecutionSummary")) << text("FallbackReason");
    if (filter->GetProperty("Summary"))
    {
      lines.prepend(text("Summary"));
    }
    if (filter->GetProperty("TriangleCount"))
    {
      lines << tr("%L1 triangles are left, within %L2 of the input.")
                 .arg(vtkSMPropertyHelper(filter, "TriangleCount").GetAsIdType())
                 .arg(vtkSMPropertyHelper(filter, "Distance").GetAsDouble(), 0, 'g', 3);
    }
    if (filter->GetProperty("ObjectVoxelCount"))
    {
      lines << tr("The object has %L1 voxels, and a volume of %L2.")
                 .arg(vtkSMPropertyHelper(filter, "ObjectVoxelCount").GetAsIdType())
                 .arg(vtkSMPropertyHelper(filter, "ObjectVolume").GetAsDouble());
    }
  }
  lines.removeAll(QString());
  this->Text->setText(lines.join('\n'));
}
