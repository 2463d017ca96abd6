#include "pqVoxelCutSliceCanvas.h"

#include "pqVoxelCutSliceView.h"
#include "pqVoxelCutVersions.h"
#include "vtkSMVoxelCutSegmentationProxy.h"
#include "vtkSMVoxelCutSliceViewProxy.h"

#include <pqUndoStack.h>
#include <vtkSMPropertyHelper.h>

#include <QApplication>
#include <QLineEdit>
#include <QPainter>

#include <cmath>

pqVoxelCutSliceCanvas::pqVoxelCutSliceCanvas(pqVoxelCutSliceView* view)
  : View(view)
{
  this->setAttribute(Qt::WA_OpaquePaintEvent);
  this->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  this->setFocusPolicy(Qt::WheelFocus);
  this->setContextMenuPolicy(Qt::PreventContextMenu);
  this->setMouseTracking(true);
  this->setAccessibleName(tr("Slice"));
}

bool pqVoxelCutSliceCanvas::hasSlice() const
{
  return this->View && !IsEmpty(this->View->slices()->GetPicture().Region);
}

pqVoxelCutSheet pqVoxelCutSliceCanvas::sheet() const
{
  vtkSMVoxelCutSliceViewProxy* slices = this->View->slices();
  return { slices->GetFrame(this->width(), this->height()), slices };
}

pqVoxelCutTools* pqVoxelCutSliceCanvas::tools() const
{
  return pqVoxelCutTools::of(this->View->slices()->GetFilter());
}

bool pqVoxelCutSliceCanvas::event(QEvent* event)
{
  const auto* key = dynamic_cast<QKeyEvent*>(event);
  if (key && event->type() != QEvent::KeyRelease && this->hasSlice() &&
    (key->modifiers() & Qt::ControlModifier) == 0 &&
    this->useKey(key->key(), event->type() == QEvent::KeyPress))
  {
    event->accept();
    return true;
  }
  // The keys work wherever the mouse is, unless a name is being typed.
  if (event->type() == QEvent::Enter && !qobject_cast<QLineEdit*>(QApplication::focusWidget()))
  {
    this->setFocus();
  }
  if (event->type() == QEvent::Leave)
  {
    this->Pointer.reset();
    this->update();
  }
  if (event->type() == QEvent::Resize && this->View)
  {
    const pqScopedUndoExclude noStep;
    const int size[2] = { this->width(), this->height() };
    vtkSMPropertyHelper(this->View->getProxy(), "ViewSize").Set(size, 2);
    this->View->getProxy()->UpdateProperty("ViewSize");
  }
  return this->QWidget::event(event);
}

bool pqVoxelCutSliceCanvas::useKey(int key, bool isPressed)
{
  const QHash<int, int> pages = { { Qt::Key_Up, 1 }, { Qt::Key_Down, -1 }, { Qt::Key_PageUp, 10 },
    { Qt::Key_PageDown, -10 } };
  if (isPressed && pages.contains(key))
  {
    this->page(pages[key]);
  }
  if (isPressed && key == Qt::Key_Home)
  {
    this->View->set("Zoom", { 1 });
    this->View->set("Pan", { 0, 0 });
  }
  if (isPressed && key == Qt::Key_Escape)
  {
    this->Gesture.reset();
  }
  this->update();
  return pages.contains(key) || key == Qt::Key_Home ||
    (this->tools() && this->tools()->useKey(key, isPressed));
}

void pqVoxelCutSliceCanvas::moveCursor(const voxelcut::Index3& voxel)
{
  vtkSMVoxelCutSliceViewProxy* slices = this->View->slices();
  const voxelcut::Region& all = slices->GetFacts().Samples;
  const auto at = [&](std::size_t axis)
  { return 1.0 * std::clamp(voxel[axis], all.first[axis], all.last[axis]) - all.first[axis]; };
  pqVoxelCutSliceView::share(slices->GetFilter(), "Cursor", { at(0), at(1), at(2) });
}

void pqVoxelCutSliceCanvas::page(int steps)
{
  const vtkVoxelCutSliceFrame frame = this->sheet().Frame;
  voxelcut::Index3 cursor = this->View->slices()->GetCursor();
  cursor[frame.Normal] += steps * frame.Forwards;
  this->Gesture ? void() : this->moveCursor(cursor);
}

