#include "Regions/Measure/Figures.h"

#include <cmath>
#include <numeric>

namespace voxelcut::regions
{
namespace
{

using Kind = Figure::Kind;
constexpr auto Real = ReportColumn::Kind::Real;

double SumOf(const Layers& layers)
{
  return static_cast<double>(std::accumulate(layers[2].begin(), layers[2].end(), std::int64_t{}));
}

/// Those that are whole, of the pores or of the solid.
template <class Wanted>
double CountParts(const Tally& tally, const Wanted& isWanted)
{
  return static_cast<double>(std::count_if(tally.parts.begin(), tally.parts.end(),
    [&](const Part& part) { return part.voxels > 0 && isWanted(part); }));
}

bool IsClosedPore(const Part& part)
{
  return part.isPore && !part.isExposed;
}

/// The specimen's first and last layer. The first is the greater if it has none.
std::pair<int, int> ExtentOf(const std::vector<std::int64_t>& layers)
{
  const auto isFilled = [](std::int64_t count) { return count > 0; };
  return { std::find_if(layers.begin(), layers.end(), isFilled) - layers.begin(),
    layers.rend() - std::find_if(layers.rbegin(), layers.rend(), isFilled) - 1 };
}

/// The ends of a curved specimen are no planes, so a tenth of its length counts as each.
double ConnectsAlong(const Tally& tally, std::size_t axis)
{
  const auto [first, last] = ExtentOf(tally.specimen[axis]);
  const auto connects = [axis, from = first, to = last](const Part& part)
  {
    return part.isPore && part.entry[axis] <= from + (to - from) / 10 &&
      part.exit[axis] >= to - (to - from) / 10;
  };
  return CountParts(tally, connects) > 0 ? 1 : 0;
}

void AddProfiles(const Tally& tally, const Geometry& geometry, Measurement& result)
{
  constexpr const char* Names[3][4] = { { "DepthX", "depth_x", "PorosityX", "porosity_x" },
    { "DepthY", "depth_y", "PorosityY", "porosity_y" },
    { "DepthZ", "depth_z", "PorosityZ", "porosity_z" } };
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    ReportColumn depths = { Names[axis][0], Names[axis][1], Real, 1, {} };
    ReportColumn shares = { Names[axis][2], Names[axis][3], Real, 1, {} };
    const auto [first, last] = ExtentOf(tally.specimen[axis]);
    const double step = VoxelSteps(geometry)[axis];
    for (int layer = first; layer <= last; ++layer)
    {
      depths.values.push_back((layer - first + 0.5) * step);
      shares.values.push_back(static_cast<double>(tally.pores[axis][layer]) /
        static_cast<double>(tally.specimen[axis][layer]));
    }
    result.curves.insert(result.curves.end(), { depths, shares });
  }
}

}

Porosity PorosityOf(const Tally& tally)
{
  double closed = 0;
  for (const Part& part : tally.parts)
  {
    closed += IsClosedPore(part) ? static_cast<double>(part.voxels) : 0;
  }
  const double all = SumOf(tally.specimen);
  const double pores = SumOf(tally.pores);
  return { pores / all, (pores - closed) / all, closed / all };
}

void AddThreshold(const Specimen& specimen, Measurement& result)
{
  result.figures.push_back({ "Threshold", "threshold", "Threshold",
    specimen.Request().invert
      ? "A voxel is pore if its grey is at least this, and solid otherwise."
      : "A voxel is solid if its grey is at least this, and pore otherwise.",
    Kind::Grey, specimen.Findings().greys.threshold });
}

