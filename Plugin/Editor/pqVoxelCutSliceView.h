// A slice view in ParaView's layout. The views of one filter share their cursor and their window.
#ifndef pqVoxelCutSliceView_h
#define pqVoxelCutSliceView_h

#include <pqView.h>

#include <vector>

class pqVoxelCutSliceCanvas;
class vtkSMVoxelCutSliceViewProxy;

class pqVoxelCutSliceView : public pqView
{
  Q_OBJECT

public:
  pqVoxelCutSliceView(const QString& group, const QString& name, vtkSMProxy* view, pqServer* server,
    QObject* parent = nullptr);

  static QList<pqVoxelCutSliceView*> allOf(vtkSMProxy* filter);

  /// Shows edits that the pipeline has not seen yet.
  static void refreshAllOf(vtkSMProxy* filter);

  /// Sets a property in every view of the filter.
  static void share(vtkSMProxy* filter, const char* property, const std::vector<double>& values);

  /// Lays three slices of the filter beside a 3D view, or turns those that are there to it.
  static void showAllOf(pqPipelineSource* filter);

  bool supportsCapture() const override { return true; }

  vtkSMVoxelCutSliceViewProxy* slices() const;

  /// In this view alone.
  void set(const char* property, const std::vector<double>& values);

protected:
  QWidget* createWidget() override;

private:
  void refresh();
};

#endif
