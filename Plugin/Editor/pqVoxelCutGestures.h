// What a drag with the left button does on a slice, for the box and for the brushes.
#ifndef pqVoxelCutGestures_h
#define pqVoxelCutGestures_h

#include "pqVoxelCutTools.h"
#include "vtkVoxelCutSliceFrame.h"

#include <QPointF>

#include <memory>
#include <optional>

class QPainter;
class vtkSMVoxelCutSliceViewProxy;

/// A slice as it lies in its widget at the moment.
struct pqVoxelCutSheet
{
  vtkVoxelCutSliceFrame Frame;
  vtkSMVoxelCutSliceViewProxy* View;

  int slice() const;
  pqVoxelCutPoint pointAt(const QPointF& pixel) const;
  voxelcut::Index3 voxelAt(const QPointF& pixel) const;
  QPointF pixelOf(const pqVoxelCutPoint& point) const;
  double stepAlong(int axis) const;
  void drawCrosshair(QPainter& painter) const;
};

class pqVoxelCutGesture
{
public:
  virtual ~pqVoxelCutGesture() = default;

  /// Null if the tool takes no drag.
  static std::unique_ptr<pqVoxelCutGesture> begin(
    const pqVoxelCutTools& tools, const pqVoxelCutSheet& sheet, const QPointF& pixel);
  static Qt::CursorShape pointerFor(
    const pqVoxelCutTools& tools, const pqVoxelCutSheet& sheet, const QPointF& pixel);

  /// The seeds, the box, the brush's ring, and the gesture if there is one.
  static void drawTools(QPainter& painter, const pqVoxelCutTools& tools,
    const pqVoxelCutSheet& sheet, const std::optional<QPointF>& pointer,
    const pqVoxelCutGesture* gesture);

  virtual void move(const pqVoxelCutSheet& sheet, const QPointF& pixel) = 0;

  /// Hands the result to the tools. Returns a voxel if the other views should go there.
  virtual std::optional<voxelcut::Index3> finish(
    pqVoxelCutTools& tools, const pqVoxelCutSheet& sheet) = 0;

protected:
  virtual void draw(
    QPainter& painter, const pqVoxelCutTools& tools, const pqVoxelCutSheet& sheet) const = 0;
};

#endif
