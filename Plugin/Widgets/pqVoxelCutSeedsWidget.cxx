#include "pqVoxelCutSeedsWidget.h"

#include <pqActiveObjects.h>
#include <pqDataRepresentation.h>
#include <pqIntRangeWidget.h>
#include <pqOutputPort.h>
#include <pqPVApplicationCore.h>
#include <pqPipelineFilter.h>
#include <pqRenderView.h>
#include <pqServerManagerModel.h>
#include <pqUndoStack.h>
#include <vtkBoundingBox.h>
#include <vtkPVDataInformation.h>
#include <vtkSMIntRangeDomain.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

#include <cmath>

pqVoxelCutSeedsWidget::pqVoxelCutSeedsWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqVoxelCutListWidget(proxy, property, parent)
  , PaintObject(this->addButton("PaintObject", tr("Paint object"),
      tr("Drag over the slice to mark what belongs to the object")))
  , PaintBackground(this->addButton("PaintBackground", tr("Paint background"),
      tr("Drag over the slice to mark what does not belong to the object")))
  , Undo(this->addButton("UndoStroke", tr("Undo stroke"), tr("Remove the last stroke")))
  , Clear(this->addButton("ClearSeeds", tr("Clear"), tr("Remove all seeds")))
  , Radius(new QDoubleSpinBox(this))
  , Plane(new QComboBox(this))
  , Slice(new pqIntRangeWidget(this))
{
  QPushButton* show = this->addButton("ShowSlice", tr("Show slice"),
    tr("Show a slice with the mask over it, and look straight at it"));
  this->Radius->setObjectName("Radius");
  this->Radius->setToolTip(tr("In world units. The brush is a ball, and reaches nearby slices."));
  this->Radius->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
  this->Plane->setObjectName("Plane");
  this->Plane->addItem("XY", 5);
  this->Plane->addItem("YZ", 6);
  this->Plane->addItem("XZ", 7);
  this->Slice->setObjectName("Slice");
  this->fitRadius();

  auto* grid = new QGridLayout;
  grid->addWidget(this->PaintObject, 0, 0, 1, 2);
  grid->addWidget(this->PaintBackground, 0, 2, 1, 2);
  grid->addWidget(new QLabel(tr("Radius"), this), 1, 0);
  grid->addWidget(this->Radius, 1, 1);
  grid->addWidget(this->Undo, 1, 2);
  grid->addWidget(this->Clear, 1, 3);
  grid->addWidget(show, 2, 0);
  grid->addWidget(this->Plane, 2, 1);
  grid->addWidget(this->Slice, 2, 2, 1, 2);
  this->Rows->insertLayout(0, grid);

  for (QPushButton* button : { this->PaintObject, this->PaintBackground })
  {
    button->setCheckable(true);
    button->setIcon(QIcon(":/VoxelCut/" + button->objectName() + ".svg"));
    connect(button, &QPushButton::clicked, this,
      [this, button](bool down) { down ? this->pickUp(button) : this->putDown(); });
  }
  connect(this->Undo, &QPushButton::clicked, this,
    [this]
    {
      pqVoxelCutSeeds seeds = pqVoxelCutStrokes::fromNumbers(this->values());
      pqVoxelCutStrokes::removeLast(seeds);
      this->commit(seeds);
    });
  connect(this->Clear, &QPushButton::clicked, this, [this] { this->commit({}); });
  connect(show, &QPushButton::clicked, this, &pqVoxelCutSeedsWidget::showSlice);
  connect(this->Plane, QOverload<int>::of(&QComboBox::currentIndexChanged), this,
    [this] { this->moveSlice("Plane", this->Plane->currentData().toInt()); });
  connect(this->Slice, &pqIntRangeWidget::valueChanged, this,
    [this](int slice) { this->moveSlice("Slice", slice); });
  connect(this->Radius, QOverload<double>::of(&QDoubleSpinBox::valueChanged), this,
    &pqVoxelCutSeedsWidget::refresh);
  // Queued, because these come in the middle of changes to the pipeline.
  const auto refreshOn = [this](auto* sender, auto signal)
  { connect(sender, signal, this, &pqVoxelCutSeedsWidget::refresh, Qt::QueuedConnection); };
  refreshOn(this, &pqVoxelCutListWidget::valuesChanged);
  refreshOn(this->cut(), QOverload<pqPipelineSource*>::of(&pqPipelineSource::dataUpdated));
  refreshOn(
    pqApplicationCore::instance()->getServerManagerModel(), &pqServerManagerModel::sourceRemoved);
  QMetaObject::invokeMethod(this, &pqVoxelCutSeedsWidget::refresh, Qt::QueuedConnection);
}

