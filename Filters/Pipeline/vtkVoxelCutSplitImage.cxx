#include "Pipeline/vtkVoxelCutSplitImage.h"

#include <vtkMatrix3x3.h>

#include <cmath>
#include <list>
#include <optional>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::Index3;
using voxelcut::Region;

std::size_t HashOfArrays(vtkImageData* image)
{
  std::string list;
  for (const int place : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    vtkDataSetAttributes* arrays = image->GetAttributes(place);
    for (int i = 0; i < arrays->GetNumberOfArrays(); ++i)
    {
      vtkAbstractArray* array = arrays->GetAbstractArray(i);
      if (const std::string name = array->GetName() ? array->GetName() : "";
          name != vtkDataSetAttributes::GhostArrayName())
      {
        list += name + "\n" + std::to_string(place) + " " + std::to_string(array->GetDataType()) +
          " " + std::to_string(array->GetNumberOfComponents()) + "\n";
      }
    }
  }
  return std::hash<std::string>()(list);
}

PartFacts FactsOf(const Samples& samples, const Region& whole, int rank)
{
  vtkImageData* image = samples.Image;
  const Region points = voxelcut::ToRegion(image->GetExtent());
  voxelcut::Geometry geometry;
  image->GetOrigin(geometry.origin.data());
  image->GetSpacing(geometry.spacing.data());
  std::copy_n(image->GetDirectionMatrix()->GetData(), 9, geometry.direction.begin());
  const int type = samples.Array->GetDataType();
  return { rank, points, OwnCells(image), IsEmpty(whole) ? points : Joined(whole, points), geometry,
    samples.OnCells, type == VTK_BIT ? VTK_UNSIGNED_CHAR : type,
    samples.Array->GetNumberOfComponents(), HashOfArrays(image), samples.Blanks, samples.Revision };
}

/// From a part's indices to those of `grid`, if its samples lie on that.
std::optional<Index3> ShiftOnto(const voxelcut::Geometry& grid, const voxelcut::Geometry& part)
{
  const auto agree = [](const auto& a, const auto& b, double least)
  {
    return std::equal(a.begin(), a.end(), b.begin(),
      [=](double x, double y) { return std::abs(x - y) <= 1e-7 * std::max(std::abs(x), least); });
  };
  if (!agree(grid.spacing, part.spacing, 0) || !agree(grid.direction, part.direction, 1))
  {
    return std::nullopt;
  }
  if (grid.origin == part.origin)
  {
    return Index3{};
  }
  const auto [x, y, z] =
    MakeWorldMap(grid).SampleIndex({ part.origin[0], part.origin[1], part.origin[2] });
  const auto isWhole = [](double index)
  { return std::abs(index) < 1e8 && std::abs(index - std::round(index)) < 1e-3; };
  const auto rounded = [](double index) { return static_cast<int>(std::round(index)); };
  return isWhole(x) && isWhole(y) && isWhole(z)
    ? std::optional(Index3{ rounded(x), rounded(y), rounded(z) })
    : std::nullopt;
}

Part Shifted(Part part, const Index3& shift)
{
  for (Region* region : { &part.Points, &part.OwnCells, &part.Whole })
  {
    *region = From({ shift, shift }, *region);
  }
  part.Shift = shift;
  return part;
}

/// Two partitions of one process are separate images if one lies within the other, with no ghost
/// cells to say whose the samples are.
bool AreRivals(const Part& a, const Part& b)
{
  const Region shared = Shared(a.OwnCells, b.OwnCells);
  return a.Rank == b.Rank && !IsEmpty(shared) && (shared == a.OwnCells || shared == b.OwnCells);
}

/// Takes the first of the parts, and all that join it.
std::vector<Part> TakeImage(std::list<Part>& parts, bool mustMeet)
{
  std::vector<Part> image = { parts.front() };
  parts.pop_front();
  for (std::size_t known = 0; known < image.size(); ++known)
  {
    for (auto next = parts.begin(); next != parts.end();)
    {
      const std::optional<Index3> shift = ShiftOnto(image.front().Geometry, next->Geometry);
      const Part part = Shifted(*next, shift.value_or(Index3{}));
      if (shift && !(mustMeet && IsEmpty(Shared(Padded(image[known].Points, 1), part.Points))) &&
        std::none_of(
          image.begin(), image.end(), [&](const Part& other) { return AreRivals(part, other); }))
      {
        image.push_back(part);
        next = parts.erase(next);
      }
      else
      {
        ++next;
      }
    }
  }
  return image;
}

}

std::vector<SplitImage> SplitImage::Of(
  const Block& block, const Region& whole, const Chooser& choose, const Ranks& ranks)
{
  std::vector<PartFacts> facts;
  std::vector<std::pair<Leaf*, Samples>> own;
  ranks.Together(
    [&]
    {
      for (Leaf* leaf : block.Leaves)
      {
        if (auto* image = vtkImageData::SafeDownCast(leaf->Data);
            image && !IsEmpty(voxelcut::ToRegion(image->GetExtent())))
        {
          own.emplace_back(leaf, choose(image));
          facts.push_back(FactsOf(own.back().second, whole, ranks.Own()));
        }
      }
    });
  std::list<Part> parts;
  auto local = own.begin();
  for (const PartFacts& fact : ranks.Joined(facts))
  {
    parts.push_back({ fact, {}, nullptr, {} });
    if (fact.Rank == ranks.Own())
    {
      std::tie(parts.back().Local, parts.back().Source) = *local++;
    }
  }
  // The pieces of a plain image belong together even if one between them is missing.
  const bool arePartitions = ranks.Joined(std::vector<char>(IsEmpty(whole) ? 0 : 1)).empty();
  std::vector<SplitImage> images;
  while (!parts.empty())
  {
    images.push_back(SplitImage(TakeImage(parts, arePartitions), ranks));
    images.back().BlockKey = block.Key;
  }
  return images;
}

