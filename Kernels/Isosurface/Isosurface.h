// Marching cubes over bricks, with a choice of index for finding the bricks that matter.
//
// The method follows M. V. M. Cirne, "Aceleração da Técnica de Cubos Marchantes para Visualização
// Volumétrica com Placas Gráficas", UNICAMP, 2011, but indexes bricks rather than cells and
// searches on the device. Every back end, structure and thread count gives the same bytes.
#pragma once

#include "Core/Engines.h"
#include "Core/Progress.h"
#include "Isosurface/Blanking.h"
#include "Isosurface/Request.h"

namespace voxelcut
{

constexpr double TypicalTrianglesPerSample = 0.04;

/// What an extractor's first call pays for device memory.
constexpr double FirstAllocationSeconds = 400e-6;

/// `newBytes` of samples have yet to be loaded and indexed.
Forecast ForecastSurface(const IsosurfaceRequest& request, std::size_t newBytes, double triangles);

class IsosurfaceEngine;
struct IsosurfaceJob;

/// Keeps the last volume and its index, so that the next isovalue costs only its own surface.
/// A volume larger than the device or its memory limit goes through in slabs, and is not kept.
/// One extractor serves one thread at a time; separate extractors are independent.
class IsosurfaceExtractor
{
public:
  IsosurfaceExtractor();
  ~IsosurfaceExtractor();
  IsosurfaceExtractor(const IsosurfaceExtractor&) = delete;
  IsosurfaceExtractor& operator=(const IsosurfaceExtractor&) = delete;

  /// Other options than before drop what was kept.
  void SetOptions(const ExecutionOptions& options);

  /// Throws the types in Core/Errors.h, and is usable again afterwards.
  Mesh Extract(
    const Volume& volume, const IsosurfaceRequest& request, const Progress& progress = {});

  /// For each isovalue, the bricks with samples on both sides of it, in ascending order.
  std::vector<std::vector<std::uint32_t>> FindBricks(
    const Volume& volume, const IsosurfaceRequest& request);

  /// About the last call.
  const ExecutionReport& Report() const { return report_; }

private:
  Mesh ExtractVisible(const Volume& volume, IsosurfaceRequest request, const Progress& progress);
  Mesh Run(const IsosurfaceJob& job, const Progress& progress);
  Forecast ForecastOf(const IsosurfaceJob& job) const;

  ExecutionOptions options_;
  Engines<IsosurfaceEngine> engines_;
  ExecutionReport report_;
  Volume last_;
  VisibleCopy visible_;
  double trianglesPerSample_ = TypicalTrianglesPerSample; // Of the last call.
};

}
