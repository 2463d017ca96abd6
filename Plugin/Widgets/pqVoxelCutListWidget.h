// ParaView's own table for a list of numbers, as a base for widgets that also edit the list.
#ifndef pqVoxelCutListWidget_h
#define pqVoxelCutListWidget_h

#include <pqPropertyWidget.h>

#include <vector>

class QVBoxLayout;

class pqVoxelCutListWidget : public pqPropertyWidget
{
  Q_OBJECT

public:
  pqVoxelCutListWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent);

  void apply() override;
  void reset() override;

Q_SIGNALS:
  /// By whatever means: the table, an undo, a script.
  void valuesChanged();

protected:
  /// As edited, whether applied or not.
  std::vector<double> values() const;
  void edit(const std::vector<double>& values);
  /// Gives values to the filter.
  void set(const std::vector<double>& values);

  QVBoxLayout* Rows;
  pqPropertyWidget* Table;
};

#endif
