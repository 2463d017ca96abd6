// The passes from runs to a mesh, on either executor.
#pragma once

#include "Core/Machine.h"
#include "LabelSurfaces/Crossings.h"
#include "LabelSurfaces/Engine.h"
#include "LabelSurfaces/Filters.h"
#include "LabelSurfaces/Output.h"
#include "LabelSurfaces/Volumes.h"
#include "Mesh/Delivery.h"
#include "Mesh/Packing.h"

#include <optional>

namespace voxelcut::labels
{

/// The rows of a matrix in single precision, scaled so that they fit.
inline void ScaleDown(const Matrix3& matrix, Float3* rows)
{
  double most = 0;
  for (const Vector3& row : matrix.rows)
  {
    most = std::max({ most, std::abs(row.x), std::abs(row.y), std::abs(row.z) });
  }
  const auto part = [=](double entry) { return static_cast<float>(entry / most); };
  for (const Vector3& row : matrix.rows)
  {
    *rows++ = { part(row.x), part(row.y), part(row.z) };
  }
}

/// 0.33 for cubic voxels, and less as the halves of a voxel's faces are worse themselves.
inline float LeastRatio(const WorldMap& map)
{
  const auto length = [&](const Vector3& step)
  { return std::sqrt(Dot(map.toWorld * step, map.toWorld * step)); };
  const Vector3 steps[3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
  double worst = 1;
  for (int axis = 0; axis < 3; ++axis)
  {
    const Vector3 &a = steps[axis], &b = steps[(axis + 1) % 3];
    worst =
      std::min(worst, RadiiRatio(length(a), length(b), std::min(length(a + b), length(a - b))));
  }
  return static_cast<float>(0.4 * worst);
}

template <class Executor>
class Pipeline : public Engine
{
public:
  explicit Pipeline(const ExecutionOptions& options)
    : executor_(own_.emplace(options))
  {
  }

  explicit Pipeline(Executor& borrowed)
    : executor_(borrowed)
  {
  }

  MemoryPeaks Peaks() const override { return executor_.Peaks(); }

  Mesh Run(const Job& job, StageClock& clock, const Progress& progress) override
  {
    const typename Executor::Scope scope(executor_);
    const std::shared_ptr<void> release(nullptr, [this](void*) { lend_.End(); });
    const Net net = MakeNet(job.runs);
    executor_.Wait();
    clock.Lap("net");
    progress.Report(1, 4);
    const Smoother smoother = Smooth(net, job, progress.Part(0.25, 0.65));
    executor_.Wait();
    clock.Lap("smooth");
    Crossings walls = { { net, smoother.spots, {}, Take<Spot>(total_.points),
                          Take<Triangle>(total_.triangles), Take<CellMarks>(cells_) },
      Take<std::uint32_t>(1), 0, false };
    ScaleDown(job.map.toWorld, walls.metric);
    // Untangling changes volumes little and costs much, so they are mended before it where
    // possible.
    constexpr int Mends = 6;
    Join(walls);
    for (int i = 0; i < Mends && MendVolumes(smoother, walls, job.runs, 0.016); ++i)
    {
      Join(walls);
    }
    const float leastRatio = LeastRatio(job.map);
    walls.improves = job.improve || HasManySlivers(walls, 0.9F * leastRatio);
    walls.leastRatio = walls.improves ? leastRatio : leastRatio / 32;
    for (int i = 0; Untangle(walls) && i < Mends && MendVolumes(smoother, walls, job.runs, 0.019);
         ++i)
    {
      Join(walls);
    }
    clock.Lap("join");
    progress.Report(9, 10);
    Mesh mesh = Emit(walls, smoother.areas, job);
    Deliver(executor_, job.residence, job.ranges, mesh);
    clock.Lap("deliver");
    return mesh;
  }

  // CUDA wants the functions around its lambdas public.
  Net MakeNet(const Runs& runs)
  {
    if (cases_.Data() == nullptr)
    {
      cases_ = executor_.template Resident<std::byte>(AllCases.size);
      executor_.Copy(cases_.Data(), AllCases.data, AllCases.size);
    }
    Net net = {};
    net.table = AllCases.At(cases_.Data());
    net.runs = { lend_(runs.changes), lend_(runs.rowStarts), runs.View().size };
    const std::size_t rows = net.runs.CellRows();
    const std::size_t rowGrain = 1 + 4096 * rows / (rows + 4 * runs.changes.size());
    net.rowCells = Take<std::uint32_t>(rows + 1);
    // The count could wrap in 32 bits.
    auto* counts = Take<std::uint64_t>(rows + 1);
    executor_.ForEach(
      rows, [=] VOXELCUT_LAMBDA(std::size_t row) { counts[row] = net.CellsIn(row); }, rowGrain);
    cells_ = executor_.ScanWithTotal(counts, rows);
    CheckSize(4 * cells_);
    executor_.ForEach(rows + 1,
      [=] VOXELCUT_LAMBDA(std::size_t row)
      { net.rowCells[row] = static_cast<std::uint32_t>(counts[row]); });
    net.cells = Take<Cell>(cells_);
    net.shapes = Take<CellShape>(cells_);
    net.firsts = Take<Tally>(cells_ + 1);
    executor_.ForEach(
      rows, [=] VOXELCUT_LAMBDA(std::size_t row) { net.ListCells(row); }, rowGrain);
    ForCells([=] VOXELCUT_LAMBDA(std::size_t cell) { net.Classify(cell); });
    ForCells([=] VOXELCUT_LAMBDA(std::size_t cell) { net.Count(cell); });
    total_ = executor_.ScanWithTotal(net.firsts, cells_);
    CheckSize(total_.links);
    net.heads = Take<PointHead>(total_.points + 1);
    net.vertexLabels = Take<std::uint32_t>(total_.vertices);
    net.vertexPoints = Take<std::uint32_t>(total_.vertices);
    net.firstLinks = Take<std::uint32_t>(total_.vertices + 1);
    net.links = Take<Link>(total_.links);
    const std::size_t count = cells_;
    ForCells([=] VOXELCUT_LAMBDA(std::size_t cell) { net.ListVertices(cell, cell + 1 == count); });
    ForCells([=] VOXELCUT_LAMBDA(std::size_t cell) { net.ListLinks(cell); });
    return net;
  }

  Smoother Smooth(const Net& net, const Job& job, const Progress& progress)
  {
    priorities_.clear();
    for (const std::uint64_t voxels : job.runs.voxels)
    {
      priorities_.push_back(1 / static_cast<float>(voxels + 1));
    }
    const Smoother smoother = { net, lend_(priorities_), Take<Spot>(total_.points),
      Take<Stencil>(total_.points), Take<Spot>(total_.points), Take<Lanes>(total_.vertices),
      Take<float>(total_.vertices), Take<float>(total_.vertices), Take<Load>(total_.vertices) };
    ForCells([=] VOXELCUT_LAMBDA(std::size_t cell) { smoother.Start(cell); });
    ForPoints([=] VOXELCUT_LAMBDA(std::size_t point) { smoother.MakeStencil(point); });
    if (job.smoothing == 0)
    {
      Measure(smoother);
      return smoother;
    }
    const double scale = std::sqrt(job.smoothing);
    const Lanes* moves = Filter<Lanes>(total_.points, SeriesOfMoves(2 + 10 * scale),
      [=] VOXELCUT_LAMBDA(std::size_t point, const FilterStep<Lanes>& step)
      { smoother.FilterPoint(point, step); });
    ForPoints(
      [=] VOXELCUT_LAMBDA(std::size_t point)
      {
        if (smoother.stencils[point].total != 0)
        {
          smoother.MoveInCell(point, moves[point], Lanes{});
        }
      });
    progress.Report(1, 3);
    Measure(smoother);
    const float* shares = Filter<float>(total_.vertices, SeriesOfBlur(2 + 6 * scale),
      [=] VOXELCUT_LAMBDA(std::size_t vertex, const FilterStep<float>& step)
      { smoother.FilterGain(vertex, step); });
    ForVertices(
      [=] VOXELCUT_LAMBDA(std::size_t vertex) { smoother.Charge(vertex, shares[vertex]); });
    progress.Report(2, 3);
    const auto pull = static_cast<float>(std::min(scale, 1.0) / 2);
    GiveBack(smoother, { pull, false, true });
    GiveBack(smoother, { pull, true, false });
    GiveBack(smoother, { pull / 4, true, false });
    return smoother;
  }

  void Measure(const Smoother& smoother)
  {
    ForVertices([=] VOXELCUT_LAMBDA(std::size_t vertex)
      { smoother.gains[vertex] = smoother.Measure(vertex); });
  }

  void GiveBack(const Smoother& smoother, const Round& round)
  {
    ForPoints([=] VOXELCUT_LAMBDA(std::size_t point) { smoother.Weigh(point, round); });
    ForPoints([=] VOXELCUT_LAMBDA(std::size_t point) { smoother.GiveBack(point, round); });
  }

  /// Where a thin label could not have its volume back in place, it gets it all over its surface.
  /// Returns whether any did.
  bool MendVolumes(const Smoother& smoother, const Walls& walls, const Runs& runs, double tolerance)
  {
    const std::size_t count = runs.values.size();
    const auto copies = static_cast<std::uint32_t>(std::clamp<std::size_t>(4096 / count, 1, 64));
    std::vector<LabelSum> sums(count * copies);
    const Volumes volumes = { walls, Take<LabelSum>(sums.size()), static_cast<std::uint32_t>(count),
      copies };
    executor_.ForEach(sums.size(), [=] VOXELCUT_LAMBDA(std::size_t i) { volumes.sums[i] = {}; });
    ForCells([=] VOXELCUT_LAMBDA(std::size_t cell) { volumes.Include(cell); });
    executor_.Read(volumes.sums, sums.size(), sums.data());
    const std::vector<float> excess = ExcessPerLink(sums, runs.voxels, tolerance);
    if (excess.empty())
    {
      return false;
    }
    const float* shares = lend_(excess);
    Measure(smoother);
    ForVertices([=] VOXELCUT_LAMBDA(std::size_t vertex)
      { smoother.Charge(vertex, shares[smoother.net.vertexLabels[vertex]]); });
    GiveBack(smoother, { 0, false, false });
    GiveBack(smoother, { 0, true, false });
    executor_.Wait();
    return true;
  }

  template <class Value, class Step>
  const Value* Filter(std::size_t count, const std::vector<float>& series, const Step& run)
  {
    FilterStep<Value> step = { Take<Value>(count), Take<Value>(count), 0, 0 };
    executor_.ForEach(
      count, [=] VOXELCUT_LAMBDA(std::size_t i) { step.last[i] = step.beforeLast[i] = Value{}; });
    for (std::size_t k = series.size(); k-- > 0; std::swap(step.last, step.beforeLast))
    {
      step.coefficient = series[k];
      step.scale = k > 0 ? 2 : 1;
      executor_.ForEach(count, [=] VOXELCUT_LAMBDA(std::size_t i) { run(i, step); });
    }
    return step.last;
  }

  void Join(const Crossings& walls)
  {
    ForCells([=] VOXELCUT_LAMBDA(std::size_t cell) { walls.Place(cell); });
    ForCells([=] VOXELCUT_LAMBDA(std::size_t cell) { walls.Join(cell, true); });
  }

  /// Whether they come near one triangle in a hundred, as in noise. It looks at some cells only.
  bool HasManySlivers(const Walls& walls, float ratio)
  {
    const std::size_t step = cells_ / 16384 | 1U;
    auto* count = Take<std::int32_t>(1);
    executor_.ForEach(1, [=] VOXELCUT_LAMBDA(std::size_t) { *count = 0; });
    executor_.ForEach(
      cells_ / step,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        const Tally* first = walls.net.firsts + i * step;
        for (std::uint32_t triangle = first[0].triangles; triangle < first[1].triangles; ++triangle)
        {
          if (walls.RatioOf(triangle) < ratio)
          {
            AtomicAdd(*count, 1);
          }
        }
      },
      1024);
    return 118 * step * executor_.Read(count) > total_.triangles;
  }

  void Test(const Crossings& walls, bool allShapes)
  {
    // A few cells have hundreds of pairs, for which all of a GPU would wait on one thread.
    constexpr bool Shares = Executor::Lanes > 1;
    const Buffer<std::int32_t> list =
      executor_.template Scratch<std::int32_t>(Shares ? cells_ + 1 : 1);
    std::int32_t* waiting = list.Data();
    executor_.ForEach(1, [=] VOXELCUT_LAMBDA(std::size_t) { *waiting = 0; });
    ForCells(
      [=] VOXELCUT_LAMBDA(std::size_t cell)
      {
        if (walls.Test(cell, allShapes))
        {
          Shares ? void(waiting[1 + AtomicAdd(*waiting, 1)] = static_cast<std::int32_t>(cell))
                 : walls.TestPairs(cell, 0, 1);
        }
      });
    const std::size_t count = executor_.Read(waiting);
    const int workers = count < Executor::Tasks / 2 ? Executor::Lanes : 8;
    executor_.ForEach(count * workers,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      { walls.TestPairs(waiting[1 + i / workers], static_cast<int>(i % workers), workers); });
  }

  /// Has cells retreat until no triangles touch. Returns whether any did.
  bool Untangle(const Crossings& walls)
  {
    for (bool isFirst = true;; isFirst = false)
    {
      executor_.ForEach(1, [=] VOXELCUT_LAMBDA(std::size_t) { *walls.anyRetreats = 0; });
      Test(walls, isFirst && walls.improves);
      if (executor_.Read(walls.anyRetreats) == 0)
      {
        return !isFirst;
      }
      ForCells([=] VOXELCUT_LAMBDA(std::size_t cell)
        { walls.marks[cell].mustRetreat != 0 ? walls.Retreat(cell) : void(); });
      ForCells([=] VOXELCUT_LAMBDA(std::size_t cell)
        { walls.marks[cell].mustJoin != 0 ? walls.Join(cell, false) : void(); });
    }
  }

  Mesh Emit(const Walls& walls, const Lanes* areas, const Job& job)
  {
    Mesh mesh = job.shape;
    mesh.counts = { total_.points, total_.triangles };
    mesh.owned = { { {}, mesh.counts } };
    const int device = executor_.Device();
    Place(mesh, executor_.Result(PackedBytes(mesh, device) + 1), device);
    const auto at = [&](Attribute attribute) -> void*
    { return device == OnHost ? mesh[attribute].host : mesh[attribute].device; };
    Output output = { walls, areas, job.map, {}, lend_(job.runs.values), lend_(job.colours),
      mesh.HasDoublePoints(), device == OnHost && mesh.HasWideIds(),
      static_cast<int>(SizeOf(mesh[Attribute::Sides].type)), at(Attribute::Points),
      at(Attribute::Triangles), static_cast<float*>(at(Attribute::Normals)), at(Attribute::Sides),
      static_cast<std::uint8_t*>(at(Attribute::Colours)) };
    ScaleDown(job.map.gradientToWorld, output.normalMap);
    // Narrow labels can leave a gap before the points, which a download takes along.
    auto* gap = static_cast<std::byte*>(output.sides) + mesh.Bytes(Attribute::Sides);
    executor_.ForEach(output.sides != nullptr ? static_cast<std::byte*>(output.points) - gap : 0,
      [=] VOXELCUT_LAMBDA(std::size_t i) { gap[i] = {}; });
    ForCells([=] VOXELCUT_LAMBDA(std::size_t cell) { output.Write(cell); });
    return mesh;
  }

private:
  /// Every other count grows with that of the links, and none passes it.
  void CheckSize(std::uint64_t links) const
  {
    constexpr std::size_t BytesPerLink = 75;
    const std::vector<Remedy> remedies = { { "choose fewer with ", Setting::Labels },
      "crop the map" };
    if (links > INT32_MAX / 3)
    {
      throw InvalidInput("The labels have too much surface for one mesh, which holds about 100 "
                         "million voxel faces.",
        remedies);
    }
    const std::size_t bytes = links * BytesPerLink;
    if (executor_.Device() == OnHost &&
      bytes > executor_.Peaks().scratch + (std::size_t{ 1 } << 28) &&
      bytes > executor_.Peaks().scratch + SpareMemoryBytes())
    {
      throw OutOfMemory(Message("Meshing the labels needs about ", Mebibytes(bytes),
                          " MiB, which is more than this process can have."),
        remedies);
    }
  }

  template <class Function>
  void ForCells(const Function& function)
  {
    executor_.ForEach(cells_, function, 2048);
  }

  template <class Function>
  void ForPoints(const Function& function)
  {
    executor_.ForEach(total_.points, function, 4096);
  }

  template <class Function>
  void ForVertices(const Function& function)
  {
    executor_.ForEach(total_.vertices, function, 4096);
  }

  /// Working memory until the end of the run.
  template <class T>
  T* Take(std::size_t count)
  {
    return lend_.template Scratch<T>(count + 1);
  }

  std::optional<Executor> own_;
  Executor& executor_;
  Loans<Executor> lend_{ executor_ };
  Buffer<std::byte> cases_;
  std::size_t cells_ = 0;
  Tally total_ = {};
  std::vector<float> priorities_;
};

}
