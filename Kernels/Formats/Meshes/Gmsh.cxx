// Gmsh's MSH 2.2. Gmsh fills only volumes that a script defines, so they are in a file with .opt
// added to the name, which it reads by itself. Names stay out of that script, where they could act.
#include "Formats/Meshes/Writers.h"
#include "Formats/RecordFile.h"
#include "LabelSurfaces/Split.h"
#include "Mesh/Examination.h"

#include <map>
#include <set>

namespace voxelcut
{
namespace
{

/// Numbers count from 1, as Gmsh's do.
struct Volumes
{
  /// For each triangle, the shell behind it and the one in front, or 0.
  std::vector<std::array<std::size_t, 2>> sides;
  /// The shells from here on only tell the voids apart, as Gmsh needs.
  std::size_t firstOfBackground = 0;
  /// For each label and each of its pieces, the outer shell and then those of the cavities.
  std::vector<std::vector<std::vector<std::size_t>>> pieces;
};

void RequireSolid(const Shells& shells)
{
  std::vector<bool> kept;
  const MeshReport report = Summarise(shells.components, shells.origin, {}, kept);
  if (!report.closed)
  {
    throw InvalidInput("Gmsh cannot fill a surface that is open, or has triangles turned over.",
      { { "for an isosurface, ", Setting::CloseSurface }, "mend it" });
  }
  if (!report.manifold || !(report.volume > 0))
  {
    throw InvalidInput(Message("Gmsh cannot fill this surface: it ",
      report.manifold ? "faces inwards, or has one solid inside another" : "is not manifold",
      ". Mend it, or mesh a label map."));
  }
}

std::vector<std::vector<std::size_t>> PiecesOf(const Shells& shells, std::size_t first)
{
  RequireSolid(shells);
  const std::vector<std::uint32_t> parents = FindParents(shells.components);
  std::map<std::uint32_t, std::vector<std::size_t>> pieces;
  for (std::uint32_t i = 0; i < parents.size(); ++i)
  {
    const bool isCavity = shells.components[i].volume < 0;
    std::vector<std::size_t>& piece = pieces[isCavity ? parents[i] : i];
    piece.insert(isCavity ? piece.end() : piece.begin(), first + i);
  }
  std::vector<std::vector<std::size_t>> listed;
  listed.reserve(pieces.size());
  for (auto& piece : pieces)
  {
    listed.push_back(std::move(piece.second));
  }
  return listed;
}

Volumes FindVolumes(const Model& model)
{
  struct Cursor
  {
    std::vector<std::uint32_t>
      shells; ///< Of the label's triangles, which are in the whole's order.
    std::size_t first;
    std::size_t next;
  };
  const Threads threads;
  Volumes volumes;
  std::map<std::int64_t, Cursor> cursors;
  std::size_t first = 1;
  for (std::size_t i = 0; i < model.parts.size(); ++i)
  {
    Shells shells = FindShells(model.parts[i], threads);
    volumes.pieces.push_back(PiecesOf(shells, first));
    cursors[model.labels[i].value] = { std::move(shells.ofTriangles), first, 0 };
    first += shells.components.size();
  }
  volumes.firstOfBackground = first;
  const bool hasSides = model.whole.Has(Attribute::Sides);
  if (hasSides)
  {
    Shells outer = FindShells(OuterSurface(model.whole), threads);
    RequireSolid(outer);
    cursors[0] = { std::move(outer.ofTriangles), first, 0 };
  }
  volumes.sides.resize(model.whole.counts.triangles);
  for (std::size_t i = 0; i < volumes.sides.size(); ++i)
  {
    JobScope::PulseAt(i + 1);
    const std::array labels =
      hasSides ? model.whole.SidesOf(i) : std::array<std::int64_t, 2>{ model.labels[0].value, 0 };
    for (std::size_t side = 0; side < 2; ++side)
    {
      if (hasSides || side == 0)
      {
        Cursor& cursor = cursors.at(labels[side]);
        volumes.sides[i][side] = cursor.first + cursor.shells[cursor.next++];
      }
    }
  }
  return volumes;
}

/// The format has no escapes. Abaqus has short names, ends one at a comma, and ignores its case.
std::string PhysicalNames(const Model& model)
{
  const std::vector<Label>& labels = model.labels;
  std::string text = Message("$PhysicalNames\n", labels.size(), "\n");
  std::set<std::string> taken;
  for (std::size_t i = 0; i < labels.size(); ++i)
  {
    std::string name = Printable(labels[i].name.substr(0, 60));
    std::replace(name.begin(), name.end(), '"', '\'');
    std::replace(name.begin(), name.end(), '\\', '/');
    name.erase(std::remove(name.begin(), name.end(), ','), name.end());
    // Gmsh names sets of its own after each volume and surface.
    const std::string stem = Lowered(name.substr(0, name.find_last_not_of("0123456789") + 1));
    if (stem.size() < name.size() && IsOneOf(stem, "volume surface"))
    {
      name += Message("_", labels[i].value);
    }
    while (name.empty() || !taken.insert(Squeezed(name)).second)
    {
      name += Message("_", labels[i].value);
    }
    text += Message("3 ", model.materials[i], " \"", name, "\"\n");
  }
  return text + "$EndPhysicalNames\n";
}

std::string Listed(const std::vector<std::size_t>& numbers)
{
  std::string text;
  for (const std::size_t number : numbers)
  {
    text += Message(text.empty() ? "" : ", ", number);
  }
  return "{" + text + "};\n";
}

using Surfaces = std::map<std::array<std::size_t, 2>, std::size_t>;

std::string Script(const Model& model, const Volumes& volumes, const Surfaces& surfaces)
{
  std::map<std::size_t, std::vector<std::size_t>> loops;
  for (const auto& [sides, surface] : surfaces)
  {
    loops[sides[0]].push_back(surface);
    loops[sides[1]].push_back(surface);
  }
  loops.erase(0);
  loops.erase(loops.lower_bound(volumes.firstOfBackground), loops.end());
  std::string text = "// The volumes of the .msh file of this name. Keep the two together.\n"
                     "Mesh.Algorithm3D = 10; // HXT, which leaves the fewest flat tetrahedra.\n";
  for (const auto& [shell, loop] : loops)
  {
    text += Message("Surface Loop(", shell, ") = ", Listed(loop));
  }
  std::size_t volume = 0;
  for (std::size_t i = 0; i < model.labels.size(); ++i)
  {
    std::vector<std::size_t> own;
    for (const std::vector<std::size_t>& piece : volumes.pieces[i])
    {
      own.push_back(++volume);
      text += Message("Volume(", volume, ") = ", Listed(piece));
    }
    text += Message("Physical Volume(", model.materials[i], ") = ", Listed(own));
  }
  return text;
}

}

void WriteGmsh(const std::string& path, const Model& model)
{
  const Mesh& mesh = model.whole;
  const Threads threads;
  if (const std::uint64_t crossings = CountCrossings(mesh, threads); crossings > 0)
  {
    throw InvalidInput(Message("Gmsh cannot fill this surface: ", crossings,
      " pairs of its triangles cross or touch. Mend it, or mesh a label map."));
  }
  const Volumes volumes = FindVolumes(model);
  Surfaces surfaces;
  for (const auto& sides : volumes.sides)
  {
    surfaces.try_emplace(sides, surfaces.size() + 1);
  }
  RecordFile file(path);
  file.Append(Message("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n", PhysicalNames(model), "$Nodes\n",
    mesh.counts.points, "\n"));
  file.AppendText(mesh.counts.points, threads,
    [&](std::size_t i, std::string& text)
    {
      const std::size_t number = i + 1;
      const auto [x, y, z] = mesh.Position(i);
      PrintNumbers(text, &number, 1);
      PrintLine(text, std::array{ x, y, z });
    });
  file.Append(Message("$EndNodes\n$Elements\n", mesh.counts.triangles, "\n"));
  file.AppendText(mesh.counts.triangles, threads,
    [&](std::size_t i, std::string& text)
    {
      // A triangle, with two tags: no physical group, and its surface.
      PrintLine(text,
        std::array<std::size_t, 8>{ i + 1, 2, 2, 0, surfaces.at(volumes.sides[i]),
          mesh.PointOf(i, 0) + 1, mesh.PointOf(i, 1) + 1, mesh.PointOf(i, 2) + 1 });
    });
  file.Append("$EndElements\n");
  RecordFile script(path + ".opt");
  script.Append(Script(model, volumes, surfaces));
  script.Commit();
  file.Commit();
}

}
