#include "Formats/MetaImage.h"

#include "Formats/DataNames.h"

#include <filesystem>

namespace voxelcut
{
namespace
{

/// Any name may be a field, so only the lines' form is checked. ElementDataFile ends the header,
/// unless the data lies elsewhere.
HeaderFields ReadFields(const std::string& path)
{
  HeaderFields fields(path, " = ");
  for (std::string line; fields.ReadLine(line);)
  {
    if (line.empty() || line[0] == '#' || line.rfind("//", 0) == 0)
    {
      continue;
    }
    const std::size_t mark = line.find_first_of("=:");
    if (mark == std::string::npos ||
      line.find_first_of(std::string("\0\r", 2)) != std::string::npos)
    {
      throw FileError(Message("Line ", fields.LineNumber(), " of \"", path, "\" is \"",
        Excerpt(line),
        "\", and not a field such as \"NDims = 3\". Check that it is a MetaImage header, saved as "
        "ASCII or UTF-8 with LF or CRLF line ends."));
    }
    std::string name = Trimmed(line.substr(0, mark));
    for (const auto& [synonyms, usual] :
      { std::pair{ "origin position", "Offset" }, { "rotation orientation", "TransformMatrix" },
        { "elementbyteordermsb", "BinaryDataByteOrderMSB" } })
    {
      name = IsOneOf(Squeezed(name), synonyms) ? usual : name;
    }
    if (Squeezed(name) != "comment")
    {
      fields.Add(name, Trimmed(line.substr(mark + 1)));
    }
    if (Squeezed(name) == "elementdatafile")
    {
      if (fields.Keyword(name) == "local")
      {
        break;
      }
      if (StartsListOfFiles(fields.Text(name)))
      {
        fields.ReadListOfFiles();
      }
    }
  }
  return fields;
}

int Count(const HeaderFields& fields, const std::string& name, const std::string& item)
{
  const std::int64_t count = fields.Integer(name, item);
  if (count < 1 || count > INT32_MAX)
  {
    fields.Reject(name, "Give 1 to 2^31 - 1.");
  }
  return static_cast<int>(count);
}

bool Flag(const HeaderFields& fields, const std::string& name, bool fallback)
{
  return fields.Has(name)
    ? fields.Choose<bool>(
        name, { { "true t 1", true }, { "false f 0", false } }, "Give True or False.")
    : fallback;
}

ScalarType ReadType(const HeaderFields& fields)
{
  return fields.Choose<ScalarType>("ElementType",
    { { "metchar metchararray", ScalarType::Int8 }, { "metuchar metuchararray", ScalarType::UInt8 },
      { "metshort metshortarray", ScalarType::Int16 },
      { "metushort metushortarray", ScalarType::UInt16 },
      { "metint metlong metintarray", ScalarType::Int32 },
      { "metuint metulong metuintarray", ScalarType::UInt32 }, { "metlonglong", ScalarType::Int64 },
      { "metulonglong", ScalarType::UInt64 }, { "metfloat metfloatarray", ScalarType::Float32 },
      { "metdouble metdoublearray", ScalarType::Float64 } },
    "Give a type such as MET_UCHAR, MET_SHORT or MET_FLOAT.");
}

void ReadGeometry(const HeaderFields& fields, std::size_t axes, ArrayFile& file)
{
  const auto reals = [&](const std::string& name, std::size_t count)
  {
    std::vector<double> values;
    if (fields.Has(name))
    {
      // The header of a slice may keep the spacing and the origin of its volume.
      const bool hasSpare = count == axes && fields.Items(name).size() > count;
      for (const std::string& item : hasSpare ? fields.Items(name) : fields.Items(name, count))
      {
        values.push_back(fields.Real(name, item));
      }
    }
    return values;
  };
  const double unit =
    fields.Has("DistanceUnits") ? fields.Unit("DistanceUnits", fields.Keyword("DistanceUnits")) : 1;
  const auto spacing = reals(fields.Has("ElementSpacing") ? "ElementSpacing" : "ElementSize", axes);
  const auto origin = reals("Offset", axes);
  const auto directions = reals("TransformMatrix", axes * axes); // One axis after another.
  const std::size_t inSpace = std::min<std::size_t>(axes, 3);
  const bool countsVoxels =
    fields.Has("DistanceUnits") && IsOneOf(fields.Keyword("DistanceUnits"), NoLengths);
  file.hasSpacing = {};
  for (std::size_t axis = 0; axis < inSpace; ++axis)
  {
    file.hasSpacing[axis] = !spacing.empty() && !(countsVoxels && spacing[axis] == 1);
    file.geometry.spacing[axis] = spacing.empty() ? 1 : unit * spacing[axis];
    file.geometry.origin[axis] = origin.empty() ? 0 : unit * origin[axis];
    for (std::size_t row = 0; !directions.empty() && row < inSpace; ++row)
    {
      file.geometry.direction[3 * row + axis] = directions[axes * axis + row];
    }
  }
  file.timeInterval = spacing.size() == 4 ? spacing[3] : 1;
  file.isPatient = !directions.empty();
  file.provenance = { Provenance::Format::TextHeader, unit, {} };
}

/// MetaIO takes a file that gzip has packed in place of the one that is named.
DataFile Detached(std::string path, Encoding encoding)
{
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored) && std::filesystem::exists(path + ".gz", ignored))
  {
    path += ".gz";
  }
  unsigned char start[2] = {};
  InputFile(path).Read(0, start, 2);
  const bool packed = EndsWith(path, ".gz") && start[0] == 0x1f && start[1] == 0x8b;
  return { path, packed && encoding == Encoding::Raw ? Encoding::Gzip : encoding };
}

