#include "Formats/ArrayFile.h"
#include "Formats/Meshes/Writers.h"
#include "Formats/RecordFile.h"
#include "Isosurface/Point.h"

namespace voxelcut
{
namespace
{

static_assert(!HostIsBigEndian, "Records are written in the host's byte order.");

class StlFile : public MeshSink
{
public:
  StlFile(const std::string& path, bool text)
    : file_(path)
    , text_(text)
  {
  }

  bool WantsNormals() const override { return false; }

  void Start(bool doublePoints, const CutFaces& /*cutFaces*/) override
  {
    if (doublePoints)
    {
      throw StlIsTooCoarse();
    }
    file_.Append(text_ ? "solid VoxelCut\n" : "VoxelCut" + std::string(76, ' '));
  }

  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) override
  {
    const std::size_t count = stretch.Size().triangles;
    triangles_ += count;
    CheckCount(triangles_, UINT32_MAX, "triangles");
    const auto* points = mesh.Host<float>(Attribute::Points);
    mesh.WithTriangles(
      [&](const auto* all)
      {
        const auto* ids = all + 3 * stretch.begin.triangles;
        if (text_)
        {
          file_.AppendText(count, threads,
            [=](std::size_t i, std::string& text) { Print(FacetOf(points, ids + 3 * i), text); });
          return;
        }
        file_.Append(count, 50, threads,
          [=](std::size_t i, char* record)
          {
            const Facet facet = FacetOf(points, ids + 3 * i);
            std::memcpy(record, facet.data(), sizeof(facet));
            record[48] = record[49] = 0;
          });
      });
  }

  void Finish(const Interior& /*interior*/) override
  {
    const auto count = static_cast<std::uint32_t>(triangles_);
    text_ ? file_.Append("endsolid VoxelCut\n") : file_.Write(80, &count, sizeof(count));
    file_.Commit();
  }

private:
  /// The normal, and the three corners.
  using Facet = std::array<float, 12>;

  template <class Id>
  static Facet FacetOf(const float* points, const Id* ids)
  {
    Facet facet;
    for (std::size_t corner = 0; corner < 3; ++corner)
    {
      std::copy_n(points + std::int64_t{ 3 } * ids[corner], 3, &facet[3 + 3 * corner]);
    }
    const auto at = [&](std::size_t i) { return Vector3{ facet[i], facet[i + 1], facet[i + 2] }; };
    Vector3 normal = Cross(at(6) - at(3), at(9) - at(3));
    StoreVector<float>(facet.data(), 0, Normalize(normal) ? normal : Vector3{});
    return facet;
  }

  static void Print(const Facet& facet, std::string& text)
  {
    for (std::size_t row = 0; row < 4; ++row)
    {
      text += row == 0 ? " facet normal " : row == 1 ? "  outer loop\n   vertex " : "   vertex ";
      PrintNumbers(text, &facet[3 * row], 3);
      text.back() = '\n';
    }
    text += "  endloop\n endfacet\n";
  }

  RecordFile file_;
  bool text_;
  std::uint64_t triangles_ = 0;
};

/// Faces come after all points, so they wait in a file of their own.
class PlyFile : public MeshSink
{
public:
  PlyFile(const std::string& path, MeshFileOptions options)
    : file_(path)
    , faces_(path)
    , options_(std::move(options))
  {
  }

  bool WantsNormals() const override { return options_.normals; }