SplitImage::SplitImage(std::vector<Part> parts, const Ranks& ranks)
  : Parts(std::move(parts))
  , Whole(this->Parts.front().Whole)
  , Bounds(this->Parts.front().Points)
  , Processes(ranks)
{
  const Part& first = this->Parts.front();
  for (const Part& part : this->Parts)
  {
    if (part.OnCells != first.OnCells || part.VTKType != first.VTKType ||
      part.Components != first.Components)
    {
      throw voxelcut::InvalidInput(
        "The parts of the image differ in the type or the place of their array. Make them alike.");
    }
    this->Whole = Joined(this->Whole, part.Whole);
    this->Bounds = Joined(this->Bounds, part.Points);
    this->Blanks.Points = this->Blanks.Points || part.Blanks.Points;
    this->Blanks.CellFlags |= part.Blanks.CellFlags;
  }
}

Region SplitImage::CellsIn(const Region& points) const
{
  Region cells = points;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    cells.last[axis] -= this->Bounds.last[axis] > this->Bounds.first[axis] ? 1 : 0;
  }
  return cells;
}

Region SplitImage::SamplesIn(const Region& points) const
{
  return this->OnCells() ? this->CellsIn(points) : points;
}

Region SplitImage::PointsOf(const Region& samples) const
{
  return Shared(this->OnCells() ? CornersOf(samples) : samples, this->Bounds);
}

voxelcut::Geometry SplitImage::GeometryOf(const Region& samples) const
{
  voxelcut::Geometry geometry = this->Parts.front().Geometry;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const bool centred = this->OnCells() && this->Bounds.last[axis] > this->Bounds.first[axis];
    geometry.firstIndex[axis] = samples.first[axis] + (centred ? 0.5 : 0);
  }
  return geometry;
}

void SplitImage::CheckCover(const Region& points) const
{
  std::vector<Region> missing = { this->SamplesIn(Shared(points, this->Whole)) };
  for (const Part& part : this->Parts)
  {
    Take(missing, this->SamplesIn(part.Points));
  }
  // Sources that give each rank a whole extent of its own promise nothing about the space between.
  const auto agrees = [&](const Part& part) { return part.Whole == this->Whole; };
  if (!IsEmpty(BoundsOf(missing)) && std::all_of(this->Parts.begin(), this->Parts.end(), agrees))
  {
    throw voxelcut::InvalidInput(
      "A part of the image is on no rank. Check that its file was read whole.");
  }
}

Region SplitImage::Cubes(bool closed) const
{
  Region cubes = this->SamplesIn(this->Bounds);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    cubes.first[axis] -= closed && this->Bounds.first[axis] == this->Whole.first[axis] ? 1 : 0;
    cubes.last[axis] -= closed && this->Bounds.last[axis] == this->Whole.last[axis] ? 0 : 1;
  }
  return cubes;
}

/// A cell has the cube that starts at its first point, or at its centre, and the caps beside it.
Region SplitImage::CubesOf(Region cells) const
{
  const Region all = CellsOf(this->Whole);
  for (std::size_t axis = 0; axis < 3 && !IsEmpty(cells); ++axis)
  {
    cells.first[axis] -= cells.first[axis] <= all.first[axis] ? 1 : 0;
    cells.last[axis] += cells.last[axis] >= all.last[axis] ? 1 : 0;
  }
  return cells;
}

std::vector<std::vector<Region>> SplitImage::ShareCubes(const Region& wanted, bool closed) const
{
  std::vector<Region> left = { Shared(
    this->Cubes(closed), this->CubesOf(CellsOf(Shared(wanted, this->Whole)))) };
  std::vector<std::vector<Region>> shares;
  shares.reserve(this->Parts.size());
  for (const Part& part : this->Parts)
  {
    const bool hasSamples = !IsEmpty(this->SamplesIn(part.Points));
    shares.push_back(Take(left, hasSamples ? this->CubesOf(part.OwnCells) : voxelcut::Nothing));
  }
  // What is left lies between parts that share no points, or in a hole beside one.
  for (std::size_t i = 0; i < shares.size() && !left.empty(); ++i)
  {
    const Part& part = this->Parts[i];
    const Region cells = CellsOf(part.Points);
    const Region samples = this->SamplesIn(part.Points);
    Region touched = part.OwnCells;
    for (std::size_t axis = 0; axis < 3 && !IsEmpty(part.OwnCells); ++axis)
    {
      touched.first[axis] -= touched.first[axis] == cells.first[axis] ? 1 : 0;
      touched.last[axis] =
        touched.last[axis] == cells.last[axis] ? samples.last[axis] : touched.last[axis];
    }
    const std::vector<Region> more = Take(left, IsEmpty(samples) ? voxelcut::Nothing : touched);
    shares[i].insert(shares[i].end(), more.begin(), more.end());
  }
  return shares;
}

}
