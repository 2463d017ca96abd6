#include "pqVoxelCutEditorWidget.h"

#include "pqVoxelCutActions.h"
#include "pqVoxelCutEditing.h"
#include "pqVoxelCutObjectTable.h"
#include "pqVoxelCutSliceView.h"

#include <pqApplicationCore.h>
#include <pqObjectBuilder.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>

#include <QBoxLayout>
#include <QJsonArray>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

#include <cmath>

using Tool = pqVoxelCutTools::Tool;

pqVoxelCutEditorWidget::pqVoxelCutEditorWidget(vtkSMProxy* proxy, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
  , Filter(
      pqApplicationCore::instance()->getServerManagerModel()->findItem<pqPipelineSource*>(proxy))
  , Table(new pqVoxelCutObjectTable(this))
  , Tools(new pqVoxelCutTools(this->Filter, Tool::Largest, this))
  , Delete(this->newButton("DeleteObject", tr("Delete"), tr("Delete the selected object")))
  , Start(this->newButton("StartFrom", tr("Start from..."), tr("Take the objects of a label map")))
  , Range(new QWidget(this))
  , Note(new QLabel(this))
  , IsNew(this->Filter->modifiedState() == pqProxy::UNINITIALIZED)
{
  this->setShowLabel(false);
  // Only a filter from a menu opens the views by itself, and not one from a script or a state.
  connect(pqApplicationCore::instance()->getObjectBuilder(), &pqObjectBuilder::filterCreated, this,
    [this](const pqPipelineSource* made) { this->IsNew = this->IsNew || made == this->Filter; });
  QPushButton* add =
    this->newButton("AddObject", tr("Add"), tr("Add an object, and draw its box next"));
  auto* buttons = new QHBoxLayout;
  for (QPushButton* button : { add, this->Delete, this->Start })
  {
    buttons->addWidget(button);
  }
  auto* ends = new QHBoxLayout(this->Range);
  ends->setContentsMargins(0, 0, 0, 0);
  for (std::size_t i = 0; i < 2; ++i)
  {
    QLineEdit* end = this->Ends[i] = new QLineEdit(this->Range);
    end->setObjectName(i == 0 ? "Least" : "Most");
    end->setPlaceholderText(tr("any"));
    ends->addWidget(new QLabel(i == 0 ? tr("Greys from") : tr("to"), this->Range));
    ends->addWidget(end);
    connect(end, &QLineEdit::returnPressed, this, &pqVoxelCutEditorWidget::useThreshold);
  }
  this->Range->hide();
  this->Note->setObjectName("Note");
  this->Note->setTextFormat(Qt::PlainText);
  this->Note->setWordWrap(true);
  auto* rows = new QVBoxLayout(this);
  rows->setContentsMargins(0, 0, 0, 0);
  rows->addWidget(this->Table);
  rows->addLayout(buttons);
  rows->addWidget(this->Tools);
  rows->addWidget(this->Range);
  rows->addWidget(this->Note);

  connect(add, &QPushButton::clicked, this, &pqVoxelCutEditorWidget::addObject);
  connect(this->Delete, &QPushButton::clicked, this,
    [this] { this->useTool("delete", tr("Delete Object")); });
  connect(this->Start, &QPushButton::clicked, this, &pqVoxelCutEditorWidget::startFromLabelMap);
  // Queued, because the table is filled again while its cell is still being edited.
  connect(
    this->Table, &pqVoxelCutObjectTable::asked, this,
    [this](const QJsonObject& edit)
    {
      if (this->commit(edit, tr("Change Object")) && edit.contains("new_label"))
      {
        this->Table->select(edit["new_label"].toInt());
      }
    },
    Qt::QueuedConnection);
  connect(this->Table, &pqVoxelCutObjectTable::selected, this, &pqVoxelCutEditorWidget::refresh,
    Qt::QueuedConnection);
  connect(this->Tools, &pqVoxelCutTools::updated, this, &pqVoxelCutEditorWidget::refresh);
  connect(this->Tools, &pqVoxelCutTools::stroked, this, &pqVoxelCutEditorWidget::useStroke);
  connect(this->Tools, &pqVoxelCutTools::handMoved, pqVoxelCutEditing::of(this->Filter),
    &pqVoxelCutEditing::postponeSurfaces);
  connect(this->Tools, &pqVoxelCutTools::boxed, this,
    [this](const voxelcut::Region& box)
    {
      QJsonArray extent;
      for (const int end : ToExtent(Within(this->Tools->facts().Samples, box)))
      {
        extent.append(end);
      }
      this->useTool("box", tr("Box"), { { "extent", extent } });
    });
  connect(this->Tools, &pqVoxelCutTools::chosen, this,
    [this](Tool tool)
    {
      this->Range->setVisible(this->Tools->tool() == Tool::Threshold);
      if (tool >= Tool::Fill && this->Table->current())
      {
        tool == Tool::Fill ? this->useTool("fill", tr("Fill Holes"))
                           : this->useTool("largest", tr("Keep Largest Part"));
      }
    });
}

QPushButton* pqVoxelCutEditorWidget::newButton(
  const char* name, const QString& text, const QString& help)
{
  auto* button = new QPushButton(text, this);
  button->setObjectName(name);
  button->setToolTip(help);
  return button;
}

bool pqVoxelCutEditorWidget::commit(const QJsonObject& edit, const QString& title)
{
  if (!this->Filter)
  {
    return false;
  }
  if (this->Filter->modifiedState() == pqProxy::UNINITIALIZED)
  {
    this->Tools->showViews();
  }
  QString error = pqVoxelCutEditing::of(this->Filter)->apply(edit, title);
  this->refuse(error.remove(QRegularExpression("^Edit \\d+: ")));
  return error.isEmpty();
}

void pqVoxelCutEditorWidget::useTool(const char* tool, const QString& title, QJsonObject edit)
{
  const auto object = this->Table->current();
  if (object && (object->IsLocked || (!object->IsVisible && QString(tool) != "delete")))
  {
    this->refuse(object->IsLocked ? tr("The selected object is locked. Clear Lock to edit it.")
                                  : tr("The selected object is hidden. Tick Show to edit it."));
    return;
  }
  edit["tool"] = tool;
  edit["label"] = object ? object->Label : 1;
  this->commit(edit, title);
}

void pqVoxelCutEditorWidget::useStroke(const pqVoxelCutStroke& stroke)
{
  const Tool tool = this->Tools->tool();
  if (tool == Tool::Threshold)
  {
    if (stroke.Greys[0] <= stroke.Greys[1])
    {
      this->Ends[0]->setText(QString::number(stroke.Greys[0], 'g', 9));
      this->Ends[1]->setText(QString::number(stroke.Greys[1], 'g', 9));
      this->useThreshold();
    }
    return;
  }
  QJsonArray points;
  for (const pqVoxelCutPoint& point : stroke.Points)
  {
    // Downwards, so that no point is rounded into the next voxel.
    const auto at = [&](std::size_t axis)
    { return std::floor((point[axis] - this->Tools->facts().Samples.first[axis]) * 128) / 128; };
    points.append(QJsonArray{ at(0), at(1), at(2) });
  }
  QJsonObject edit = { { "points", points }, { "radius", stroke.Radius } };
  if (tool >= Tool::Paint)
  {
    edit["axis"] = stroke.Normal;
  }
  constexpr const char* Names[] = { "include", "exclude", "paint", "erase" };
  this->useTool(
    Names[static_cast<int>(tool) - static_cast<int>(Tool::Include)], tr("Stroke"), edit);
}

void pqVoxelCutEditorWidget::useThreshold()
{
  QJsonObject edit;
  for (std::size_t i = 0; i < 2; ++i)
  {
    bool isNumber = false;
    const QString text = this->Ends[i]->text().trimmed();
    if (const double grey = text.toDouble(&isNumber); isNumber && std::isfinite(grey))
    {
      edit[i == 0 ? "least" : "most"] = grey;
    }
    else if (!text.isEmpty())
    {
      this->refuse(
        tr("\"%1\" is no number. Type one such as 12.5, or leave the field empty.").arg(text));
      return;
    }
  }
  this->useTool("threshold", tr("Threshold"), edit);
}

void pqVoxelCutEditorWidget::addObject()
{
  const int label = this->Table->nextLabel();
  if (this->commit({ { "tool", "object" }, { "label", label } }, tr("Add Object")))
  {
    this->Table->select(label);
    this->Tools->choose(Tool::Box);
  }
}

void pqVoxelCutEditorWidget::startFromLabelMap()
{
  const QString path = pqVoxelCutActions::chooseScan(tr("Open the label map to start from"));
  if (!path.isEmpty() && this->Filter)
  {
    this->Tools->showViews();
    this->refuse(pqVoxelCutEditing::of(this->Filter)->startFrom(path));
  }
}

void pqVoxelCutEditorWidget::refuse(const QString& reason)
{
  this->Refusal = reason;
  this->refresh();
}

void pqVoxelCutEditorWidget::refresh()
{
  if (!this->Filter || this->Filter->modifiedState() == pqProxy::UNINITIALIZED)
  {
    return;
  }
  if (std::exchange(this->IsNew, false))
  {
    this->Tools->showViews();
    this->Tools->choose(Tool::Box);
  }
  const auto& table = vtkSMVoxelCutSegmentationProxy::SafeDownCast(this->proxy())->GetTable();
  this->Table->setObjects(table.Objects, this->Tools->facts().HasUnit);
  const QString note = !this->Refusal.isEmpty() ? this->Refusal
    : !table.Error.empty() || !table.Objects.empty()
    ? QString::fromStdString(table.Error + table.Note)
    : tr("Drag a box around the first object, in any slice.");
  this->Note->setText(note);
  this->Note->setVisible(!note.isEmpty());
  const auto object = this->Table->current();
  this->Delete->setEnabled(object.has_value());
  this->Start->setEnabled(table.Objects.empty() && table.Error.empty());
  this->Tools->Box = object && object->IsVisible
    ? From(this->Tools->facts().Samples, voxelcut::ToRegion(object->Box.data()))
    : voxelcut::Nothing;
  this->Tools->Colour =
    object ? QColor(object->Colour[0], object->Colour[1], object->Colour[2]) : QColor(Qt::white);
  pqVoxelCutSliceView::refreshAllOf(this->proxy());
}
