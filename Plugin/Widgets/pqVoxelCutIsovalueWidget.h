// A slider over the data's range for the first isovalue, above the table of all.
#ifndef pqVoxelCutIsovalueWidget_h
#define pqVoxelCutIsovalueWidget_h

#include "pqVoxelCutDrag.h"
#include "pqVoxelCutListWidget.h"

class pqDoubleRangeWidget;

class pqVoxelCutIsovalueWidget : public pqVoxelCutListWidget
{
  Q_OBJECT

public:
  pqVoxelCutIsovalueWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent);

  void apply() override;

private Q_SLOTS:
  void updateSlider();

private:
  /// The isovalues, with this one first.
  std::vector<double> startingWith(double isovalue) const;

  pqPipelineSource* Source;
  pqDoubleRangeWidget* Slider;
  pqVoxelCutDrag Drag;
};

#endif
