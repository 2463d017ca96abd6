// The whole job of segmenting several objects: from what was stored and a list of edits to a label
// map and its surfaces.
#pragma once

#include "LabelSurfaces/LabelMesher.h"
#include "Segmentation/Editor/Cuts.h"
#include "Segmentation/Editor/Import.h"

namespace voxelcut
{

/// The result depends on the scan, the stored objects and the edits alone. Edits that continue
/// those of the last call cost only themselves.
class Editor
{
public:
  /// It runs on one GPU, the first. Automatic starts that at once, since many edits will follow.
  void SetOptions(ExecutionOptions options);

  /// Nothing is copied. `start` counts only while no objects are stored.
  void SetScan(
    const Volume& scan, const Geometry& geometry, std::optional<editing::GivenLabels> start);

  /// `stored` is empty, or from Store. `edits` are JSON objects, one after another. Throws the
  /// types in Core/Errors.h, and the edits before the one that failed then still hold.
  void Follow(const std::string& stored, const std::string& edits, const Progress& progress = {});

  /// The next three are for after a Follow that has succeeded.
  const editing::ObjectMap& Map() const { return *map_; }

  /// With these bytes and no edits, the result is the same under any model of GrabCut.
  const std::string& Store();

  /// Of the visible objects.
  LabelSurfaces Surfaces(LabelSettings form, const Progress& progress = {});

  /// About the last edit, if it has found nothing to do.
  const Note& Remark() const { return remark_; }

  /// Of the cuts since the last call of this.
  ExecutionReport TakeReport() { return std::exchange(cutter_.report, {}); }

private:
  void Restart(const std::string& stored);
  void Apply(const editing::Edit& edit, const Progress& progress);
  void CheckMemory(const Region& region, std::size_t bytesPerVoxel) const;
  labels::Runs RunsOf(const Region& slab, const labels::LabelChoice& choice);

  ExecutionOptions options_;
  Volume scan_;
  Geometry geometry_;
  std::optional<editing::GivenLabels> start_;
  std::unique_ptr<editing::ObjectMap> map_;
  std::string stored_, done_; // What the map follows from.
  int doneCount_ = 0;
  std::string packed_; // Of the map as it is, or empty.
  Note remark_;
  editing::Cutter cutter_;
  LabelMesher mesher_;

  /// The runs that were last meshed. Only slices that have changed since are read again.
  struct Encoded
  {
    Region slab;
    std::set<std::int64_t> visible;
    std::unique_ptr<labels::Encoder> encoder;
  } encoded_;
};

/// JSON with a row for each object, if there is a map, and with these two texts.
std::string TableOf(
  const editing::ObjectMap* map, const std::string& note, const std::string& error);

/// Bytes if every label fits in one, and else 16 bits.
struct PaintedLabels
{
  Block values;
  ScalarType type;
  Ranges ranges;
};

PaintedLabels PaintLabels(const editing::ObjectMap& map);

}
