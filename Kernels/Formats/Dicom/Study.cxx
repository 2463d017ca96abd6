#include "Formats/Dicom/Study.h"

#include "Formats/Folders.h"
#include "Formats/Text.h"

#include <unistd.h>

#include <set>

namespace voxelcut::dicom
{
namespace
{

namespace fs = std::filesystem;
using Content = DicomFile::Content;

struct Candidate
{
  Series series;
  SeriesSummary summary;
  int rank; // Only those of the highest are offered, and the default one.
  bool isDefault = false;
};

/// The same for files whose names differ only in their numbers.
std::string NamePattern(const std::string& path)
{
  std::string name = fs::path(path).filename();
  name.erase(std::remove_if(name.begin(), name.end(), [](char c) { return c >= '0' && c <= '9'; }),
    name.end());
  return FolderOf(path) / name;
}

void AddHeaders(const std::vector<fs::path>& paths, std::vector<DicomFile>& files)
{
  const std::size_t first = files.size();
  files.resize(first + paths.size());
  Threads().ForEach(
    paths.size(), 4, [&](std::size_t i) { files[first + i] = ReadDicomFile(paths[i]); });
}

/// Some exports spread a series over numbered folders. Adds the files of those beside its own.
void AddOtherFolders(const fs::path& folder, std::vector<DicomFile>& files)
{
  constexpr std::size_t MostFolders = 256;
  std::set<double> numbers;
  for (const DicomFile& file : files)
  {
    numbers.insert(
      file.seriesUid == files[0].seriesUid ? file.instanceNumber : files[0].instanceNumber);
  }
  std::error_code error;
  const fs::path own = fs::canonical(folder, error);
  std::vector<fs::path> alike;
  for (fs::directory_iterator entry(own.parent_path(), error);
       !error && entry != fs::directory_iterator(); entry.increment(error))
  {
    if (entry->path() != own && NamePattern(entry->path()) == NamePattern(own) &&
      access((entry->path() / ".").c_str(), R_OK) == 0)
    {
      alike.push_back(entry->path());
    }
  }
  std::sort(alike.begin(), alike.end());
  for (std::size_t i = 0;
       i < alike.size() && alike.size() <= MostFolders && !files[0].seriesUid.empty(); ++i)
  {
    const std::vector<fs::path> paths = FilesIn(alike[i]);
    const DicomFile sample = paths.empty() ? DicomFile() : ReadDicomFile(paths[paths.size() / 2]);
    if (sample.seriesUid == files[0].seriesUid && numbers.count(sample.instanceNumber) == 0)
    {
      AddHeaders(paths, files);
    }
  }
}

/// A named file comes first, so that it is taken before a copy of it.
std::vector<DicomFile> ReadHeaders(const std::string& path, bool& namesASlice)
{
  std::error_code ignored;
  const bool isFolder = fs::is_directory(path, ignored);
  std::vector<DicomFile> files;
  if (!isFolder)
  {
    files.push_back(ReadDicomFile(path));
  }
  namesASlice = !isFolder && files[0].content != Content::Directory;
  if (namesASlice && files[0].fault)
  {
    throw FileError(*files[0].fault);
  }
  if (namesASlice && files[0].content == Content::Foreign)
  {
    RejectAsDamaged(path, "it does not start as DICOM does");
  }
  if (namesASlice && files[0].frames.empty())
  {
    throw FileError(Message("\"", path,
      "\" is DICOM without a picture, such as a report or a segmentation, or it is truncated. Name "
      "a slice, or the "
      "folder."));
  }
  const fs::path folder = isFolder ? fs::path(path) : FolderOf(path);
  std::vector<fs::path> others = namesASlice ? FilesIn(folder) : FilesBelow(folder);
  others.erase(
    std::remove(others.begin(), others.end(), folder / fs::path(path).filename()), others.end());
  AddHeaders(others, files);
  if (namesASlice)
  {
    AddOtherFolders(folder, files);
  }
  return files;
}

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

/// A file that broke off before it named its series may be a slice of this one.
void CheckOthers(const std::vector<DicomFile>& files, const Series& series)
{
  const DicomFile& own = *series[0].file;
  std::set<std::string> patterns;
  std::set<fs::path> folders;
  for (const Slice& slice : series)
  {
    patterns.insert(NamePattern(slice.file->data.path));
    folders.insert(FolderOf(slice.file->data.path));
  }
  const bool isOneFile = own.frames.size() > 1 && series.back().file == &own;
  for (const DicomFile& file : files)
  {
    const bool isNamedAlike = patterns.count(NamePattern(file.data.path)) != 0 ||
      EndsWithOneOf(file.data.path, ".dcm .ima");
    const bool isBeside = folders.count(FolderOf(file.data.path)) != 0 && !isOneFile;
    const bool mayBeOfClass = file.objectClass == own.objectClass ||
      (file.objectClass.empty() && file.content != Content::Foreign);
    const bool mayBelong = file.seriesUid.empty()
      ? isBeside && (mayBeOfClass || (file.content == Content::Foreign && isNamedAlike))
      : file.seriesUid == own.seriesUid && mayBeOfClass;
    const bool isPicture = file.content == own.content || file.content < Content::Directory;
    if (file.frames.empty() && mayBelong && isPicture)
    {
      file.fault ? throw FileError(*file.fault)
                 : RejectAsDamaged(file.data.path, "it has no pixels");
    }
  }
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
  const auto faulty = std::find_if(study.files.begin(), study.files.end(),
    [](const DicomFile& file) { return file.fault && file.content != Content::Foreign; });
  if (faulty != study.files.end() && !namesASlice &&
    (all.empty() || all[0].series[0].file->content != Content::Slices))
  {
    throw FileError(*faulty->fault);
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
  CheckOthers(study.files, chosen.series);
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