void pqVoxelCutSeedsWidget::updateWidget(bool showAdvanced)
{
  this->Table->setVisible(showAdvanced);
  QMetaObject::invokeMethod(this, &pqVoxelCutSeedsWidget::refresh, Qt::QueuedConnection);
}

void pqVoxelCutSeedsWidget::setView(pqView* view)
{
  if (view != this->view())
  {
    this->putDown();
  }
  this->pqVoxelCutListWidget::setView(view);
}

void pqVoxelCutSeedsWidget::hideEvent(QHideEvent* event)
{
  if (pqActiveObjects::instance().activeSource() != this->cut())
  {
    this->putDown();
  }
  this->pqVoxelCutListWidget::hideEvent(event);
}

bool pqVoxelCutSeedsWidget::event(QEvent* event)
{
  // The dialog may save a state, in which what the brush hides would stay hidden.
  if (event->type() == QEvent::WindowBlocked)
  {
    this->putDown();
  }
  return this->pqVoxelCutListWidget::event(event);
}

void pqVoxelCutSeedsWidget::fitRadius()
{
  auto* filter = qobject_cast<pqPipelineFilter*>(this->cut());
  pqOutputPort* input = filter ? filter->getInput("Input", 0) : nullptr;
  const double size =
    input ? vtkBoundingBox(input->getDataInformation()->GetBounds()).GetMaxLength() : 0;
  if (size > 0 && std::isfinite(size) && size != this->VolumeSize)
  {
    const double share = this->VolumeSize > 0 ? this->Radius->value() / this->VolumeSize : 1.0 / 80;
    this->VolumeSize = size;
    const QSignalBlocker quiet(this->Radius);
    this->Radius->setDecimals(std::max(0, 4 - static_cast<int>(std::ceil(std::log10(size)))));
    this->Radius->setRange(size / 1000, size / 2);
    this->Radius->setValue(size * share);
  }
}

QPushButton* pqVoxelCutSeedsWidget::addButton(
  const char* name, const QString& text, const QString& help)
{
  auto* button = new QPushButton(text, this);
  button->setObjectName(name);
  button->setToolTip(help);
  button->setMinimumWidth(40);
  return button;
}

pqPipelineSource* pqVoxelCutSeedsWidget::cut() const
{
  return pqApplicationCore::instance()->getServerManagerModel()->findItem<pqPipelineSource*>(
    this->proxy());
}

pqPipelineSource* pqVoxelCutSeedsWidget::showSlice()
{
  auto* view = qobject_cast<pqRenderView*>(pqActiveObjects::instance().activeView());
  if (!view)
  {
    qWarning("The brush paints in a Render View. Make one the active view.");
    return nullptr;
  }
  if (this->cut()->modifiedState() == pqProxy::UNINITIALIZED)
  {
    pqPVApplicationCore::instance()->applyPipeline();
  }
  pqPipelineSource* slice = pqVoxelCutSlice::show(this->cut(), view);
  pqVoxelCutSlice::face(pqVoxelCutSlice::frameOf(slice), view);
  this->refresh();
  return slice;
}

