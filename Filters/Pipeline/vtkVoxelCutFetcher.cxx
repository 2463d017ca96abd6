#include "Pipeline/vtkVoxelCutFetcher.h"

#include "Conversion/vtkVoxelCutArrays.h"

#include <vtkNew.h>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::Region;
using Arrays = std::vector<vtkSmartPointer<vtkDataArray>>;

constexpr int Places[] = { vtkDataObject::POINT, vtkDataObject::CELL };

Region ElementsIn(const SplitImage& image, int place, const Region& points)
{
  return place == vtkDataObject::POINT ? points : image.CellsIn(points);
}

bool NeedsOthers(const Order& order)
{
  return !IsEmpty(order.Points) && !(order.Near && Holds(order.Near->Points, order.Points));
}

void PlaceOnGrid(const SplitImage& image, const Region& points, vtkImageData* target)
{
  const voxelcut::Geometry& grid = image.Parts.front().Geometry;
  target->SetExtent(ToExtent(points).data());
  target->SetOrigin(grid.origin.data());
  target->SetSpacing(grid.spacing.data());
  target->SetDirectionMatrix(grid.direction.data());
}

Samples OwnSamples(const SplitImage& image, const Part& part)
{
  Samples samples = part.Source;
  samples.Blanks = image.Blanks;
  if (!(part.Geometry == image.Parts.front().Geometry))
  {
    samples.Image = vtkSmartPointer<vtkImageData>::New();
    samples.Image->ShallowCopy(part.Source.Image);
    PlaceOnGrid(image, part.Points, samples.Image);
  }
  return samples;
}

/// Which part gives which box of the points or the cells of an order.
struct Plan
{
  std::vector<std::pair<std::size_t, Region>> Sources;
  bool HasHoles = false;
};

Plan MakePlan(const SplitImage& image, const Order& order, int place)
{
  Plan plan;
  std::vector<Region> missing = { ElementsIn(image, place, order.Points) };
  for (const bool fromGhosts : { false, true })
  {
    for (const bool fromNear : { true, false })
    {
      for (std::size_t i = 0; i < image.Parts.size(); ++i)
      {
        const Part& part = image.Parts[i];
        const Region points =
          fromGhosts ? part.Points : Shared(CornersOf(part.OwnCells), part.Points);
        for (const Region& box : Take(missing,
               fromNear == (&part == order.Near) ? ElementsIn(image, place, points)
                                                 : voxelcut::Nothing))
        {
          plan.Sources.emplace_back(i, box);
        }
      }
    }
  }
  plan.HasHoles = !IsEmpty(BoundsOf(missing));
  return plan;
}

vtkSmartPointer<vtkDataArray> Filled(
  int type, const char* name, int components, const Region& region, int byte)
{
  const std::size_t count = voxelcut::VoxelCount(region.Size());
  auto array = Allocate(type, name, components, static_cast<vtkIdType>(count));
  if (byte >= 0 && count > 0)
  {
    std::memset(Values(array), byte, count * components * array->GetDataTypeSize());
  }
  return array;
}

/// The same list for every part: the chosen array, or all, and last the ghost flags if wanted.
class ArrayList
{
public:
  ArrayList(const SplitImage& image, int place, bool all, bool flags)
    : Image(image)
    , Place(place)
    , All(all)
    , Flags(flags)
  {
  }

  Arrays Of(const Part& part) const
  {
    Arrays list;
    vtkDataSetAttributes* arrays = part.Source.Image->GetAttributes(this->Place);
    const Region elements = ElementsIn(this->Image, this->Place, part.Points);
    for (const int i : this->Numbers(part))
    {
      vtkDataArray* array = arrays->GetArray(i);
      if (!array ||
        array->GetNumberOfTuples() < part.Source.Image->GetNumberOfElements(this->Place))
      {
        throw voxelcut::InvalidInput(voxelcut::Message("The array \"",
          arrays->GetArrayName(i) ? arrays->GetArrayName(i) : "",
          "\" is no full array of numbers, so the parts of the image cannot share it. Remove it."));
      }
      list.push_back(Contiguous(array));
    }
    if (this->Flags)
    {
      const char* name = vtkDataSetAttributes::GhostArrayName();
      list.push_back(GhostFlags(part.Source.Image, this->Place)
          ? vtkSmartPointer<vtkDataArray>(arrays->GetArray(name))
          : Filled(
              VTK_UNSIGNED_CHAR, name, 1, IsEmpty(elements) ? voxelcut::Nothing : elements, 0));
    }
    return list;
  }

