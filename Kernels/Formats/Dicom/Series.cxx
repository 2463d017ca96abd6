#include "Formats/Dicom/Series.h"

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

template <class KeyOf>
std::vector<Series> Grouped(const Series& slices, const KeyOf& keyOf)
{
  std::map<decltype(keyOf(slices[0])), Series> groups;
  for (const Slice& slice : slices)
  {
    groups[keyOf(slice)].push_back(slice);
  }
  std::vector<Series> list;
  list.reserve(groups.size());
  for (auto& group : groups)
  {
    list.push_back(std::move(group.second));
  }
  return list;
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

/// Whether its places have equally many frames, and it needs no further explanation.
bool IsRegular(const Series& series)
{
  const std::vector<std::vector<Slice>> places = SortByPlace(series);
  double least = HUGE_VAL;
  double most = 0;
  for (std::size_t i = 1; i < places.size(); ++i)
  {
    if (places[i].size() != places[0].size())
    {
      return false;
    }
    const double gap = DepthOf(places[i][0], series) - DepthOf(places[i - 1][0], series);
    least = std::min(least, gap);
    most = std::max(most, gap);
  }
  return places[0].size() > 1 || most < 1.25 * least;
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
  if (!series[0].frame->position || IsRegular(series))
  {
    return { series };
  }
  const std::vector<Series> parts = Grouped(series,
    [](const Slice& s)
    {
      return std::tuple(
        s.frame->acquisition, s.frame->moment[0], s.frame->moment[1], s.frame->stack);
    });
  // Echoes of one acquisition share their positions, so there a difference is a loss.
  const auto hasEveryPlace = [&](const Series& part)
  { return part.size() == SortByPlace(series).size(); };
  const bool isOneAcquisition = std::all_of(series.begin(), series.end(),
    [&](const Slice& s) { return s.frame->acquisition == series[0].frame->acquisition; });
  const auto longest = std::max_element(parts.begin(), parts.end(),
    [](const Series& a, const Series& b) { return a.size() < b.size(); });
  return Overlap(parts, series) && !(isOneAcquisition && hasEveryPlace(*longest))
    ? parts
    : std::vector<Series>{ series };
}

/// Careless tools give all files one UID, so a copy must also have the same number and place.
Series AllFrames(const std::vector<DicomFile>& files)
{
  Series all;
  std::set<
    std::tuple<std::string, std::string, double, std::array<double, 3>, std::array<double, 4>>>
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
    return std::tuple(kinds[s.frame->kind], s.frame->moment, s.frame->acquisition,
      s.file->acquisitionTime, s.file->instanceNumber, s.file, s.frame);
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