void pqVoxelCutSeedsWidget::pickUp(QPushButton* button)
{
  if (!this->Brush && this->showSlice())
  {
    auto* view = qobject_cast<pqRenderView*>(pqActiveObjects::instance().activeView());
    this->Brush = std::make_unique<pqVoxelCutBrush>(view);
    connect(this->Brush.get(), &pqVoxelCutBrush::painted, this,
      [this](const pqVoxelCutSeeds& stroke)
      {
        pqVoxelCutSeeds seeds = pqVoxelCutStrokes::fromNumbers(this->values());
        seeds.insert(seeds.end(), stroke.begin(), stroke.end());
        this->commit(seeds);
      });
    const pqScopedUndoExclude noStep;
    auto* filter = qobject_cast<pqPipelineFilter*>(this->cut());
    for (pqOutputPort* port :
      { filter->getInput("Input", 0), filter->getOutputPort(0), filter->getOutputPort(1) })
    {
      if (pqDataRepresentation* shown = port->getRepresentation(view); shown && shown->isVisible())
      {
        shown->setVisible(false);
        this->Hidden.append(shown);
      }
    }
  }
  this->PaintObject->setChecked(this->Brush && button == this->PaintObject);
  this->PaintBackground->setChecked(this->Brush && button == this->PaintBackground);
  this->refresh();
}

void pqVoxelCutSeedsWidget::putDown()
{
  const pqScopedUndoExclude noStep;
  for (const QPointer<pqDataRepresentation>& hidden : std::exchange(this->Hidden, {}))
  {
    if (hidden)
    {
      hidden->setVisible(true);
    }
  }
  this->Brush.reset();
  this->PaintObject->setChecked(false);
  this->PaintBackground->setChecked(false);
}

void pqVoxelCutSeedsWidget::commit(const pqVoxelCutSeeds& seeds)
{
  this->edit(pqVoxelCutStrokes::toNumbers(seeds));
  pqPVApplicationCore::instance()->applyPipeline();
}

void pqVoxelCutSeedsWidget::moveSlice(const char* property, int value)
{
  if (pqPipelineSource* slice = pqVoxelCutSlice::find(this->cut()))
  {
    pqVoxelCutSlice::set(slice, property, value);
    QString(property) == "Plane" ? static_cast<void>(this->showSlice()) : this->refresh();
  }
}

void pqVoxelCutSeedsWidget::refresh()
{
  const pqVoxelCutSeeds seeds = pqVoxelCutStrokes::fromNumbers(this->values());
  this->fitRadius();
  this->Undo->setEnabled(!seeds.empty());
  this->Clear->setEnabled(!seeds.empty());
  pqPipelineSource* slice = this->cut() ? pqVoxelCutSlice::find(this->cut()) : nullptr;
  this->Plane->setEnabled(slice != nullptr);
  this->Slice->setEnabled(slice != nullptr);
  if (!slice)
  {
    this->putDown();
    return;
  }
  const QSignalBlocker quietPlane(this->Plane);
  const QSignalBlocker quietSlice(this->Slice);
  vtkSMProperty* number = slice->getProxy()->GetProperty("Slice");
  this->Plane->setCurrentIndex(
    this->Plane->findData(vtkSMPropertyHelper(slice->getProxy(), "Plane").GetAsInt()));
  const int shown = vtkSMPropertyHelper(number).GetAsInt();
  // A filter that failed has no slices, and the slider would lose its place.
  this->Slice->setMaximum(
    std::max(shown, number->FindDomain<vtkSMIntRangeDomain>()->GetMaximum(0)));
  this->Slice->setValue(shown);
  const QString array = vtkSMPropertyHelper(this->proxy(), "Scalars").GetInputArrayNameToProcess();
  if (const QString former = std::exchange(this->Array, array);
      !former.isEmpty() && former != array)
  {
    pqVoxelCutSlice::colorBy(slice, array);
  }
  if (this->Brush)
  {
    this->Brush->configure(pqVoxelCutSlice::frameOf(slice), seeds, this->Radius->value(),
      this->PaintObject->isChecked());
  }
}
