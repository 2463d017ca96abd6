#include "Formats/Tiff/TiffPages.h"

namespace voxelcut
{

std::size_t TiffPages::AddFile(const std::string& path)
{
  const auto [entry, isNew] = numbers_.emplace(path, paths_.size());
  paths_.insert(paths_.end(), isNew ? 1 : 0, path);
  return entry->second;
}

void TiffPages::Keep(
  std::size_t number, std::unique_ptr<TiffFile> file, std::vector<std::uint64_t> offsets)
{
  // libtiff walks all pages before the first that a new handle goes to, so handles are kept.
  constexpr std::size_t MostIdle = 64;
  const std::lock_guard lock(mutex_);
  offsets_.insert({ number, std::move(offsets) });
  idle_.emplace_back(number, std::move(file));
  if (idle_.size() > MostIdle)
  {
    idle_.pop_front();
  }
}

void TiffPages::Visit(const Place& place, const std::function<void(TiffFile&)>& use)
{
  std::unique_ptr<TiffFile> file;
  const std::vector<std::uint64_t>* known = nullptr;
  {
    const std::lock_guard lock(mutex_);
    const auto found = std::find_if(
      idle_.begin(), idle_.end(), [&](const auto& idle) { return idle.first == place.file; });
    if (found != idle_.end())
    {
      file = std::move(found->second);
      idle_.erase(found);
    }
    known = offsets_.count(place.file) != 0 ? &offsets_[place.file] : nullptr;
  }
  file = file ? std::move(file) : std::make_unique<TiffFile>(paths_[place.file]);
  std::vector<std::uint64_t> walked;
  for (bool more = known == nullptr; more; more = file->NextPage())
  {
    walked.push_back(file->PageOffset());
  }
  const std::vector<std::uint64_t>& offsets = known != nullptr ? *known : walked;
  if (place.page >= offsets.size())
  {
    file->RejectAsDamaged(Message("it has no page ", place.page + 1));
  }
  file->GoToPage(offsets[place.page]);
  use(*file);
  Keep(place.file, std::move(file), std::move(walked));
}

}
