// Wavefront's OBJ, with its colours in a .mtl file beside it.
#include "Formats/Meshes/Writers.h"
#include "Formats/RecordFile.h"

namespace voxelcut
{

void WriteObj(const std::string& path, const Model& model)
{
  const Threads threads;
  RecordFile file(path);
  // Readers take a space for the start of another name.
  std::filesystem::path library = std::filesystem::path(path).replace_extension(".mtl");
  std::string libraryName = Printable(library.filename());
  for (std::size_t at = libraryName.find(' '); at != std::string::npos; at = libraryName.find(' '))
  {
    libraryName.replace(at, 1, "%20");
  }
  library.replace_filename(libraryName);
  file.Append("# VoxelCut, in millimetres. SPACE=LPS\n");
  file.Append(model.hasColours ? "mtllib " + libraryName + "\n" : "");
  std::string materials;
  std::uint64_t first = 1;
  for (std::size_t number = 0; number < model.parts.size(); ++number)
  {
    const Mesh& part = model.parts[number];
    const auto& [value, name, colour, voxels] = model.labels[number];
    // A backslash at the end would join the next line to the name.
    file.Append("o " + name + (!name.empty() && name.back() == '\\' ? " \n" : "\n"));
    if (model.hasColours)
    {
      file.Append(Message("usemtl label_", value, "\n"));
      materials += Message("newmtl label_", value, "\nKd ", colour[0] / 255.0, " ",
        colour[1] / 255.0, " ", colour[2] / 255.0, "\n");
    }
    file.AppendText(part.counts.points, threads,
      [&](std::size_t i, std::string& text)
      {
        const auto [x, y, z] = part.Position(i);
        PrintLine(text += "v ", std::array{ x, y, z });
      });
    file.AppendText(part.counts.triangles, threads,
      [&](std::size_t i, std::string& text)
      {
        PrintLine(text += "f ",
          std::array{
            first + part.PointOf(i, 0), first + part.PointOf(i, 1), first + part.PointOf(i, 2) });
      });
    first += part.counts.points;
  }
  if (model.hasColours)
  {
    RecordFile beside(library);
    beside.Append(materials);
    beside.Commit();
  }
  file.Commit();
}

}
