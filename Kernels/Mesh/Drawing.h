// Writes a mesh's arrays into OpenGL's buffers in the form that a shader reads: from main memory on
// the host's threads, or within a GPU, where nothing crosses the bus.
#pragma once

#include "Core/Geometry.h"
#include "Core/Threads.h"

#include <variant>
#include <vector>

namespace voxelcut
{

/// Vectors of three reals become (vector - shift) * scale, as floats.
struct AsVectors
{
  Vector3 shift{};
  Vector3 scale{ 1, 1, 1 };

  bool operator==(const AsVectors& other) const
  {
    return shift == other.shift && scale == other.scale;
  }
};

/// Triangles become 32-bit ids: their three corners, or the six ends of their sides.
struct AsIndices
{
  bool sides = false;

  bool operator==(const AsIndices& other) const { return sides == other.sides; }
};

/// Values become two floats each: their column and row in the texture of a colour map.
struct AsColourCoordinates
{
  int component = 0; ///< -1 for the tuple's length.
  double value = 0;  ///< One value,
  double column = 0; ///< its column,
  double slope = 0;  ///< and the columns for each unit of value.
  float row = 0;
  float nanColumn = 0;
  float nanRow = 0;

  bool operator==(const AsColourCoordinates& other) const
  {
    return component == other.component && value == other.value && column == other.column &&
      slope == other.slope;
  }
};

/// Tuples of whole 32-bit words, such as colours, are copied, each so many times in a row. Three
/// bytes become an opaque colour.
struct AsCopies
{
  int copies = 1;

  bool operator==(const AsCopies& other) const { return copies == other.copies; }
};

using DrawnForm = std::variant<AsVectors, AsIndices, AsColourCoordinates, AsCopies>;

/// One array, and the form to give it. A triangle is one tuple of three ids.
struct DrawnArray
{
  const void* values;
  ScalarType type;
  int components;
  std::size_t tuples;
  DrawnForm form;
};

/// The size of the array in its form.
std::size_t DrawnBytes(const DrawnArray& array);

/// From main memory to main memory.
void WriteDrawn(const DrawnArray& array, void* target, const Threads& threads);

/// OpenGL buffers of one context, lent to the GPU that draws them. That context must be current in
/// every call, and for the destructor.
class SharedBuffers
{
public:
  struct Transfer
  {
    DrawnArray array; ///< In the GPU's memory.
    unsigned buffer;  ///< OpenGL's name of a buffer that is large enough.
  };

  /// Null unless the current OpenGL context draws on this GPU.
  static std::unique_ptr<SharedBuffers> On(int device);

  virtual ~SharedBuffers() = default;

  /// The arrays may be freed once this returns. Throws DeviceError.
  virtual void Write(const std::vector<Transfer>& transfers) = 0;

  /// To be called before a buffer is resized or deleted.
  virtual void Forget(unsigned buffer) = 0;
};

}
