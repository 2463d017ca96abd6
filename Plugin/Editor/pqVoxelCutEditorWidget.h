// The panel of GPU Segmentation. It words what the table and the tools ask for as edits.
#ifndef pqVoxelCutEditorWidget_h
#define pqVoxelCutEditorWidget_h

#include "pqVoxelCutTools.h"

#include <pqPropertyWidget.h>

#include <QJsonObject>

class QLabel;
class QPushButton;
class QLineEdit;
class pqVoxelCutObjectTable;

class pqVoxelCutEditorWidget : public pqPropertyWidget
{
  Q_OBJECT

public:
  pqVoxelCutEditorWidget(vtkSMProxy* proxy, QWidget* parent);

private:
  QPushButton* newButton(const char* name, const QString& text, const QString& help);
  bool commit(const QJsonObject& edit, const QString& title);

  /// On the selected object, or on a new one if there is none.
  void useTool(const char* tool, const QString& title, QJsonObject edit = {});
  void useStroke(const pqVoxelCutStroke& stroke);
  void useThreshold();
  void addObject();
  void startFromLabelMap();
  void refuse(const QString& reason);
  void refresh();

  QPointer<pqPipelineSource> Filter;
  pqVoxelCutObjectTable* Table;
  pqVoxelCutTools* Tools;
  QPushButton* Delete;
  QPushButton* Start;
  QWidget* Range;
  std::array<QLineEdit*, 2> Ends{};
  QLabel* Note;
  QString Refusal; // Of the last edit.
  bool IsNew;
};

#endif
