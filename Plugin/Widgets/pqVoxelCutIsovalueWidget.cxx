#include "pqVoxelCutIsovalueWidget.h"

#include "pqVoxelCutVersions.h"

#include <pqApplicationCore.h>
#include <pqCoreUtilities.h>
#include <pqDataRepresentation.h>
#include <pqDoubleRangeWidget.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>
#include <vtkCommand.h>
#include <vtkSMDoubleRangeDomain.h>
#include <vtkSMProperty.h>
#include <vtkSMProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QSlider>
#include <QVBoxLayout>

#include <cmath>

pqVoxelCutIsovalueWidget::pqVoxelCutIsovalueWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqVoxelCutListWidget(proxy, property, parent)
  , Source(
      pqApplicationCore::instance()->getServerManagerModel()->findItem<pqPipelineSource*>(proxy))
  , Slider(new pqDoubleRangeWidget(this))
  , Drag(this->Source, property)
{
  this->Slider->setObjectName("IsovalueSlider");
  this->Slider->setResolution(1000);
  this->Rows->insertWidget(0, this->Slider);
  // This comes once the slider is released, or a number is typed.
  connect(this->Slider, &pqDoubleRangeWidget::valueEdited, this,
    [this](double value)
    {
      if (this->Drag.stop() || this->startingWith(value) != this->values())
      {
        this->edit(this->startingWith(value));
      }
    });
  connect(this->Slider, &pqDoubleRangeWidget::valueChanged, this,
    [this](double value)
    {
      if (this->Slider->findChild<QSlider*>()->isSliderDown())
      {
        this->Drag.isPossible() ? this->Drag.show(this->startingWith(value))
                                : this->edit(this->startingWith(value));
      }
    });
  connect(
    this, &pqVoxelCutListWidget::valuesChanged, this, &pqVoxelCutIsovalueWidget::updateSlider);
  pqCoreUtilities::connect(property, vtkCommand::DomainModifiedEvent, this, SLOT(updateSlider()));
  pqCoreUtilities::connect(proxy->GetProperty("ArrayComponent"),
    vtkCommand::UncheckedPropertyModifiedEvent, this, SLOT(updateSlider()));
  this->updateSlider();
}

std::vector<double> pqVoxelCutIsovalueWidget::startingWith(double isovalue) const
{
  std::vector<double> isovalues = this->values();
  isovalues.resize(std::max<std::size_t>(isovalues.size(), 1));
  isovalues.front() = isovalue;
  return isovalues;
}

void pqVoxelCutIsovalueWidget::apply()
{
  const std::vector<double> edited = this->values();
  this->Drag.rewind();
  this->set(edited);
  if (this->Source->modifiedState() != pqProxy::UNINITIALIZED || edited.size() != 1)
  {
    return;
  }
  // Coloured by its one value, the surface would be dark blue, beside a legend that says nothing.
  auto* once = new QObject(this);
  connect(this->Source, &pqPipelineSource::representationAdded, once,
    [once](pqPipelineSource*, pqDataRepresentation* shown)
    {
      pqVoxelCutColoring::SetScalarColoring(shown->getProxy(), nullptr, 0);
      once->deleteLater();
    });
}

void pqVoxelCutIsovalueWidget::updateSlider()
{
  const QSignalBlocker quiet(this->Slider);
  auto* range = this->property()->FindDomain<vtkSMDoubleRangeDomain>();
  const int component = vtkSMUncheckedPropertyHelper(this->proxy(), "ArrayComponent").GetAsInt();
  const double low = range->GetMinimum(component);
  const double high = range->GetMaximum(component);
  this->Slider->setEnabled(low < high && std::isfinite(high - low));
  if (low < high && std::isfinite(high - low))
  {
    this->Slider->setMinimum(low);
    this->Slider->setMaximum(high);
  }
  if (const std::vector<double> isovalues = this->values(); !isovalues.empty())
  {
    this->Slider->setValue(isovalues.front());
  }
}
