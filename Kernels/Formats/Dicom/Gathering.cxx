#include "Formats/Dicom/Gathering.h"

#include "Core/Threads.h"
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

}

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
  if (const auto fault = namesASlice ? files[0].fault : std::nullopt)
  {
    throw FileError(*fault);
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

void CheckForBrokenSlices(const std::vector<DicomFile>& files, const Series& series)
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

}
