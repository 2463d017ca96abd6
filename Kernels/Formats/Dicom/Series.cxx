#include "Formats/Dicom/Series.h"

#include "Formats/Grouped.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace voxelcut::dicom
{
namespace
{

double PixelOf(const Frame& frame)
{
  return frame.pixelSize[0] > 0 ? std::min(frame.pixelSize[0], frame.pixelSize[1]) : 1;
}

/// Whether the far corners of two frames would differ by less than a tenth of a pixel.
bool HaveOneGrid(const Slice& a, const Slice& b)
{
  const auto differ = [&](const Vector3& one, const Vector3& other, std::size_t axis, int count)
  {
    const auto size = [&](const Slice& s)
    { return s.frame->pixelSize[axis] > 0 ? s.frame->pixelSize[axis] : 1; };
    const Vector3 offset = (one * size(a) - other * size(b)) * count;
    return std::sqrt(Dot(offset, offset)) > 0.1 * PixelOf(*a.frame);
  };
  return !differ(a.frame->plane.across, b.frame->plane.across, 0, a.file->form.width) &&
    !differ(a.frame->plane.down, b.frame->plane.down, 1, a.file->form.height);
}

std::vector<Series> SplitByGrid(const Series& slices)
{
  // A turning projection has a grid for each frame. Looking at a few keeps the time linear.
  constexpr std::ptrdiff_t MostToTry = 64;
  std::vector<Series> parts;
  for (const Slice& slice : slices)
  {
    const auto last = parts.rbegin() + std::min(MostToTry, parts.rend() - parts.rbegin());
    const auto found = std::find_if(
      parts.rbegin(), last, [&](const Series& part) { return HaveOneGrid(part[0], slice); });
    (found == last ? parts.emplace_back() : *found).push_back(slice);
  }
  return parts;
}

/// A lost slice leaves one gap wider.
bool HasMostlyEvenGaps(const std::vector<std::vector<Slice>>& places)
{
  std::vector<double> gaps;
  for (std::size_t i = 1; i < places.size(); ++i)
  {
    gaps.push_back(DepthOf(places[i][0], places[0]) - DepthOf(places[i - 1][0], places[0]));
  }
  std::sort(gaps.begin(), gaps.end());
  return gaps.empty() || gaps[gaps.size() * 3 / 4] < 1.25 * gaps[0];
}

/// Whether each is a volume, and two of them cover much the same range.
bool Overlap(const std::vector<Series>& parts, const Series& whole)
{
  std::vector<std::pair<double, double>> ranges;
  for (const Series& part : parts)
  {
    const auto [low, high] = std::minmax_element(part.begin(), part.end(),
      [&](const Slice& a, const Slice& b) { return DepthOf(a, whole) < DepthOf(b, whole); });
    ranges.emplace_back(DepthOf(*low, whole), DepthOf(*high, whole));
  }
  std::sort(ranges.begin(), ranges.end());
  const auto overlap = [](const auto& a, const auto& b)
  {
    return std::min(a.second, b.second) - b.first >
      0.5 * std::min(a.second - a.first, b.second - b.first);
  };
  return std::all_of(
           parts.begin(), parts.end(), [](const Series& part) { return part.size() > 1; }) &&
    std::adjacent_find(ranges.begin(), ranges.end(), overlap) != ranges.end();
}

/// Phases that were not recorded at the same positions are neither time steps nor depth.
std::vector<Series> SplitByPhase(const Series& series)
{
  const std::vector<std::vector<Slice>> places = SortByPlace(series);
  const bool isUniform = std::all_of(places.begin(), places.end(),
    [&](const std::vector<Slice>& place) { return place.size() == places[0].size(); });
  if (!series[0].frame->position || (isUniform && places[0].size() > 1))
  {
    return { series };
  }
  // One even volume may be recorded in several passes, each at its own time.
  const bool mayBePasses = isUniform && HasMostlyEvenGaps(places);
  const auto byKind = [](const Slice& s)
  { return std::tuple(s.frame->moment[0], s.frame->moment[1], s.frame->moment[2]); };
  const auto byPass = [&](const Slice& s)
  { return std::tuple(byKind(s), s.frame->acquisition, s.frame->stack); };
  const auto byTrigger = [&](const Slice& s) { return std::tuple(byKind(s), s.frame->moment[3]); };
  const bool isOnePass =
    Grouped(series, [](const Slice& s) { return s.frame->acquisition; }).size() == 1;
  const auto hasEveryPlace = [&](const Series& part) { return part.size() == places.size(); };
  for (const std::vector<Series>& parts :
    { mayBePasses ? Grouped(series, byKind) : Grouped(series, byPass),
      mayBePasses ? std::vector<Series>() : Grouped(series, byTrigger) })
  {
    // The echoes of one pass share their positions, so there a difference is a loss.
    if (Overlap(parts, series) &&
      !(isOnePass && std::any_of(parts.begin(), parts.end(), hasEveryPlace)))
    {
      return parts;
    }
  }
  return { series };
}

/// Careless tools give all files one UID, so a copy must also have the same number and place.
Series AllFrames(const std::vector<DicomFile>& files)
{
  Series all;
  std::set<
    std::tuple<std::string, std::string, double, std::array<double, 3>, decltype(Frame::moment)>>
    seen;
  for (const DicomFile& file : files)
  {
    const Vector3 at =
      file.frames.empty() ? Vector3{} : file.frames[0].position.value_or(Vector3{});
    if (!file.frames.empty() &&
      (file.objectUid.empty() ||
        seen
          .emplace(file.objectUid, file.seriesUid, file.instanceNumber,
            std::array{ at.x, at.y, at.z }, file.frames[0].moment)
          .second))
    {
      for (const Frame& frame : file.frames)
      {
        all.push_back({ &file, &frame });
      }
    }
  }
  return all;
}

}

double DepthOf(const Slice& slice, const Series& series)
{
  const Plane& plane = series[0].frame->plane;
  return Dot(slice.frame->position.value_or(Vector3{}), Cross(plane.across, plane.down));
}

std::vector<std::vector<Slice>> SortByPlace(Series series)
{
  const Series first = { series[0] };
  const auto byNumber = [](const Slice& a, const Slice& b)
  {
    return std::tie(a.file->instanceNumber, a.frame->number) <
      std::tie(b.file->instanceNumber, b.frame->number);
  };
  std::stable_sort(series.begin(), series.end(), byNumber);
  std::map<std::string, std::size_t> kinds;
  for (const Slice& slice : series)
  {
    kinds.emplace(slice.frame->kind, kinds.size());
  }
  std::stable_sort(series.begin(), series.end(),
    [&](const Slice& a, const Slice& b) { return DepthOf(a, first) < DepthOf(b, first); });
  const double tolerance = 0.03 * PixelOf(*first[0].frame);
  std::vector<std::vector<Slice>> places;
  for (const Slice& slice : series)
  {
    const bool isSame = !places.empty() &&
      (slice.frame->position ? DepthOf(slice, first) - DepthOf(places.back()[0], first) <= tolerance
                             : slice.file->framesAreTimes);
    (isSame ? places.back() : places.emplace_back()).push_back(slice);
  }
  const auto moment = [&](const Slice& s)
  {
    return std::tie(kinds[s.frame->kind], s.frame->moment, s.frame->dimensions,
      s.frame->acquisition, s.file->acquisitionTime, s.file->instanceNumber, s.file, s.frame);
  };
  for (std::vector<Slice>& place : places)
  {
    std::sort(place.begin(), place.end(),
      [&](const Slice& a, const Slice& b) { return moment(a) < moment(b); });
  }
  return places;
}

std::vector<Series> SortIntoSeries(const std::vector<DicomFile>& files)
{
  const auto keyOf = [](const Slice& slice)
  {
    const auto& [file, frame] = slice;
    // Nothing says how the frames of one such file lie to those of another.
    const bool standsAlone = !frame->position && file->frames.size() > 1;
    return std::tuple(file->seriesNumber.size(), file->seriesNumber, file->seriesUid, file->content,
      file->form.width, file->form.height, file->form.samples, frame->position.has_value(),
      standsAlone ? file->data.path : "");
  };
  std::vector<Series> all;
  for (const Series& alike : Grouped(AllFrames(files), keyOf))
  {
    for (const Series& parallel : SplitByGrid(alike))
    {
      const std::vector<Series> phases = SplitByPhase(parallel);
      all.insert(all.end(), phases.begin(), phases.end());
    }
  }
  return all;
}

}
