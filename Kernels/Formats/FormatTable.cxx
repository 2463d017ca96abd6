#include "Formats/FormatTable.h"

#include "Formats/Files.h"
#include "Formats/MetaImage.h"
#include "Formats/Nifti.h"
#include "Formats/Nrrd.h"
#include "Formats/SliceFolder.h"
#include "Formats/Text.h"
#include "Formats/TiffScan.h"

#include <zlib.h>

#include <filesystem>

namespace voxelcut
{
namespace
{

namespace fs = std::filesystem;
using namespace std::string_literals;

/// A file's first bytes, unpacked if they are gzip, and padded with zeros.
class Start
{
public:
  explicit Start(const std::string& path)
  {
    const InputFile readable(path);
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
    gzread(file.get(), bytes_.data(), static_cast<unsigned>(bytes_.size()));
    packed_ = file && gzdirect(file.get()) == 0;
  }

  bool Has(std::size_t offset, const std::string& mark) const
  {
    return bytes_.compare(offset, mark.size(), mark) == 0;
  }
  bool IsPacked() const { return packed_; }

  /// Of a text header, without its case, spaces and byte-order mark.
  std::string Text() const { return Squeezed(bytes_.substr(Has(0, "\xef\xbb\xbf") ? 3 : 0)); }

private:
  std::string bytes_ = std::string(512, '\0');
  bool packed_ = false;
};

bool IsTiff(const Start& start)
{
  return start.Has(0, "II*\0"s) || start.Has(0, "MM\0*"s) || start.Has(0, "II+\0"s) ||
    start.Has(0, "MM\0+"s);
}

bool IsNifti(const Start& start)
{
  return start.Has(344, "n+1\0"s) || start.Has(344, "ni1\0"s) || start.Has(4, "n+2\0"s) ||
    start.Has(4, "ni2\0"s);
}

bool IsNrrd(const Start& start)
{
  return start.Text().rfind("nrrd000", 0) == 0;
}

bool IsMetaImage(const Start& start)
{
  return start.Text().rfind("objecttype=image", 0) == 0 || start.Text().rfind("ndims=", 0) == 0;
}

bool IsDicom(const Start& start)
{
  return start.Has(128, "DICM");
}

template <ArrayFile (*ReadHeader)(const std::string&)>
std::unique_ptr<Scan> OpenWith(const std::string& path)
{
  return OpenArrayFile(ReadHeader(path), path);
}

[[noreturn]] std::unique_ptr<Scan> RefuseDicom(const std::string& path)
{
  throw FileError(Message("\"", path,
    "\" is DICOM, which VoxelCut does not read. Convert it to NIfTI with dcm2niix: give that the "
    "folder, and open the .nii file that it writes."));
}

struct Format
{
  bool (*probe)(const Start&);
  std::unique_ptr<Scan> (*open)(const std::string& path);
  const char* endings;
  bool mayBePacked = false;
};

// DICOM comes first, because its preamble may be a TIFF header.
const Format Formats[] = {
  { IsDicom, RefuseDicom, ".dcm .ima" },
  { IsTiff, OpenTiff, TiffEndings },
  { IsNifti, OpenWith<ReadNiftiHeader>, ".nii .nii.gz .hdr .hdr.gz .img .img.gz", true },
  { IsNrrd, OpenWith<ReadNrrdHeader>, ".nrrd .nhdr" },
  { IsMetaImage, OpenWith<ReadMetaImageHeader>, ".mha .mhd" },
};

/// Null for none.
const Format* FormatOf(const std::string& path)
{
  const Start start(path);
  const auto* found = std::find_if(std::begin(Formats), std::end(Formats),
    [&](const Format& format)
    { return (format.mayBePacked || !start.IsPacked()) && format.probe(start); });
  if (found == std::end(Formats))
  {
    found = std::find_if(std::begin(Formats), std::end(Formats),
      [&](const Format& format) { return EndsWithOneOf(path, format.endings); });
  }
  return found == std::end(Formats) ? nullptr : found;
}

std::unique_ptr<Scan> OpenFolder(const std::string& folder)
{
  const std::vector<fs::path> files = FilesIn(folder);
  if (std::any_of(files.begin(), files.end(), [](const fs::path& f) { return IsTiffName(f); }))
  {
    return OpenTiff(folder);
  }
  for (std::size_t i = 0; i < files.size(); i += 1 + files.size() / 8)
  {
    std::error_code ignored;
    if (const Format* format =
          fs::is_regular_file(files[i], ignored) ? FormatOf(files[i]) : nullptr;
        format != nullptr && format->probe == IsDicom)
    {
      return format->open(files[i]);
    }
  }
  throw FileError(Message("The folder \"", folder, "\" holds no TIFF slices",
    files.empty() ? "" : ", only files such as \"" + files[0].filename().string() + "\"",
    ". Name the folder that does, or a scan's own file. Convert slices of other formats to TIFF."));
}

}

std::unique_ptr<Scan> OpenAnyFormat(const std::string& path)
{
  if (std::error_code ignored; fs::is_directory(path, ignored))
  {
    return OpenFolder(path);
  }
  if (const Format* format = FormatOf(path))
  {
    return format->open(path);
  }
  throw FileError(Message("\"", path, "\" is not of a format that VoxelCut reads."),
    { "convert it to TIFF, NIfTI, NRRD, MetaImage or VTI",
      { "if it holds bare samples, describe them with ", Setting::RawDimensions } });
}

}
