// The widget of a slice view. It draws the slice and moves through the scan, and hands the left
// button to the tool that is in use.
#ifndef pqVoxelCutSliceCanvas_h
#define pqVoxelCutSliceCanvas_h

#include "pqVoxelCutGestures.h"

#include <QImage>
#include <QPointer>
#include <QWidget>

class pqVoxelCutSliceView;

class pqVoxelCutSliceCanvas : public QWidget
{
  Q_OBJECT

public:
  explicit pqVoxelCutSliceCanvas(pqVoxelCutSliceView* view);

protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

private:
  bool hasSlice() const;
  pqVoxelCutSheet sheet() const;
  pqVoxelCutTools* tools() const;
  bool useKey(int key, bool isPressed);
  void moveCursor(const voxelcut::Index3& voxel);
  void page(int steps);
  void zoom(double factor, const QPointF& fixed);
  void pan(const QPointF& pixels);
  void changeWindow(const QPointF& pixels);
  void drawSlice(QPainter& painter);
  void drawCaptions(QPainter& painter);

  QPointer<pqVoxelCutSliceView> View;
  QImage Image;
  std::vector<double> Drawn; // What the image shows.
  std::optional<QPointF> Pointer;
  std::unique_ptr<pqVoxelCutGesture> Gesture;
  int WheelRest = 0;
};

#endif