void AddPorosity(const Specimen& specimen, const Tally& tally, Measurement& result)
{
  const Geometry& geometry = specimen.Confines().Input().geometry;
  const Porosity porosity = PorosityOf(tally);
  std::vector<Figure>& figures = result.figures;
  if (specimen.HasEnvelope())
  {
    figures.push_back({ "EnvelopeRadius", "envelope_radius", "Radius of the envelope's probe",
      "Hollows that a probe of this radius can enter from outside are no part of the specimen.",
      Kind::Length, specimen.EnvelopeRadius() });
  }
  figures.insert(figures.end(),
    { { "SpecimenVoxels", "specimen_voxels", "Voxels of the specimen",
        "The solid and the pores together.", Kind::Count, SumOf(tally.specimen) },
      { "SpecimenVolume", "specimen_volume", "Volume of the specimen (TV)",
        "The volume of those voxels. Every share is of this.", Kind::Volume,
        SumOf(tally.specimen) * VoxelVolume(geometry) },
      { "TotalPorosity", "total_porosity", "Total porosity",
        "The share of the specimen that is pore.", Kind::Share, porosity.total },
      { "OpenPorosity", "open_porosity", "Open porosity",
        "The share in pores that reach the specimen's border.", Kind::Share, porosity.open },
      { "ClosedPorosity", "closed_porosity", "Closed porosity",
        "The share in pores that the solid encloses.", Kind::Share, porosity.closed },
      { "Pores", "pores", "Pores",
        "All pores, of any size. Their voxels join across faces and edges (18-connectivity).",
        Kind::Count, CountParts(tally, [](const Part& part) { return part.isPore; }) },
      { "ClosedPores", "closed_pores", "Closed pores", "Those that the solid encloses.",
        Kind::Count, CountParts(tally, IsClosedPore) },
      { "ConnectsX", "connects_x", "Pores connect along x",
        "Whether one pore joins the specimen's opposite faces along the rows.", Kind::Truth,
        ConnectsAlong(tally, 0) },
      { "ConnectsY", "connects_y", "Pores connect along y", "The same along the columns.",
        Kind::Truth, ConnectsAlong(tally, 1) },
      { "ConnectsZ", "connects_z", "Pores connect along z", "The same through the slices.",
        Kind::Truth, ConnectsAlong(tally, 2) } });
  AddProfiles(tally, geometry, result);
}

void AddSizes(Measurement& result)
{
  const std::vector<double>& voxels = result.table[1].values;
  const std::vector<double>& diameters = result.table[3].values;
  std::vector<std::pair<double, double>> sorted(voxels.size());
  std::transform(diameters.rbegin(), diameters.rend(), voxels.rbegin(), sorted.begin(),
    [](double diameter, double count) { return std::pair(diameter, count); });
  std::sort(sorted.begin(), sorted.end());
  const auto quantile = [&](bool byVolume, double percent) -> double
  {
    const double all = byVolume ? std::accumulate(voxels.begin(), voxels.end(), 0.0)
                                : static_cast<double>(voxels.size());
    double sum = 0;
    for (const auto& [diameter, count] : sorted)
    {
      sum += byVolume ? count : 1;
      if (100 * sum >= percent * all)
      {
        return diameter;
      }
    }
    return NAN;
  };
  constexpr const char* Titles[] = { "Pores in the table", "Particles in the table",
    "Labels in the table" };
  result.figures.insert(result.figures.end(),
    { { "Objects", "objects", Titles[static_cast<int>(result.objects) - 1],
        "All but those that were left out as too small. The six diameters below are theirs.",
        Kind::Count, static_cast<double>(voxels.size()) },
      { "D10ByNumber", "d10_by_number", "D10 by number",
        "A tenth of them have at most this diameter, as balls of the same volume.", Kind::Length,
        quantile(false, 10) },
      { "D50ByNumber", "d50_by_number", "D50 by number", "Half of them have at most this.",
        Kind::Length, quantile(false, 50) },
      { "D90ByNumber", "d90_by_number", "D90 by number", "Nine tenths of them have at most this.",
        Kind::Length, quantile(false, 90) },
      { "D10ByVolume", "d10_by_volume", "D10 by volume",
        "A tenth of their volume is in those of at most this diameter.", Kind::Length,
        quantile(true, 10) },
      { "D50ByVolume", "d50_by_volume", "D50 by volume", "The same for half of their volume.",
        Kind::Length, quantile(true, 50) },
      { "D90ByVolume", "d90_by_volume", "D90 by volume",
        "The same for nine tenths of their volume.", Kind::Length, quantile(true, 90) } });
}

void AddStructure(
  const Tally& tally, const Geometry& geometry, double areaUnit, Measurement& result)
{
  const double all = SumOf(tally.specimen) * VoxelVolume(geometry);
  const double solid = (SumOf(tally.specimen) - SumOf(tally.pores)) * VoxelVolume(geometry);
  const double enclosed = CountParts(tally, [](const Part& part) { return !part.isExposed; });
  const double loops = std::max(0.0, enclosed - static_cast<double>(tally.euler) / 8);
  result.figures.insert(result.figures.end(),
    { { "BoneVolumeFraction", "bv_tv", "Solid share (BV/TV)",
        "The share of the specimen that is solid.", Kind::Share, solid / all },
      { "SpecificSurface", "bs_bv", "Specific surface (BS/BV)",
        "The solid's area over its volume, without the faces where the specimen is cut.",
        Kind::PerLength, static_cast<double>(tally.surface) / 32 * areaUnit / solid },
      { "ConnectivityDensity", "connectivity_density", "Connectivity density (Conn.D)",
        "The solid's loops over the specimen's volume, from the Euler characteristic. Loose "
        "particles, closed pores and the cut faces are corrected for.",
        Kind::PerVolume, loops / all } });
}

