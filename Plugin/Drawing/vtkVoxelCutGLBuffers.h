// Keeps OpenGL's buffers from one surface to the next, and fills those that are out of date.
#ifndef vtkVoxelCutGLBuffers_h
#define vtkVoxelCutGLBuffers_h

#include "Conversion/vtkVoxelCutDrawing.h"

#include <vtkType.h>

class vtkOpenGLBufferObject;

/// Its OpenGL context must be current in every call, and Release must be the last.
class vtkVoxelCutGLBuffers
{
public:
  /// The buffers must have been generated.
  using Contents = std::map<vtkOpenGLBufferObject*, vtkVoxelCut::BufferWriter::Content>;

  /// Empties the buffers that are no longer listed. Throws OutOfMemory.
  void Update(const Contents& contents);

  /// Whether a buffer was filled within the GPU, and not from main memory.
  bool CameFromDevice(vtkOpenGLBufferObject* buffer) const;

  /// Gives all memory back. The buffers can then be deleted.
  void Release();

private:
  struct State
  {
    std::size_t Capacity = 0;
    vtkMTimeType ArrayTime = 0; // No two arrays have the same.
    voxelcut::DrawnForm Form;
    bool FromDevice = false;
  };

  void Reserve(unsigned buffer, std::size_t bytes);
  bool Resize(unsigned buffer, std::size_t bytes);

  std::map<unsigned, State> States; // By OpenGL's name.
  vtkVoxelCut::BufferWriter Writer;
};

#endif
