#include "Formats/TextHeaders.h"

#include "Formats/ArrayFile.h"
#include "Formats/Text.h"

#include <iomanip>

namespace voxelcut
{
namespace
{

/// ITK ignores the unit in these formats, so the mask of such a scan needs the scan's numbers.
double UnitFor(const ScanLayout& layout)
{
  const Provenance& scan = layout.provenance;
  const bool isKept = layout.HasUnit() && scan.format == Provenance::Format::TextHeader &&
    !UnitName(scan.unit).empty();
  return isKept ? scan.unit : 1;
}

std::string UnitText(const ScanLayout& layout)
{
  return layout.HasUnit() ? UnitName(UnitFor(layout)) : "pixel";
}

std::string Joined(const Vector3& v, double divisor, const char* separator)
{
  return Message(NumberText(v.x / divisor), separator, NumberText(v.y / divisor), separator,
    NumberText(v.z / divisor));
}

/// The steps along the three axes, and the place of the first voxel.
std::array<Vector3, 4> Columns(const Geometry& geometry)
{
  const WorldMap map = MakeWorldMap(geometry);
  const auto& [x, y, z] = map.toWorld.rows;
  return { Vector3{ x.x, y.x, z.x }, { x.y, y.y, z.y }, { x.z, y.z, z.z },
    map.Position(map.firstIndex) };
}

}

std::string MakeNrrdHeader(const ScanLayout& layout)
{
  const char* const types[] = { "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64",
    "uint64", "float", "double" };
  const double unit = UnitFor(layout);
  const std::string unitName = " \"" + UnitText(layout) + "\"";
  const std::array<Vector3, 4> columns = Columns(layout.geometry);
  const auto vector = [&](std::size_t i) { return " (" + Joined(columns[i], unit, ",") + ")"; };
  const bool several = layout.components > 1;
  const std::string segments = SegmentLines(layout.labels, layout.size);
  return Message("NRRD0004\ntype: ", types[static_cast<int>(layout.type)],
    "\ndimension: ", several ? 4 : 3,
    "\nspace: left-posterior-superior\nsizes: ", several ? Message(layout.components, " ") : "",
    layout.size[0], " ", layout.size[1], " ", layout.size[2],
    "\nspace directions:", several ? " none" : "", vector(0), vector(1), vector(2),
    "\nspace origin:", vector(3), "\nspace units:", unitName, unitName, unitName, "\nkinds: ",
    !several             ? ""
      : segments.empty() ? "vector "
                         : "list ",
    "domain domain domain\nendian: ", HostIsBigEndian ? "big" : "little", "\nencoding: gzip\n",
    segments, "\n");
}

std::string MakeMetaImageHeader(
  const ScanLayout& layout, const std::string& dataFile, std::uint64_t packedBytes)
{
  const char* const types[] = { "CHAR", "UCHAR", "SHORT", "USHORT", "INT", "UINT", "LONG_LONG",
    "ULONG_LONG", "FLOAT", "DOUBLE" };
  const double unit = UnitFor(layout);
  const std::array<Vector3, 4> columns = Columns(layout.geometry);
  const std::array<double, 3> steps = VoxelSteps(layout.geometry);
  const auto direction = [&](std::size_t i) { return " " + Joined(columns[i], steps[i], " "); };
  return Message("ObjectType = Image\nNDims = 3\nBinaryData = True\nBinaryDataByteOrderMSB = ",
    HostIsBigEndian ? "True" : "False",
    "\nCompressedData = True\nCompressedDataSize = ", std::setw(16), packedBytes,
    "\nTransformMatrix =", direction(0), direction(1), direction(2),
    "\nOffset = ", Joined(columns[3], unit, " "),
    "\nElementSpacing = ", Joined({ steps[0], steps[1], steps[2] }, unit, " "),
    "\nDistanceUnits = ", UnitText(layout), "\nDimSize = ", layout.size[0], " ", layout.size[1],
    " ", layout.size[2], "\nElementNumberOfChannels = ", layout.components, "\nElementType = MET_",
    types[static_cast<int>(layout.type)], "\nElementDataFile = ", dataFile, "\n");
}

}
