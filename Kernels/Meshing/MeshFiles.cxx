#include "Formats/ArrayFile.h"
#include "Formats/RecordFile.h"
#include "Formats/Text.h"
#include "Isosurface/Point.h"
#include "Meshing/MeshSink.h"

namespace voxelcut
{
namespace
{

static_assert(!HostIsBigEndian, "Records are written in the host's byte order.");

void CheckCount(std::uint64_t count, std::uint64_t most, const char* what)
{
  if (count > most)
  {
    throw InvalidInput(Message("The mesh has more than the ", most, " ", what,
      " that its format holds. Filter the noise out with a median, or write a .vtp file."));
  }
}

class StlFile : public MeshSink
{
public:
  explicit StlFile(const std::string& path)
    : file_(path)
  {
  }

  bool WantsNormals() const override { return false; }

  void Start(bool doublePoints) override
  {
    if (doublePoints)
    {
      throw InvalidInput(
        "STL holds single precision, which would merge points of this scan: it lies far from the "
        "origin for its spacing. Write PLY (.ply) or VTP (.vtp), which hold double precision, or "
        "turn Recenter on to move the mesh to the origin.");
    }
    std::string header = "VoxelCut";
    header.resize(84, ' ');
    file_.Append(header);
  }

  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) override
  {
    triangles_ += stretch.Size().triangles;
    CheckCount(triangles_, UINT32_MAX, "triangles");
    const auto* points = mesh.Host<float>(Attribute::Points);
    mesh.WithTriangles(
      [&](const auto* ids)
      {
        file_.Append(stretch.Size().triangles, 50, threads,
          [=, first = ids + 3 * stretch.begin.triangles](std::size_t i, char* record)
          {
            float facet[4][3];
            for (std::size_t corner = 0; corner < 3; ++corner)
            {
              std::copy_n(points + std::int64_t{ 3 } * first[3 * i + corner], 3, facet[1 + corner]);
            }
            const auto at = [&](int row) {
              return Vector3{ facet[row][0], facet[row][1], facet[row][2] };
            };
            Vector3 normal = Cross(at(2) - at(1), at(3) - at(1));
            StoreVector<float>(facet, 0, Normalize(normal) ? normal : Vector3{});
            std::memcpy(record, facet, sizeof(facet));
            record[48] = record[49] = 0;
          });
      });
  }

  void Finish(const std::vector<Cavity>& /*cavities*/) override
  {
    const auto count = static_cast<std::uint32_t>(triangles_);
    file_.Write(80, &count, sizeof(count));
    file_.Commit();
  }

private:
  RecordFile file_;
  std::uint64_t triangles_ = 0;
};

/// Faces come after all points, so they wait in a file of their own.
class PlyFile : public MeshSink
{
public:
  explicit PlyFile(const std::string& path)
    : file_(path)
    , faces_(path)
  {
  }

  bool WantsNormals() const override { return true; }

  void Start(bool doublePoints) override
  {
    doublePoints_ = doublePoints;
    file_.Append(Header());
  }

  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) override
  {
    const std::uint64_t shift = written_.points - stretch.begin.points;
    written_ = written_ + stretch.Size();
    CheckCount(written_.points, INT32_MAX, "points");
    const std::size_t positionBytes = doublePoints_ ? 24 : 12;
    file_.Append(stretch.Size().points, positionBytes + 12, threads,
      [&](std::size_t i, char* record)
      {
        const std::size_t point = stretch.begin.points + i;
        std::memcpy(record, mesh[Attribute::Points].host + point * positionBytes, positionBytes);
        std::memcpy(record + positionBytes, mesh.Host<float>(Attribute::Normals) + 3 * point, 12);
      });
    faces_.Append(stretch.Size().triangles, 13, threads,
      [&](std::size_t i, char* record)
      {
        record[0] = 3;
        for (std::size_t corner = 0; corner < 3; ++corner)
        {
          const auto id =
            static_cast<std::int32_t>(mesh.PointOf(stretch.begin.triangles + i, corner) + shift);
          std::memcpy(record + 1 + 4 * corner, &id, 4);
        }
      });
  }