void pqVoxelCutSliceCanvas::pan(const QPointF& pixels)
{
  const vtkSMPropertyHelper former(this->View->getProxy(), "Pan");
  const QPointF way = pixels / this->sheet().Frame.PixelsPerUnit;
  this->View->set("Pan", { former.GetAsDouble(0) + way.x(), former.GetAsDouble(1) + way.y() });
}

void pqVoxelCutSliceCanvas::zoom(double factor, const QPointF& fixed)
{
  const pqVoxelCutPoint point = this->sheet().pointAt(fixed);
  this->View->set("Zoom",
    { std::clamp(
      factor * vtkSMPropertyHelper(this->View->getProxy(), "Zoom").GetAsDouble(), 0.25, 256.0) });
  this->pan(fixed - this->sheet().pixelOf(point));
}

void pqVoxelCutSliceCanvas::changeWindow(const QPointF& pixels)
{
  vtkSMVoxelCutSliceViewProxy* slices = this->View->slices();
  const auto [black, white] = slices->GetWindow();
  const double first = slices->GetFacts().Window[1] - slices->GetFacts().Window[0];
  const double width =
    std::clamp((white - black) * std::exp(pixels.x() / 200), first / 1e3, first * 1e3);
  pqVoxelCutSliceView::share(slices->GetFilter(), "Window", { width });
  pqVoxelCutSliceView::share(
    slices->GetFilter(), "Level", { (black + white) / 2 + pixels.y() * width / 300 });
}

void pqVoxelCutSliceCanvas::mousePressEvent(QMouseEvent* event)
{
  this->Pointer = pqVoxelCutPositionOf(event);
  if (event->button() == Qt::LeftButton && this->hasSlice())
  {
    const bool usesTool = this->tools() && (event->modifiers() & Qt::ShiftModifier) == 0;
    this->Gesture =
      usesTool ? pqVoxelCutGesture::begin(*this->tools(), this->sheet(), *this->Pointer) : nullptr;
    this->mouseMoveEvent(event);
  }
}

void pqVoxelCutSliceCanvas::mouseMoveEvent(QMouseEvent* event)
{
  const QPointF position = pqVoxelCutPositionOf(event);
  const QPointF way = position - std::exchange(this->Pointer, position).value_or(position);
  this->update();
  if (!this->hasSlice())
  {
    return;
  }
  if (event->buttons() == Qt::NoButton)
  {
    this->setCursor(this->tools()
        ? pqVoxelCutGesture::pointerFor(*this->tools(), this->sheet(), position)
        : Qt::ArrowCursor);
  }
  else if (this->Gesture)
  {
    this->Gesture->move(this->sheet(), position);
  }
  else if (event->buttons() == Qt::LeftButton)
  {
    this->moveCursor(this->sheet().voxelAt(position));
  }
  else
  {
    event->buttons() == Qt::RightButton ? this->changeWindow(way) : this->pan(way);
  }
}

void pqVoxelCutSliceCanvas::mouseReleaseEvent(QMouseEvent* event)
{
  if (event->button() != Qt::LeftButton)
  {
    return;
  }
  if (const auto gesture = std::move(this->Gesture); gesture && this->hasSlice() && this->tools())
  {
    gesture->move(this->sheet(), pqVoxelCutPositionOf(event));
    if (const std::optional<voxelcut::Index3> lookAt =
          gesture->finish(*this->tools(), this->sheet()))
    {
      this->moveCursor(*lookAt);
    }
  }
  this->update();
}

