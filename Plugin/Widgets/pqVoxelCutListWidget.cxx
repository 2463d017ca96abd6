#include "pqVoxelCutListWidget.h"

#include <pqCoreUtilities.h>
#include <pqDoubleVectorPropertyWidget.h>
#include <vtkCommand.h>
#include <vtkSMProperty.h>
#include <vtkSMProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QVBoxLayout>

pqVoxelCutListWidget::pqVoxelCutListWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
  , Rows(new QVBoxLayout(this))
  , Table(new pqDoubleVectorPropertyWidget(property, proxy, this))
{
  this->setProperty(property);
  this->Table->setProperty(property);
  this->setShowLabel(false);
  this->setChangeAvailableAsChangeFinished(false);
  this->Rows->setContentsMargins(0, 0, 0, 0);
  this->Rows->addWidget(this->Table);
  connect(
    this->Table, &pqPropertyWidget::changeAvailable, this, &pqPropertyWidget::changeAvailable);
  connect(this->Table, &pqPropertyWidget::changeFinished, this, &pqPropertyWidget::changeFinished);
  pqCoreUtilities::connect(
    property, vtkCommand::UncheckedPropertyModifiedEvent, this, SIGNAL(valuesChanged()));
}

void pqVoxelCutListWidget::apply()
{
  // Not through the table, whose text may have fewer digits.
  this->set(this->values());
}

void pqVoxelCutListWidget::set(const std::vector<double>& values)
{
  vtkSMPropertyHelper(this->property()).Set(values.data(), static_cast<unsigned>(values.size()));
  this->proxy()->UpdateVTKObjects();
}

void pqVoxelCutListWidget::reset()
{
  this->Table->reset();
}

std::vector<double> pqVoxelCutListWidget::values() const
{
  return vtkSMUncheckedPropertyHelper(this->property()).GetDoubleArray();
}

void pqVoxelCutListWidget::edit(const std::vector<double>& values)
{
  vtkSMUncheckedPropertyHelper(this->property())
    .Set(values.data(), static_cast<unsigned>(values.size()));
  Q_EMIT this->changeAvailable();
  Q_EMIT this->changeFinished();
}
