#include "Formats/Nifti.h"

#include "Formats/Decoder.h"
#include "Formats/NiftiFields.h"
#include "Formats/NiftiForms.h"
#include "Formats/Text.h"

#include <cmath>
#include <filesystem>

namespace voxelcut
{
namespace
{

using namespace nifti;

class Header
{
public:
  explicit Header(const DataFile& file)
  {
    const std::size_t count = Decoder(file).ReadSome(0, bytes_.data(), bytes_.size());
    const auto hasSize = [&]
    { return Get<std::uint32_t>(0) == 348 || Get<std::uint32_t>(0) == 540; };
    swapped = !hasSize();
    wide = Get<std::uint32_t>(0) == 540;
    at = wide ? Version2 : Version1;
    const std::string magic(&bytes_[at.magic], 3);
    const bool isNifti = IsOneOf(magic, wide ? "n+2 ni2" : "n+1 ni1");
    analyze = !isNifti && !wide && EndsWithOneOf(file.path, ".hdr .hdr.gz");
    if (!hasSize() || count < at.bytes || !(isNifti || analyze))
    {
      throw FileError(Message("\"", file.path,
        "\" has no whole NIfTI or Analyze header. It may be truncated: copy it again."));
    }
    paired = analyze || magic[1] == 'i';
  }

  /// Up to its first zero.
  std::string Text(std::size_t offset, std::size_t bytes) const
  {
    return { &bytes_[offset], strnlen(&bytes_[offset], bytes) };
  }

  template <class T>
  T Get(std::size_t offset, std::size_t index = 0) const
  {
    std::array<char, sizeof(T)> field{};
    std::copy_n(&bytes_[offset + index * sizeof(T)], sizeof(T), field.begin());
    std::reverse(field.begin(), swapped ? field.end() : field.begin());
    T value{};
    std::memcpy(&value, field.data(), sizeof(T));
    return value;
  }

  double Real(std::size_t offset, std::size_t index = 0) const
  {
    return wide ? Get<double>(offset, index) : Get<float>(offset, index);
  }
  std::int64_t Dim(std::size_t i) const
  {
    return wide ? Get<std::int64_t>(at.dim, i) : Get<std::int16_t>(at.dim, i);
  }
  int FormCode(std::size_t i) const
  {
    return wide ? Get<std::int32_t>(at.formCodes, i) : Get<std::int16_t>(at.formCodes, i);
  }
  int Units() const { return wide ? Get<std::int32_t>(at.units) : Get<std::uint8_t>(at.units); }

