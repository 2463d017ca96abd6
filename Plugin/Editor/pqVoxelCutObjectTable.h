// The editor's table of objects. It changes nothing itself, but asks for edits.
#ifndef pqVoxelCutObjectTable_h
#define pqVoxelCutObjectTable_h

#include "vtkSMVoxelCutSegmentationProxy.h"

#include <QJsonObject>
#include <QTableWidget>

#include <optional>

class pqVoxelCutObjectTable : public QTableWidget
{
  Q_OBJECT

public:
  using Object = vtkSMVoxelCutSegmentationProxy::Object;

  explicit pqVoxelCutObjectTable(QWidget* parent);

  /// Volumes are in millilitres if lengths are in millimetres.
  void setObjects(const std::vector<Object>& objects, bool isInMillimetres);

  std::optional<Object> current() const;
  void select(int label);

  /// The first label after the highest.
  int nextLabel() const { return this->Objects.empty() ? 1 : this->Objects.back().Label + 1; }

Q_SIGNALS:
  void asked(const QJsonObject& edit);
  void selected();

private:
  void fillRow(int row, const Object& object, double volumeUnit);
  void askFor(QTableWidgetItem* changed);
  void chooseColour(int row);

  std::vector<Object> Objects;
  int Selected = 0;
};

#endif