void LocateData(const HeaderFields& fields, const std::vector<std::int64_t>& sizes, ArrayFile& file)
{
  const bool compressed = Flag(fields, "CompressedData", false);
  const Encoding encoding = compressed ? Encoding::Gzip
    : Flag(fields, "BinaryData", true) ? Encoding::Raw
                                       : Encoding::Text;
  const bool attached = fields.Keyword("ElementDataFile") == "local";
  for (const std::string& path :
    attached ? std::vector{ fields.Path() } : DataPaths(fields, "ElementDataFile", sizes))
  {
    file.data.push_back(
      attached ? DataFile{ path, encoding, fields.HeaderBytes() } : Detached(path, encoding));
  }
  const std::int64_t skip =
    fields.Has("HeaderSize") ? fields.Integer("HeaderSize", fields.Text("HeaderSize")) : 0;
  if (skip < (encoding == Encoding::Text ? 0 : -1))
  {
    fields.Reject("HeaderSize", "Give 0 or more, or for binary data -1.");
  }
  for (DataFile& data : file.data)
  {
    const bool packedAfterwards = data.encoding != encoding;
    if (skip < 0 && !compressed)
    {
      LocateDataAtEnd(data, file.BytesInEachFile());
    }
    else if (skip > 0)
    {
      (packedAfterwards ? data.decodedBytesToSkip : data.offset) = static_cast<std::uint64_t>(skip);
    }
  }
}

}

ArrayFile ReadMetaImageHeader(const std::string& path)
{
  const HeaderFields fields = ReadFields(path);
  const auto axes = static_cast<std::size_t>(Count(fields, "NDims", fields.Text("NDims")));
  if (axes < 2 || axes > 4)
  {
    fields.Reject("NDims", "Give a volume, with one axis of time at the most.");
  }
  ArrayFile file;
  file.headerPath = path;
  std::vector<std::int64_t> sizes;
  for (const std::string& item : fields.Items("DimSize", axes))
  {
    int& size = sizes.size() < 3 ? file.size[sizes.size()] : file.timeSteps;
    size = Count(fields, "DimSize", item);
    sizes.push_back(size);
  }
  const std::string channels = "ElementNumberOfChannels";
  file.components = fields.Has(channels) ? Count(fields, channels, fields.Text(channels)) : 1;
  file.type = ReadType(fields);
  ReadGeometry(fields, axes, file);
  CheckLayout(file, path);

  file.bigEndian = Flag(fields, "BinaryDataByteOrderMSB", false);
  LocateData(fields, sizes, file);
  return file;
}

}
