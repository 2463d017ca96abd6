#include "pqVoxelCutTools.h"

#include "pqVoxelCutSliceView.h"
#include "pqVoxelCutVersions.h"
#include "vtkPVVoxelCutSectionInformation.h"

#include <pqActiveObjects.h>
#include <pqPVApplicationCore.h>
#include <pqPipelineSource.h>

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <cmath>

namespace
{

struct Offer
{
  const char* Name; // Of its button and its icon.
  const char* Text;
  char Key;
  const char* Help;
};

/// In the order of the tools.
constexpr Offer Offers[] = { { "Navigate", "Look", 'N', "Click to bring the other slices there" },
  { "Box", "Box", 'B', "Drag a box around the object, and adjust its edges in any slice" },
  { "PaintObject", "Object", 'O', "Draw over what the cut has missed" },
  { "PaintBackground", "Background", 'X', "Draw over what the cut should not have taken" },
  { "Paint", "Brush", 'P', "Add exactly the voxels under the brush, in this slice" },
  { "Erase", "Eraser", 'E', "Remove exactly the voxels under the brush, in this slice" },
  { "Threshold", "Threshold", 'T', "Draw over a material, to take all voxels of its greys" },
  { "Fill", "Fill holes", 'F', "Add all that the object encloses" },
  { "Largest", "Largest", 'L', "Keep only the object's largest part" } };

struct Preset
{
  const char* Name;
  double Window, Level;
};

constexpr Preset Presets[] = { { "To suit the scan", 0, 0 }, { "CT soft tissue", 400, 40 },
  { "CT liver", 150, 60 }, { "CT brain", 80, 40 }, { "CT lung", 1500, -600 },
  { "CT bone", 1800, 400 } };

QList<pqVoxelCutTools*>& allTools()
{
  static QList<pqVoxelCutTools*> all;
  return all;
}

}

pqVoxelCutTools::pqVoxelCutTools(pqPipelineSource* filter, Tool last, QWidget* parent)
  : QWidget(parent)
  , Filter(filter)
  , Buttons(new QButtonGroup(this))
  , Radius(new QDoubleSpinBox(this))
{
  allTools().append(this);
  auto* buttons = new QVBoxLayout;
  QHBoxLayout* rows[2] = { new QHBoxLayout, new QHBoxLayout };
  buttons->setSpacing(2);
  buttons->addLayout(rows[0]);
  buttons->addLayout(rows[1]);
  for (int id = 0; id <= static_cast<int>(last); ++id)
  {
    auto* button = new QToolButton(this);
    button->setObjectName(Offers[id].Name);
    button->setText(Offers[id].Text);
    button->setIcon(QIcon(QString(":/VoxelCut/%1.svg").arg(Offers[id].Name)));
    button->setToolTip(QString("%1 (%2)").arg(Offers[id].Help).arg(Offers[id].Key));
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    button->setMinimumWidth(40);
    button->setCheckable(id < static_cast<int>(Tool::Fill));
    button->setChecked(id == 0);
    this->Buttons->addButton(button, id);
    // GrabCut's tools are the first row, and the exact ones the second.
    rows[id < 4 ? 0 : 1]->addWidget(button);
    connect(
      button, &QToolButton::clicked, this, [this, id] { this->choose(static_cast<Tool>(id)); });
  }
  auto* show = new QPushButton(tr("Show views"), this);
  show->setObjectName("ShowViews");
  show->setToolTip(tr("Show three linked slices beside the 3D view"));
  connect(show, &QPushButton::clicked, this, &pqVoxelCutTools::showViews);
  this->Radius->setObjectName("Radius");
  this->Radius->setToolTip(tr("Of the brushes, in world units ([ and ])"));
  this->Radius->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);

  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->addLayout(buttons, 0, 0, 1, 4);
  grid->addWidget(new QLabel(tr("Radius"), this), 1, 0);
  grid->addWidget(this->Radius, 1, 1);
  grid->addWidget(this->newPresets(), 1, 2);
  grid->addWidget(show, 1, 3);
  grid->setColumnStretch(2, 1);
  // Queued, because the server is not to be asked in the middle of an update.
  connect(filter, QOverload<pqPipelineSource*>::of(&pqPipelineSource::dataUpdated), this,
    &pqVoxelCutTools::fitScan, Qt::QueuedConnection);
  QMetaObject::invokeMethod(this, &pqVoxelCutTools::fitScan, Qt::QueuedConnection);
}

pqVoxelCutTools::~pqVoxelCutTools()
{
  allTools().removeAll(this);
}

