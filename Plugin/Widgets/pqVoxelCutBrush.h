// While it exists, the left mouse button paints on a slice in one view. The other buttons, the
// wheel, and the left one with a modifier key still move the camera.
#ifndef pqVoxelCutBrush_h
#define pqVoxelCutBrush_h

#include "pqVoxelCutSeedMarks.h"

#include <QObject>
#include <QPointer>

class QWidget;

class pqVoxelCutBrush : public QObject
{
  Q_OBJECT

public:
  explicit pqVoxelCutBrush(pqRenderView* view);
  ~pqVoxelCutBrush() override;

  /// `seeds` are those painted so far.
  void configure(
    const pqVoxelCutFrame& frame, const pqVoxelCutSeeds& seeds, double radius, bool object);

Q_SIGNALS:
  void painted(const pqVoxelCutSeeds& stroke);

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  /// Where the line of sight through a position meets the slice.
  std::optional<vtkVector3d> pick(const QPointF& position) const;
  void moveTo(const QPointF& position);
  void redraw();

  QPointer<pqRenderView> View;
  QPointer<QWidget> Canvas;
  pqVoxelCutSeedMarks Marks;
  pqVoxelCutFrame Frame;
  pqVoxelCutSeeds Seeds;
  double Radius = 1;
  bool Object = true;
  bool Down = false;
  pqVoxelCutSeeds Stroke;
  std::optional<pqVoxelCutSeed> Tip;
};

#endif
