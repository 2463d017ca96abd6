// From a scan to a mesh in slabs, so that neither has to fit in memory.
//
// The steps are those of R. C. R. dos Santos, "Reconstrução digital massivamente paralela de corpos
// de prova de concreto a partir de tomografia industrial", UFPR, 2014: read, median, marching
// cubes, write. Here they overlap, and the mesh has the same bytes whatever the slabs.
#pragma once

#include "Denoise/Median.h"
#include "Formats/Scan.h"
#include "Isosurface/Isosurface.h"
#include "Meshing/MeshReport.h"
#include "Meshing/MeshSink.h"

namespace voxelcut
{

struct MeshingRequest
{
  double isovalue = 0;
  bool closed = true;
  int time = 0;
  int component = 0;
  std::optional<MedianRequest> median;
  std::array<double, 3> shift{}; ///< Added to the scan's origin.
  std::size_t memoryLimit = 0;   ///< On main memory, in bytes; 0 for none.
  bool improve = false;
  bool report = false;
  SpeckFilter specks;
};

struct MeshingResult
{
  Counts counts{};
  MeshReport mesh;        ///< If it was asked for.
  ExecutionReport report; ///< Its stages are the times that the calling thread spent or waited.
};

/// The surface of the whole scan. Throws InvalidInput.
IsosurfaceRequest WholeRequest(
  const ScanLayout& layout, const MeshingRequest& request, bool normals);

/// Throws the types in Core/Errors.h, also if there is no surface.
MeshingResult MeshScan(Scan& scan, const MeshingRequest& request, MeshSink& sink,
  const ExecutionOptions& given, const Progress& progress = {});

}