  Offsets at = Version1;
  bool wide = false;
  bool swapped = false;
  bool paired = false;
  bool analyze = false;

private:
  std::array<char, Version2.bytes + 1> bytes_{};
};

NiftiForms ReadForms(const Header& header)
{
  NiftiForms forms;
  for (std::size_t i = 0; i < forms.pixdim.size(); ++i)
  {
    forms.pixdim[i] = header.Real(header.at.pixdim, i);
  }
  const auto orientation = [](int code) { return code >= 0 && code <= 5 ? code : 0; };
  if (header.analyze)
  {
    constexpr std::size_t UnitField = 56;
    constexpr std::size_t OrientationField = 252;
    const double unit = MillimetresPer(Trimmed(header.Text(UnitField, 2))).value_or(1);
    const bool hasCode = unit == 1e-3;
    std::for_each(
      forms.pixdim.begin(), forms.pixdim.end(), [&](double& step) { step *= hasCode ? 1 : unit; });
    forms.unitCode = hasCode ? 3 : 2;
    forms.analyzeOrientation = orientation(header.Get<std::uint8_t>(OrientationField));
    // SPM keeps the voxel at the world's origin there, counted from 1.
    const auto centre = [&](std::size_t axis) -> int
    { return header.Get<std::int16_t>(OrientationField + 1, axis); };
    const auto isNear = [&](std::size_t axis)
    { return centre(axis) > -header.Dim(axis + 1) && centre(axis) < 2 * header.Dim(axis + 1); };
    if ((centre(0) != 0 || centre(1) != 0 || centre(2) != 0) && isNear(0) && isNear(1) && isNear(2))
    {
      PutOriginAt({ centre(0) - 1, centre(1) - 1, centre(2) - 1 }, forms);
    }
    return forms;
  }
  forms.wide = header.wide;
  forms.qformCode = header.FormCode(0);
  forms.sformCode = header.FormCode(1);
  forms.unitCode = header.Units() & 7;
  for (std::size_t i = 0; i < forms.quaternion.size(); ++i)
  {
    forms.quaternion[i] = header.Real(header.at.quaternion, i);
  }
  for (std::size_t i = 0; i < 12; ++i)
  {
    forms.sform[i / 4][i % 4] = header.Real(header.at.sform, i);
  }
  if (const std::string text = header.Text(header.at.description, 80);
      text.rfind(AnalyzeMark, 0) == 0 && forms.qformCode <= 0 && forms.sformCode <= 0)
  {
    forms.analyzeOrientation = orientation(text.back() - '0');
  }
  return forms;
}

double TimeInterval(const Header& header)
{
  const int code = header.analyze ? 0 : header.Units() & 56;
  return header.Real(header.at.pixdim, 4) * (code == 16 ? 1e-3 : code == 24 ? 1e-6 : 1);
}

void ReadSamples(const Header& header, const std::string& path, ArrayFile& file)
{
  const auto dim = [&](int axis) -> int
  {
    // Some writers give a single volume no time steps at all.
    return axis > header.Dim(0) || (axis > 3 && header.Dim(axis) == 0)
      ? 1
      : static_cast<int>(std::clamp<std::int64_t>(header.Dim(axis), INT32_MIN, INT32_MAX));
  };
  const int datatype = header.Get<std::int16_t>(header.at.datatype);
  const bool colour = datatype == Rgb || datatype == Rgba;
  if (header.Dim(0) < 1 || header.Dim(0) > 7 || dim(6) != 1 || dim(7) != 1 ||
    (colour && dim(5) != 1))
  {
    throw FileError(Message("\"", path, "\" claims ", header.Dim(0),
      " axes. Save it with three in space, and at the most one of time and one of components."));
  }
  const auto* found = std::find(std::begin(Datatypes), std::end(Datatypes), colour ? 2 : datatype);
  if (found == std::end(Datatypes))
  {
    throw FileError(Message("\"", path, "\" has the data type ", datatype,
      ". Save it with integers, 32-bit or 64-bit reals, or RGB."));
  }
  file.type = static_cast<ScalarType>(found - Datatypes);
  file.size = { dim(1), dim(2), dim(3) };
  file.timeSteps = dim(4);
  file.components = !colour ? dim(5) : datatype == Rgb ? 3 : 4;
  CheckLayout(file, path);
  file.componentStep = colour ? 1 : VoxelCount(file.size) * file.timeSteps;
  const double slope = header.Real(header.at.slope);
  const double intercept = header.Real(header.at.slope, 1);
  if (!colour && slope != 0 && std::isfinite(slope))
  {
    file.slope = slope;
    file.intercept = std::isfinite(intercept) ? intercept : 0;
  }
  file.bigEndian = header.swapped != HostIsBigEndian;
}

/// The other file of a pair, gzipped or not.
std::string Partner(const std::string& path, const std::string& ending)
{
  const std::string stem = path.substr(0, path.size() - (EndsWith(path, ".gz") ? 7 : 4));
  std::string capitals = ending;
  std::transform(ending.begin() + 1, ending.end(), capitals.begin() + 1,
    [](char letter) { return static_cast<char>(letter - 'a' + 'A'); });
  for (const std::string& name : { ending, ending + ".gz", capitals })
  {
    std::error_code ignored;
    if (std::filesystem::exists(stem + name, ignored))
    {
      return stem + name;
    }
  }
  return stem + ending;
}

DataFile PlainOrPacked(const std::string& path)
{
  // A header never starts like gzip, whatever its name. Bare samples may.
  unsigned char start[2] = {};
  InputFile(path).Read(0, start, 2);
  const bool gzip = start[0] == 0x1f && start[1] == 0x8b && !EndsWith(path, ".img");
  return { path, gzip ? Encoding::Gzip : Encoding::Raw };
}

}

ArrayFile ReadNiftiHeader(const std::string& path)
{
  const bool isImage = EndsWith(path, ".img") || EndsWith(path, ".img.gz");
  ArrayFile file;
  DataFile data = PlainOrPacked(isImage ? Partner(path, ".hdr") : path);
  file.headerPath = data.path;
  const Header header(data);
  ReadSamples(header, path, file);
  ApplyForms(ReadForms(header), file);
  if (header.Text(header.at.description, 80) == NoUnitMark &&
    file.geometry.spacing == Geometry().spacing && (header.Units() & 7) == 0)
  {
    file.hasSpacing = {};
  }
  if (!header.analyze && header.Get<char>(header.at.bytes) != 0)
  {
    file.extra = "an extension of its header, such as names of labels";
  }
  if (std::error_code ignored;
      header.analyze && std::filesystem::exists(Partner(path, ".mat"), ignored))
  {
    file.notes.emplace_back("SPM's .mat file beside the scan is not read, so SPM may place the "
                            "scan elsewhere. To keep that place, save the scan as NIfTI there.");
  }
  file.timeInterval = TimeInterval(header);
  const double offset = header.wide
    ? static_cast<double>(header.Get<std::int64_t>(header.at.dataOffset))
    : header.Real(header.at.dataOffset);
  if (!(offset >= 0 && offset < 0x1p50))
  {
    throw FileError(
      Message("\"", path, "\" says that its samples start at byte ", offset, ". Copy it again."));
  }
  if (header.paired)
  {
    data = PlainOrPacked(isImage ? path : Partner(path, ".img"));
  }
  (data.encoding == Encoding::Gzip ? data.decodedBytesToSkip : data.offset) =
    std::max<std::uint64_t>(
      static_cast<std::uint64_t>(offset), header.paired ? 0 : header.at.bytes + 4);
  file.data = { data };
  return file;
}

}
