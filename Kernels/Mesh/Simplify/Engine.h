// What Simplifier asks of a back end.
#pragma once

#include "Mesh/Simplify/Simplifier.h"

namespace voxelcut::simplify
{

/// Why an edge is not collapsed.
enum class Obstacle : std::uint8_t
{
  Nothing,
  Topology,
  Shape,
  Crossing,
  Tolerance,
  LongestEdge,
  Dear ///< It costs far more than it seemed to, so others go first.
};

constexpr int Obstacles = 7;

struct Outcome
{
  Simplified simplified; ///< With its mesh, its distance and its origins.
  bool stalled = false;  ///< It has more triangles than were asked for.
  Obstacle commonest = Obstacle::Topology;
};

class Engine
{
public:
  virtual ~Engine() = default;
  virtual Outcome Run(const Mesh& mesh, const SimplifySettings& settings, StageClock& clock,
    const Progress& progress) = 0;
  virtual MemoryPeaks Peaks() const = 0;
};

/// The table of the mesh that the settings ask for.
Mesh ShapeOf(const SimplifySettings& settings, bool doublePoints);

std::unique_ptr<Engine> MakeCpuEngine(const ExecutionOptions& options);
std::unique_ptr<Engine> MakeCudaEngine(const ExecutionOptions& options);

}
