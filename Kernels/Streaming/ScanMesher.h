// From a scan to a mesh in slabs, so that neither has to fit in memory.
//
// The steps are those of R. C. R. dos Santos, "Reconstrução digital massivamente paralela de corpos
// de prova de concreto a partir de tomografia industrial", UFPR, 2014: read, median, marching
// cubes, write. Here they overlap, and the mesh has the same bytes whatever the slabs.
#pragma once

#include "Core/LabelJudge.h"
#include "Denoise/Median.h"
#include "Formats/Meshes/MeshSink.h"
#include "Formats/Scan.h"
#include "Isosurface/Contourer.h"
#include "Mesh/Simplify/Simplifier.h"

namespace voxelcut
{

struct MeshingRequest
{
  double isovalue = 0;
  bool closed = true;
  int time = 0;
  int component = 0;
  std::optional<MedianRequest> median;
  bool recenter = false;
  std::size_t memoryLimit = 0; ///< On main memory, in bytes; 0 for none.
  bool improve = false;
  bool report = false;
  SpeckFilter specks;
  std::string cavityTable; ///< A file for the report's cavities as CSV, or empty.
  std::string unit;        ///< Of its lengths.
};

struct MeshingResult
{
  Counts counts{};
  std::array<double, 3> shift{}; ///< What recentring added to the points.
  Note warning;                  ///< For a label map.
  MeshReport mesh;               ///< If it was asked for.
  std::optional<SimplifyFigures> simplified;
  ExecutionReport report; ///< Its stages are the times that the calling thread spent or waited.
};

/// The settings for a whole scan's surface, which `geometry` then places. Throws InvalidInput.
ContourSettings PlanSurface(
  const MeshingRequest& request, const Index3& size, Geometry& geometry, MeshingResult& result);

/// Says what an isovalue takes in, if the scan is a label map.
Note WarnOfLabels(const LabelJudge& judge, double isovalue);

/// Writes the table first, so that its failure leaves the old mesh too.
void FinishFiles(const MeshingRequest& request, const MeshReport& report, MeshSink& sink);

/// Throws the types in Core/Errors.h, also if there is no surface.
MeshingResult MeshScan(Scan& scan, const MeshingRequest& request, MeshSink& sink,
  const ExecutionOptions& given, const Progress& progress = {});

}