pqVoxelCutTools* pqVoxelCutTools::of(vtkSMProxy* filter)
{
  const auto serves = [=](const pqVoxelCutTools* tools)
  {
    return tools->Filter && tools->Filter->getProxy() == filter &&
      tools->Filter == pqActiveObjects::instance().activeSource();
  };
  const auto found = std::find_if(allTools().rbegin(), allTools().rend(), serves);
  return found != allTools().rend() ? *found : nullptr;
}

QComboBox* pqVoxelCutTools::newPresets()
{
  auto* presets = new QComboBox(this);
  presets->setObjectName("Presets");
  presets->setToolTip(tr("The window of greys. A drag with the right button also sets it."));
  presets->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  presets->addItem(tr("Window"));
  for (const Preset& preset : Presets)
  {
    presets->addItem(preset.Name);
  }
  connect(presets, QOverload<int>::of(&QComboBox::currentIndexChanged), this,
    [this, presets](int index)
    {
      if (index > 0 && this->Filter)
      {
        pqVoxelCutSliceView::share(
          this->Filter->getProxy(), "Window", { Presets[index - 1].Window });
        pqVoxelCutSliceView::share(this->Filter->getProxy(), "Level", { Presets[index - 1].Level });
        presets->setCurrentIndex(0);
      }
    });
  return presets;
}

double pqVoxelCutTools::radius() const
{
  return this->Radius->value();
}

vtkVector3d pqVoxelCutTools::toWorld(const pqVoxelCutPoint& point) const
{
  const auto column = [this](std::size_t i) { return vtkVector3d(this->Facts.Columns[i].data()); };
  return column(0) * point[0] + column(1) * point[1] + column(2) * point[2] + column(3);
}

pqVoxelCutPoint pqVoxelCutTools::toPoint(const vtkVector3d& world) const
{
  const auto column = [this](std::size_t i) { return vtkVector3d(this->Facts.Columns[i].data()); };
  const auto along = [&](std::size_t axis)
  {
    const vtkVector3d normal = column((axis + 1) % 3).Cross(column((axis + 2) % 3));
    return normal.Dot(world - column(3)) / normal.Dot(column(axis));
  };
  return { along(0), along(1), along(2) };
}

void pqVoxelCutTools::fitScan()
{
  if (!this->Filter || this->Filter->modifiedState() == pqProxy::UNINITIALIZED)
  {
    return;
  }
  this->Facts = vtkPVVoxelCutSectionInformation::FactsOf(this->Filter->getProxy(), false);
  double length = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto [x, y, z] = this->Facts.Columns[axis];
    length = std::max(length, this->Facts.Samples.Size()[axis] * std::hypot(x, y, z));
  }
  if (length > 0 && std::isfinite(length) && length != this->ScanLength)
  {
    const double share = this->ScanLength > 0 ? this->radius() / this->ScanLength : 1.0 / 80;
    this->ScanLength = length;
    this->Radius->setDecimals(std::max(0, 5 - static_cast<int>(std::ceil(std::log10(length)))));
    this->Radius->setRange(0, length / 2);
    this->Radius->setValue(length * share);
  }
  Q_EMIT this->updated();
}

void pqVoxelCutTools::showViews()
{
  if (this->Filter && this->Filter->modifiedState() == pqProxy::UNINITIALIZED)
  {
    pqPVApplicationCore::instance()->applyPipeline();
  }
  if (this->Filter)
  {
    pqVoxelCutSliceView::showAllOf(this->Filter);
    this->fitScan();
  }
}

void pqVoxelCutTools::choose(Tool tool)
{
  if (this->Filter && tool != Tool::Navigate &&
    pqVoxelCutSliceView::allOf(this->Filter->getProxy()).isEmpty())
  {
    this->showViews();
  }
  if (tool < Tool::Fill)
  {
    this->Current = tool;
    this->Buttons->button(static_cast<int>(tool))->setChecked(true);
  }
  Q_EMIT this->chosen(tool);
}

bool pqVoxelCutTools::useKey(int key, bool isPressed)
{
  if (key == Qt::Key_BracketLeft || key == Qt::Key_BracketRight)
  {
    const double next = key == Qt::Key_BracketLeft
      ? this->radius() / 1.25
      : std::max(this->radius() * 1.25, this->ScanLength / 1000);
    isPressed ? this->Radius->setValue(next) : void();
    return true;
  }
  for (int id = 0; id < this->Buttons->buttons().size(); ++id)
  {
    if (key == Offers[id].Key || (id == 0 && key == Qt::Key_Escape))
    {
      isPressed ? this->choose(static_cast<Tool>(id)) : void();
      return true;
    }
  }
  return false;
}
