#include "Formats/Nrrd.h"
#include "Formats/NrrdFields.h"

#include <cmath>
#include <filesystem>

namespace voxelcut
{
namespace
{

template <class Value>
Value Choose(const NrrdFields& fields, const std::string& name, const std::string& word,
  const std::vector<std::pair<std::string, Value>>& choices, const std::string& remedy)
{
  for (const auto& [spellings, value] : choices)
  {
    if ((" " + spellings + " ").find(" " + word + " ") != std::string::npos)
    {
      return value;
    }
  }
  fields.Reject(name, remedy);
}

ScalarType ReadType(const NrrdFields& fields)
{
  return Choose<ScalarType>(fields, "type", fields.Keyword("type"),
    { { "signedchar int8 int8t", ScalarType::Int8 },
      { "uchar unsignedchar uint8 uint8t", ScalarType::UInt8 },
      { "short shortint signedshort signedshortint int16 int16t", ScalarType::Int16 },
      { "ushort unsignedshort unsignedshortint uint16 uint16t", ScalarType::UInt16 },
      { "int signedint int32 int32t", ScalarType::Int32 },
      { "uint unsignedint uint32 uint32t", ScalarType::UInt32 },
      { "longlong longlongint signedlonglong signedlonglongint int64 int64t", ScalarType::Int64 },
      { "ulonglong unsignedlonglong unsignedlonglongint uint64 uint64t", ScalarType::UInt64 },
      { "float float32", ScalarType::Float32 }, { "double float64", ScalarType::Float64 } },
    "Give one of int8 to int64, uint8 to uint64, float and double.");
}

double MillimetresPer(const NrrdFields& fields, const std::string& name, const std::string& unit)
{
  return unit.empty()
    ? 1
    : Choose<double>(fields, name, unit,
        { { "mm millimeter millimeters millimetre millimetres pixel pixels voxel voxels", 1 },
          { "um \xc2\xb5m \xce\xbcm \xb5m micron microns micrometer micrometers micrometre "
            "micrometres",
            1e-3 },
          { "nm nanometer nanometers nanometre nanometres", 1e-6 },
          { "cm centimeter centimeters centimetre centimetres", 10 },
          { "m meter meters metre metres", 1e3 } },
        "Give lengths in nm, um, mm, cm or m.");
}

/// The file's axes: which run through space, and which one, if any, holds components.
struct Axes
{
  std::size_t count = 0;
  std::vector<std::size_t> spatial;
};

Axes ReadAxes(const NrrdFields& fields, NrrdHeader& header)
{
  const std::int64_t dimension = fields.Integer("dimension", fields.Text("dimension"));
  if (dimension < 2 || dimension > 4)
  {
    fields.Reject("dimension", "Give a volume, with one axis of components at the most.");
  }
  Axes axes = { static_cast<std::size_t>(dimension), {} };
  const auto itemsOr = [&](const std::string& name, const std::string& fallback)
  { return fields.Has(name) ? fields.Items(name, axes.count) : std::vector(axes.count, fallback); };
  const auto sizes = fields.Items("sizes", axes.count);
  const auto kinds = itemsOr("kinds", "domain");
  const auto directions = itemsOr("space directions", "");
  const auto spacings = itemsOr("spacings", "");
  double values = 1;
  for (std::size_t axis = 0; axis < axes.count; ++axis)
  {
    const std::int64_t size = fields.Integer("sizes", sizes[axis]);
    if (size < 1 || size > INT32_MAX || values * static_cast<double>(size) > 0x1p50)
    {
      fields.Reject("sizes", "Give sizes from 1 to 2^31 - 1, and 2^50 values at the most.");
    }
    const std::string& kind = kinds[axis];
    const bool inSpace = directions[axis].empty()
      ? (kind == "domain" || kind == "space" || kind == "none" || kind == "???") &&
        !(dimension == 4 && spacings[axis] == "nan")
      : directions[axis] != "none";
    if (inSpace ? axes.spatial.size() == 3 : axis > axes.spatial.size())
    {
      fields.Reject("sizes",
        "It is not clear which axis holds components. Say so in a field such as \"kinds: vector "
        "domain domain domain\".");
    }
    if (inSpace)
    {
      header.size[axes.spatial.size()] = static_cast<int>(size);
      axes.spatial.push_back(axis);
    }
    else
    {
      header.components = static_cast<int>(size);
      header.componentStep = static_cast<std::size_t>(values);
    }
    values *= static_cast<double>(size);
  }
  return axes;
}

/// For a header with `spacings`, or with nothing about space at all.
Geometry ReadAlignedGeometry(const NrrdFields& fields, const Axes& axes)
{
  Geometry geometry;
  for (std::size_t i = 0; i < axes.spatial.size(); ++i)
  {
    const auto item = [&](const std::string& name)
    { return fields.Has(name) ? fields.Items(name, axes.count)[axes.spatial[i]] : ""; };
    const auto real = [&](const std::string& name)
    { return fields.Has(name) ? fields.Real(name, item(name)) : std::nan(""); };
    const bool onNodes = item("centerings") == "node";
    const double low = real("axis mins");
    double spacing = real("spacings");
    if (std::isnan(spacing))
    {
      spacing = (real("axis maxs") - low) / (real("sizes") - (onNodes ? 1 : 0));
      spacing = std::isfinite(spacing) ? spacing : 1;
    }
    const double scale = MillimetresPer(fields, "units", item("units"));
    geometry.spacing[i] = scale * spacing;
    geometry.origin[i] = std::isnan(low) ? 0 : scale * (low + (onNodes ? 0 : spacing / 2));
  }
  return geometry;
}

/// What each world coordinate is multiplied by to give LPS and millimetres.
std::array<double, 3> WorldScales(const NrrdFields& fields, std::size_t coordinates)
{
  using Scales = std::array<double, 3>;
  Scales scales = { 1, 1, 1 };
  if (fields.Has("space"))
  {
    scales = Choose<Scales>(fields, "space", fields.Keyword("space"),
      { { "leftposteriorsuperior lps scannerxyz 3drighthanded 3dlefthanded", { 1, 1, 1 } },
        { "rightanteriorsuperior ras", { -1, -1, 1 } },
        { "leftanteriorsuperior las", { 1, -1, 1 } } },
      "Give a space without time, such as LPS or RAS.");
  }
  for (std::size_t i = 0; fields.Has("space units") && i < coordinates; ++i)
  {
    scales[i] *= MillimetresPer(fields, "space units", fields.Items("space units", coordinates)[i]);
  }
  return scales;
}

Geometry ReadGeometry(const NrrdFields& fields, const Axes& axes)
{
  const bool planar = fields.Has("space dimension") && fields.Text("space dimension") == "2";
  const std::size_t coordinates = planar ? 2 : 3;
  const std::array<double, 3> scales = WorldScales(fields, coordinates);
  const auto worldVector = [&](const std::string& name, const std::string& item)
  {
    const std::vector<double> values = fields.Vector(name, item);
    if (values.size() != coordinates)
    {
      fields.Reject(
        name, Message("Give vectors of ", coordinates, " numbers, with commas between."));
    }
    std::array<double, 3> world{};
    for (std::size_t i = 0; i < coordinates; ++i)
    {
      world[i] = scales[i] * values[i] + 0.0; // Adding zero turns -0 into 0.
    }
    return world;
  };

  Geometry geometry;
  auto& d = geometry.direction;
  if (fields.Has("space directions"))
  {
    const auto items = fields.Items("space directions", axes.count);
    for (std::size_t i = 0; i < axes.spatial.size(); ++i)
    {
      const auto step = worldVector("space directions", items[axes.spatial[i]]);
      geometry.spacing[i] = std::hypot(step[0], step[1], step[2]);
      for (std::size_t row = 0; row < 3; ++row)
      {
        d[3 * row + i] = step[row] / geometry.spacing[i];
      }
    }
    if (axes.spatial.size() == 2)
    {
      d[2] = d[3] * d[7] - d[6] * d[4];
      d[5] = d[6] * d[1] - d[0] * d[7];
      d[8] = d[0] * d[4] - d[3] * d[1];
    }
  }
  else
  {
    geometry = ReadAlignedGeometry(fields, axes);
    for (std::size_t i = 0; i < 3; ++i)
    {
      d[4 * i] = scales[i] < 0 ? -1 : 1;
      geometry.spacing[i] *= fields.Has("units") ? 1 : std::abs(scales[i]);
      geometry.origin[i] *= fields.Has("units") ? d[4 * i] : scales[i];
    }
  }
  if (fields.Has("space origin"))
  {
    geometry.origin = worldVector("space origin", fields.Items("space origin", 1)[0]);
  }
  try
  {
    MakeWorldMap(geometry);
  }
  catch (const InvalidInput& error)
  {
    throw FileError(Message("The header of \"", fields.Path(), "\" is unusable. ", error.what()));
  }
  return geometry;
}

void LocateData(const NrrdFields& fields, NrrdHeader& header)
{
  header.dataPath = fields.Path();
  header.dataOffset = fields.HeaderBytes();
  if (fields.Has("data file"))
  {
    const std::filesystem::path folder = std::filesystem::path(fields.Path()).parent_path();
    header.dataPath = (folder / fields.Text("data file")).string();
    header.dataOffset = 0;
    std::error_code ignored;
    if (fields.Text("data file").find('%') != std::string::npos &&
      !std::filesystem::exists(header.dataPath, ignored))
    {
      fields.Reject("data file", "Numbered data files are not supported. Join them into one file.");
    }
  }
  std::ifstream file = OpenForReading(header.dataPath);
  const std::uint64_t fileBytes = std::filesystem::file_size(header.dataPath);
  const auto skip = [&](const std::string& name, std::int64_t least)
  {
    const std::int64_t value = fields.Has(name) ? fields.Integer(name, fields.Text(name)) : 0;
    if (value < least)
    {
      fields.Reject(name, Message("Give ", least, " or more."));
    }
    return value;
  };
  file.seekg(static_cast<std::streamoff>(header.dataOffset));
  for (std::int64_t lines = skip("line skip", 0); lines > 0 && file.good(); --lines)
  {
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    header.dataOffset += static_cast<std::uint64_t>(file.gcount());
  }

  using Encoding = NrrdHeader::Encoding;
  const std::uint64_t bytes = header.ValueCount() * SizeOf(header.type);
  const std::int64_t bytesToSkip = skip("byte skip", header.encoding == Encoding::Raw ? -1 : 0);
  if (header.encoding == Encoding::Gzip)
  {
    header.decodedBytesToSkip = static_cast<std::uint64_t>(bytesToSkip);
  }
  else if (bytesToSkip >= 0)
  {
    header.dataOffset += static_cast<std::uint64_t>(bytesToSkip);
  }
  else if (fileBytes >= header.dataOffset + bytes)
  {
    header.dataOffset = fileBytes - bytes; // -1 means that the data ends the file.
  }

  constexpr std::uint64_t BestDeflateRatio = 1032;
  const std::uint64_t stored = fileBytes - std::min(fileBytes, header.dataOffset);
  const std::uint64_t needed = header.encoding == Encoding::Raw ? bytes
    : header.encoding == Encoding::Gzip                         ? bytes / BestDeflateRatio
                                                                : 2 * header.ValueCount() - 1;
  if (stored < needed)
  {
    throw FileError(Message("\"", header.dataPath, "\" is truncated: its ", stored,
      " bytes of data cannot hold the ", header.ValueCount(), " values (", bytes,
      " bytes) that the header describes. Copy the file again, or correct its sizes and type."));
  }
}

}

NrrdHeader ReadNrrdHeader(const std::string& path)
{
  using Encoding = NrrdHeader::Encoding;
  const NrrdFields fields(path);
  NrrdHeader header;
  header.type = ReadType(fields);
  header.geometry = ReadGeometry(fields, ReadAxes(fields, header));
  header.encoding = Choose<Encoding>(fields, "encoding", fields.Keyword("encoding"),
    { { "raw", Encoding::Raw }, { "gzip gz", Encoding::Gzip },
      { "ascii text txt", Encoding::Text } },
    "Save the file with the encoding raw, gzip or ascii.");
  if (header.encoding != Encoding::Text && SizeOf(header.type) > 1)
  {
    header.bigEndian = Choose<bool>(fields, "endian", fields.Keyword("endian"),
      { { "little", false }, { "big", true } }, "Give little or big.");
  }
  LocateData(fields, header);
  return header;
}

}
