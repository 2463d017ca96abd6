#include "Formats/Nifti.h"

#include "Formats/Decoder.h"
#include "Formats/Text.h"

#include <cmath>
#include <filesystem>

namespace voxelcut
{
namespace
{

/// Where the fields lie. `quaternion` has b, c, d and the offsets; `sform` three rows of four.
struct Offsets
{
  std::size_t bytes, magic, datatype, dim, pixdim, dataOffset, slope, units, formCodes, quaternion,
    sform;
};
constexpr Offsets Version1 = { 348, 344, 70, 40, 76, 108, 112, 123, 252, 256, 280 };
constexpr Offsets Version2 = { 540, 4, 12, 16, 104, 168, 176, 500, 344, 352, 400 };

/// In the order of ScalarType.
constexpr std::int16_t Datatypes[] = { 256, 2, 4, 512, 8, 768, 1024, 1280, 16, 64 };
constexpr int Rgb = 128;
constexpr int Rgba = 2304;

/// Between NIfTI's RAS and our LPS, either way.
constexpr double Flips[] = { -1, -1, 1 };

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

/// Rows of a map from indices to RAS.
using Affine = std::array<std::array<double, 4>, 3>;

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

/// b, c and d of a rotation, by its largest part for the sake of precision.
std::array<double, 3> Quaternion(const Affine& r)
{
  // Four times the products of the parts.
  const double products[4][4] = { { 1 + r[0][0] + r[1][1] + r[2][2], r[2][1] - r[1][2],
                                    r[0][2] - r[2][0], r[1][0] - r[0][1] },
    { r[2][1] - r[1][2], 1 + r[0][0] - r[1][1] - r[2][2], r[0][1] + r[1][0], r[0][2] + r[2][0] },
    { r[0][2] - r[2][0], r[0][1] + r[1][0], 1 - r[0][0] + r[1][1] - r[2][2], r[1][2] + r[2][1] },
    { r[1][0] - r[0][1], r[0][2] + r[2][0], r[1][2] + r[2][1], 1 - r[0][0] - r[1][1] + r[2][2] } };
  int best = 0;
  for (int i = 1; i < 4; ++i)
  {
    best = products[i][i] > products[best][best] ? i : best;
  }
  const double* row = products[best];
  const double scale = (row[0] < 0 ? -0.5 : 0.5) / std::sqrt(row[best]);
  return { scale * row[1], scale * row[2], scale * row[3] };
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

std::string MakeNiftiHeader(const ScanLayout& layout)
{
  const auto [x, y, z] = layout.size;
  if (std::max({ x, y, z, layout.components }) > INT16_MAX)
  {
    throw InvalidInput(Message(
      "NIfTI-1 holds 32767 samples along an axis, not ", SizeText(layout.size), ". Write NRRD."));
  }
  const Offsets& at = Version1;
  std::string bytes(at.bytes + 4, '\0');
  const auto put = [&](auto zero, std::size_t offset, std::initializer_list<double> values)
  {
    for (const double value : values)
    {
      const auto field = static_cast<decltype(zero)>(value);
      std::memcpy(&bytes[offset], &field, sizeof(field));
      offset += sizeof(field);
    }
  };
  const WorldMap map = MakeWorldMap(layout.geometry);
  const Vector3 first = map.Position(map.firstIndex);
  const double origin[3] = { -first.x, -first.y, first.z };
  const std::array<double, 3> steps = VoxelSteps(layout.geometry);
  const double handedness = map.mirrored ? -1 : 1;
  Affine rotation{};
  bool sheared = false;
  for (std::size_t row = 0; row < 3; ++row)
  {
    const Vector3& lps = map.toWorld.rows[row];
    const Vector3 ras = { Flips[row] * lps.x, Flips[row] * lps.y, Flips[row] * lps.z };
    put(0.F, at.sform + 16 * row, { ras.x, ras.y, ras.z, origin[row] });
    rotation[row] = { ras.x / steps[0], ras.y / steps[1], handedness * ras.z / steps[2], 0 };
  }
  for (std::size_t a = 0; a < 3; ++a)
  {
    const auto product = [&](std::size_t row)
    { return rotation[row][a] * rotation[row][(a + 1) % 3]; };
    sheared = sheared || std::abs(product(0) + product(1) + product(2)) > 1e-4;
  }
  const auto [b, c, d] = Quaternion(rotation);
  const auto real = [](auto count) { return static_cast<double>(count); };
  const std::int16_t word = 0;
  put(0, 0, { real(at.bytes) });
  put(word, at.dim,
    { layout.components > 1 ? 5. : 3., real(x), real(y), real(z), 1, real(layout.components), 1,
      1 });
  put(word, at.datatype,
    { real(Datatypes[static_cast<int>(layout.type)]), real(8 * SizeOf(layout.type)) });
  put(0.F, at.pixdim, { handedness, steps[0], steps[1], steps[2], 1, 1, 1, 1 });
  put(0.F, at.dataOffset, { real(bytes.size()), 1, 0 });
  put('\0', at.units, { 2 });
  // A qform cannot hold a shear.
  put(word, at.formCodes, { sheared ? 0. : 1., 1 });
  put(0.F, at.quaternion, { b, c, d, origin[0], origin[1], origin[2] });
  return bytes.replace(at.magic, 3, "n+1");
}

}
