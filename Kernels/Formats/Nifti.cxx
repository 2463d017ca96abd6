#include "Formats/Nifti.h"

#include "Formats/Decoder.h"
#include "Formats/NiftiFields.h"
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
  explicit Header(const ArrayFile& file)
  {
    const std::size_t count = Decoder(file).ReadSome(0, bytes_.data(), bytes_.size());
    const auto hasSize = [&]
    { return Get<std::uint32_t>(0) == 348 || Get<std::uint32_t>(0) == 540; };
    swapped = !hasSize();
    wide = Get<std::uint32_t>(0) == 540;
    at = wide ? Version2 : Version1;
    const std::string magic(&bytes_[at.magic], 3);
    if (!hasSize() || count < at.bytes || !IsOneOf(magic, wide ? "n+2 ni2" : "n+1 ni1"))
    {
      throw FileError(Message("\"", file.dataPath,
        "\" has no whole NIfTI header. If it is truncated, copy it again. If it is an Analyze "
        "file, which has no orientation, convert it to NIfTI."));
    }
    paired = magic[1] == 'i';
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

private:
  std::array<char, Version2.bytes> bytes_{};
};

Affine QuaternionAffine(const Header& header)
{
  const auto field = [&](std::size_t i) { return header.Real(header.at.quaternion, i); };
  const double square = field(0) * field(0) + field(1) * field(1) + field(2) * field(2);
  // Rounding leaves half a turn slightly off unit length.
  const bool halfTurn = 1 - square < 1e-7;
  const double a = halfTurn ? 0 : std::sqrt(1 - square);
  const double scale = halfTurn ? 1 / std::sqrt(square) : 1;
  const double v[3] = { scale * field(0), scale * field(1), scale * field(2) };
  Affine affine{};
  for (std::size_t row = 0; row < 3; ++row)
  {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const double rotation = 2 * v[row] * v[axis] +
        (row == axis ? 2 * a * a - 1
                     : 2 * a * v[3 - row - axis] * (axis == (row + 1) % 3 ? -1 : 1));
      const double step = std::abs(header.Real(header.at.pixdim, axis + 1));
      const bool mirrored = axis == 2 && header.Real(header.at.pixdim) < 0;
      affine[row][axis] = rotation * (step > 0 ? step : 1) * (mirrored ? -1 : 1);
    }
    affine[row][3] = field(3 + row);
  }
  return affine;
}

void ReadGeometry(const Header& header, ArrayFile& file)
{
  const bool hasSform = header.FormCode(1) > 0;
  const bool hasQform = header.FormCode(0) > 0;
  Affine affine = hasQform ? QuaternionAffine(header) : Affine{};
  for (std::size_t row = 0; row < 3; ++row)
  {
    const double step = std::abs(header.Real(header.at.pixdim, row + 1));
    file.hasSpacing[row] = hasSform || step > 0;
    for (std::size_t column = 0; hasSform && column < 4; ++column)
    {
      affine[row][column] = header.Real(header.at.sform, 4 * row + column);
    }
    if (!hasSform && !hasQform)
    {
      affine[row][row] = step > 0 ? step : 1;
    }
  }
  if (!hasSform && !hasQform)
  {
    file.notes.emplace_back("The scan has neither an sform nor a qform, so its axes are taken to "
                            "run right, forward and up from 0. To change that, save it with one.");
  }
  const int code = header.Units() & 7;
  const double unit = code == 1 ? 1e3 : code == 3 ? 1e-3 : 1;
  const auto column = [&](std::size_t i) -> std::array<double, 3>
  {
    const auto entry = [&](std::size_t row) { return Flips[row] * unit * affine[row][i] + 0.0; };
    return { entry(0), entry(1), entry(2) };
  };
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    SetAxis(file.geometry, axis, column(axis));
  }
  file.geometry.origin = column(3);
  const int timeCode = header.Units() & 56;
  file.timeInterval = header.Real(header.at.pixdim, 4) *
    (timeCode == 16      ? 1e-3
        : timeCode == 24 ? 1e-6
                         : 1);
}

void ReadSamples(const Header& header, const std::string& path, ArrayFile& file)
{
  const auto dim = [&](int axis) -> int
  {
    return axis > header.Dim(0)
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

void UseFile(const std::string& path, ArrayFile& file)
{
  file.dataPath = path;
  // A header never starts like gzip, whatever its name. Bare samples may.
  unsigned char start[2] = {};
  InputFile(path).Read(0, start, 2);
  const bool gzip = start[0] == 0x1f && start[1] == 0x8b && !EndsWith(path, ".img");
  file.encoding = gzip ? ArrayFile::Encoding::Gzip : ArrayFile::Encoding::Raw;
}

}

ArrayFile ReadNiftiHeader(const std::string& path)
{
  const bool isImage = EndsWith(path, ".img") || EndsWith(path, ".img.gz");
  ArrayFile file;
  UseFile(isImage ? Partner(path, ".hdr") : path, file);
  const Header header(file);
  ReadSamples(header, path, file);
  ReadGeometry(header, file);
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
    UseFile(isImage ? path : Partner(path, ".img"), file);
  }
  (file.encoding == ArrayFile::Encoding::Gzip ? file.decodedBytesToSkip : file.dataOffset) =
    std::max<std::uint64_t>(
      static_cast<std::uint64_t>(offset), header.paired ? 0 : header.at.bytes + 4);
  return file;
}

}