  void Finish(const std::vector<Cavity>& /*cavities*/) override
  {
    file_.Append(faces_);
    file_.Write(0, Header().data(), Header().size());
    file_.Commit();
  }

private:
  /// A comment takes up the digits that the counts leave, so that its length never changes.
  std::string Header() const
  {
    const char* real = doublePoints_ ? "double" : "float";
    const std::size_t digits = Message(written_.points, written_.triangles).size();
    return Message("ply\nformat binary_little_endian 1.0\ncomment VoxelCut",
      std::string(40 - digits, ' '), "\nelement vertex ", written_.points, "\nproperty ", real,
      " x\nproperty ", real, " y\nproperty ", real,
      " z\nproperty float nx\nproperty float ny\nproperty float nz\nelement face ",
      written_.triangles, "\nproperty list uchar int vertex_indices\nend_header\n");
  }

  RecordFile file_;
  RecordFile faces_;
  bool doublePoints_ = false;
  Counts written_{};
};

/// TetGen's own format, which can say where the cavities are. Lines are padded to one length, so
/// that threads can write them.
class SmeshFile : public MeshSink
{
public:
  explicit SmeshFile(const std::string& path)
    : file_(path)
    , faces_(path)
  {
  }

  bool WantsNormals() const override { return false; }
  bool WantsCavities() const override { return true; }
  void Start(bool /*doublePoints*/) override { file_.Append(Header()); }

  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) override
  {
    const std::uint64_t first = written_.points;
    written_ = written_ + stretch.Size();
    CheckCount(written_.points, INT32_MAX, "points");
    file_.Append(stretch.Size().points, PointBytes, threads,
      [&](std::size_t i, char* line)
      {
        const auto [x, y, z] = mesh.Position(stretch.begin.points + i);
        Print(line, PointBytes, first + i, x, y, z);
      });
    faces_.Append(stretch.Size().triangles, FaceBytes, threads,
      [&](std::size_t i, char* line)
      {
        const auto id = [&](std::size_t corner) {
          return mesh.PointOf(stretch.begin.triangles + i, corner) - stretch.begin.points + first;
        };
        Print(line, FaceBytes, 3, id(0), id(1), id(2));
      });
  }

  void Finish(const std::vector<Cavity>& cavities) override
  {
    file_.Append(Message(written_.triangles, " 0\n"));
    file_.Append(faces_);
    file_.Append(Message(cavities.size(), "\n"));
    file_.Append(cavities.size(), PointBytes, Threads(1),
      [&](std::size_t i, char* line)
      {
        const auto [x, y, z] = cavities[i].inside;
        Print(line, PointBytes, i, x, y, z);
      });
    file_.Append("0\n");
    file_.Write(0, Header().data(), Header().size());
    file_.Commit();
  }

private:
  static constexpr std::size_t PointBytes = 11 + 3 * 25;
  static constexpr std::size_t FaceBytes = 2 + 3 * 11;

  template <class... Numbers>
  static void Print(char* line, std::size_t bytes, Numbers... numbers)
  {
    char* const end = line + bytes;
    std::fill(line, end, ' ');
    ((line = std::to_chars(line, end, numbers).ptr + 1), ...);
    end[-1] = '\n';
  }

  std::string Header() const
  {
    std::string line(FaceBytes, ' ');
    Print(line.data(), line.size(), written_.points, 3, 0, 0);
    return line;
  }

  RecordFile file_;
  RecordFile faces_;
  Counts written_{};
};

}

std::unique_ptr<MeshSink> OpenMeshFile(const std::string& path)
{
  if (EndsWith(path, ".stl"))
  {
    return std::make_unique<StlFile>(path);
  }
  if (EndsWith(path, ".ply"))
  {
    return std::make_unique<PlyFile>(path);
  }
  if (EndsWith(path, ".smesh"))
  {
    return std::make_unique<SmeshFile>(path);
  }
  throw InvalidInput(
    Message("\"", path, "\" names no mesh format. End it in .stl, .ply or .smesh."));
}

}
