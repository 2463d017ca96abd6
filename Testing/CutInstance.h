// A minimum-cut instance in plain arrays, for our solver and for libmaxflow.
#pragma once

#include "Formats/Scan.h"
#include "Segmentation/Cut/GridCut.h"

#include <maxflow.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <numeric>

struct CutAnswer
{
  std::int64_t value = 0;
  std::vector<std::uint8_t> sourceSide;

  std::int64_t Voxels() const
  {
    return std::accumulate(sourceSide.begin(), sourceSide.end(), std::int64_t{});
  }
  bool operator==(const CutAnswer& other) const
  {
    return value == other.value && sourceSide == other.sourceSide;
  }
};

struct CutInstance
{
  std::array<int, 3> size{};
  voxelcut::GridCut::LinkRows links;
  voxelcut::GridCut::TerminalRows terminals;

  std::size_t Count() const { return static_cast<std::size_t>(size[0]) * size[1] * size[2]; }

  /// From the flow that `cut` has.
  CutAnswer Resolve(voxelcut::GridCut& cut, const voxelcut::Progress& progress = {}) const
  {
    CutAnswer answer = { 0, std::vector<std::uint8_t>(Count(), 7) };
    answer.value = cut.Solve(terminals, answer.sourceSide.data(), progress);
    return answer;
  }

  CutAnswer Solve(voxelcut::GridCut& cut) const
  {
    cut.SetLinks(size, links);
    return Resolve(cut);
  }

  /// Calls onTerminal(voxel, capacity) and onLink(voxel, next, capacity).
  template <class OnTerminal, class OnLink>
  void Visit(const OnTerminal& onTerminal, const OnLink& onLink) const
  {
    std::vector<std::int32_t> terminalRow(size[0]);
    std::vector<std::uint16_t> linkRow(size[0]);
    const int steps[3] = { 1, size[0], size[0] * size[1] };
    for (int row = 0; row < size[1] * size[2]; ++row)
    {
      std::array<int, 3> at = { 0, row % size[1], row / size[1] };
      terminals(at[1], at[2], terminalRow.data());
      for (int axis = 0; axis < 3; ++axis)
      {
        links(axis, at[1], at[2], linkRow.data());
        for (at[0] = 0; at[0] < size[0]; ++at[0])
        {
          const int voxel = row * size[0] + at[0];
          if (axis == 0)
          {
            onTerminal(voxel, terminalRow[at[0]]);
          }
          if (at[axis] + 1 < size[axis])
          {
            onLink(voxel, voxel + steps[axis], linkRow[at[0]]);
          }
        }
      }
    }
  }

  /// The value must fit an int. `seconds` gets the time of the solver alone. A limit
  /// other than 0 ends the process after that many seconds.
  CutAnswer SolveWithLibmaxflow(double* seconds = nullptr, unsigned limit = 0) const
  {
    using Graph = maxflow::Graph<int, int, int>;
    const int count = static_cast<int>(Count());
    Graph graph(count, 3 * count);
    graph.add_node(count);
    Visit([&](int voxel, int t) { graph.add_tweights(voxel, std::max(t, 0), std::max(-t, 0)); },
      [&](int voxel, int next, int capacity) { graph.add_edge(voxel, next, capacity, capacity); });
    alarm(limit);
    const auto start = std::chrono::steady_clock::now();
    CutAnswer answer = { graph.maxflow(), {} };
    alarm(0);
    if (seconds != nullptr)
    {
      *seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    for (int voxel = 0; voxel < count; ++voxel)
    {
      answer.sourceSide.push_back(graph.what_segment(voxel, Graph::SINK) == Graph::SOURCE ? 1 : 0);
    }
    return answer;
  }
};

/// The instance owns the arrays, which others may still fill or change.
inline CutInstance InstanceOf(const std::array<int, 3>& size,
  const std::shared_ptr<std::vector<std::uint16_t>>& links,
  const std::shared_ptr<std::vector<std::int32_t>>& terminals)
{
  const auto start = [=](int axis, int y, int z)
  { return ((static_cast<std::size_t>(axis) * size[2] + z) * size[1] + y) * size[0]; };
  return { size,
    [=](int axis, int y, int z, std::uint16_t* row)
    { std::copy_n(&(*links)[start(axis, y, z)], size[0], row); },
    [=](int y, int z, std::int32_t* row)
    { std::copy_n(&(*terminals)[start(0, y, z)], size[0], row); } };
}

constexpr const char* ReferenceCuts[] = { "engine_50", "engine_2", "bonsai_50", "bonsai_2" };

/// An 8-bit volume, tables of its capacities, and the answer.
struct ReferenceCut
{
  ReferenceCut(const std::filesystem::path& data, const std::string& name)
  {
    std::ifstream file(data / "cuts" / (name + ".txt"));
    std::string volume;
    for (std::string line; std::getline(file, line);)
    {
      std::istringstream words(line);
      std::string key;
      words >> key;
      if (key == "volume")
      {
        words >> volume;
      }
      fields[key].assign(std::istream_iterator<int>(words), {});
    }
    const auto scan = voxelcut::OpenScan(data / "volumes" / volume);
    size = scan->Layout().size;
    greys.resize(voxelcut::VoxelCount(size));
    scan->Read(voxelcut::AllOf(size), 0, { greys.data() }, voxelcut::Threads(), {});
  }

  bool Accepts(const CutAnswer& answer) const
  {
    return answer.value == fields.at("value")[0] && answer.Voxels() == fields.at("object")[0];
  }

  CutInstance Instance() const
  {
    const auto row = [this](int y, int z)
    { return &greys[(static_cast<std::size_t>(z) * size[1] + y) * size[0]]; };
    return { size,
      [this, row, table = fields.at("link").data()](int axis, int y, int z, std::uint16_t* links)
      {
        const std::uint8_t* here = row(y, z);
        const std::uint8_t* next = axis == 0 ? here + 1
                                             : row(std::min(y + (axis == 1 ? 1 : 0), size[1] - 1),
                                                 std::min(z + axis - 1, size[2] - 1));
        for (int x = 0, count = size[0] - (axis == 0 ? 1 : 0); x < count; ++x)
        {
          links[x] = static_cast<std::uint16_t>(table[std::abs(here[x] - next[x])]);
        }
      },
      [this, row, table = fields.at("terminal").data(), box = fields.at("box"),
        outside = fields.at("outside")[0]](int y, int z, std::int32_t* terminals)
      {
        std::fill_n(terminals, size[0], outside);
        if (y >= box[2] && y <= box[3] && z >= box[4] && z <= box[5])
        {
          std::transform(row(y, z) + box[0], row(y, z) + box[1] + 1, terminals + box[0],
            [=](std::uint8_t grey) { return table[grey]; });
        }
      } };
  }

  std::map<std::string, std::vector<int>> fields;
  std::vector<std::uint8_t> greys;
  std::array<int, 3> size{};
};
