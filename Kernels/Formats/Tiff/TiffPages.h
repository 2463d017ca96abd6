// The pages of a stack, in one file or in several, for several threads at once.
#pragma once

#include "Formats/Tiff/TiffFile.h"

#include <deque>
#include <map>
#include <mutex>

namespace voxelcut
{

class TiffPages
{
public:
  struct Place
  {
    std::size_t file;
    std::size_t page; ///< Counted over all of that file's, thumbnails too.
  };

  /// Returns its number, which is the same for the same path.
  std::size_t AddFile(const std::string& path);
  const std::vector<std::string>& Paths() const { return paths_; }

  /// Spares a walk through the file.
  void Keep(std::size_t number, std::unique_ptr<TiffFile> file, std::vector<std::uint64_t> offsets);

  /// Calls `use` with a file that stands at this page, and that no other thread has meanwhile.
  /// Throws FileError if there is no such page.
  void Visit(const Place& place, const std::function<void(TiffFile&)>& use);

private:
  std::vector<std::string> paths_;
  std::map<std::string, std::size_t> numbers_;
  std::mutex mutex_;
  std::map<std::size_t, std::vector<std::uint64_t>> offsets_; // Of the files seen so far.
  std::deque<std::pair<std::size_t, std::unique_ptr<TiffFile>>> idle_;
};

}