  void Start(bool doublePoints, const CutFaces& /*cutFaces*/) override
  {
    doublePoints_ = doublePoints;
    file_.Append(Header());
  }

  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) override
  {
    const std::uint64_t shift = written_.points - stretch.begin.points;
    written_ = written_ + stretch.Size();
    CheckCount(written_.points, INT32_MAX, "points");
    const std::size_t normals = options_.normals ? 3 : 0;
    const std::uint8_t* colours = options_.colours.values;
    AppendRecords(file_, stretch.Size().points,
      (doublePoints_ ? 24 : 12) + 4 * normals + Channels(false), threads,
      [&](std::size_t i, const auto& put)
      {
        const std::size_t point = stretch.begin.points + i;
        doublePoints_ ? put(mesh.Host<double>(Attribute::Points) + 3 * point, 3)
                      : put(mesh.Host<float>(Attribute::Points) + 3 * point, 3);
        put(mesh.Host<float>(Attribute::Normals) + normals * point, normals);
        put(colours + Channels(false) * point, Channels(false));
      });
    AppendRecords(faces_, stretch.Size().triangles, 13 + Channels(true), threads,
      [&](std::size_t i, const auto& put)
      {
        const std::size_t triangle = stretch.begin.triangles + i;
        const std::uint8_t corners = 3;
        put(&corners, 1);
        for (std::size_t corner = 0; corner < corners; ++corner)
        {
          const auto id = static_cast<std::int32_t>(mesh.PointOf(triangle, corner) + shift);
          put(&id, 1);
        }
        put(colours + Channels(true) * triangle, Channels(true));
      });
  }

  void Finish(const Interior& /*interior*/) override
  {
    file_.Append(faces_);
    file_.Write(0, Header().data(), Header().size());
    file_.Commit();
  }

private:
  std::size_t Channels(bool onTriangles) const
  {
    return options_.colours.onTriangles == onTriangles ? options_.colours.channels : 0;
  }

  /// `encode(i, put)` calls put(numbers, count) for the fields of record i.
  template <class Encode>
  void AppendRecords(RecordFile& file, std::size_t count, std::size_t recordBytes,
    const Threads& threads, const Encode& encode) const
  {
    if (options_.text)
    {
      file.AppendText(count, threads,
        [&](std::size_t i, std::string& text)
        {
          encode(i, [&](const auto* numbers, std::size_t n) { PrintNumbers(text, numbers, n); });
          text.back() = '\n';
        });
      return;
    }
    file.Append(count, recordBytes, threads,
      [&](std::size_t i, char* record)
      {
        encode(i,
          [&](const auto* numbers, std::size_t n) {
            record =
              std::copy_n(reinterpret_cast<const char*>(numbers), n * sizeof(*numbers), record);
          });
      });
  }

  std::string ColourProperties(bool onTriangles) const
  {
    const char* const names[] = { "red", "green", "blue", "alpha" };
    std::string text;
    for (std::size_t channel = 0; channel < Channels(onTriangles); ++channel)
    {
      text += Message("property uchar ", names[channel], "\n");
    }
    return text;
  }

  /// A comment takes up the digits that the counts leave, so that its length never changes.
  std::string Header() const
  {
    const char* real = doublePoints_ ? "double" : "float";
    const std::size_t digits = Message(written_.points, written_.triangles).size();
    return Message("ply\nformat ", options_.text ? "ascii" : "binary_little_endian",
      " 1.0\ncomment VoxelCut", std::string(40 - digits, ' '), "\nelement vertex ", written_.points,
      "\nproperty ", real, " x\nproperty ", real, " y\nproperty ", real, " z\n",
      options_.normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "",
      ColourProperties(false), "element face ", written_.triangles,
      "\nproperty list uchar int vertex_indices\n", ColourProperties(true), "end_header\n");
  }

  RecordFile file_;
  RecordFile faces_;
  MeshFileOptions options_;
  bool doublePoints_ = false;
  Counts written_{};
};

}

InvalidInput StlIsTooCoarse()
{
  return InvalidInput(
    "STL holds single precision, which would merge points of this surface: it lies far from the "
    "origin for its spacing.",
    { "write PLY (.ply) or VTP (.vtp), which hold double precision",
      { "", Setting::Recenter, " to move the mesh to the origin" } });
}

std::unique_ptr<MeshSink> OpenStl(const std::string& path, const MeshFileOptions& options)
{
  return std::make_unique<StlFile>(path, options.text);
}

std::unique_ptr<MeshSink> OpenPly(const std::string& path, const MeshFileOptions& options)
{
  return std::make_unique<PlyFile>(path, options);
}

}
