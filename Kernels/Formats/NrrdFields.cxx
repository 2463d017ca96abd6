#include "Formats/NrrdFields.h"

#include "Formats/DataNames.h"

#include <set>

namespace voxelcut
{
namespace
{

bool IsFieldName(const std::string& key)
{
  static const std::set<std::string> names = { "axismaxs", "axismins", "blocksize", "byteskip",
    "centerings", "content", "datafile", "dimension", "encoding", "endian", "kinds", "labels",
    "lineskip", "max", "measurementframe", "min", "number", "oldmax", "oldmin", "sampleunits",
    "sizes", "space", "spacedimension", "spacedirections", "spaceorigin", "spaceunits", "spacings",
    "thicknesses", "type", "units" };
  return names.count(key) != 0;
}

void AddLine(HeaderFields& fields, const std::string& line)
{
  const std::size_t colon = line.find(':');
  const bool isKeyValuePair = line.find(":=") != std::string::npos;
  const std::string key = Squeezed(line.substr(0, colon));
  if (isKeyValuePair && key.rfind("axis", 0) == 0 && EndsWith(key, "indextype"))
  {
    fields.Add(SequenceMark, "");
  }
  if (isKeyValuePair && line[colon + 1] == '=' && line[0] != '#')
  {
    fields.extras[Lowered(Trimmed(line.substr(0, colon)))] = Trimmed(line.substr(colon + 2));
  }
  if (line.empty() || line[0] == '#' || (isKeyValuePair && line[colon + 1] == '='))
  {
    return;
  }
  std::string name = Trimmed(line.substr(0, colon));
  name = Squeezed(name) == "centers" ? "centerings" : name;
  if (colon != std::string::npos && IsFieldName(Squeezed(name)))
  {
    fields.Add(name, Trimmed(line.substr(colon + 1)));
  }
  else if (!isKeyValuePair)
  {
    throw FileError(
      Message("Line ", fields.LineNumber(), " of \"", fields.Path(), "\" is \"", Excerpt(line),
        "\", which is no NRRD field. Correct it, or start it with # to make it a comment."));
  }
}

}

HeaderFields ReadNrrdFields(const std::string& path)
{
  HeaderFields fields(path, ": ");
  std::string line;
  fields.ReadLine(line);
  if (Lowered(line).rfind("nrrd000", 0) != 0 || line.size() != 8)
  {
    throw FileError(Message("\"", path, "\" starts with \"", Excerpt(line),
      "\" and not with a line such as NRRD0004. Check that it is a NRRD file, saved as ASCII or "
      "UTF-8 with LF or CRLF line ends."));
  }
  while (fields.ReadLine(line))
  {
    // A blank line ends an attached header. A detached one has nothing after it to protect.
    const bool detached = fields.Has("data file") || EndsWith(path, ".nhdr");
    if (line.empty() && !detached)
    {
      return fields;
    }
    if (!fields.LineWasEnded() && !detached && Squeezed(line).rfind("datafile:", 0) != 0)
    {
      break;
    }
    AddLine(fields, line);
    if (Squeezed(line).rfind("datafile:", 0) == 0 && fields.Has("data file") &&
      StartsListOfFiles(fields.Text("data file")))
    {
      fields.ReadListOfFiles();
    }
  }
  if (!fields.Has("data file"))
  {
    throw FileError(Message("\"", path,
      "\" has neither data after its header nor a \"data file\" field. It may be truncated: copy "
      "it again."));
  }
  return fields;
}

}
