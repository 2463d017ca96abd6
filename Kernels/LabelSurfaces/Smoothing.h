// Smooths the net without shrinking it.
//
// A low-pass filter over the points takes out the stairs, and thin parts with them. The volume that
// each vertex has lost is then filtered too. At stairs it cancels. What is left belongs to thin
// parts, and is given back along the normals. No point leaves its cell, so every voxel's centre
// stays within its label.
#pragma once

#include "LabelSurfaces/Net.h"
#include "LabelSurfaces/Spot.h"

namespace voxelcut::labels
{
inline namespace VOXELCUT_PER_COMPILER
{

/// Far enough from the voxels' centres that rounding cannot make two walls touch there.
constexpr float MostOffset = 0.46875F * Fine;

/// `cell` is the centre of the point's cell.
VOXELCUT_HD Spot StartOf(const Net& net, const CellCase& which, int point, const Spot& cell)
{
  return Moved(cell, LanesOf(net.table.Start(which, point) * Fine));
}

/// The weighted mean of a point's neighbours. The few that have more than six leave some out.
struct alignas(16) Stencil
{
  static constexpr int Most = 6;
  /// So that the curves where labels meet become smooth too.
  static constexpr int CurveWeight = 3;

  std::uint32_t points[Most];
  std::uint8_t weights[Most];
  std::uint8_t total; ///< 0 for the hub of a fan, which follows its wall.
  bool isPinned;
};

/// One step of Clenshaw's recurrence, which applies a Chebyshev series of the mean.
template <class Value>
struct FilterStep
{
  Value* last;
  Value* beforeLast; ///< The step writes here.
  float coefficient;
  float scale; ///< 2, and 1 in the final step.
};

/// A vertex's gain, and the area that it has to give it back with.
struct alignas(8) Load
{
  float gain, area;
};

/// One round of giving gains back.
struct Round
{
  float pull; ///< How far a point goes towards its neighbours meanwhile.
  bool measures;
  bool followsFilter;
};

struct Smoother
{
  Net net;
  const float* priorities; ///< Of each label, where two want a point in different places.
  // For each point.
  Spot* spots;
  Stencil* stencils;
  Spot* pulls; ///< Towards the mean of its neighbours.
  // For each vertex.
  Lanes* areas;   ///< Its share of its label's surface, as a vector along the normal.
  float* gains;   ///< The volume that it has yet to give back, in voxels times Fine.
  float* credits; ///< What it has taken over from other vertices.
  Load* loads;

  VOXELCUT_HD void Start(std::uint32_t cell) const
  {
    const CellCase& which = net.CaseOf(cell);
    const Spot centre = Spot::AtCell(net.IndexOf(cell));
    for (int i = 0; i < which.points; ++i)
    {
      spots[net.firsts[cell].points + i] = StartOf(net, which, i, centre);
    }
  }

  VOXELCUT_HD void MakeStencil(std::uint32_t point) const
  {
    const std::uint32_t first = net.heads[point].FirstVertex();
    const std::uint32_t end = net.heads[point + 1].FirstVertex();
    Stencil stencil = { { point, point, point, point, point, point }, {}, 0,
      net.heads[point].Pins() != 0 };
    Lanes pull = {};
    int count = 0;
    for (std::uint32_t i = net.firstLinks[first]; i < net.firstLinks[end]; ++i)
    {
      if (const Link link = net.links[i]; !link.IsRepeated() && count < Stencil::Most)
      {
        const std::uint8_t weight = link.IsCurve() ? Stencil::CurveWeight : 1;
        stencil.points[count] = net.vertexPoints[link.Vertex()];
        pull =
          pull + Between(spots[point], spots[stencil.points[count]]) * static_cast<float>(weight);
        stencil.weights[count++] = weight;
        stencil.total += weight;
      }
    }
    stencils[point] = stencil;
    pulls[point] = Moved({}, pull * (1 / Greatest(stencil.total, 1)));
  }

  VOXELCUT_HD void FilterPoint(std::uint32_t point, const FilterStep<Lanes>& step) const
  {
    const Stencil& stencil = stencils[point];
    Lanes sum = {};
    VOXELCUT_UNROLL
    for (int i = 0; i < Stencil::Most; ++i)
    {
      sum = sum + step.last[stencil.points[i]] * static_cast<float>(stencil.weights[i]);
    }
    const Lanes next = sum * (step.scale / Greatest(stencil.total, 1)) +
      Between({}, pulls[point]) * step.coefficient - step.beforeLast[point];
    step.beforeLast[point] = stencil.isPinned ? next * FreeAxes(point) : next;
  }

  /// 1 for each axis along which the point can move, and otherwise 0.
  VOXELCUT_HD Lanes FreeAxes(std::uint32_t point) const
  {
    const unsigned free = ~net.heads[point].Pins();
    return Lanes{ static_cast<float>(free & 1U), static_cast<float>(free >> 1 & 1U),
      static_cast<float>(free >> 2 & 1U), 0 };
  }

  /// Moves a point as far as its cell allows. At a border it slides on, if that brings it nearer
  /// along `normal`.
  VOXELCUT_HD void MoveInCell(std::uint32_t point, const Lanes& by, const Lanes& normal) const
  {
    const Lanes most = { MostOffset, MostOffset, MostOffset, 0 };
    const Lanes offset = OffsetInCell(spots[point]);
    const Lanes goal = offset + by * FreeAxes(point);
    Lanes reached = Clamped(goal, most * -1.0F, most);
    if (const float missed = Dot3(goal - reached, normal); missed != 0)
    {
      const auto ifFree = [&](int axis) { return goal[axis] == reached[axis] ? normal[axis] : 0; };
      const Lanes free = { ifFree(0), ifFree(1), ifFree(2), 0 };
      const float slide = missed / (Dot3(free, free) + 0.1F * Dot3(normal, normal) + 1e-12F);
      reached = Clamped(reached + free * slide, most * -1.0F, most);
    }
    spots[point] = Moved(spots[point], reached - offset);
  }

  /// Finds a vertex's area, and returns the volume that its label has gained there over its voxels.
  VOXELCUT_HD float Measure(std::uint32_t vertex) const
  {
    const Spot own = spots[net.vertexPoints[vertex]];
    const Lanes offset = OffsetInCell(own);
    const Link* end = net.links + net.firstLinks[vertex + 1];
    Lanes area = {};
    Lanes swept = {};
    const Spot& last = spots[net.vertexPoints[end[-1].Vertex()]];
    Lanes before = Between(own, last);
    Lanes offsetBefore = OffsetInCell(last);
    for (const Link* link = net.links + net.firstLinks[vertex]; link != end; ++link)
    {
      // The triangles at a wall's four corners cover it twice. Each came here from the cells'
      // centres, and Simpson's rule gives the volume on that way exactly.
      const Spot& neighbour = spots[net.vertexPoints[link->Vertex()]];
      const Lanes next = Between(own, neighbour);
      const Lanes offsetNext = OffsetInCell(neighbour);
      const Lanes beforeAtFirst = before - offsetBefore + offset;
      const Lanes nextAtFirst = next - offsetNext + offset;
      const Lanes now = RotatedCross(before, next);
      const Lanes sixTimesMean = now + RotatedCross(beforeAtFirst, nextAtFirst) +
        RotatedCross(before + beforeAtFirst, next + nextAtFirst);
      swept = swept + Rotated(sixTimesMean) * (offset + offsetBefore + offsetNext);
      area = area + now;
      before = next;
      offsetBefore = offsetNext;
    }
    areas[vertex] = Rotated(area) * (0.25F / Fine / Fine);
    return (swept[0] + swept[1] + swept[2]) * (1.0F / 72 / Fine / Fine);
  }

  VOXELCUT_HD float RingLength(std::uint32_t vertex) const
  {
    return static_cast<float>(net.firstLinks[vertex + 1] - net.firstLinks[vertex]);
  }

  VOXELCUT_HD float SumAround(std::uint32_t vertex, const float* values) const
  {
    const Link* link = net.links + net.firstLinks[vertex];
    const Link* end = net.links + net.firstLinks[vertex + 1];
    float sum = values[link[0].Vertex()] + values[link[1].Vertex()] + values[link[2].Vertex()];
    for (link += 3; link != end; ++link)
    {
      sum += values[link->Vertex()];
    }
    return sum;
  }

  /// It works on the gain for each link, so that a label's total stays the same.
  VOXELCUT_HD void FilterGain(std::uint32_t vertex, const FilterStep<float>& step) const
  {
    step.beforeLast[vertex] =
      (SumAround(vertex, step.last) * step.scale + gains[vertex] * step.coefficient) /
        RingLength(vertex) -
      step.beforeLast[vertex];
  }

  /// Has a vertex give back this much, whatever it has gained itself.
  VOXELCUT_HD void Charge(std::uint32_t vertex, float gainPerLink) const
  {
    const float gain = gainPerLink * RingLength(vertex);
    credits[vertex] = gain - gains[vertex];
    gains[vertex] = gain;
  }

  /// Finds a point's pull, and the loads that its vertices would have after it.
  VOXELCUT_HD void Weigh(std::uint32_t point, const Round& round) const
  {
    const Stencil& stencil = stencils[point];
    if (stencil.total == 0)
    {
      return;
    }
    Lanes pull = {};
    VOXELCUT_UNROLL
    for (int i = 0; i < Stencil::Most; ++i)
    {
      pull = pull +
        Between(spots[point], spots[stencil.points[i]]) * static_cast<float>(stencil.weights[i]);
    }
    pull = pull * (round.pull / static_cast<float>(stencil.total));
    pulls[point] = Moved({}, pull);
    const std::uint32_t end = net.heads[point + 1].FirstVertex();
    for (std::uint32_t vertex = net.heads[point].FirstVertex(); vertex < end; ++vertex)
    {
      const float gain = round.measures ? Measure(vertex) + credits[vertex] : gains[vertex];
      const Lanes area = areas[vertex] * FreeAxes(point);
      loads[vertex] = { gain + Dot3(area, pull), ::sqrtf(Dot3(area, area)) + 0.01F };
    }
  }

  /// Follows the pull, and gives the gains back. They first spread a little, so that neighbours
  /// move alike, and take over from a point that is stuck.
  VOXELCUT_HD void GiveBack(std::uint32_t point, const Round& round) const
  {
    const std::uint32_t first = net.heads[point].FirstVertex();
    const std::uint32_t end = net.heads[point + 1].FirstVertex();
    if (first == end)
    {
      return;
    }
    Lanes push = {};
    float stiffness = 0;
    for (std::uint32_t vertex = first; vertex < end; ++vertex)
    {
      const Load own = loads[vertex];
      float flow = 0;
      for (std::uint32_t i = net.firstLinks[vertex]; i < net.firstLinks[vertex + 1]; ++i)
      {
        const Load other = loads[net.links[i].Vertex()];
        flow += (other.gain * own.area - own.gain * other.area) / (own.area + other.area);
      }
      flow *= 0.33F;
      credits[vertex] += flow;
      const float priority = priorities[net.vertexLabels[vertex]];
      push = push - areas[vertex] * ((own.gain + flow) * priority);
      stiffness += own.area * own.area * priority;
    }
    push = push * FreeAxes(point) * (1 / stiffness);
    const float length = ::sqrtf(Dot3(push, push));
    constexpr float MostPush = 0.35F * Fine;
    // What the filter has collapsed has no normals to speak of, and returns the way it came.
    const bool hasCollapsed = round.followsFilter && length > 0.8F * Fine;
    MoveInCell(point,
      hasCollapsed ? OffsetInCell(spots[point]) * -0.75F
                   : Between({}, pulls[point]) + push * (MostPush / Greatest(length, MostPush)),
      areas[first] * FreeAxes(point));
  }
};

}
}
