// Collapses edges in rounds. In each, the cheapest edges bid for their neighbourhoods. Those that
// win are checked against the surface around them, and then all take place at once.
#pragma once

#include "Mesh/Simplify/Caps.h"
#include "Mesh/Simplify/Clearance.h"
#include "Mesh/Simplify/Plan.h"
#include "Mesh/Simplify/Preparation.h"
#include "Mesh/Simplify/Tolerance.h"

#include <algorithm>

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

/// Later passes bid lower, so that old bids need no clearing. Then cost decides, roughly, and then
/// chance: exact costs would let only one edge go on each slope.
VOXELCUT_HD std::uint64_t BidOf(const Surface& surface, std::uint32_t point, std::uint32_t pass)
{
  return std::uint64_t{ ~pass & 0xfffffU } << 44 |
    BitsOf(surface.hubs[point].offer.cost) >> 52 << 32 | Shuffled(point);
}

/// Its members are public because CUDA allows no lambda in a private one.
template <class Executor>
struct Rounds
{
  static constexpr int Passes = 4;
  static constexpr std::size_t HeavyGrain = 64;

  Executor& executor;
  StageClock& clock;
  Draft draft;
  Original original;
  std::uint32_t pointCount;
  List livePoints{};
  Buffer<std::uint32_t> places, faceList, pointList, spareList, marks;
  Buffer<BoxTree::Node> nodes, originalNodes;
  Buffer<Collapse> collapses;
  Buffer<std::int32_t> refusals; ///< By obstacle.
  std::uint32_t pass = 0;
  std::uint16_t round = 0;
  /// Only some bids succeed, so near the end ever more are let in than are needed.
  double eagerness = 1;

  Rounds(Executor& on, StageClock& stages, const Storage& storage)
    : executor(on)
    , clock(stages)
    , draft{ storage.surface, nullptr, {}, {} }
    , original{ draft.input, draft.frame, draft.sources, storage.faceCount, {} }
    , pointCount(storage.pointCount)
    , places(Numbers(std::max(storage.faceCount, pointCount) + 1))
    , faceList(Numbers(storage.faceCount))
    , pointList(Numbers(pointCount))
    , spareList(Numbers(std::max(storage.faceCount, pointCount)))
    , nodes(NodesFor(executor, storage.faceCount))
    , collapses(executor.template Scratch<Collapse>(MostBidders()))
  {
    draft.collapses = collapses.Data();
  }

  Buffer<std::uint32_t> Numbers(std::size_t count)
  {
    return executor.template Scratch<std::uint32_t>(count);
  }

  std::uint32_t MostBidders() const { return pointCount / 2 + 64; }

  template <class Pick>
  List Choose(std::size_t count, const Pick& pick)
  {
    return Select(executor, count, places.Data(), spareList.Data(), pick);
  }

  template <class Pick>
  List Replace(const Buffer<std::uint32_t>& list, std::size_t count, const Pick& pick)
  {
    const List chosen = Choose(count, pick);
    executor.Copy(list.Data(), chosen.items, sizeof(std::uint32_t) * chosen.count);
    return { list.Data(), chosen.count };
  }

  void Start()
  {
    const auto all = [] VOXELCUT_LAMBDA(std::size_t i) { return static_cast<std::uint32_t>(i); };
    draft.live = Replace(faceList, original.count, all);
    livePoints = Replace(pointList, pointCount, all);
    if (draft.tolerance < Vast)
    {
      IndexOriginal();
      marks = Filled(executor, original.count / 32 + 1, 0U);
    }
    Refresh(true);
    const bool* inCap = draft.inCap;
    const List capFaces = Choose(original.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      { return inCap[i] ? static_cast<std::uint32_t>(i) : None; });
    FindCaps(executor, capFaces, pointCount, draft);
    DropGone();
  }

