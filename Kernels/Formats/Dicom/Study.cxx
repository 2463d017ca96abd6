#include "Formats/Dicom/Study.h"

#include "Formats/Dicom/Gathering.h"

#include <set>

namespace voxelcut::dicom
{
namespace
{

using Content = DicomFile::Content;

struct Candidate
{
  Series series;
  SeriesSummary summary;
  int rank; // Only those of the highest are offered, and the default one.
  bool isDefault = false;
};

Candidate Summarise(Series series)
{
  const DicomFile& file = *series[0].file;
  ScanLayout layout;
  try
  {
    layout = MakeStack(series).layout;
  }
  catch (const FileError&)
  {
    // It is listed all the same, and refused if it is chosen.
    layout.size = { file.form.width, file.form.height, static_cast<int>(series.size()) };
  }
  const int rank = file.content != Content::Slices ? 0 : layout.size[2] > 1 ? 2 : 1;
  return { std::move(series),
    { file.seriesNumber.empty() ? "0" : file.seriesNumber, file.description, file.modality,
      layout.size, layout.timeSteps, layout.geometry.spacing },
    rank };
}

bool Holds(const Series& series, const DicomFile& file)
{
  return std::any_of(
    series.begin(), series.end(), [&](const Slice& slice) { return slice.file == &file; });
}

/// The default one is first. `named` is null for a folder.
std::vector<Candidate> FindCandidates(const std::vector<DicomFile>& files, const DicomFile* named)
{
  std::vector<Candidate> all;
  int best = 0;
  for (Series& series : SortIntoSeries(files))
  {
    best = std::max(best, all.emplace_back(Summarise(std::move(series))).rank);
  }
  const auto isNamed = [&](const Candidate& c)
  { return named != nullptr && Holds(c.series, *named); };
  const auto merit = [&](const Candidate& c)
  { return std::tuple(isNamed(c), c.rank, c.summary.size[2]); };
  const auto usual = std::max_element(
    all.begin(), all.end(), [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
  if (usual != all.end())
  {
    usual->isDefault = true;
  }
  all.erase(std::remove_if(all.begin(), all.end(),
              [&](const Candidate& c) { return !c.isDefault && c.rank < best; }),
    all.end());
  std::map<std::string, int> sharing;
  std::map<std::string, int> seen;
  std::for_each(all.begin(), all.end(), [&](const Candidate& c) { ++sharing[c.summary.key]; });
  for (Candidate& candidate : all)
  {
    std::string& key = candidate.summary.key;
    key += sharing[key] > 1 ? Message("-", ++seen[key]) : "";
  }
  std::stable_partition(all.begin(), all.end(), [](const Candidate& c) { return c.isDefault; });
  return all;
}

std::string Listed(const std::vector<Candidate>& all)
{
  constexpr std::size_t Most = 30;
  std::string text;
  for (std::size_t i = 0; i < std::min(all.size(), Most); ++i)
  {
    text += (i == 0 ? "\"" : ", \"") + all[i].summary.Text() + "\"";
  }
  return text + (all.size() > Most ? Message(" and ", all.size() - Most, " more") : "");
}

const Candidate& Choose(
  const std::vector<Candidate>& all, const std::string& path, const std::string& wanted)
{
  const auto byKey = [&](const Candidate& c)
  { return c.summary.key == wanted.substr(0, wanted.find(": ")); };
  const auto byName = [&](const Candidate& c)
  { return c.summary.description == wanted || c.series[0].file->seriesUid == wanted; };
  if (const auto found = std::find_if(all.begin(), all.end(), byKey); found != all.end())
  {
    return *found;
  }
  if (wanted.empty() || std::count_if(all.begin(), all.end(), byName) != 1)
  {
    throw FileError(Message("\"", path, "\" holds ", all.size(), " series: ", Listed(all), ".",
                      wanted.empty() ? "" : " \"" + wanted + "\" does not name one of them."),
      { { "choose one by the number before its colon, with ", Setting::Series } });
  }
  return *std::find_if(all.begin(), all.end(), byName);
}

/// A slice that lies askew, or whose series is misspelt, must not go missing unnoticed.
void NoteStrays(const std::vector<DicomFile>& files, const std::vector<Candidate>& all,
  const Series& chosen, ScanLayout& layout)
{
  const DicomFile& own = *chosen[0].file;
  std::set<const DicomFile*> used;
  std::set<std::string> objects;
  for (const Candidate& candidate : all)
  {
    for (const Slice& slice : candidate.series)
    {
      used.insert(slice.file);
      objects.insert(slice.file->objectUid + Message(" ", slice.file->instanceNumber));
    }
  }
  // Not by their files, whose names may be the patient's.
  std::vector<double> strays;
  for (const DicomFile& file : files)
  {
    const bool isCopy = objects.count(file.objectUid + Message(" ", file.instanceNumber)) != 0;
    if (!file.frames.empty() && file.content == Content::Slices && used.count(&file) == 0 &&
      !isCopy && (file.seriesUid == own.seriesUid || file.seriesNumber == own.seriesNumber))
    {
      strays.push_back(file.instanceNumber);
    }
  }
  if (!strays.empty())
  {
    layout.notes.emplace_back(
      Message("Left out, for another size, direction or series than the other slices: number ",
        strays[0], strays.size() > 1 ? Message(" and ", strays.size() - 1, " more.") : "."));
  }
}

}

Study OpenStudy(const std::string& path, const ScanOptions& options)
{
  bool namesASlice = false;
  Study study = { ReadHeaders(path, namesASlice), {} };
  const std::vector<Candidate> all =
    FindCandidates(study.files, namesASlice ? study.files.data() : nullptr);
  // Without a volume, the file that cannot be read is what the user came for.
  if (!namesASlice && (all.empty() || all[0].series[0].file->content != Content::Slices))
  {
    for (const DicomFile& file : study.files)
    {
      if (file.fault && file.content != Content::Foreign)
      {
        throw FileError(*file.fault);
      }
    }
  }
  if (all.empty())
  {
    throw FileError(Message("\"", path,
      "\" holds DICOM files, but none with a picture. Name the folder with the slices."));
  }
  for (std::size_t i = 0; options.offered != nullptr && i < all.size(); ++i)
  {
    options.offered->push_back(all[i].summary);
  }
  const bool isOpen = options.series.empty() && !namesASlice && all.size() > 1;
  const Candidate& chosen = options.series.empty() && (!isOpen || options.mayChooseSeries)
    ? all[0]
    : Choose(all, path, options.series);
  CheckForBrokenSlices(study.files, chosen.series);
  study.stack = MakeStack(chosen.series);
  CheckStack(study.stack, options.spacing[2] > 0);
  ScanLayout& layout = study.stack.layout;
  NoteStrays(study.files, all, chosen.series, layout);
  if (isOpen)
  {
    layout.notes.emplace_back(
      Message("There are ", all.size(), " series, and \"", chosen.summary.Text(), "\" is read."),
      std::vector<Remedy>{ { "choose another with ", Setting::Series } });
  }
  if (chosen.series[0].file->content != Content::Slices)
  {
    layout.notes.emplace_back(
      "This looks like a scout or a screenshot, and not like a scan's slices.");
  }
  return study;
}

}
