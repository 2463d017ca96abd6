#include "Formats/FormatTable.h"

#include "Formats/Dicom/DicomFile.h"
#include "Formats/Dicom/DicomScan.h"
#include "Formats/Files.h"
#include "Formats/Folders.h"
#include "Formats/MetaImage.h"
#include "Formats/Nifti.h"
#include "Formats/Nrrd.h"
#include "Formats/Text.h"
#include "Formats/Tiff/TiffFile.h"
#include "Formats/Tiff/TiffScan.h"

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
  const std::string& Bytes() const { return bytes_; }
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
  return dicom::StartsLikeDicom(start.Bytes());
}

template <ArrayFile (*ReadHeader)(const std::string&)>
std::unique_ptr<Scan> OpenWith(const std::string& path, const ScanOptions& /*options*/)
{
  return OpenArrayFile(ReadHeader(path));
}

struct Format
{
  bool (*probe)(const Start&);
  std::unique_ptr<Scan> (*open)(const std::string& path, const ScanOptions& options);
  const char* endings;
  bool mayBePacked = false;
};

// DICOM comes first, because its preamble may be a TIFF header.
const Format Formats[] = {
  { IsDicom, OpenDicom, ".dcm .ima" },
  { IsTiff, OpenTiff, TiffEndings },
  { IsNifti, OpenWith<ReadNiftiHeader>, ".nii .nii.gz .hdr .hdr.gz .img .img.gz", true },
  { IsNrrd, OpenWith<ReadNrrdHeader>, ".nrrd .nhdr" },
  { IsMetaImage, OpenWith<ReadMetaImageHeader>, ".mha .mhd" },
};
const Format& Dicom = Formats[0];
const Format& Tiff = Formats[1];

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

/// Null for none. It looks at no more than `enough` files.
const Format* FormatOfFolder(const std::string& folder, std::size_t enough)
{
  const std::vector<fs::path> own = FilesIn(folder);
  const auto tiffs = static_cast<std::size_t>(
    std::count_if(own.begin(), own.end(), [](const fs::path& file) { return IsTiffName(file); }));
  if (tiffs > 1 && 2 * tiffs > own.size())
  {
    return &Tiff;
  }
  std::vector<fs::path> files = FilesBelow(folder, tiffs > 0 ? 1000 : enough);
  files.resize(std::min(files.size(), enough));
  const auto isDicom = [](const fs::path& file) { return voxelcut::IsDicom(file); };
  // Beside a series of TIFF slices, DICOM counts only if it has more files.
  const bool hasDicom = tiffs > 1
    ? static_cast<std::size_t>(std::count_if(files.begin(), files.end(), isDicom)) > tiffs
    : std::any_of(files.begin(), files.end(), isDicom);
  return hasDicom ? &Dicom : tiffs > 0 ? &Tiff : nullptr;
}

bool IsLonePicture(const std::string& path)
{
  try
  {
    return OpenTiff(path, {})->Layout().size[2] == 1;
  }
  catch (const FileError&)
  {
    return false; // Such as a slice of a series with a gap.
  }
}

bool IsFolder(const std::string& path)
{
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}

std::unique_ptr<Scan> OpenAnyFormat(const std::string& path, const ScanOptions& options)
{
  const Format* format = IsFolder(path) ? FormatOfFolder(path, 100000) : FormatOf(path);
  if (format != nullptr && format != &Dicom && !options.series.empty())
  {
    throw FileError(Message("\"", path, "\" is not DICOM, so it has no series to choose from."),
      { { "leave out ", Setting::Series } });
  }
  if (format != nullptr)
  {
    return format->open(path, options);
  }
  if (IsFolder(path))
  {
    const std::vector<fs::path> files = FilesIn(path);
    throw FileError(Message("The folder \"", path, "\" holds no DICOM files and no TIFF slices",
      files.empty() ? "" : ", only files such as \"" + files[0].filename().string() + "\"",
      ". Name the folder that does, or a scan's own file. Convert slices of other formats to "
      "TIFF."));
  }
  throw FileError(Message("\"", path, "\" is not of a format that VoxelCut reads."),
    { "convert it to TIFF, NIfTI, NRRD, MetaImage or VTI",
      { "if it holds bare samples, describe them with ", Setting::RawDimensions } });
}

bool LooksLikeAScan(const std::string& path)
{
  try
  {
    if (IsFolder(path))
    {
      return FormatOfFolder(path, 1000) != nullptr;
    }
    const Format* format = FormatOf(path);
    if (format == &Tiff)
    {
      // A lone picture is no volume, and ParaView's reader takes some forms that ours refuses.
      const TiffFile file(path);
      file.Page();
      return TIFFLastDirectory(file.Handle()) == 0 || !IsLonePicture(path);
    }
    if (format == &Dicom)
    {
      const dicom::DicomFile file = dicom::ReadDicomFile(path);
      return file.content >= dicom::DicomFile::Content::Directory;
    }
    // Other formats use the endings .hdr and .img too.
    return format != nullptr && (format->probe(Start(path)) || format->open(path, {}) != nullptr);
  }
  catch (const Error&)
  {
    return false;
  }
}

}