  void IndexOriginal()
  {
    originalNodes = NodesFor(executor, original.count);
    const Original whole = original;
    original.tree = BuildTree(executor, originalNodes.Data(), original.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        Vector3 corners[3];
        whole.Corners(i, corners);
        return whole.frame.Box(corners);
      });
  }

  void IndexDraft()
  {
    const Draft now = draft;
    draft.tree = BuildTree(executor, nodes.Data(), draft.live.count,
      [=] VOXELCUT_LAMBDA(std::size_t i) { return now.Box(i); });
  }

  /// Renews the offers around what has changed, or `all` of them, which forgets the refusals.
  void Refresh(bool all)
  {
    const Surface surface = draft;
    const List points = livePoints;
    const std::uint32_t count = pointCount;
    const List stale = Choose(points.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      { return all || surface.hubs[points.items[i]].stale ? points.items[i] : None; });
    executor.ForEach(
      stale.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        Prune(surface, stale.items[i]);
        if (surface.hubs[stale.items[i]].kind == Kind::Crowded)
        {
          LookAt(surface, stale.items[i], count);
        }
      },
      1024);
    executor.ForEach(
      stale.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        Hub& hub = surface.hubs[stale.items[i]];
        hub.offer = NextOffer(surface, stale.items[i], { -1, 0 });
        hub.stale = false;
      },
      512);
    refusals = all ? Filled(executor, Obstacles, 0) : refusals;
    clock.Lap("offers");
  }

  /// The cost under which about `wanted` points make an offer, judged from a sample.
  float Threshold(double wanted)
  {
    const Surface surface = draft;
    const List points = livePoints;
    std::vector<float> costs(std::min<std::size_t>(points.count, 2048));
    const std::size_t samples = costs.size();
    auto* sampled = reinterpret_cast<float*>(places.Data());
    executor.ForEach(samples,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      { sampled[i] = surface.hubs[points.items[i * points.count / samples]].offer.cost; });
    executor.Read(sampled, samples, costs.data());
    std::sort(costs.begin(), costs.end());
    const auto offering =
      static_cast<double>(std::lower_bound(costs.begin(), costs.end(), Vast) - costs.begin());
    const auto all = static_cast<double>(samples);
    const double rank = std::max(std::min(wanted * all / points.count, offering / 2), 0.02 * all);
    return costs[static_cast<std::size_t>(rank)];
  }

  /// Returns how many collapses there are.
  std::uint32_t Enter(float threshold)
  {
    const Draft now = draft;
    const List points = livePoints;
    const List bidders = Choose(points.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        const Offer& offer = now.hubs[points.items[i]].offer;
        return offer.partner != None && offer.cost <= threshold ? points.items[i] : None;
      });
    // Equal costs can bring in too many.
    const std::size_t count = std::min(bidders.count, MostBidders());
    executor.ForEach(count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        const std::uint32_t a = bidders.items[i * bidders.count / count];
        now.collapses[i] = { {}, a, now.hubs[a].offer.partner, Stage::Bidding, Obstacle::Nothing };
      });
    return static_cast<std::uint32_t>(count);
  }

  List At(Stage stage, std::uint32_t count)
  {
    auto* all = draft.collapses;
    return Choose(count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      { return all[i].stage == stage ? static_cast<std::uint32_t>(i) : None; });
  }

  void Bid(std::uint32_t count)
  {
    const Draft now = draft;
    const std::uint32_t turn = pass++;
    const std::uint16_t current = round;
    executor.ForEach(
      count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        Collapse& collapse = now.collapses[i];
        if (collapse.stage != Stage::Bidding)
        {
          return;
        }
        if (now.hubs[collapse.a].round == current || now.hubs[collapse.b].round == current)
        {
          collapse.stage = Stage::Out;
          return;
        }
        AtomicMin(now.points[collapse.a].claim, BidOf(now, collapse.a, turn));
        AtomicMin(now.points[collapse.b].claim, BidOf(now, collapse.a, turn));
      },
      2048);
    executor.ForEach(
      count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        if (Collapse& collapse = now.collapses[i]; collapse.stage == Stage::Bidding)
        {
          const std::uint64_t bid = BidOf(now, collapse.a, turn);
          const auto beats = [&](const Blade& blade)
          { return now.points[blade.from].claim >= bid && now.points[blade.to].claim >= bid; };
          if (beats({ None, collapse.a, collapse.b }) && now.AllBlades(collapse.a, beats) &&
            now.AllBlades(collapse.b, beats))
          {
            collapse.stage = Stage::Chosen;
          }
        }
      },
      1024);
    clock.Lap("bids");
  }

  void PlanChosen(std::uint32_t count, float threshold, float dearest)
  {
    const Draft now = draft;
    const List chosen = At(Stage::Chosen, count);
    std::int32_t* tally = refusals.Data();
    const std::uint16_t current = round;
    executor.ForEachLong(
      chosen.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        Collapse& collapse = now.collapses[chosen.items[i]];
        const Obstacle obstacle = Planner(now, collapse.a, collapse.b, dearest).Plan(collapse.to);
        if (obstacle == Obstacle::Nothing)
        {
          collapse.stage = Stage::Planned;
          now.points[collapse.a].claim = now.points[collapse.b].claim = chosen.items[i];
          const auto mark = [&](const Blade& blade)
          { now.hubs[blade.from].round = now.hubs[blade.to].round = current; };
          now.ForBlades(collapse.a, mark);
          now.ForBlades(collapse.b, mark);
          return;
        }
        AtomicAdd(tally[static_cast<int>(obstacle)], 1);
        Offer& offer = now.hubs[collapse.a].offer;
        offer = NextOffer(now, collapse.a, offer);
        collapse.b = offer.partner;
        collapse.stage =
          offer.partner != None && offer.cost <= threshold ? Stage::Bidding : Stage::Out;
      },
      HeavyGrain);
    clock.Lap("plans");
  }

  void KeepClear(std::uint32_t count)
  {
    IndexDraft();
    const Draft now = draft;
    const List planned = At(Stage::Planned, count);
    executor.ForEachLong(
      planned.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        if (!Clearance(now, planned.items[i]).Holds())
        {
          now.collapses[planned.items[i]].obstacle = Obstacle::Crossing;
        }
      },
      HeavyGrain);
    clock.Lap("crossings");
  }

  void KeepDraftNear(std::uint32_t count)
  {
    const Draft now = draft;
    const Original whole = original;
    const List planned = At(Stage::Planned, count);
    ForParts(
      executor, planned.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      { return MovedFaces(now, now.collapses[planned.items[i]]).Parts(now); },
      [=] VOXELCUT_LAMBDA(std::size_t i, int part)
      {
        if (Collapse& collapse = now.collapses[planned.items[i]];
            AtomicLoad(collapse.obstacle) == Obstacle::Nothing &&
            !MovedFaces(now, collapse).StaysNear(now, whole, part))
        {
          collapse.obstacle = Obstacle::Tolerance;
        }
      });
  }

  /// Takes out the planned collapses that a check has objected to, and returns them.
  List Withdraw(std::uint32_t count)
  {
    const Draft now = draft;
    const List refused = Choose(count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        const Collapse& collapse = now.collapses[i];
        return collapse.stage == Stage::Planned && collapse.obstacle != Obstacle::Nothing
          ? static_cast<std::uint32_t>(i)
          : None;
      });
    std::int32_t* tally = refusals.Data();
    executor.ForEach(
      refused.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        Collapse& collapse = now.collapses[refused.items[i]];
        collapse.stage = Stage::Out;
        now.points[collapse.a].claim = now.points[collapse.b].claim = Unclaimed;
        now.hubs[collapse.a].offer = NextOffer(now, collapse.a, now.hubs[collapse.a].offer);
        AtomicAdd(tally[static_cast<int>(collapse.obstacle)], 1);
      },
      512);
    return refused;
  }

  /// Keeps no more collapses than it takes to remove so many faces. Each removes two at least.
  void Trim(std::uint32_t count, std::uint32_t faces)
  {
    const Draft now = draft;
    const List planned = At(Stage::Planned, count);
    const std::size_t needed = (faces + 1) / 2;
    executor.ForEach(planned.count > needed ? planned.count : 0,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        if (i * needed / planned.count == (i + 1) * needed / planned.count)
        {
          Collapse& collapse = now.collapses[planned.items[i]];
          collapse.stage = Stage::Out;
          now.points[collapse.a].claim = now.points[collapse.b].claim = Unclaimed;
        }
      });
  }

  /// A collapse that is withdrawn may have been what kept a part of the input near, so it repeats.
  void KeepInputNear(std::uint32_t count, List changed)
  {
    const Draft now = draft;
    const Original whole = original;
    std::uint32_t* bits = marks.Data();
    for (; changed.count > 0; changed = Withdraw(count))
    {
      executor.ForEachLong(
        changed.count,
        [=] VOXELCUT_LAMBDA(std::size_t i)
        { MarkNear(now, whole, now.collapses[changed.items[i]], bits); },
        HeavyGrain);
      const std::size_t words = (whole.count + 31) / 32;
      const List marked = { spareList.Data(),
        executor.ListSetBits(bits, words, places.Data(), spareList.Data()) };
      executor.ForEach(words, [=] VOXELCUT_LAMBDA(std::size_t i) { bits[i] = 0; });
      // Neighbours often have the same witness.
      constexpr std::uint32_t Run = 2;
      executor.ForEachLong((marked.count + Run - 1) / Run,
        [=] VOXELCUT_LAMBDA(std::size_t i)
        {
          const auto left = static_cast<std::uint32_t>(marked.count - i * Run);
          KeepNear(now, whole, { marked.items + i * Run, left < Run ? left : Run }, bits);
        },
        HeavyGrain);
    }
    clock.Lap("tolerance");
  }

  void ApplyPlanned(std::uint32_t count)
  {
    const Draft now = draft;
    const List planned = At(Stage::Planned, count);
    executor.ForEach(
      planned.count,
      [=] VOXELCUT_LAMBDA(std::size_t i) { Apply(now, now.collapses[planned.items[i]]); }, 512);
    DropGone();
  }

  void DropGone()
  {
    const Draft now = draft;
    const List points = livePoints;
    draft.live = Replace(faceList, now.live.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      { return now.faces[now.live.items[i]].IsGone() ? None : now.live.items[i]; });
    livePoints = Replace(pointList, points.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      { return now.hubs[points.items[i]].kind == Kind::Gone ? None : points.items[i]; });
    clock.Lap("collapses");
  }

  /// Returns how many edges took part. Unless it is `lenient`, none may cost far more than it bid.
  std::uint32_t Round(std::uint32_t target, bool lenient)
  {
    ++round;
    // At first no edge bids that would still be there at the end, if the cheapest went first.
    const std::uint32_t surplus = draft.live.count - target;
    const float threshold = Threshold(eagerness * surplus / 2);
    eagerness *= 2 * eagerness * surplus < livePoints.count ? 1.2 : 1;
    const std::uint32_t count = Enter(threshold);
    for (int i = 0; i < Passes; ++i)
    {
      Bid(count);
      PlanChosen(count, threshold, lenient ? Vast : 3 * threshold);
    }
    KeepClear(count);
    Withdraw(count);
    Trim(count, surplus);
    if (draft.tolerance < Vast)
    {
      // The cheaper way first.
      KeepInputNear(count, At(Stage::Planned, count));
      KeepDraftNear(count);
      KeepInputNear(count, Withdraw(count));
    }
    ApplyPlanned(count);
    return count;
  }

  /// Goes down to `target` faces, or as far as it can. When the offers run out, all are made anew,
  /// since what was in the way may have gone.
  void Run(std::uint32_t target, const Progress& progress)
  {
    Start();
    const double first = draft.live.count;
    for (int sweep = 0; draft.live.count > target; ++sweep)
    {
      const std::uint32_t before = draft.live.count;
      if (sweep > 0)
      {
        Refresh(true);
      }
      while (Round(target, sweep > 0) > livePoints.count / 2000 && draft.live.count > target)
      {
        Refresh(false);
        progress.Report(static_cast<std::size_t>(first - draft.live.count),
          static_cast<std::size_t>(first - target));
      }
      if (sweep > 0 && before - draft.live.count <= before / 200)
      {
        break;
      }
    }
  }

  Obstacle CommonestObstacle()
  {
    std::int32_t tally[Obstacles];
    executor.Read(refusals.Data(), Obstacles, tally);
    tally[static_cast<int>(Obstacle::Dear)] = 0;
    return static_cast<Obstacle>(std::max_element(tally + 1, tally + Obstacles) - tally);
  }
};

}
}
