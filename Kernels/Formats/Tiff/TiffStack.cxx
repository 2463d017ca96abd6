#include "Formats/Tiff/TiffStack.h"

#include <cmath>
#include <utility>

namespace voxelcut
{
namespace
{

bool IsThumbnail(const TiffFile& file)
{
  return (file.Tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) !=
    0;
}

/// Stays at the first page if all are marked as thumbnails.
void GoToFirstFullPage(TiffFile& file)
{
  const std::uint64_t first = file.PageOffset();
  while (IsThumbnail(file) && file.NextPage())
  {
  }
  file.GoToPage(IsThumbnail(file) ? first : file.PageOffset());
}

template <std::size_t Count>
bool Differ(const std::array<double, Count>& one, const std::array<double, Count>& other)
{
  return !std::equal(one.begin(), one.end(), other.begin(),
    [](double a, double b) { return a == 0 || b == 0 || std::abs(a / b - 1) < 1e-3; });
}

}

TiffStack::TiffStack(const std::string& path, bool asSlices)
  : path_(path)
{
  auto file = std::make_unique<TiffFile>(path);
  const std::uint64_t start = file->PageOffset();
  GoToFirstFullPage(*file);
  page_ = file->Page();
  description_ = DescribeTiff(*file, path);
  pages_.AddFile(path);
  file->GoToPage(start);
  std::vector<std::uint64_t> offsets = FindPages(*file);
  if (!FollowOmeBlocks())
  {
    const double described = description_.hasAxes ? description_.Pages() : HUGE_VAL;
    for (std::size_t i = 1; i < planes_.size() && static_cast<double>(i) < described; ++i)
    {
      file->GoToPage(offsets[planes_[i].page]);
      CheckPage(*file, planes_[i]);
    }
    MatchPagesToAxes(*file, offsets);
  }
  description_.TakeForSlices(asSlices);
  pages_.Keep(0, std::move(file), std::move(offsets));
}

/// Takes all but thumbnails for planes, and returns the offsets of all.
std::vector<std::uint64_t> TiffStack::FindPages(TiffFile& file)
{
  // ImageJ has no directories for pages that 32-bit offsets cannot reach.
  const bool firstOnly = description_.fromImageJ && TIFFIsBigTIFF(file.Handle()) == 0 &&
    description_.Pages() * static_cast<double>(page_.Bytes()) > 0x1p32 - 0x1p24;
  std::vector<std::uint64_t> offsets;
  std::vector<TiffPages::Place> thumbnails;
  do
  {
    (IsThumbnail(file) ? thumbnails : planes_).push_back({ 0, offsets.size() });
    offsets.push_back(file.PageOffset());
  } while (!firstOnly && file.NextPage());
  planes_ = planes_.empty() ? thumbnails : planes_;
  return offsets;
}

void TiffStack::MatchPagesToAxes(TiffFile& file, const std::vector<std::uint64_t>& offsets)
{
  const auto found = static_cast<double>(planes_.size());
  if (description_.mayLackDirectories && !description_.fromImageJ && found > 1)
  {
    throw FileError(Message("\"", path_,
      "\" has several blocks that were saved with truncate=True. Save it without that."));
  }
  if (!description_.hasAxes)
  {
    description_.slices = { static_cast<int>(planes_.size()), 1 };
    return;
  }
  if (found * page_.samples == description_.Pages() && page_.samples > 1)
  {
    description_.CountSamplesAsChannels(page_.samples);
  }
  if (found > description_.Pages())
  {
    const auto described = static_cast<std::size_t>(description_.Pages());
    file.GoToPage(offsets[planes_[described].page]);
    const TiffDescription next = DescribeTiff(file, path_);
    const bool appended = file.Page().Text() == page_.Text() &&
      !Differ(next.spacing, description_.spacing) && description_.Append(next, planes_.size());
    description_.extra = appended ? description_.extra : "more than one volume";
    description_.notes.emplace_back(appended
        ? Message("The file was written in blocks. All of its ", found, " pages are read as one.")
        : Message("The file holds more than one volume. The first is read: ", described, " of its ",
            found, " pages."));
  }
  else if (file.GoToPage(offsets[planes_[0].page]);
           found < description_.Pages() && !FindContiguousSamples(file))
  {
    if (found > 1 || description_.channels.count > 1 || description_.frames.count > 1)
    {
      RefusePageCount();
    }
    statedSlices_ = std::exchange(description_.slices, {}).count;
  }
}

/// Returns false if the description does not say where the planes are.
bool TiffStack::FollowOmeBlocks()
{
  const auto& blocks = description_.omeBlocks;
  const bool isElsewhere = std::any_of(
    blocks.begin(), blocks.end(), [&](const auto& block) { return block.path != path_; });
  if (blocks.empty() ||
    (!isElsewhere && static_cast<double>(planes_.size()) < description_.Pages()))
  {
    return false;
  }
  for (const OmeImage::Block& block : blocks)
  {
    pages_.AddFile(block.path);
  }
  double bytes = 0;
  for (const std::string& path : Paths())
  {
    bytes += static_cast<double>(InputFile(path).Size());
  }
  if (description_.Pages() * 16 > bytes)
  {
    RefusePageCount();
  }
  constexpr std::size_t Missing = SIZE_MAX;
  planes_.assign(static_cast<std::size_t>(description_.Pages()), { Missing, 0 });
  for (const OmeImage::Block& block : blocks)
  {
    // Some writers count an RGB plane as three channels.
    const std::size_t channel =
      block.channel < static_cast<std::size_t>(description_.channels.count)
      ? block.channel
      : block.channel / page_.samples;
    const std::size_t first = channel * description_.channels.pageStep +
      block.slice * description_.slices.pageStep + block.frame * description_.frames.pageStep;
    const std::size_t file = pages_.AddFile(block.path);
    for (std::size_t i = 0; first < planes_.size() - i && (i < block.planes || block.planes == 0);
         ++i)
    {
      planes_[first + i] = { file, block.firstPage + i };
    }
  }
  const auto lacking = std::count_if(
    planes_.begin(), planes_.end(), [](const auto& place) { return place.file == Missing; });
  if (lacking > 0)
  {
    throw FileError(
      Message("The description in \"", path_, "\" gives no page for ", lacking, " of its ",
        planes_.size(), " planes. If the recording was cut short, save what there is again."));
  }
  return true;
}

bool TiffStack::FindContiguousSamples(TiffFile& file)
{
  const std::uint64_t first = TIFFGetStrileOffset(file.Handle(), 0);
  const bool plain = file.Tag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_NONE &&
    TIFFIsTiled(file.Handle()) == 0 && page_.bits % 8 == 0 &&
    file.Tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  if (!description_.mayLackDirectories || planes_.size() > 1 || !plain)
  {
    return false;
  }
  const std::uint64_t room =
    (InputFile(path_).Size() - first) / std::max<std::size_t>(page_.Bytes(), 1);
  if (room > 1 && static_cast<double>(room) < description_.Pages())
  {
    RefusePageCount();
  }
  contiguousFrom_ = room > 1 ? first : 0;
  swapsBytes_ = TIFFIsByteSwapped(file.Handle()) != 0;
  return room > 1;
}

void TiffStack::RefusePageCount() const
{
  throw FileError(Message("\"", path_, "\" is truncated or damaged: its description gives ",
    static_cast<std::uint64_t>(std::clamp<double>(description_.Pages(), statedSlices_, 0x1p62)),
    " pages, and it holds ", planes_.size(), ". Copy the file again."));
}

bool TiffStack::IsOneSlice() const
{
  return description_.slices.count == 1 && description_.frames.count == 1 && Paths().size() == 1;
}

/// ImageJ calibrates only unsigned greys of up to 16 bits.
const Calibration& TiffStack::CalibrationInForce() const
{
  static const Calibration none;
  const bool applies =
    page_.samples == 1 && (page_.type == ScalarType::UInt8 || page_.type == ScalarType::UInt16);
  return applies ? description_.calibration : none;
}

ScalarType TiffStack::SampleType() const
{
  return CalibrationInForce().IsNone() ? page_.type
    : CalibrationInForce().IsSignedOffset() && page_.type == ScalarType::UInt16
    ? ScalarType::Int16
    : ScalarType::Float32;
}

std::string TiffStack::Form() const
{
  const auto several = [](int count, const char* what)
  { return count > 1 ? Message(" in ", count, what) : ""; };
  const Calibration& calibration = CalibrationInForce();
  return page_.Text() + several(description_.channels.count, " channels") +
    several(description_.slices.count, " slices") + several(description_.frames.count, " frames") +
    (page_.orientation > 1 ? Message(" in orientation ", page_.orientation) : "") +
    (calibration.IsNone() ? "" : ", calibrated by " + calibration.Text());
}

void TiffStack::CheckAgainst(const TiffStack& first) const
{
  const bool otherSize = Differ(description_.spacing, first.description_.spacing);
  const auto text = [&](const TiffStack& stack)
  {
    const auto [x, y, z] = stack.description_.spacing;
    return otherSize ? Message("voxels of ", x, " x ", y, " x ", z, " mm") : stack.Form();
  };
  if (otherSize || Form() != first.Form())
  {
    throw FileError(Message("\"", path_, "\" has ", text(*this), ", but \"", first.path_, "\" has ",
      text(first), ". Replace the odd slice, or move it away."));
  }
}

void TiffStack::CheckPage(const TiffFile& file, const TiffPages::Place& place) const
{
  const TiffPage page = file.Page();
  const bool otherSize = Differ(page.resolution, page_.resolution) ||
    (page.resolution[0] > 0 && page_.resolution[0] > 0 &&
      page.resolutionUnit != page_.resolutionUnit);
  const bool turned = page.orientation != 0 && page.orientation != std::max(1, page_.orientation);
  const auto text = [&](const TiffPage& each)
  {
    return otherSize ? Message("a resolution of ", each.resolution[0], " x ", each.resolution[1],
                         " in unit ", each.resolutionUnit)
      : turned       ? Message("orientation ", std::max(1, each.orientation))
                     : each.Text();
  };
  if (otherSize || turned || page.Text() != page_.Text())
  {
    throw FileError(Message("Page ", place.page + 1, " of \"", Paths()[place.file], "\" has ",
      text(page), ", but the first has ", text(page_), ". Save the stack without the odd pages."));
  }
}

ScanLayout TiffStack::Layout() const
{
  ScanLayout layout;
  layout.type = SampleType();
  layout.size = { page_.width, page_.height, description_.slices.count };
  layout.components = static_cast<int>(
    std::min<std::int64_t>(std::int64_t{ page_.samples } * description_.channels.count, INT32_MAX));
  layout.timeSteps = description_.frames.count;
  layout.timeInterval = description_.frameInterval;
  layout.notes = description_.notes;
  layout.provenance.unit = description_.unit;
  std::array<double, 3> spacing = description_.spacing;
  if (page_.orientation > 4)
  {
    std::swap(layout.size[0], layout.size[1]);
    std::swap(spacing[0], spacing[1]);
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    layout.hasSpacing[axis] = spacing[axis] > 0;
    layout.geometry.spacing[axis] = layout.hasSpacing[axis] ? spacing[axis] : 1;
  }
  layout.geometry = description_.place.value_or(layout.geometry);
  using Shading = TiffPage::Shading;
  layout.extra = page_.shading >= Shading::GreyPalette ? "a palette" : description_.extra;
  for (const auto& [holds, remark] :
    { std::pair{ page_.orientation > 1,
        Message(
          "The slices are set upright, by their Orientation tag of ", page_.orientation, ".") },
      { !CalibrationInForce().IsNone(),
        "ImageJ's calibration is applied: " + CalibrationInForce().Text() + "." },
      { page_.shading == Shading::GreyPalette && !description_.fromImageJ,
        "The palette of greys is applied." },
      { page_.shading >= Shading::GreyPalette && description_.fromImageJ,
        "ImageJ's palette is only for display, and is not applied." } })
  {
    layout.remarks.insert(layout.remarks.end(), holds ? 1 : 0, remark);
  }
  if (page_.shading == Shading::ColourPalette && !description_.fromImageJ)
  {
    layout.notes.emplace_back(
      "The samples are indices into a palette of colours, as in a label map.");
  }
  if (page_.shading == Shading::ZeroIsWhite)
  {
    layout.notes.emplace_back("The file shows zero as white. The samples are the stored numbers, "
                              "so what looks dark is high.");
  }
  return layout;
}

}
