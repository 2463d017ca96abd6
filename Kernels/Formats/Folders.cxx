#include "Formats/Folders.h"

#include "Core/Errors.h"
#include "Core/JobScope.h"
#include "Formats/Text.h"

#include <algorithm>
#include <set>

namespace voxelcut
{

namespace fs = std::filesystem;

namespace
{

/// Appends to both lists, in the order of the names.
void List(const fs::path& folder, std::vector<fs::path>& files, std::vector<fs::path>& folders)
{
  std::error_code error;
  std::vector<std::pair<std::string, bool>> entries;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error))
  {
    std::error_code ignored;
    entries.emplace_back(entry->path().filename(), entry->is_directory(ignored));
  }
  // Only the owner of a disk can look into these.
  if (error && !IsOneOf(Squeezed(folder.filename()), "lost+found systemvolumeinformation"))
  {
    throw FileError(Message(
      "Cannot list \"", folder.string(), "\": ", error.message(), ". Check its permissions."));
  }
  std::sort(entries.begin(), entries.end());
  for (const auto& [name, isFolder] : entries)
  {
    if (name[0] != '.')
    {
      (isFolder ? folders : files).push_back(folder / name);
    }
  }
}

}

bool IsTiffName(const std::string& path)
{
  return EndsWithOneOf(path, TiffEndings);
}

std::vector<fs::path> FilesIn(const fs::path& folder)
{
  std::vector<fs::path> files;
  std::vector<fs::path> folders;
  List(folder, files, folders);
  return files;
}

std::vector<fs::path> FilesBelow(const fs::path& folder, std::size_t enough)
{
  std::vector<fs::path> files;
  std::vector<fs::path> folders = { folder };
  std::error_code ignored;
  std::set<fs::path> seen;
  // A link upwards would take in other patients' scans.
  for (fs::path above = fs::canonical(folder, ignored); above.has_relative_path();)
  {
    above = above.parent_path();
    seen.insert(above);
  }
  for (std::size_t i = 0; i < std::min(folders.size(), enough) && files.size() < enough; ++i)
  {
    JobScope::Pulse();
    if (const fs::path next = folders[i]; seen.insert(fs::canonical(next, ignored)).second)
    {
      List(next, files, folders);
    }
  }
  return files;
}

fs::path FolderOf(const fs::path& file)
{
  return file.has_parent_path() ? file.parent_path() : ".";
}

}
