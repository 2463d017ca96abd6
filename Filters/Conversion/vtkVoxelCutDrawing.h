// What the plugin's mapper needs of the filters. It cannot call the kernels itself, because this
// library's copy of CUDA's runtime is private to it.
#ifndef vtkVoxelCutDrawing_h
#define vtkVoxelCutDrawing_h

#include "vtkVoxelCutFiltersModule.h"

#include "Mesh/Drawing.h"

#include <map>

class vtkDataArray;
class vtkPolyData;

namespace vtkVoxelCut
{

/// Whether the cells are the triangles of one of our filters, unchanged, and the points are theirs.
VTKVOXELCUTFILTERS_EXPORT bool IsOurSurface(vtkPolyData* surface);

/// Whether the array holds numbers side by side, as BufferWriter needs.
VTKVOXELCUTFILTERS_EXPORT bool IsDrawable(vtkDataArray* array);

/// Fills the buffers of one OpenGL context, which must be current in every call, and for the
/// destructor.
class VTKVOXELCUTFILTERS_EXPORT BufferWriter
{
public:
  struct Content
  {
    vtkDataArray* Array;
    voxelcut::DrawnForm Form;
  };

  static std::size_t BytesOf(const Content& content);

  /// Into a buffer that is mapped to main memory.
  static void WriteOnHost(const Content& content, void* target);

  /// Writes the arrays that have a copy on the GPU that draws, and takes them off the list. The
  /// keys are OpenGL's names of the buffers.
  void WriteOnDevice(std::map<unsigned, Content>& contents);

  /// To be called before a buffer is resized or deleted.
  void Forget(unsigned buffer);

private:
  int Device = voxelcut::OnHost;
  std::unique_ptr<voxelcut::SharedBuffers> Shared; // Null if that device does not draw.
};

}

#endif
