#include "Formats/Dicom/Stack.h"

#include <cmath>
#include <iomanip>
#include <numeric>

namespace voxelcut::dicom
{
namespace
{

std::array<double, 3> ToArray(const Vector3& v)
{
  return { v.x, v.y, v.z };
}

double Length(const Vector3& v)
{
  return std::hypot(v.x, v.y, v.z);
}

Vector3 PositionOf(const std::vector<Slice>& place)
{
  return place[0].frame->position.value_or(Vector3{});
}

/// Between the planes.
std::vector<double> Gaps(const Stack& stack)
{
  std::vector<double> gaps;
  for (std::size_t i = 1; i < stack.places.size(); ++i)
  {
    gaps.push_back(DepthOf(stack.places[i][0], stack.places[0]) -
      DepthOf(stack.places[i - 1][0], stack.places[0]));
  }
  return gaps;
}

/// A tilted gantry moves the slices sideways too, which the grid takes as shear.
void FollowPositions(Stack& stack)
{
  ScanLayout& layout = stack.layout;
  const Vector3 first = PositionOf(stack.places.front());
  const Vector3 way = PositionOf(stack.places.back()) - first;
  const auto steps = static_cast<double>(stack.places.size() - 1);
  const double tolerance = std::min(0.01, 0.1 * Length(way) / steps) * (1 + 1e-6);
  bool isEven = true;
  for (std::size_t i = 0; i < stack.places.size(); ++i)
  {
    isEven = isEven &&
      Length(PositionOf(stack.places[i]) - first - way * (static_cast<double>(i) / steps)) <=
        tolerance;
  }
  SetAxis(layout.geometry, 2, ToArray(way * (1 / steps)));
  if (isEven)
  {
    return;
  }
  // Thin slices keep their detail, but one odd gap does not multiply the size.
  std::vector<double> gaps = Gaps(stack);
  std::sort(gaps.begin(), gaps.end());
  const double depth =
    DepthOf(stack.places.back()[0], stack.places[0]) - DepthOf(stack.places[0][0], stack.places[0]);
  const bool isJitter = gaps.back() < 1.25 * gaps.front();
  const double count =
    isJitter ? steps : std::clamp(std::round(depth / gaps[gaps.size() / 10]), steps, 8 * steps);
  layout.size[2] = static_cast<int>(count) + 1;
  SetAxis(layout.geometry, 2, ToArray(way * (1 / count)));
  CheckLayout(layout, stack.places[0][0].file->data.path);
  const WorldMap map = MakeWorldMap(layout.geometry);
  for (const std::vector<Slice>& place : stack.places)
  {
    stack.offGrid.push_back(map.SampleIndex(PositionOf(place)));
  }
  const auto rounded = [](double length) { return Message(std::setprecision(3), length); };
  layout.notes.emplace_back(Message("The ", stack.places.size(), " slices lie unevenly, from ",
    rounded(gaps.front()), " to ", rounded(gaps.back()), " mm apart. They are resampled to ",
    layout.size[2], " slices, ", rounded(depth / count), " mm apart."));
}

std::string NameOf(const Slice& slice)
{
  const std::string name = "\"" + slice.file->data.path + "\"";
  return slice.file->frames.size() == 1
    ? name
    : Message("frame ", slice.frame - slice.file->frames.data() + 1, " of ", name);
}

std::string PlaceText(const Vector3& at)
{
  return Message("(", at.x, ", ", at.y, ", ", at.z, ") mm");
}

void CheckTimes(const Stack& stack)
{
  const auto [fewest, most] = std::minmax_element(stack.places.begin(), stack.places.end(),
    [](const auto& a, const auto& b) { return a.size() < b.size(); });
  if (fewest->size() != most->size())
  {
    throw FileError(Message("A slice is missing, or comes twice: ", most->size(), " lie at ",
      PlaceText(PositionOf(*most)), ", such as ", NameOf(most->back()), ", but only ",
      fewest->size(), " at ", PlaceText(PositionOf(*fewest)), ", such as ", NameOf(fewest->back()),
      ". Restore the missing ones, or move the spare ones away."));
  }
  for (const std::vector<Slice>& place : stack.places)
  {
    for (const Slice& slice : place)
    {
      const Slice& peer = stack.places[0][&slice - place.data()];
      if (place.size() > 1 && slice.frame->moment[1] != peer.frame->moment[1])
      {
        throw FileError(Message("A slice is missing: at ", PlaceText(PositionOf(place)),
          " the echoes are not those at ", PlaceText(PositionOf(stack.places[0])), ", as ",
          NameOf(slice), " shows. Restore the missing ones."));
      }
      const double apart = Length(slice.frame->position.value_or(Vector3{}) - PositionOf(place));
      if (apart > 0.1 * stack.layout.geometry.spacing[0])
      {
        throw FileError(Message("In one plane, ", NameOf(slice), " lies ", apart, " mm beside ",
          NameOf(place[0]), ". Put the files of each volume into a folder of their own."));
      }
    }
  }
}

/// Where slices are not numbered in the order of their places: the first wide gap, if as many
/// numbers are lacking as would fill all such gaps. Otherwise the number of gaps.
std::size_t FindGapForLackingNumbers(const Stack& stack, const std::vector<double>& gaps)
{
  const auto [lowest, highest] = std::minmax_element(stack.places.begin(), stack.places.end(),
    [](const auto& a, const auto& b) { return a[0].frame->number < b[0].frame->number; });
  const double lacking = highest->front().frame->number - lowest->front().frame->number -
    static_cast<double>(gaps.size());
  const double least = gaps.empty() ? 0 : *std::min_element(gaps.begin(), gaps.end());
  const double room = std::accumulate(
    gaps.begin(), gaps.end(), 0.0, [&](double sum, double gap) { return sum + gap / least - 1; });
  const auto wide =
    std::find_if(gaps.begin(), gaps.end(), [&](double gap) { return gap > 1.9 * least; });
  return least > 0 && lacking >= 1 && std::abs(room - lacking) < 0.2 ? wide - gaps.begin()
                                                                     : gaps.size();
}

/// A gap may be wide by design, and numbers may jump. Both at once mean a lost file.
void CheckForMissingSlices(const Stack& stack, bool hasPositions)
{
  const std::vector<double> gaps = Gaps(stack);
  std::vector<double> jumps(gaps.size());
  for (std::size_t i = 0; i < gaps.size(); ++i)
  {
    jumps[i] = std::abs(stack.places[i + 1][0].frame->number - stack.places[i][0].frame->number);
  }
  std::vector<double> sorted = jumps;
  std::sort(sorted.begin(), sorted.end());
  const double usual = sorted.empty() ? 0 : sorted[(sorted.size() - 1) / 2];
  const std::size_t unfilled = FindGapForLackingNumbers(stack, gaps);
  for (std::size_t i = 0; usual > 0 && i < gaps.size(); ++i)
  {
    const double skip = jumps[i] / usual;
    const auto isWiderThan = [&](std::size_t j)
    {
      const double ratio =
        j < gaps.size() && jumps[j] < jumps[i] ? gaps[i] / gaps[j] * jumps[j] / usual : 0;
      return std::abs(ratio / skip - 1) < 0.1 || (skip == 2 && ratio > 1.2);
    };
    if (i == unfilled ||
      (skip >= 1.5 && (!hasPositions || isWiderThan(i - 1) || isWiderThan(i + 1))))
    {
      const Slice& before = stack.places[i][0];
      const Slice& after = stack.places[i + 1][0];
      const Vector3 middle = (PositionOf(stack.places[i]) + PositionOf(stack.places[i + 1])) * 0.5;
      throw FileError(Message("A slice is", " missing between ", NameOf(before), " and ",
        NameOf(after), hasPositions ? ", around " + PlaceText(middle) : "", ": their numbers are ",
        before.frame->number, " and ", after.frame->number,
        ". Restore what is missing, or move the slices on one side of the gap away."));
    }
  }
}

}

Stack MakeStack(const Series& series)
{
  Stack stack = { SortByPlace(series), {}, {} };
  const auto& [file, frame] = stack.places[0][0];
  ScanLayout& layout = stack.layout;
  layout.size = { file->form.width, file->form.height, static_cast<int>(stack.places.size()) };
  layout.components = file->form.samples;
  layout.timeSteps = static_cast<int>(stack.places[0].size());
  layout.isPatient = true;
  layout.provenance.format = Provenance::Format::Dicom;
  const bool hasPixelSize = frame->pixelSize[0] > 0;
  const bool followsPositions = frame->position && stack.places.size() > 1;
  const double distance = std::abs(frame->statedDistance);
  layout.hasSpacing = { hasPixelSize, hasPixelSize, frame->position || distance > 0 };
  layout.geometry.origin = ToArray(PositionOf(stack.places[0]));
  SetAxis(
    layout.geometry, 0, ToArray(frame->plane.across * (hasPixelSize ? frame->pixelSize[0] : 1)));
  SetAxis(
    layout.geometry, 1, ToArray(frame->plane.down * (hasPixelSize ? frame->pixelSize[1] : 1)));
  SetAxis(layout.geometry, 2,
    ToArray(Cross(frame->plane.across, frame->plane.down) * (distance > 0 ? distance : 1)));
  if (frame->position && !frame->hasPlane)
  {
    layout.notes.emplace_back("The slices do not give their orientation, so they are taken to be "
                              "axial. Check the scan for a mirror image.");
  }
  if (followsPositions)
  {
    FollowPositions(stack);
  }
  if (!frame->position && stack.places.size() > 1)
  {
    layout.notes.emplace_back("The slices have no positions, so they are stacked in the order of "
                              "their numbers. Check the scan for a mirror image.");
  }
  return stack;
}

void CheckStack(const Stack& stack, bool hasSliceDistance)
{
  const Slice& first = stack.places[0][0];
  const bool hasPositions = first.frame->position.has_value();
  if (!hasPositions && first.file != stack.places.back()[0].file && !hasSliceDistance)
  {
    throw FileError(
      Message(NameOf(first), " and the other slices of its series have no positions."),
      { { "to stack them by their numbers, ", Setting::Spacing,
        " with the distance between them" } });
  }
  CheckTimes(stack);
  CheckForMissingSlices(stack, hasPositions);
}

}
