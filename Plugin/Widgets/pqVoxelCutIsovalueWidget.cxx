#include "pqVoxelCutIsovalueWidget.h"

#include <pqApplicationCore.h>
#include <pqCoreUtilities.h>
#include <pqDataRepresentation.h>
#include <pqDoubleRangeWidget.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>
#include <vtkCommand.h>
#include <vtkSMDoubleRangeDomain.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMProperty.h>
#include <vtkSMProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QSlider>
#include <QVBoxLayout>

#include <cmath>

pqVoxelCutIsovalueWidget::pqVoxelCutIsovalueWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqVoxelCutListWidget(proxy, property, parent)
  , Slider(new pqDoubleRangeWidget(this))
{
  this->Slider->setObjectName("IsovalueSlider");
  this->Slider->setResolution(1000);
  this->Rows->insertWidget(0, this->Slider);
  const auto take = [this](double value)
  {
    std::vector<double> isovalues = this->values();
    if (isovalues.empty() || isovalues.front() != value)
    {
      isovalues.resize(std::max<std::size_t>(isovalues.size(), 1));
      isovalues.front() = value;
      this->edit(isovalues);
    }
  };
  connect(this->Slider, &pqDoubleRangeWidget::valueEdited, this, take);
  // During a drag as well, so that with Auto Apply the surface follows.
  connect(this->Slider, &pqDoubleRangeWidget::valueChanged, this,
    [this, take](double value)
    {
      if (this->Slider->findChild<QSlider*>()->isSliderDown())
      {
        take(value);
      }
    });
  connect(
    this, &pqVoxelCutListWidget::valuesChanged, this, &pqVoxelCutIsovalueWidget::updateSlider);
  pqCoreUtilities::connect(property, vtkCommand::DomainModifiedEvent, this, SLOT(updateSlider()));
  pqCoreUtilities::connect(proxy->GetProperty("ArrayComponent"),
    vtkCommand::UncheckedPropertyModifiedEvent, this, SLOT(updateSlider()));
  this->updateSlider();
}

void pqVoxelCutIsovalueWidget::apply()
{
  this->pqVoxelCutListWidget::apply();
  auto* source =
    pqApplicationCore::instance()->getServerManagerModel()->findItem<pqPipelineSource*>(
      this->proxy());
  if (source->modifiedState() != pqProxy::UNINITIALIZED || this->values().size() != 1)
  {
    return;
  }
  // Coloured by its one value, the surface would be dark blue, beside a legend that says nothing.
  auto* once = new QObject(this);
  connect(source, &pqPipelineSource::representationAdded, once,
    [once](pqPipelineSource*, pqDataRepresentation* shown)
    {
      vtkSMPVRepresentationProxy::SetScalarColoring(shown->getProxy(), nullptr, 0);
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
