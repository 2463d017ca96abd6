#include "Formats/Tiff/TiffScan.h"

#include "Formats/Folders.h"
#include "Formats/Text.h"
#include "Formats/Tiff/SliceSeries.h"
#include "Formats/Tiff/TiffStack.h"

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
    const auto stated = static_cast<std::size_t>(first_->StatedSlices());
    if (paths_.size() == 1 && stated > 1)
    {
      first_->RefusePageCount();
    }
    if (paths_.size() > 1 && !first_->IsOneSlice())
    {
      throw FileError(Message("\"", paths_[0], "\" has ", first_->Form(), ", so it and \"",
        paths_[1], "\" are no slices of one series. Name the one file that you want."));
    }
    if (stated > 1 && stated != paths_.size())
    {
      layout_.notes.emplace_back(Message("The slices say that there are ", stated, " of them, but ",
        paths_.size(), " were found, and those are read. Check that the series is complete."));
    }
    layout_.extra = paths_.size() > 1 ? "a place in a series of slices" : layout_.extra;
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
          first_->ReadSlice(z, time, slice);
          return;
        }
        TiffStack stack(paths_[z]);
        stack.CheckAgainst(*first_);
        stack.ReadSlice(0, 0, slice);
      });
  }

  bool Uses(const std::string& path) const override
  {
    const std::vector<std::string>& all = paths_.size() == 1 ? first_->Paths() : paths_;
    return std::any_of(
      all.begin(), all.end(), [&](const std::string& own) { return IsSameFile(own, path); });
  }

private:
  std::unique_ptr<TiffStack> first_;
  std::vector<std::string> paths_;
};

/// The files of an OME set name each other. Null unless one set has all the folder's OME files.
std::unique_ptr<TiffStack> FindOmeSet(const std::string& folder, bool asSlices)
{
  std::vector<std::filesystem::path> files = FilesIn(folder);
  const auto isOther = [](const std::filesystem::path& file)
  { return !IsTiffName(file) || !EndsWith(file.stem(), ".ome"); };
  files.erase(std::remove_if(files.begin(), files.end(), isOther), files.end());
  auto stack = files.size() > 1 ? std::make_unique<TiffStack>(files[0], asSlices) : nullptr;
  return stack && stack->Paths().size() >= files.size() ? std::move(stack) : nullptr;
}

}

std::unique_ptr<Scan> OpenTiff(const std::string& path, const ScanOptions& options)
{
  std::error_code ignored;
  std::unique_ptr<TiffStack> stack = std::filesystem::is_directory(path, ignored)
    ? FindOmeSet(path, options.asSlices)
    : std::make_unique<TiffStack>(path, options.asSlices);
  if (stack && !stack->IsOneSlice())
  {
    return std::make_unique<TiffScan>(std::move(stack), SliceSeries{ { path }, {} });
  }
  SliceSeries series = FindSeries(path);
  stack =
    std::make_unique<TiffStack>(series.paths[0], options.asSlices && series.paths.size() == 1);
  return std::make_unique<TiffScan>(std::move(stack), std::move(series));
}

}
