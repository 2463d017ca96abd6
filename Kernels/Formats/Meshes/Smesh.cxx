// TetGen's own format, which says where the cavities and the materials are.
#include "Formats/Meshes/Writers.h"
#include "Formats/RecordFile.h"

#include <map>

namespace voxelcut
{
namespace
{

void PrintPoint(std::string& text, std::uint64_t number, const Vector3& point)
{
  PrintNumbers(text, &number, 1);
  PrintLine(text, std::array{ point.x, point.y, point.z });
}

/// Faces come after all points, so they wait in a file of their own.
class SmeshFile : public MeshSink
{
public:
  explicit SmeshFile(const std::string& path)
    : file_(path)
    , faces_(path)
  {
  }

  bool WantsNormals() const override { return false; }
  bool WantsInterior() const override { return true; }

  void Start(bool /*doublePoints*/, const CutFaces& cutFaces) override
  {
    cutFaces_ = cutFaces;
    file_.Append(Header());
  }

  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) override
  {
    const std::uint64_t first = written_.points;
    written_ = written_ + stretch.Size();
    CheckCount(written_.points, INT32_MAX, "points");
    file_.AppendText(stretch.Size().points, threads,
      [&](std::size_t i, std::string& text)
      { PrintPoint(text, first + i, mesh.Position(stretch.begin.points + i)); });
    NumberWalls(mesh);
    faces_.AppendText(stretch.Size().triangles, threads,
      [&](std::size_t i, std::string& text)
      {
        const std::size_t triangle = stretch.begin.triangles + i;
        const auto id = [&](std::size_t corner)
        { return mesh.PointOf(triangle, corner) - stretch.begin.points + first; };
        PrintLine(
          text, std::array<std::uint64_t, 5>{ 3, id(0), id(1), id(2), Marker(mesh, triangle) });
      });
  }

  void Finish(const Interior& interior) override
  {
    file_.Append(Message(written_.triangles, " 1\n"));
    file_.Append(faces_);
    std::string text = Message(interior.holes.size(), "\n");
    for (std::size_t i = 0; i < interior.holes.size(); ++i)
    {
      PrintPoint(text, i, interior.holes[i]);
    }
    text += Message(interior.regions.size(), "\n");
    for (std::size_t i = 0; i < interior.regions.size(); ++i)
    {
      PrintPoint(text, i, interior.regions[i].point);
      text.back() = ' ';
      text += Message(interior.regions[i].material, " -1\n");
    }
    for (const auto& [labels, marker] : walls_)
    {
      text += Message("# Marker ", marker, " parts ", labels[0], " from ", labels[1], "\n");
    }
    file_.Append(text);
    file_.Write(0, Header().data(), Header().size());
    file_.Commit();
  }

private:
  static constexpr std::uint64_t FirstWall = 7;

  /// A mesh with sides comes in one part.
  void NumberWalls(const Mesh& mesh)
  {
    for (std::size_t i = 0; mesh.Has(Attribute::Sides) && i < mesh.counts.triangles; ++i)
    {
      JobScope::PulseAt(i + 1);
      walls_.try_emplace(mesh.SidesOf(i));
    }
    std::uint64_t next = FirstWall;
    for (auto& wall : walls_)
    {
      wall.second = next++;
    }
  }

  std::uint64_t Marker(const Mesh& mesh, std::size_t triangle) const
  {
    const int cutFace = cutFaces_ ? cutFaces_->Of(mesh, triangle) : 0;
    return cutFace != 0 ? cutFace : walls_.empty() ? FirstWall : walls_.at(mesh.SidesOf(triangle));
  }

  /// Padded, so that its length never changes.
  std::string Header() const
  {
    std::string line = Message(written_.points, " 3 0 0");
    line.resize(20, ' ');
    return line + "\n";
  }

  RecordFile file_;
  RecordFile faces_;
  std::optional<CutFaces> cutFaces_;
  std::map<std::array<std::int64_t, 2>, std::uint64_t> walls_;
  Counts written_{};
};

}

std::unique_ptr<MeshSink> OpenSmesh(const std::string& path, const MeshFileOptions& /*options*/)
{
  return std::make_unique<SmeshFile>(path);
}

}