  /// Adds empty ones to the target's image.
  Arrays For(const Order& order, bool hasHoles, Samples& target) const
  {
    Arrays list;
    vtkDataSetAttributes* to = target.Image->GetAttributes(this->Place);
    const Region elements = ElementsIn(this->Image, this->Place, order.Points);
    const bool ofSamples = this->Place == target.Place();
    if (order.Near)
    {
      vtkDataSetAttributes* from = order.Near->Source.Image->GetAttributes(this->Place);
      for (const int i : this->Numbers(*order.Near))
      {
        vtkAbstractArray* like = from->GetAbstractArray(i);
        list.push_back(
          Filled(like->GetDataType() == VTK_BIT ? VTK_UNSIGNED_CHAR : like->GetDataType(),
            like->GetName(), like->GetNumberOfComponents(), elements, hasHoles ? 0 : -1));
        list.back()->CopyComponentNames(like);
        const int added = to->AddArray(list.back());
        if (const int role = from->IsArrayAnAttribute(i); role >= 0)
        {
          to->SetActiveAttribute(added, role);
        }
        target.Array = like == order.Near->Source.Array ? list.back().Get() : target.Array;
      }
    }
    else if (const Part& first = this->Image.Parts.front(); ofSamples)
    {
      list.push_back(Filled(first.VTKType, "Samples", first.Components, elements, 0));
      to->AddArray(target.Array = list.back());
    }
    if (this->Flags)
    {
      const int hidden = target.OnCells ? static_cast<int>(vtkDataSetAttributes::HIDDENCELL)
                                        : static_cast<int>(vtkDataSetAttributes::HIDDENPOINT);
      list.push_back(Filled(VTK_UNSIGNED_CHAR, vtkDataSetAttributes::GhostArrayName(), 1, elements,
        ofSamples ? hidden : 0));
      to->AddArray(list.back());
    }
    target.Blanks.Holes = target.Blanks.Holes || (ofSamples && hasHoles);
    return list;
  }

private:
  std::vector<int> Numbers(const Part& part) const
  {
    std::vector<int> numbers;
    vtkDataSetAttributes* arrays = part.Source.Image->GetAttributes(this->Place);
    vtkAbstractArray* ghosts = arrays->GetAbstractArray(vtkDataSetAttributes::GhostArrayName());
    for (int i = 0; i < arrays->GetNumberOfArrays(); ++i)
    {
      vtkAbstractArray* array = arrays->GetAbstractArray(i);
      if ((array == part.Source.Array && this->Place == part.Source.Place()) ||
        (this->All && array != ghosts))
      {
        numbers.push_back(i);
      }
    }
    return numbers;
  }

  const SplitImage& Image;
  int Place;
  bool All;
  bool Flags;
};

