#include "pqVoxelCutGestures.h"

#include "vtkSMVoxelCutSliceViewProxy.h"

#include <QPainter>

#include <cmath>

using voxelcut::Index3;
using voxelcut::Region;
using Tool = pqVoxelCutTools::Tool;

int pqVoxelCutSheet::slice() const
{
  return this->View->GetPicture().Region.first[this->Frame.Normal];
}

pqVoxelCutPoint pqVoxelCutSheet::pointAt(const QPointF& pixel) const
{
  const auto [across, down] = this->Frame.ToIndex({ pixel.x() + 0.5, pixel.y() + 0.5 });
  pqVoxelCutPoint point{};
  point[this->Frame.Across] = across;
  point[this->Frame.Down] = down;
  point[this->Frame.Normal] = this->slice();
  return point;
}

Index3 pqVoxelCutSheet::voxelAt(const QPointF& pixel) const
{
  const pqVoxelCutPoint point = this->pointAt(pixel);
  const auto at = [&](std::size_t axis)
  { return static_cast<int>(std::clamp(std::floor(point[axis] + 0.5), -1e9, 1e9)); };
  return { at(0), at(1), at(2) };
}

QPointF pqVoxelCutSheet::pixelOf(const pqVoxelCutPoint& point) const
{
  const auto [x, y] = this->Frame.ToPixel({ point[this->Frame.Across], point[this->Frame.Down] });
  return { x - 0.5, y - 0.5 };
}

double pqVoxelCutSheet::stepAlong(int axis) const
{
  const auto [x, y, z] = this->View->GetFacts().Columns[axis];
  return std::hypot(x, y, z);
}

void pqVoxelCutSheet::drawCrosshair(QPainter& painter) const
{
  const auto [x, y, z] = this->View->GetCursor();
  const QPoint middle = this->pixelOf({ 1.0 * x, 1.0 * y, 1.0 * z }).toPoint();
  painter.setPen(QColor(90, 200, 255, 110));
  for (const QPoint& way : { QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1) })
  {
    painter.drawLine(middle + 12 * way, middle + 10000 * way);
  }
}

namespace
{

const QColor ObjectColour(255, 220, 0);
const QColor BackgroundColour(40, 120, 255);

QColor colourOf(const pqVoxelCutTools& tools)
{
  switch (tools.tool())
  {
    case Tool::Include:
      return ObjectColour;
    case Tool::Exclude:
      return BackgroundColour;
    case Tool::Paint:
      return tools.Colour;
    default:
      return Qt::white;
  }
}

/// From the first to the last, in the order of the frame's axes: low across, high across, low down
/// and high down.
QLineF edgeOf(const Region& box, const pqVoxelCutSheet& sheet, int edge)
{
  const int axis = edge < 2 ? sheet.Frame.Across : sheet.Frame.Down;
  const int other = edge < 2 ? sheet.Frame.Down : sheet.Frame.Across;
  pqVoxelCutPoint from{};
  from[axis] = edge % 2 == 0 ? box.first[axis] - 0.5 : box.last[axis] + 0.5;
  pqVoxelCutPoint to = from;
  from[other] = box.first[other] - 0.5;
  to[other] = box.last[other] + 0.5;
  return { sheet.pixelOf(from), sheet.pixelOf(to) };
}

/// A bit for each edge that the pointer is near. Of two opposite ones it is the nearer.
unsigned edgesAt(const Region& box, const pqVoxelCutSheet& sheet, const QPointF& pixel)
{
  const auto distance = [&](int edge)
  {
    const QLineF line = edgeOf(box, sheet, edge);
    const double along =
      QPointF::dotProduct(pixel - line.p1(), line.p2() - line.p1()) / line.length() / line.length();
    return QLineF(pixel, line.pointAt(std::clamp(along, 0.0, 1.0))).length();
  };
  unsigned edges = 0;
  for (int edge = 0; edge < 4 && !IsEmpty(box); ++edge)
  {
    edges |= distance(edge) <= 6 && distance(edge) < distance(edge ^ 1) ? 1U << edge : 0;
  }
  return edges;
}

void drawBox(QPainter& painter, const Region& box, const pqVoxelCutSheet& sheet)
{
  const int normal = sheet.Frame.Normal;
  const bool isCut = sheet.slice() >= box.first[normal] && sheet.slice() <= box.last[normal];
  painter.setPen(QPen(QColor(60, 255, 120), 1, isCut ? Qt::SolidLine : Qt::DotLine));
  for (int edge = 0; edge < 4 && !IsEmpty(box); ++edge)
  {
    painter.drawLine(edgeOf(box, sheet, edge));
  }
}

class BoxDrag : public pqVoxelCutGesture
{
public:
  BoxDrag(const Region& box, const pqVoxelCutSheet& sheet, const QPointF& pixel)
    : Former(box)
    , Box(box)
    , Edges(edgesAt(box, sheet, pixel))
    , Start(sheet.voxelAt(pixel))
  {
  }

