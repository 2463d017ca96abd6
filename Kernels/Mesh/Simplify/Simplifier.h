// The whole job of making a mesh lighter, without changing its topology or making it cross itself.
// Every front end comes here.
#pragma once

#include "Core/Engines.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{

namespace simplify
{
class Engine;
}

/// It stops at the first that it reaches. 0 sets none, and with none at all it leaves a tenth.
struct SimplifyLimits
{
  std::int64_t triangles = 0;
  double tolerance = 0; ///< On the distance both ways, in world units.
  double longestEdge = 0;

  bool Any() const { return triangles != 0 || tolerance != 0 || longestEdge != 0; }

  /// Throws InvalidInput.
  void Check() const;
};

struct SimplifySettings
{
  SimplifyLimits limits;
  bool origins = false; ///< For carrying other arrays over.

  /// The mesh's form, as in IsosurfaceRequest. It can have normals and offsets. It has the input's
  /// precision, and its sides and colours.
  AttributeSet attributes = { Attribute::Normals };
  bool wideIds = false;
  Residence residence = Residence::Host;
  bool ranges = false;
};

/// The nearest place on the input, between three of its points. The first is the nearest of them.
struct PointOrigin
{
  std::uint32_t points[3];
  float second, third; ///< Their weights.
};

struct SimplifyFigures
{
  std::uint64_t inputTriangles = 0;
  double distance = 0; ///< No point of either surface is farther from the other.
  Note warning;        ///< Why it stopped short of the triangles.
};

struct Simplified
{
  Mesh mesh;
  SimplifyFigures figures;
  std::vector<PointOrigin> pointOrigins;
  std::vector<std::uint32_t> triangleOrigins; ///< The nearest triangle of the same wall.
  ExecutionReport execution;
};

class Simplifier
{
public:
  static constexpr std::uint64_t MostTriangles = 700'000'000;

  Simplifier();
  ~Simplifier();
  Simplifier(const Simplifier&) = delete;
  Simplifier& operator=(const Simplifier&) = delete;

  /// It runs on one GPU, the first.
  void SetOptions(ExecutionOptions options);

  /// The mesh has its points and triangles on the host, on a GPU or on both, and any sides and
  /// colours on the host. Their order does not change the result, and pieces are stitched together.
  /// Throws the types in Core/Errors.h, and is usable again afterwards.
  Simplified Run(const Mesh& mesh, const SimplifySettings& settings, const Progress& progress = {});

private:
  Engines<simplify::Engine> engines_;
};

/// Writes a tuple for each origin. Reals are interpolated, and whole numbers, which may be names,
/// are the nearest point's.
void CarryOver(const std::vector<PointOrigin>& origins, const void* values, ScalarType type,
  int components, void* target, const Threads& threads);

}