void pqVoxelCutSliceCanvas::wheelEvent(QWheelEvent* event)
{
  constexpr int Notch = 120;
  if (!this->hasSlice())
  {
    return;
  }
  if ((event->modifiers() & Qt::ControlModifier) != 0)
  {
    this->zoom(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
  }
  else
  {
    this->WheelRest += event->angleDelta().y();
    this->page(this->WheelRest / Notch);
    this->WheelRest %= Notch;
  }
  this->tools() ? Q_EMIT this->tools()->handMoved() : void();
}

void pqVoxelCutSliceCanvas::drawSlice(QPainter& painter)
{
  vtkSMVoxelCutSliceViewProxy* slices = this->View->slices();
  const QSize size = this->size() * this->devicePixelRatioF();
  const vtkVoxelCutSliceFrame frame = slices->GetFrame(size.width(), size.height());
  const auto [black, white] = slices->GetWindow();
  const auto [x, y] = frame.ToPixel({});
  const std::vector<double> wanted = { 1.0 * slices->GetPicture().Revision, black, white, x, y,
    frame.PixelsPerUnit };
  if (std::exchange(this->Drawn, wanted) != wanted || this->Image.size() != size)
  {
    this->Image =
      this->Image.size() == size ? std::move(this->Image) : QImage(size, QImage::Format_RGB32);
    this->Image.setDevicePixelRatio(this->devicePixelRatioF());
    slices->GetPicture().Draw(frame, { black, white }, size.width(), size.height(),
      reinterpret_cast<std::uint32_t*>(this->Image.bits()));
  }
  painter.drawImage(0, 0, this->Image);
}

void pqVoxelCutSliceCanvas::drawCaptions(QPainter& painter)
{
  const pqVoxelCutSheet sheet = this->sheet();
  const auto write = [&](const QString& text, Qt::Alignment place, const QColor& colour = Qt::white)
  {
    const QRect room = this->rect().adjusted(5, 3, -5, -3);
    const QRect box = painter.boundingRect(room, static_cast<int>(place), text);
    painter.fillRect(box.adjusted(-2, 0, 2, 0), QColor(0, 0, 0, 150));
    painter.setPen(colour);
    painter.drawText(room, static_cast<int>(place), text);
  };
  const Qt::Alignment edges[4] = { Qt::AlignLeft | Qt::AlignVCenter,
    Qt::AlignRight | Qt::AlignVCenter, Qt::AlignTop | Qt::AlignHCenter,
    Qt::AlignBottom | Qt::AlignHCenter };
  for (std::size_t edge = 0; edge < 4; ++edge)
  {
    write(QString::fromStdString(sheet.Frame.Letters[edge]), edges[edge], Qt::yellow);
  }
  const vtkVoxelCutSlicePicture& picture = sheet.View->GetPicture();
  const voxelcut::Region& all = sheet.View->GetFacts().Samples;
  write(QString("%1 %2")
          .arg(QString::fromStdString(sheet.Frame.Title))
          .arg(Within(all, picture.Region.first)[sheet.Frame.Normal]),
    Qt::AlignLeft | Qt::AlignTop);
  const auto [black, white] = sheet.View->GetWindow();
  write(QString("W %1\nL %2").arg(white - black, 0, 'g', 5).arg((black + white) / 2, 0, 'g', 5),
    Qt::AlignRight | Qt::AlignBottom);

  QString reading;
  if (const voxelcut::Index3 voxel = sheet.voxelAt(this->Pointer.value_or(QPointF()));
      this->Pointer && Contains(picture.Region, voxel))
  {
    const std::size_t i = voxelcut::OffsetIn(picture.Region.Size(), Within(picture.Region, voxel));
    const auto [x, y, z] = Within(all, voxel);
    const auto* editor = vtkSMVoxelCutSegmentationProxy::SafeDownCast(sheet.View->GetFilter());
    const QString name = picture.Labels[i] == 0 ? ""
      : editor ? QString::fromStdString(editor->NameOf(picture.Labels[i]))
               : tr("Object");
    reading =
      (name + QString("\n%1 at %2, %3, %4").arg(picture.Greys[i], 0, 'g', 7).arg(x).arg(y).arg(z))
        .trimmed();
    write(reading, Qt::AlignLeft | Qt::AlignBottom);
  }
  this->setAccessibleDescription(reading);
}

void pqVoxelCutSliceCanvas::paintEvent(QPaintEvent* /*event*/)
{
  QPainter painter(this);
  if (!this->hasSlice())
  {
    painter.fillRect(this->rect(), Qt::black);
    painter.setPen(Qt::gray);
    painter.drawText(this->rect(), Qt::AlignCenter | Qt::TextWordWrap,
      tr("Click Show views in the panel of GPU Segmentation or GPU GrabCut."));
    return;
  }
  this->drawSlice(painter);
  const pqVoxelCutSheet sheet = this->sheet();
  sheet.drawCrosshair(painter);
  if (const pqVoxelCutTools* tools = this->tools())
  {
    pqVoxelCutGesture::drawTools(painter, *tools, sheet, this->Pointer, this->Gesture.get());
  }
  this->drawCaptions(painter);
}
