#include "Formats/TiffScan.h"

#include "Formats/SliceSeries.h"
#include "Formats/TiffStack.h"

#include <filesystem>
#include <mutex>
#include <utility>

namespace voxelcut
{
namespace
{

class TiffScan : public Scan
{
public:
  /// `first` is the first file of the series.
  TiffScan(std::unique_ptr<TiffStack> first, SliceSeries series)
    : first_(std::move(first))
    , paths_(std::move(series.paths))
  {
    layout_ = first_->Layout();
    layout_.notes.insert(layout_.notes.end(), series.notes.begin(), series.notes.end());
    if (paths_.size() == 1)
    {
      first_->RequireWhole();
    }
    if (paths_.size() > 1 && !first_->IsOneSlice())
    {
      throw FileError(Message("\"", paths_[0], "\" has ", first_->Form(), ", so it and \"",
        paths_[1], "\" are no slices of one series. Name the one file that you want."));
    }
    layout_.size[2] *= static_cast<int>(paths_.size());
  }

  void Read(const Region& region, int time, const Destination& destination, const Threads& threads,
    const Progress& progress) override
  {
    ReadBySlices(region, destination, threads, progress,
      [&](int z, std::byte* slice)
      {
        if (paths_.size() == 1)
        {
          std::unique_ptr<TiffFile> file = TakeIdleFile();
          first_->ReadSlice(*file, z, time, slice);
          const std::lock_guard lock(mutex_);
          idle_.push_back(std::move(file));
          return;
        }
        TiffStack stack(paths_[z]);
        if (stack.Form() != first_->Form())
        {
          throw FileError(Message("\"", paths_[z], "\" has ", stack.Form(), ", but \"", paths_[0],
            "\" has ", first_->Form(), ". Replace the odd slice, or move it away."));
        }
        stack.ReadOnlySlice(slice);
      });
  }

  bool Uses(const std::string& path) const override
  {
    return std::any_of(
      paths_.begin(), paths_.end(), [&](const std::string& own) { return IsSameFile(own, path); });
  }

private:
  /// libtiff walks all pages before the first that a new handle goes to.
  std::unique_ptr<TiffFile> TakeIdleFile()
  {
    const std::lock_guard lock(mutex_);
    if (idle_.empty())
    {
      return std::make_unique<TiffFile>(paths_[0]);
    }
    std::unique_ptr<TiffFile> file = std::move(idle_.back());
    idle_.pop_back();
    return file;
  }

  std::mutex mutex_;
  std::vector<std::unique_ptr<TiffFile>> idle_;
  std::unique_ptr<TiffStack> first_;
  std::vector<std::string> paths_;
};

}

std::unique_ptr<Scan> OpenTiff(const std::string& path)
{
  std::error_code ignored;
  if (!std::filesystem::is_directory(path, ignored))
  {
    if (auto stack = std::make_unique<TiffStack>(path); !stack->IsOneSlice())
    {
      return std::make_unique<TiffScan>(std::move(stack), SliceSeries{ { path }, {} });
    }
  }
  SliceSeries series = FindSeries(path);
  auto first = std::make_unique<TiffStack>(series.paths[0]);
  return std::make_unique<TiffScan>(std::move(first), std::move(series));
}

}
