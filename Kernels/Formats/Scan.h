// A volume on disk, of any format, that is read a part at a time.
#pragma once

#include "Core/Geometry.h"
#include "Core/GreyLevels.h"
#include "Core/Grid.h"
#include "Core/Ranges.h"
#include "Formats/LabelTable.h"
#include "Formats/Provenance.h"

namespace voxelcut
{

struct ScanLayout
{
  ScalarType type = ScalarType::UInt8;
  Index3 size{ 1, 1, 1 };
  int components = 1;
  int timeSteps = 1;
  double timeInterval = 1;
  Geometry geometry; ///< In LPS and millimetres.
  /// False along an axis whose spacing the file does not give.
  std::array<bool, 3> hasSpacing{ true, true, true };
  bool isPatient = false; ///< Whether the file says where left, back and head are.
  /// False if the file says that the components are something else.
  bool mayBeColour = true;
  Padding padding;
  Provenance provenance;
  std::map<int, LabelTable> labels; ///< For the components of a segmentation that names them.
  std::vector<Note> notes;          ///< What was assumed or left out.
  std::vector<std::string> remarks; ///< How the stored numbers became the samples.
  /// Names something that the file holds beside its samples, and that no writer here would keep.
  std::string extra;

  /// Otherwise lengths are in voxels.
  bool HasUnit() const { return hasSpacing[0] && hasSpacing[1]; }

  std::size_t VoxelBytes() const { return components * SizeOf(type); }
  std::size_t SliceBytes() const { return VoxelBytes() * size[0] * size[1]; }
  /// Of one time step.
  std::size_t ValueCount() const { return VoxelCount(size) * components; }

  /// Of each time step.
  std::vector<double> Times() const;
};

/// How to read a file without a header.
struct RawFormat
{
  Index3 size{}; ///< All zero if the file has a header.
  ScalarType type = ScalarType::UInt8;
  bool bigEndian = false;
  std::uint64_t headerBytes = 0;
};

/// One of the DICOM series in a folder.
struct SeriesSummary
{
  std::string key; ///< Its number, with a suffix if several have that.
  std::string description;
  std::string modality;
  Index3 size{};
  int timeSteps = 1;
  std::array<double, 3> spacing{};

  /// All of that on a line, which starts with the key and a colon.
  std::string Text() const;
};

struct ScanOptions
{
  std::array<double, 3> spacing{}; ///< In millimetres. Zero leaves an axis to the file.
  RawFormat raw;
  /// Whether the time steps or components of a single slice are slices.
  bool asSlices = false;
  /// A series' key, whole text, description or UID. A folder with several needs one.
  std::string series = {};
  /// Unless this is set: then the longest is read, with a note.
  bool mayChooseSeries = false;
  /// Gets the series that there are, the default one first, also if opening then fails.
  std::vector<SeriesSummary>* offered = nullptr;
};

/// Serves one caller at a time.
class Scan
{
public:
  virtual ~Scan() = default;

  const ScanLayout& Layout() const { return layout_; }

  /// Writes a region of one time step, with the components side by side, and decodes no other
  /// slices unless the format demands it. Throws FileError.
  virtual void Read(const Region& region, int time, const Destination& destination,
    const Threads& threads, const Progress& progress) = 0;

  /// What reading has shown to be suspect, or empty.
  virtual std::string Warning() const { return {}; }

  /// Whether the scan is stored in this file, wholly or in part.
  virtual bool Uses(const std::string& path) const = 0;

protected:
  /// For Read: has `readSlice(z, target)` write each whole slice, and keeps the region's part.
  void ReadBySlices(const Region& region, const Destination& destination, const Threads& threads,
    const Progress& progress, const std::function<void(int, std::byte*)>& readSlice) const;

  ScanLayout layout_;

  friend std::unique_ptr<Scan> OpenScan(const std::string& path, const ScanOptions& options);
};

/// Takes a file, a folder of slices, or one of them, and reads only headers. Throws FileError,
/// also if a header claims more than its file can hold or than CheckLayout allows.
std::unique_ptr<Scan> OpenScan(const std::string& path, const ScanOptions& options = {});

/// Files that were picked together: the slices of one scan, or else its time steps.
std::unique_ptr<Scan> OpenScan(const std::vector<std::string>& paths, const ScanOptions& options);

/// Throws OutOfMemory if that is more than the process can have.
std::size_t BytesToRead(const ScanLayout& layout, const Region& region);

/// Applies ScanOptions::spacing, and gives a missing slice distance the size of a pixel.
void SettleSpacing(ScanLayout& layout, const std::array<double, 3>& given);

/// Throws FileError for a geometry that spans no volume, or beyond 2^30 samples along an axis, 2^32
/// bytes in a slice or 2^50 in all.
void CheckLayout(const ScanLayout& layout, const std::string& path);

/// Sets the direction and spacing of one axis from the world vector between its samples.
void SetAxis(Geometry& geometry, std::size_t axis, const std::array<double, 3>& step);

/// For ScanLayout::remarks.
std::string RescalingRemark(double slope, double intercept);

bool IsSameFile(const std::string& a, const std::string& b);

}
