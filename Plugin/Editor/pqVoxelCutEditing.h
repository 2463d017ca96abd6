// Takes the edits of one GPU Segmentation to its filter, to the list of undos and to the trace. The
// slices show each at once. Surfaces that are slow to make wait until the hand rests.
#ifndef pqVoxelCutEditing_h
#define pqVoxelCutEditing_h

#include <QObject>
#include <QTimer>

class QJsonObject;
class pqPipelineSource;
class vtkSMVoxelCutSegmentationProxy;

class pqVoxelCutEditing : public QObject
{
  Q_OBJECT

public:
  /// It lives as long as the filter.
  static pqVoxelCutEditing* of(pqPipelineSource* filter);

  /// Returns the error of an edit that has failed.
  QString apply(const QJsonObject& edit, const QString& title);

  /// The same for taking the objects of a label map in a file, which is not needed afterwards.
  QString startFrom(const QString& path);

  void postponeSurfaces();

private:
  explicit pqVoxelCutEditing(pqPipelineSource* filter);

  void traceObjects();
  void show(const QString& tool);
  void rest();
  void drawSurfaces();
  void drawSurfacesOfStroke();

  pqPipelineSource* Filter;
  vtkSMVoxelCutSegmentationProxy* Proxy;
  QTimer Rest;
  QTimer AfterSlices;
  bool HasEdited = false;
  qint64 SurfaceTime = 100; // In milliseconds, up to the finished frame.
};

#endif