  void move(const pqVoxelCutSheet& sheet, const QPointF& pixel) override
  {
    const Index3 end = sheet.voxelAt(pixel);
    const int axes[2] = { sheet.Frame.Across, sheet.Frame.Down };
    Region box = this->Edges != 0 ? this->Former
                                  : voxelcut::Joined({ this->Start, this->Start }, { end, end });
    for (int edge = 0; edge < 4; ++edge)
    {
      const int axis = axes[edge / 2];
      const int way = (this->Edges >> edge & 1) != 0 ? end[axis] - this->Start[axis] : 0;
      edge % 2 == 0 ? box.first[axis] = std::min(box.first[axis] + way, box.last[axis])
                    : box.last[axis] = std::max(box.last[axis] + way, box.first[axis]);
    }
    if (this->Edges == 0)
    {
      // A new box is about as deep as it is wide.
      const double width = (box.Size()[axes[0]] * sheet.stepAlong(axes[0]) +
                             box.Size()[axes[1]] * sheet.stepAlong(axes[1])) /
        2;
      Index3 margins{};
      margins[sheet.Frame.Normal] =
        static_cast<int>(std::min(std::ceil(width / 2 / sheet.stepAlong(sheet.Frame.Normal)), 1e6));
      box = end[axes[0]] == this->Start[axes[0]] || end[axes[1]] == this->Start[axes[1]]
        ? this->Former
        : Padded(box, margins);
    }
    this->Box = Shared(box, sheet.View->GetFacts().Samples);
  }

  std::optional<Index3> finish(pqVoxelCutTools& tools, const pqVoxelCutSheet& sheet) override
  {
    if (IsEmpty(this->Box) || this->Box == this->Former)
    {
      return this->Start;
    }
    const auto middle = [&](std::size_t axis)
    { return (this->Box.first[axis] + this->Box.last[axis]) / 2; };
    Index3 lookAt = { middle(0), middle(1), middle(2) };
    lookAt[sheet.Frame.Normal] = sheet.slice();
    Q_EMIT tools.boxed(this->Box);
    return this->Edges == 0 ? std::optional(lookAt) : std::nullopt;
  }

private:
  void draw(QPainter& painter, const pqVoxelCutTools& /*tools*/,
    const pqVoxelCutSheet& sheet) const override
  {
    drawBox(painter, this->Box, sheet);
  }

  Region Former, Box;
  unsigned Edges;
  Index3 Start;
};

class BrushDrag : public pqVoxelCutGesture
{
public:
  void move(const pqVoxelCutSheet& sheet, const QPointF& pixel) override
  {
    if (const pqVoxelCutPoint point = sheet.pointAt(pixel);
        this->Points.empty() || point != this->Points.back())
    {
      this->Points.push_back(point);
    }
  }

