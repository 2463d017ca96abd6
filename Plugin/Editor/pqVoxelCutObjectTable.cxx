#include "pqVoxelCutObjectTable.h"

#include <QColorDialog>
#include <QHeaderView>
#include <QJsonArray>

#include <cmath>

namespace
{

enum Column
{
  Colour,
  Name,
  Label,
  Volume,
  MeanGrey,
  Visible,
  Locked,
  Columns
};

QString shortNumber(double value)
{
  const double size = std::abs(value);
  return std::isnan(value) ? ""
    : size >= 100          ? QString::number(value, 'f', 0)
                           : QString::number(value, 'g', 3);
}

}

pqVoxelCutObjectTable::pqVoxelCutObjectTable(QWidget* parent)
  : QTableWidget(0, Columns, parent)
{
  this->setObjectName("ObjectTable");
  this->setHorizontalHeaderLabels(
    { "", tr("Name"), tr("Label"), tr("mL"), tr("Grey"), tr("Show"), tr("Lock") });
  this->horizontalHeaderItem(MeanGrey)->setToolTip(tr("The mean grey of the object's voxels"));
  this->horizontalHeaderItem(Locked)->setToolTip(tr("A locked object keeps its voxels"));
  this->verticalHeader()->hide();
  this->verticalHeader()->setDefaultSectionSize(this->fontMetrics().height() + 6);
  this->horizontalHeader()->setMinimumSectionSize(10);
  this->horizontalHeader()->setHighlightSections(false);
  this->horizontalHeader()->setDefaultSectionSize(
    this->fontMetrics().horizontalAdvance("-00000") + 2);
  this->horizontalHeader()->resizeSection(Colour, this->fontMetrics().height() + 10);
  this->horizontalHeader()->setSectionResizeMode(Name, QHeaderView::Stretch);
  this->setFixedHeight(7 * this->verticalHeader()->defaultSectionSize());
  this->setSelectionBehavior(SelectRows);
  this->setSelectionMode(SingleSelection);
  this->setShowGrid(false);
  this->setWordWrap(false);
  connect(this, &QTableWidget::itemChanged, this, &pqVoxelCutObjectTable::askFor);
  connect(this, &QTableWidget::cellDoubleClicked, this,
    [this](int row, int column) { column == Colour ? this->chooseColour(row) : void(); });
  connect(this, &QTableWidget::currentCellChanged, this,
    [this](int row)
    {
      this->Selected = row >= 0 ? this->Objects[row].Label : 0;
      Q_EMIT this->selected();
    });
}

void pqVoxelCutObjectTable::fillRow(int row, const Object& object, double volumeUnit)
{
  for (int column = 0; column < Columns && !this->item(row, Locked); ++column)
  {
    auto* cell = new QTableWidgetItem;
    const Qt::ItemFlags use = column >= Visible ? Qt::ItemIsUserCheckable
      : column == Name || column == Label       ? Qt::ItemIsEditable
                                                : Qt::NoItemFlags;
    cell->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | use);
    cell->setData(Qt::TextAlignmentRole,
      static_cast<int>(Qt::AlignVCenter | (column == Name ? Qt::AlignLeft : Qt::AlignRight)));
    this->setItem(row, column, cell);
  }
  this->item(row, Colour)
    ->setData(Qt::DecorationRole, QColor(object.Colour[0], object.Colour[1], object.Colour[2]));
  this->item(row, Name)->setText(QString::fromStdString(object.Name));
  this->item(row, Label)->setData(Qt::EditRole, object.Label);
  this->item(row, Volume)->setText(shortNumber(object.Volume / volumeUnit));
  this->item(row, MeanGrey)->setText(shortNumber(object.MeanGrey));
  this->item(row, Visible)->setCheckState(object.IsVisible ? Qt::Checked : Qt::Unchecked);
  this->item(row, Locked)->setCheckState(object.IsLocked ? Qt::Checked : Qt::Unchecked);
}

void pqVoxelCutObjectTable::setObjects(const std::vector<Object>& objects, bool isInMillimetres)
{
  const QSignalBlocker quiet(this);
  this->Objects = objects;
  this->setRowCount(static_cast<int>(objects.size()));
  this->horizontalHeaderItem(Volume)->setText(isInMillimetres ? tr("mL") : tr("Size"));
  for (int row = 0; row < this->rowCount(); ++row)
  {
    this->fillRow(row, objects[row], isInMillimetres ? 1000 : 1);
  }
  this->select(this->Selected);
}

std::optional<pqVoxelCutObjectTable::Object> pqVoxelCutObjectTable::current() const
{
  return this->currentRow() >= 0 ? std::optional(this->Objects[this->currentRow()]) : std::nullopt;
}

void pqVoxelCutObjectTable::select(int label)
{
  const auto found = std::find_if(this->Objects.begin(), this->Objects.end(),
    [=](const Object& object) { return object.Label >= label; });
  const int row = std::min(static_cast<int>(found - this->Objects.begin()), this->rowCount() - 1);
  this->Selected = row >= 0 ? this->Objects[row].Label : 0;
  if (row != this->currentRow())
  {
    this->setCurrentCell(row, Name);
  }
}

void pqVoxelCutObjectTable::askFor(QTableWidgetItem* changed)
{
  QJsonObject edit = { { "tool", "object" }, { "label", this->Objects[changed->row()].Label } };
  if (changed->column() >= Visible)
  {
    edit[changed->column() == Visible ? "visible" : "locked"] =
      changed->checkState() == Qt::Checked;
  }
  else
  {
    edit[changed->column() == Name ? "name" : "new_label"] =
      QJsonValue::fromVariant(changed->data(Qt::EditRole));
  }
  Q_EMIT this->asked(edit);
}

void pqVoxelCutObjectTable::chooseColour(int row)
{
  const int label = this->Objects[row].Label;
  const QColor colour =
    QColorDialog::getColor(this->item(row, Colour)->data(Qt::DecorationRole).value<QColor>(), this);
  if (colour.isValid())
  {
    Q_EMIT this->asked({ { "tool", "object" }, { "label", label },
      { "color", QJsonArray{ colour.red(), colour.green(), colour.blue() } } });
  }
}