void AddThickness(
  MeasuredPhase phase, const float* thickness, std::size_t count, double step, Measurement& result)
{
  // In fixed chunks, so that the sums do not depend on the threads.
  constexpr std::size_t Chunk = std::size_t{ 1 } << 17;
  struct Sums
  {
    double sum = 0, squares = 0, most = 0;
    std::vector<double> bins;

    void Count(std::size_t bin, double voxels)
    {
      bins.resize(std::max(bins.size(), bin + 1));
      bins[bin] += voxels;
    }
  };
  std::vector<Sums> chunks((count + Chunk - 1) / Chunk);
  Threads().ForEach(chunks.size(), 1,
    [&](std::size_t chunk)
    {
      Sums& sums = chunks[chunk];
      const float* end = thickness + std::min(count, (chunk + 1) * Chunk);
      for (const float *at = thickness + chunk * Chunk, *next = at; at != end; at = next)
      {
        next = std::find_if(at + 1, end, [&](float other) { return other != *at; });
        const auto voxels = static_cast<double>(next - at);
        const double value = *at;
        sums.sum += voxels * value;
        sums.squares += voxels * value * value;
        sums.most = std::max(sums.most, value);
        value > 0 ? sums.Count(std::isinf(value) ? 0 : std::lround(value / step), voxels) : void();
      }
    });
  Sums all;
  for (const Sums& sums : chunks)
  {
    all = { all.sum + sums.sum, all.squares + sums.squares, std::max(all.most, sums.most),
      std::move(all.bins) };
    for (std::size_t bin = 0; bin < sums.bins.size(); ++bin)
    {
      all.Count(bin, sums.bins[bin]);
    }
  }
  const double voxels = std::accumulate(all.bins.begin(), all.bins.end(), 0.0);
  const double mean = all.sum / voxels;
  const double deviation = std::sqrt(std::max(all.squares / voxels - mean * mean, 0.0));
  const double most = voxels > 0 ? all.most : NAN;
  const bool ofSolid = phase == MeasuredPhase::Solid;
  const std::array<Figure, 3> figures = ofSolid
    ? std::array<Figure, 3>{ { { "Thickness", "tb_th", "Thickness (Tb.Th)",
                                 "The mean, over the solid's voxels, of the diameter of the "
                                 "largest ball that holds the "
                                 "voxel and fits in the solid. A ball reaches to the centre of the "
                                 "nearest voxel outside.",
                                 Kind::Length, mean },
        { "ThicknessDeviation", "tb_th_deviation", "Its standard deviation", "Over those voxels.",
          Kind::Length, deviation },
        { "GreatestThickness", "tb_th_max", "Greatest thickness", "The largest ball in the solid.",
          Kind::Length, most } } }
    : std::array<Figure, 3>{ { { "Separation", "tb_sp", "Separation (Tb.Sp)",
                                 "The same mean for the pores.", Kind::Length, mean },
        { "SeparationDeviation", "tb_sp_deviation", "Its standard deviation",
          "Over the pores' voxels.", Kind::Length, deviation },
        { "GreatestSeparation", "tb_sp_max", "Greatest separation",
          "The largest ball in the pores.", Kind::Length, most } } };
  result.figures.insert(result.figures.end(), figures.begin(), figures.end());
  ReportColumn diameters = { ofSolid ? "ThicknessDiameter" : "SeparationDiameter",
    ofSolid ? "thickness_diameter" : "separation_diameter", Real, 1, {} };
  ReportColumn shares = { ofSolid ? "ThicknessShare" : "SeparationShare",
    ofSolid ? "thickness_share" : "separation_share", Real, 1, {} };
  for (std::size_t bin = 0; bin < all.bins.size() && std::isfinite(mean); ++bin)
  {
    diameters.values.push_back(static_cast<double>(bin) * step);
    shares.values.push_back(all.bins[bin] / voxels);
  }
  result.curves.insert(result.curves.end(), { diameters, shares });
}

}
