// The whole job of meshing a label map: smooth surfaces that share their walls, each label's own
// closed surface, and a report. Every front end comes here.
#pragma once

#include "Core/Engines.h"
#include "Isosurface/Request.h"
#include "LabelSurfaces/Encoder.h"
#include "LabelSurfaces/LabelReport.h"
#include "Mesh/Simplify/Simplifier.h"

namespace voxelcut
{

namespace labels
{
class Engine;
}

struct LabelSettings
{
  labels::LabelChoice choice;
  double smoothing = 1;
  double speckVolume = 0; ///< In world units.
  bool improve = false;   ///< Smooths less wherever a sliver would be left.
  SimplifyLimits limits;  ///< With any, the walls are simplified.
  LabelTable table;
  bool split = false;    ///< Also gives each label's own surface.
  bool report = false;   ///< Measures and checks each label, and the whole.
  bool porosity = false; ///< For that report, with every label as solid.

  /// The mesh's form, as in IsosurfaceRequest. It can have normals, sides, colours and offsets.
  AttributeSet attributes = { Attribute::Normals };
  Precision precision = Precision::Automatic;
  bool wideIds = false;
  Residence residence = Residence::Host;
  bool ranges = false;

  /// Fills the table from a scan's own for that component, and from a file if one is named. Returns
  /// a warning if the scan has segments in other layers. Throws FileError.
  Note NameLabels(std::map<int, LabelTable> layers, int component, const std::string& file);

  /// Throws InvalidInput.
  void CheckNumbers() const;

  /// The same, also for the place. Returns whether the points need double precision.
  bool Check(const Index3& size, const Geometry& geometry) const;
};

struct LabelSurfaces
{
  Mesh mesh; ///< Each wall once. It faces from the lower label to the higher, or to the background.
  std::vector<Label> labels;
  std::vector<Mesh> parts; ///< For each label, if the settings split.
  std::vector<LabelReport> reports;
  MeshReport whole;
  std::optional<SimplifyFigures> simplified;
  Note warning; ///< For a chosen label that is not there, or for no surface at all.
  ExecutionReport execution;
};

class LabelMesher
{
public:
  LabelMesher();
  ~LabelMesher();
  LabelMesher(const LabelMesher&) = delete;
  LabelMesher& operator=(const LabelMesher&) = delete;

  /// It runs on one GPU, the first.
  void SetOptions(ExecutionOptions options);

  /// Throws the types in Core/Errors.h, and is usable again afterwards.
  LabelSurfaces Run(const Volume& volume, const Geometry& geometry, const LabelSettings& settings,
    const Progress& progress = {});

  /// For a map that an Encoder has taken in, with the settings' choice. An `engine` that is given
  /// makes the walls, whatever the options.
  LabelSurfaces Run(labels::Runs runs, const Geometry& geometry, const LabelSettings& settings,
    const Progress& progress = {}, labels::Engine* engine = nullptr);

private:
  void Simplify(LabelSurfaces& surfaces, const LabelSettings& settings, const Progress& progress);

  Engines<labels::Engine> engines_;
};

}
