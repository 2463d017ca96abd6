#include "Formats/Nrrd.h"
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

std::size_t SpaceDimension(const HeaderFields& fields)
{
  const std::string given = fields.Has("space dimension") ? fields.Text("space dimension") : "";
  const std::string space = fields.Has("space") ? fields.Keyword("space") : "";
  return given == "2"                                                             ? 2
    : given == "4" || EndsWith(space, "time") || IsOneOf(space, "rast last lpst") ? 4
                                                                                  : 3;
}

/// The file's axes: which run through space, and which one, if any, holds components.
struct Axes
{
  std::size_t count = 0;
  std::vector<std::size_t> spatial;
};

Axes ReadAxes(const HeaderFields& fields, ArrayFile& header)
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
  auto kinds = itemsOr("kinds", "domain");
  const auto directions = itemsOr("space directions", "");
  const auto spacings = itemsOr("spacings", "");
  const auto runsThroughSpace = [&](std::size_t axis)
  {
    return directions[axis].empty() ? IsOneOf(kinds[axis], "domain space none ???") &&
        !(dimension == 4 && spacings[axis] == "nan")
                                    : directions[axis] != "none";
  };
  if (SpaceDimension(fields) == 4 && dimension == 4 && fields.Has("space directions"))
  {
    const std::vector<double> step = fields.Vector("space directions", directions[3]);
    if (step.size() != 4 || step[0] != 0 || step[1] != 0 || step[2] != 0)
    {
      fields.Reject("space directions", "In a space with time, give the axis of time last.");
    }
    header.timeInterval = step[3];
  }
  const bool lastIsTime = SpaceDimension(fields) == 4 && dimension == 4;
  const bool unmarked = !lastIsTime && dimension == 4 && !fields.Has("space directions") &&
    runsThroughSpace(0) && runsThroughSpace(1) && runsThroughSpace(2) && runsThroughSpace(3);
  if (unmarked)
  {
    const bool firstIsShort = fields.Integer("sizes", sizes[0]) <= 4 &&
      fields.Integer("sizes", sizes[0]) < fields.Integer("sizes", sizes[1]);
    kinds[firstIsShort ? 0 : 3] = "list";
    header.notes.emplace_back(Message("The header does not say which axis is not in space, so the ",
      firstIsShort ? "first is taken for components" : "last is taken for time",
      ". To change that, add a field such as \"kinds: vector domain domain domain\"."));
  }
  double values = 1;
  for (std::size_t axis = 0; axis < axes.count; ++axis)
  {
    const std::int64_t size = fields.Integer("sizes", sizes[axis]);
    if (size < 1 || size > INT32_MAX || values * static_cast<double>(size) > 0x1p50)
    {
      fields.Reject("sizes", "Give sizes from 1 to 2^31 - 1, and 2^50 values at the most.");
    }
    const bool inSpace = runsThroughSpace(axis) && !(lastIsTime && axis == 3);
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
    else if ((unmarked || lastIsTime) && axis == 3)
    {
      header.timeSteps = static_cast<int>(size);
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
Geometry ReadAlignedGeometry(const HeaderFields& fields, const Axes& axes)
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
      { { "leftposteriorsuperior lps leftposteriorsuperiortime lpst scannerxyz 3drighthanded "
          "3dlefthanded",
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

Geometry ReadGeometry(const HeaderFields& fields, const Axes& axes)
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
  if (fields.Has("space directions"))
  {
    const auto items = fields.Items("space directions", axes.count);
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

void LocateData(const HeaderFields& fields, ArrayFile& header)
{
  header.dataPath = fields.Path();
  header.dataOffset = fields.HeaderBytes();
  if (fields.Has("data file"))
  {
    header.dataPath = fields.DataPath("data file");
    header.dataOffset = 0;
  }
  std::ifstream file = OpenForReading(header.dataPath);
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

  using Encoding = ArrayFile::Encoding;
  const std::int64_t bytesToSkip = skip("byte skip", header.encoding == Encoding::Raw ? -1 : 0);
  if (header.encoding == Encoding::Gzip)
  {
    header.decodedBytesToSkip = static_cast<std::uint64_t>(bytesToSkip);
  }
  else if (bytesToSkip >= 0)
  {
    header.dataOffset += static_cast<std::uint64_t>(bytesToSkip);
  }
  else
  {
    LocateDataAtEnd(header);
  }
  CheckDataSize(header);
}

}

ArrayFile ReadNrrdHeader(const std::string& path)
{
  using Encoding = ArrayFile::Encoding;
  const HeaderFields fields = ReadNrrdFields(path);
  ArrayFile header;
  header.type = ReadType(fields);
  const Axes axes = ReadAxes(fields, header);
  header.geometry = ReadGeometry(fields, axes);
  for (std::size_t i = 0; i < 3; ++i)
  {
    const auto gives = [&](const char* name)
    {
      return fields.Has(name) && i < axes.spatial.size() &&
        fields.Items(name, axes.count)[axes.spatial[i]] != "nan";
    };
    // A single slice keeps a thickness of 1.
    header.hasSpacing[i] = gives("space directions") || gives("spacings") || gives("axis maxs") ||
      i >= axes.spatial.size();
  }
  CheckLayout(header, path);
  header.encoding = fields.Choose<Encoding>("encoding",
    { { "raw", Encoding::Raw }, { "gzip gz", Encoding::Gzip },
      { "ascii text txt", Encoding::Text } },
    "Save the file with the encoding raw, gzip or ascii.");
  if (header.encoding != Encoding::Text && SizeOf(header.type) > 1)
  {
    header.bigEndian = fields.Choose<bool>(
      "endian", { { "little", false }, { "big", true } }, "Give little or big.");
  }
  LocateData(fields, header);
  return header;
}

}
