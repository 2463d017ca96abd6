#include "pqVoxelCutSeedsWidget.h"

#include "pqVoxelCutBoxWidget.h"
#include "pqVoxelCutSliceView.h"

#include <pqPVApplicationCore.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>

#include <QBoxLayout>
#include <QPushButton>

#include <cmath>

pqVoxelCutSeedsWidget::pqVoxelCutSeedsWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqVoxelCutListWidget(proxy, property, parent)
  , Tools(new pqVoxelCutTools(
      pqApplicationCore::instance()->getServerManagerModel()->findItem<pqPipelineSource*>(proxy),
      pqVoxelCutTools::Tool::Exclude, this))
  , Undo(new QPushButton(tr("Undo stroke"), this))
  , Clear(new QPushButton(tr("Clear"), this))
{
  this->Undo->setObjectName("UndoStroke");
  this->Clear->setObjectName("ClearSeeds");
  this->Clear->setToolTip(tr("Remove all seeds"));
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(this->Undo);
  buttons->addWidget(this->Clear);
  this->Rows->insertWidget(0, this->Tools);
  this->Rows->insertLayout(1, buttons);

  connect(this->Undo, &QPushButton::clicked, this,
    [this]
    {
      pqVoxelCutSeeds seeds = pqVoxelCutStrokes::fromNumbers(this->values());
      pqVoxelCutStrokes::removeLast(seeds);
      this->commit(seeds);
    });
  connect(this->Clear, &QPushButton::clicked, this, [this] { this->commit({}); });
  connect(this->Tools, &pqVoxelCutTools::stroked, this, &pqVoxelCutSeedsWidget::addStroke);
  connect(this->Tools, &pqVoxelCutTools::boxed, this,
    [this](const voxelcut::Region& voxels)
    {
      if (auto* box = this->parentWidget()->findChild<pqVoxelCutBoxWidget*>())
      {
        box->enclose(*this->Tools, voxels);
        pqPVApplicationCore::instance()->applyPipeline();
      }
    });
  connect(this->Tools, &pqVoxelCutTools::updated, this, &pqVoxelCutSeedsWidget::refresh);
  // Queued, because it comes in the middle of a change to the pipeline.
  connect(this, &pqVoxelCutListWidget::valuesChanged, this, &pqVoxelCutSeedsWidget::refresh,
    Qt::QueuedConnection);
  this->refresh();
}

void pqVoxelCutSeedsWidget::updateWidget(bool showAdvanced)
{
  this->Table->setVisible(showAdvanced);
}

void pqVoxelCutSeedsWidget::addStroke(const pqVoxelCutStroke& stroke)
{
  const vtkVoxelCut::ScanFacts& scan = this->Tools->facts();
  const auto step = [&](std::size_t axis) { return vtkVector3d(scan.Columns[axis].data()).Norm(); };
  const pqVoxelCutSeed first = { this->Tools->toWorld(stroke.Points.front()),
    std::max(stroke.Radius, std::min({ step(0), step(1), step(2) }) / 2),
    this->Tools->tool() == pqVoxelCutTools::Tool::Include };
  pqVoxelCutSeeds drawn = { first };
  for (const pqVoxelCutPoint& point : stroke.Points)
  {
    pqVoxelCutStrokes::extend(drawn, this->Tools->toWorld(point));
  }
  pqVoxelCutSeeds seeds = pqVoxelCutStrokes::fromNumbers(this->values());
  std::copy_if(drawn.begin(), drawn.end(), std::back_inserter(seeds),
    [&](const pqVoxelCutSeed& seed)
    {
      const auto at = [point = this->Tools->toPoint(seed.Position)](std::size_t axis)
      { return static_cast<int>(std::lround(point[axis])); };
      return Contains(scan.Samples, { at(0), at(1), at(2) });
    });
  this->commit(seeds);
}

void pqVoxelCutSeedsWidget::commit(const pqVoxelCutSeeds& seeds)
{
  this->edit(pqVoxelCutStrokes::toNumbers(seeds));
  pqPVApplicationCore::instance()->applyPipeline();
}

void pqVoxelCutSeedsWidget::refresh()
{
  const pqVoxelCutSeeds seeds = pqVoxelCutStrokes::fromNumbers(this->values());
  this->Undo->setEnabled(!seeds.empty());
  this->Clear->setEnabled(!seeds.empty());
  this->Tools->Box = pqVoxelCutBoxWidget::enclosedBy(this->proxy(), *this->Tools);
  this->Tools->Marks.clear();
  for (const auto& [position, radius, isObject] : seeds)
  {
    this->Tools->Marks.push_back({ this->Tools->toPoint(position), radius, isObject });
  }
  pqVoxelCutSliceView::refreshAllOf(this->proxy());
}
