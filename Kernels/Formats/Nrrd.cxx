#include "Formats/Nrrd.h"

#include "Formats/DataNames.h"
#include "Formats/NrrdAxes.h"
#include "Formats/NrrdFields.h"

#include <cmath>

namespace voxelcut
{
namespace
{

ScalarType ReadType(const HeaderFields& fields)
{
  return fields.Choose<ScalarType>("type",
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

/// For a header with `spacings`, or with nothing about space at all.
Geometry ReadAlignedGeometry(const HeaderFields& fields, const NrrdAxes& axes)
{
  Geometry geometry;
  for (std::size_t i = 0; i < axes.spatial.size(); ++i)
  {
    const auto item = [&](const std::string& name)
    { return fields.Has(name) ? fields.Items(name, axes.sizes.size())[axes.spatial[i]] : ""; };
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
    const double scale = fields.Unit("units", item("units"));
    geometry.spacing[i] = scale * spacing;
    geometry.origin[i] = std::isnan(low) ? 0 : scale * (low + (onNodes ? 0 : spacing / 2));
  }
  return geometry;
}

/// What each world coordinate is multiplied by to give LPS and millimetres.
std::array<double, 3> WorldScales(const HeaderFields& fields, std::size_t coordinates)
{
  using Scales = std::array<double, 3>;
  Scales scales = { 1, 1, 1 };
  if (fields.Has("space"))
  {
    scales = fields.Choose<Scales>("space",
      { { "leftposteriorsuperior lps leftposteriorsuperiortime lpst scannerxyz scannerxyztime "
          "3drighthanded 3drighthandedtime 3dlefthanded 3dlefthandedtime",
          { 1, 1, 1 } },
        { "rightanteriorsuperior ras rightanteriorsuperiortime rast", { -1, -1, 1 } },
        { "leftanteriorsuperior las leftanteriorsuperiortime last", { 1, -1, 1 } } },
      "Give a space such as LPS or RAS.");
  }
  for (std::size_t i = 0; fields.Has("space units") && i < std::min<std::size_t>(coordinates, 3);
       ++i)
  {
    scales[i] *= fields.Unit("space units", fields.Items("space units", coordinates)[i]);
  }
  return scales;
}

Geometry ReadGeometry(const HeaderFields& fields, const NrrdAxes& axes)
{
  const std::size_t coordinates = SpaceDimension(fields);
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
    for (std::size_t i = 0; i < std::min<std::size_t>(coordinates, 3); ++i)
    {
      world[i] = scales[i] * values[i] + 0.0; // Adding zero turns -0 into 0.
    }
    return world;
  };

  Geometry geometry;
  auto& d = geometry.direction;
  if (axes.hasDirections)
  {
    const auto items = fields.Items("space directions", axes.sizes.size());
    for (std::size_t i = 0; i < axes.spatial.size(); ++i)
    {
      SetAxis(geometry, i, worldVector("space directions", items[axes.spatial[i]]));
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
  return geometry;
}

/// In millimetres.
double FileUnit(const HeaderFields& fields, const NrrdAxes& axes)
{
  if (!axes.hasDirections && fields.Has("units"))
  {
    return fields.Unit("units", fields.Items("units", axes.sizes.size())[axes.spatial[0]]);
  }
  return std::abs(WorldScales(fields, SpaceDimension(fields))[0]);
}

void SkipToValues(const HeaderFields& fields, std::uint64_t valueBytes, DataFile& data)
{
  const auto skip = [&](const std::string& name, std::int64_t least)
  {
    const std::int64_t value = fields.Has(name) ? fields.Integer(name, fields.Text(name)) : 0;
    if (value < least)
    {
      fields.Reject(name, Message("Give ", least, " or more."));
    }
    return value;
  };
  std::ifstream file = OpenForReading(data.path);
  file.seekg(static_cast<std::streamoff>(data.offset));
  for (std::int64_t lines = skip("line skip", 0); lines > 0 && file.good(); --lines)
  {
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    data.offset += static_cast<std::uint64_t>(file.gcount());
  }
  const bool compressed = IsCompressed(data.encoding);
  const std::int64_t bytes =
    skip("byte skip", compressed || data.encoding == Encoding::Raw ? -1 : 0);
  if (bytes < 0)
  {
    LocateDataAtEnd(data, valueBytes);
  }
  else
  {
    (compressed ? data.decodedBytesToSkip : data.offset) += static_cast<std::uint64_t>(bytes);
  }
}

void LocateData(const HeaderFields& fields, const NrrdAxes& axes, ArrayFile& header)
{
  const auto encoding = fields.Choose<Encoding>("encoding",
    { { "raw", Encoding::Raw }, { "gzip gz", Encoding::Gzip }, { "bzip2 bz2", Encoding::Bzip2 },
      { "hex", Encoding::Hex }, { "ascii text txt", Encoding::Text } },
    "Save the file with the encoding raw, gzip, bzip2, hex or ascii.");
  if (encoding != Encoding::Text && SizeOf(header.type) > 1)
  {
    header.bigEndian = fields.Choose<bool>(
      "endian", { { "little", false }, { "big", true } }, "Give little or big.");
  }
  const bool attached = !fields.Has("data file");
  for (const std::string& path :
    attached ? std::vector{ fields.Path() } : DataPaths(fields, "data file", axes.sizes))
  {
    header.data.push_back({ path, encoding, attached ? fields.HeaderBytes() : 0 });
  }
  for (DataFile& data : header.data)
  {
    SkipToValues(fields, header.BytesInEachFile(), data);
  }
}

}

ArrayFile ReadNrrdHeader(const std::string& path)
{
  const HeaderFields fields = ReadNrrdFields(path);
  ArrayFile header;
  header.headerPath = path;
  header.type = ReadType(fields);
  const NrrdAxes axes = ReadNrrdAxes(fields, header);
  header.geometry = ReadGeometry(fields, axes);
  const std::string space = fields.Has("space") ? fields.Keyword("space") : "";
  header.isPatient = space.rfind('l', 0) == 0 || space.rfind('r', 0) == 0;
  header.provenance = { Provenance::Format::TextHeader, FileUnit(fields, axes), {} };
  for (std::size_t i = 0; i < axes.spatial.size(); ++i)
  {
    const auto gives = [&](const char* name)
    { return fields.Has(name) && fields.Items(name, axes.sizes.size())[axes.spatial[i]] != "nan"; };
    header.hasSpacing[i] = axes.hasDirections || gives("spacings") || gives("axis maxs");
  }
  if (fields.Has("space units") && header.geometry.spacing == Geometry().spacing &&
    IsOneOf(fields.Items("space units", SpaceDimension(fields))[0], NoLengths))
  {
    header.hasSpacing = {};
  }
  for (const auto& [key, value] : fields.extras)
  {
    // 3D Slicer and ITK make theirs anew.
    const bool isOwn = key.rfind("segment", 0) != 0 && key.rfind("itk_", 0) != 0;
    header.extra = isOwn ? "the field \"" + Excerpt(key) + "\"" : header.extra;
  }
  header.labels = SegmentsOf(fields.extras, path);
  CheckLayout(header, path);
  LocateData(fields, axes, header);
  return header;
}

}
