#include "pqVoxelCutBrush.h"

#include "pqVoxelCutVersions.h"

#include <pqQVTKWidget.h>
#include <pqRenderView.h>
#include <vtkSMRenderViewProxy.h>

#include <QMouseEvent>

#include <utility>

pqVoxelCutBrush::pqVoxelCutBrush(pqRenderView* view)
  : View(view)
  , Canvas(qobject_cast<pqQVTKWidget*>(view->widget())->renderWidget())
  , Marks(view)
{
  this->Canvas->installEventFilter(this);
  this->Canvas->setCursor(Qt::CrossCursor);
}

pqVoxelCutBrush::~pqVoxelCutBrush()
{
  if (this->View && this->Canvas)
  {
    this->Canvas->unsetCursor();
    this->View->render();
  }
}

void pqVoxelCutBrush::configure(
  const pqVoxelCutFrame& frame, const pqVoxelCutSeeds& seeds, double radius, bool object)
{
  this->Frame = frame;
  this->Seeds = seeds;
  this->Radius = radius;
  this->Object = object;
  this->redraw();
}

bool pqVoxelCutBrush::eventFilter(QObject* /*watched*/, QEvent* event)
{
  if (event->type() == QEvent::Leave)
  {
    this->Tip.reset();
    this->redraw();
  }
  const auto* mouse = dynamic_cast<QMouseEvent*>(event);
  if (!mouse || !this->View)
  {
    return false;
  }
  if (event->type() == QEvent::MouseMove)
  {
    if (this->Down || mouse->buttons() == Qt::NoButton)
    {
      this->moveTo(pqVoxelCutPositionOf(mouse));
      return true;
    }
    return false;
  }
  if (mouse->button() != Qt::LeftButton)
  {
    return false;
  }
  if (event->type() != QEvent::MouseButtonRelease)
  {
    this->Down = mouse->modifiers() == Qt::NoModifier;
    this->moveTo(pqVoxelCutPositionOf(mouse));
    return this->Down;
  }
  const bool wasDown = std::exchange(this->Down, false);
  if (!this->Stroke.empty())
  {
    Q_EMIT this->painted(std::exchange(this->Stroke, {}));
  }
  return wasDown;
}

std::optional<vtkVector3d> pqVoxelCutBrush::pick(const QPointF& position) const
{
  vtkRenderer* renderer = this->View->getRenderViewProxy()->GetRenderer();
  const auto atDepth = [&](double depth)
  {
    vtkVector3d point(2 * (position.x() + 0.5) / this->Canvas->width() - 1,
      1 - 2 * (position.y() + 0.5) / this->Canvas->height(), depth);
    renderer->ViewToWorld(point[0], point[1], point[2]);
    return point;
  };
  const vtkVector3d start = atDepth(0);
  const vtkVector3d way = atDepth(1) - start;
  const vtkVector3d normal = this->Frame.normal();
  const vtkVector3d point =
    start + way * ((this->Frame.Corner - start).Dot(normal) / way.Dot(normal));
  return this->Frame.contains(point) ? std::optional(point) : std::nullopt;
}

void pqVoxelCutBrush::moveTo(const QPointF& position)
{
  const std::optional<vtkVector3d> point = this->pick(position);
  const bool wasOnSlice = this->Tip.has_value();
  this->Tip.reset();
  if (point)
  {
    const pqVoxelCutSeed tip = { *point, this->Radius, this->Object };
    this->Tip = tip;
    if (this->Down)
    {
      this->Stroke.empty() || !wasOnSlice ? this->Stroke.push_back(tip)
                                          : pqVoxelCutStrokes::extend(this->Stroke, *point);
    }
  }
  this->redraw();
}

void pqVoxelCutBrush::redraw()
{
  pqVoxelCutSeeds all = this->Seeds;
  all.insert(all.end(), this->Stroke.begin(), this->Stroke.end());
  this->Marks.draw(this->Frame, all, this->Tip);
  if (this->View)
  {
    this->View->render();
  }
}