/// Fills in the points or the cells of the targets, which are null where there is nothing to do.
void Exchange(const SplitImage& image, const std::vector<Order>& orders, int place, bool allArrays,
  std::vector<Samples>& targets)
{
  const Ranks& ranks = image.Processes;
  const bool ofSamples = (place == vtkDataObject::CELL) == image.OnCells();
  bool flags = place == vtkDataObject::POINT ? image.Blanks.Points : image.Blanks.CellFlags != 0;
  std::vector<Plan> plans;
  for (const Order& order : orders)
  {
    plans.push_back(NeedsOthers(order) ? MakePlan(image, order, place) : Plan());
    flags = flags || (ofSamples && plans.back().HasHoles);
  }
  const ArrayList list(image, place, allArrays, flags);
  std::vector<Arrays> from(image.Parts.size());
  std::vector<Arrays> to(orders.size());
  ranks.Together(
    [&]
    {
      for (std::size_t i = 0; i < from.size(); ++i)
      {
        from[i] = image.Parts[i].Local ? list.Of(image.Parts[i]) : Arrays();
      }
      for (std::size_t i = 0; i < to.size(); ++i)
      {
        to[i] = targets[i].Image ? list.For(orders[i], plans[i].HasHoles, targets[i]) : Arrays();
      }
    });
  for (std::size_t i = 0; i < orders.size(); ++i)
  {
    for (const auto& [source, box] : plans[i].Sources)
    {
      const Part& part = image.Parts[source];
      const Arrays& own = part.Local ? from[source] : to[i];
      const auto values = [](const Arrays& arrays, std::size_t array)
      { return arrays.empty() ? nullptr : Values(arrays[array]); };
      for (std::size_t array = 0; array < own.size(); ++array)
      {
        ranks.Copy(
          { part.Rank, values(from[source], array), ElementsIn(image, place, part.Points) },
          { orders[i].Rank, values(to[i], array), ElementsIn(image, place, orders[i].Points) }, box,
          std::size_t{ 1 } * own[array]->GetNumberOfComponents() * own[array]->GetDataTypeSize());
      }
    }
  }
}

std::vector<Samples> Assemble(
  const SplitImage& image, const std::vector<Order>& orders, bool allArrays)
{
  const auto differs = [&](const Part& part)
  { return part.ArraysHash != image.Parts.front().ArraysHash; };
  if (allArrays && std::any_of(image.Parts.begin(), image.Parts.end(), differs))
  {
    throw voxelcut::InvalidInput("The parts of the image have different arrays. Make them alike.");
  }
  std::vector<Samples> targets(orders.size());
  for (std::size_t i = 0; i < orders.size(); ++i)
  {
    if (NeedsOthers(orders[i]) && orders[i].Rank == image.Processes.Own())
    {
      const auto target = vtkSmartPointer<vtkImageData>::New();
      PlaceOnGrid(image, orders[i].Points, target);
      targets[i] = { target, nullptr, image.OnCells(), { target->GetMTime(), 0 }, image.Blanks };
    }
  }
  for (const int place : Places)
  {
    Exchange(image, orders, place, allArrays, targets);
  }
  return targets;
}

/// It is the same on every rank, so they agree on whether to fetch.
std::vector<std::int64_t> KeyOf(
  const SplitImage& image, const std::vector<Order>& orders, bool allArrays)
{
  std::vector<std::int64_t> key = { allArrays ? 1 : 0 };
  const auto add = [&](const auto& numbers)
  { key.insert(key.end(), numbers.begin(), numbers.end()); };
  for (const Part& part : image.Parts)
  {
    add(part.Revision);
    add(ToExtent(part.Points));
  }
  for (const Order& order : orders)
  {
    key.push_back(order.Rank);
    add(ToExtent(order.Points));
  }
  return key;
}

}

std::vector<Samples> Fetcher::Fetch(
  const SplitImage& image, const std::vector<Order>& orders, bool allArrays)
{
  if (std::none_of(orders.begin(), orders.end(), NeedsOthers))
  {
    this->Key.clear();
    this->Assembled.assign(orders.size(), {});
  }
  else if (std::vector<std::int64_t> key = KeyOf(image, orders, allArrays); key != this->Key)
  {
    this->Key.clear();
    this->Assembled.clear();
    this->Assembled = Assemble(image, orders, allArrays);
    this->Key = std::move(key);
  }
  std::vector<Samples> found = this->Assembled;
  for (std::size_t i = 0; i < orders.size(); ++i)
  {
    if (const Order& order = orders[i];
        !IsEmpty(order.Points) && !NeedsOthers(order) && order.Near->Local)
    {
      found[i] = OwnSamples(image, *order.Near);
    }
  }
  return found;
}

Samples Fetcher::Gather(const SplitImage& image, const Region& points, bool allArrays)
{
  return this
    ->Fetch(
      image, { { image.Leader(), Shared(points, image.Bounds), &image.Parts.front() } }, allArrays)
    .front();
}

}