  std::optional<Index3> finish(pqVoxelCutTools& tools, const pqVoxelCutSheet& sheet) override
  {
    pqVoxelCutStroke stroke = { this->Points, tools.radius(), sheet.Frame.Normal };
    if (tools.tool() == Tool::Threshold)
    {
      stroke.Greys = this->greysUnder(sheet, tools.radius());
    }
    Q_EMIT tools.stroked(stroke);
    return std::nullopt;
  }

private:
  std::array<double, 2> greysUnder(const pqVoxelCutSheet& sheet, double radius) const
  {
    const vtkVoxelCutSlicePicture& picture = sheet.View->GetPicture();
    std::array<double, 2> range = { HUGE_VAL, -HUGE_VAL };
    for (const pqVoxelCutPoint& point : this->Points)
    {
      const Index3 centre = sheet.voxelAt(sheet.pixelOf(point));
      const auto reach = [&](int axis)
      { return static_cast<int>(std::min(radius / sheet.stepAlong(axis), 1e6)); };
      ForVoxels(Shared(voxelcut::Padded({ centre, centre }, { reach(0), reach(1), reach(2) }),
                  picture.Region),
        [&](const Index3& voxel)
        {
          const auto way = [&](int axis)
          { return (voxel[axis] - centre[axis]) * sheet.stepAlong(axis); };
          const double grey =
            picture.Greys[voxelcut::OffsetIn(picture.Region.Size(), Within(picture.Region, voxel))];
          if (std::isfinite(grey) && std::hypot(way(0), way(1), way(2)) <= radius)
          {
            range = { std::min(range[0], grey), std::max(range[1], grey) };
          }
        });
    }
    return range;
  }

  void draw(
    QPainter& painter, const pqVoxelCutTools& tools, const pqVoxelCutSheet& sheet) const override
  {
    QColor colour = colourOf(tools);
    colour.setAlpha(130);
    painter.setPen(QPen(colour, std::max(2 * tools.radius() * sheet.Frame.PixelsPerUnit, 1.0),
      Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    QPolygonF path;
    for (const pqVoxelCutPoint& point : this->Points)
    {
      path << sheet.pixelOf(point);
    }
    path.size() == 1 ? painter.drawPoints(path) : painter.drawPolyline(path);
  }

  std::vector<pqVoxelCutPoint> Points;
};

}

std::unique_ptr<pqVoxelCutGesture> pqVoxelCutGesture::begin(
  const pqVoxelCutTools& tools, const pqVoxelCutSheet& sheet, const QPointF& pixel)
{
  if (tools.tool() == Tool::Box)
  {
    return std::make_unique<BoxDrag>(tools.Box, sheet, pixel);
  }
  return tools.isBrush() ? std::make_unique<BrushDrag>() : nullptr;
}

Qt::CursorShape pqVoxelCutGesture::pointerFor(
  const pqVoxelCutTools& tools, const pqVoxelCutSheet& sheet, const QPointF& pixel)
{
  const unsigned edges = tools.tool() == Tool::Box ? edgesAt(tools.Box, sheet, pixel) : 0;
  if (edges != 0)
  {
    return edges < 4 ? Qt::SizeHorCursor : edges % 4 == 0 ? Qt::SizeVerCursor : Qt::SizeAllCursor;
  }
  return tools.tool() == Tool::Navigate ? Qt::ArrowCursor : Qt::CrossCursor;
}

void pqVoxelCutGesture::drawTools(QPainter& painter, const pqVoxelCutTools& tools,
  const pqVoxelCutSheet& sheet, const std::optional<QPointF>& pointer,
  const pqVoxelCutGesture* gesture)
{
  const double scale = sheet.Frame.PixelsPerUnit;
  painter.setPen(Qt::NoPen);
  for (const pqVoxelCutMark& mark : tools.Marks)
  {
    const double step = sheet.stepAlong(sheet.Frame.Normal);
    if (const double height = std::abs(mark.Centre[sheet.Frame.Normal] - sheet.slice()) * step;
        height <= std::max(mark.Radius, step / 2))
    {
      const double radius = std::max(
        1.5, scale * std::sqrt(std::max(0.0, mark.Radius * mark.Radius - height * height)));
      painter.setBrush(mark.IsObject ? ObjectColour : BackgroundColour);
      painter.drawEllipse(sheet.pixelOf(mark.Centre), radius, radius);
    }
  }
  painter.setBrush(Qt::NoBrush);
  if (!gesture || tools.tool() != Tool::Box)
  {
    drawBox(painter, tools.Box, sheet);
  }
  painter.setRenderHint(QPainter::Antialiasing, tools.isBrush());
  gesture ? gesture->draw(painter, tools, sheet) : void();
  if (pointer && tools.isBrush())
  {
    painter.setPen(colourOf(tools));
    painter.drawEllipse(*pointer, tools.radius() * scale, tools.radius() * scale);
  }
  painter.setRenderHint(QPainter::Antialiasing, false);
}
