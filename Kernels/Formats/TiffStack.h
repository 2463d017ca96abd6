// The pages of one TIFF file, as slices, channels and frames.
#pragma once

#include "Core/HostMemory.h"
#include "Formats/ArrayFile.h"
#include "Formats/TiffDescription.h"

#include <utility>

namespace voxelcut
{

class TiffStack
{
public:
  explicit TiffStack(const std::string& path)
    : path_(path)
    , file_(path)
    , page_(file_.Page())
    , description_(DescribeTiff(file_, path))
  {
    // ImageJ has no directories for pages that 32-bit offsets cannot reach.
    const bool beyondOffsets = description_.fromImageJ && TIFFIsBigTIFF(file_.Handle()) == 0 &&
      description_.Pages() * static_cast<double>(page_.Bytes()) > 0x1p32 - 0x1p24;
    FindPages(beyondOffsets);
    const auto found = static_cast<double>(pages_.size());
    if (!description_.hasAxes)
    {
      description_.slices = { static_cast<int>(pages_.size()), 1 };
    }
    else if (found > description_.Pages())
    {
      description_.notes.emplace_back(
        Message("The file holds more than one volume. The first is read: ", NumberOfPages(),
          " of its ", pages_.size(), " pages."));
    }
    else if (found < description_.Pages() && !FindContiguousSamples())
    {
      TakeAsOneOfASeries();
    }
  }

  /// Throws if the file is only a slice of the stack that it describes.
  void RequireWhole() const
  {
    if (missingSlices_ > 0)
    {
      RefusePageCount();
    }
  }

  bool IsOneSlice() const
  {
    return description_.slices.count == 1 && description_.frames.count == 1;
  }

  std::string Form() const
  {
    const auto several = [](int count, const char* what)
    { return count > 1 ? Message(" in ", count, what) : ""; };
    return page_.Text() + several(description_.channels.count, " channels") +
      several(description_.slices.count, " slices") +
      several(description_.frames.count, " frames") + (IsOffset() ? " with ImageJ's offset" : "");
  }

  ScanLayout Layout() const
  {
    ScanLayout layout;
    layout.type = IsOffset() ? ScalarType::Int16 : page_.type;
    layout.size = { page_.width, page_.height, description_.slices.count };
    layout.components = static_cast<int>(std::min<std::int64_t>(
      std::int64_t{ page_.samples } * description_.channels.count, INT32_MAX));
    layout.timeSteps = description_.frames.count;
    layout.timeInterval = description_.frameInterval;
    layout.notes = description_.notes;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      layout.hasSpacing[axis] = description_.spacing[axis] > 0;
      layout.geometry.spacing[axis] = layout.hasSpacing[axis] ? description_.spacing[axis] : 1;
    }
    return layout;
  }

  /// Through `file`, so that each thread can bring its own.
  void ReadSlice(TiffFile& file, int z, int time, std::byte* slice) const
  {
    const auto channels = static_cast<std::size_t>(description_.channels.count);
    const std::size_t first =
      z * description_.slices.pageStep + time * description_.frames.pageStep;
    const std::size_t pixelBytes = page_.samples * SizeOf(page_.type);
    const Block spare = HostBlock(channels > 1 ? page_.Bytes() : 0);
    for (std::size_t channel = 0; channel < channels; ++channel)
    {
      ReadPage(
        file, first + channel * description_.channels.pageStep, channels > 1 ? spare.get() : slice);
      for (std::size_t at = 0; channels > 1 && at < page_.Bytes(); at += pixelBytes)
      {
        std::memcpy(slice + at * channels + channel * pixelBytes, spare.get() + at, pixelBytes);
      }
    }
    auto* words = reinterpret_cast<std::uint16_t*>(slice);
    for (std::size_t i = 0, count = IsOffset() ? channels * page_.Bytes() / 2 : 0; i < count; ++i)
    {
      words[i] ^= 0x8000;
    }
  }

  void ReadOnlySlice(std::byte* slice) { ReadSlice(file_, 0, 0, slice); }

private:
  bool IsOffset() const { return description_.intercept != 0 && page_.type == ScalarType::UInt16; }

  void FindPages(bool firstOnly)
  {
    pages_ = { file_.PageOffset() };
    while (!firstOnly && file_.NextPage())
    {
      if ((file_.Tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) == 0)
      {
        CheckPage(file_, pages_.size());
        pages_.push_back(file_.PageOffset());
      }
    }
  }

  void CheckPage(const TiffFile& file, std::size_t number) const
  {
    if (file.Page().Text() != page_.Text())
    {
      throw FileError(Message("Page ", number + 1, " of \"", path_, "\" has ", file.Page().Text(),
        ", but the first has ", page_.Text(), ". Save the stack without the odd pages."));
    }
  }

  bool FindContiguousSamples()
  {
    file_.GoToPage(pages_[0]);
    const std::uint64_t first = TIFFGetStrileOffset(file_.Handle(), 0);
    const bool plain = file_.Tag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_NONE &&
      TIFFIsTiled(file_.Handle()) == 0 && page_.bits % 8 == 0 &&
      file_.Tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    if (!description_.mayLackDirectories || pages_.size() > 1 || !plain)
    {
      return false;
    }
    const std::uint64_t room =
      (InputFile(path_).Size() - first) / std::max<std::size_t>(page_.Bytes(), 1);
    if (room > 1 && room < NumberOfPages())
    {
      RefusePageCount();
    }
    contiguousFrom_ = room > 1 ? first : 0;
    return room > 1;
  }

  /// A slice may carry the description of the stack that it came from.
  void TakeAsOneOfASeries()
  {
    if (pages_.size() > 1 || description_.channels.count > 1 || description_.frames.count > 1)
    {
      RefusePageCount();
    }
    missingSlices_ = std::exchange(description_.slices, {}).count - 1;
  }

  [[noreturn]] void RefusePageCount() const
  {
    file_.RejectAsDamaged(Message("its description gives ", NumberOfPages() + missingSlices_,
      " pages, and it holds ", pages_.size()));
  }

  std::uint64_t NumberOfPages() const
  {
    return static_cast<std::uint64_t>(std::min(description_.Pages(), 0x1p62));
  }

  void ReadPage(TiffFile& file, std::size_t number, std::byte* target) const
  {
    if (contiguousFrom_ == 0)
    {
      file.GoToPage(pages_[number]);
      CheckPage(file, number);
      file.ReadPage(target);
      return;
    }
    const std::size_t bytes = page_.Bytes();
    if (InputFile(path_).Read(contiguousFrom_ + number * bytes, target, bytes) < bytes)
    {
      file.RejectAsDamaged("samples are missing");
    }
    if (TIFFIsByteSwapped(file.Handle()) != 0)
    {
      SwapBytes(target, bytes / SizeOf(page_.type), SizeOf(page_.type));
    }
  }

  std::string path_;
  TiffFile file_;
  TiffPage page_;
  TiffDescription description_;
  std::vector<std::uint64_t> pages_;
  int missingSlices_ = 0;
  std::uint64_t contiguousFrom_ = 0; // Not 0 if all pages' samples follow those of the first.
};

}
