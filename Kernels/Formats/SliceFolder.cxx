#include "Formats/SliceFolder.h"

#include "Core/Errors.h"
#include "Formats/Text.h"

#include <algorithm>

namespace voxelcut
{

namespace fs = std::filesystem;

bool IsTiffName(const std::string& path)
{
  return EndsWithOneOf(path, TiffEndings);
}

std::vector<fs::path> FilesIn(const fs::path& folder)
{
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error))
  {
    std::error_code ignored;
    if (entry->path().filename().string()[0] != '.' && !entry->is_directory(ignored))
    {
      files.push_back(entry->path());
    }
  }
  if (error)
  {
    throw FileError(Message(
      "Cannot list \"", folder.string(), "\": ", error.message(), ". Check its permissions."));
  }
  std::sort(files.begin(), files.end());
  return files;
}

}
