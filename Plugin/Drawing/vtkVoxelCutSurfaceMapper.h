// Draws one of our surfaces with VTK's own shaders, from buffers that it fills in its own way.
//
// VTK's mapper scans the cells for their bounds, copies them into a list of indices, and converts
// the points and colours one by one. Here each array goes to its buffer in one parallel pass, which
// runs on the GPU if the surface is still there.
#ifndef vtkVoxelCutSurfaceMapper_h
#define vtkVoxelCutSurfaceMapper_h

#include "vtkVoxelCutGLBuffers.h"

#include <vtkOpenGLPolyDataMapper.h>

#include <optional>

class vtkOpenGLRenderWindow;

class vtkVoxelCutSurfaceMapper : public vtkOpenGLPolyDataMapper
{
public:
  static vtkVoxelCutSurfaceMapper* New();
  vtkTypeMacro(vtkVoxelCutSurfaceMapper, vtkOpenGLPolyDataMapper);

  /// Whether the surface is ours, and has no array that only VTK's mapper draws.
  static bool CanDraw(vtkPolyData* surface);

  /// Whether the buffers were filled from this surface, which may be null.
  bool HasBuffersFor(vtkPolyData* surface) const;

  /// Whether the last surface reached the buffers without leaving the GPU.
  bool DrewFromDevice();

  void ReleaseGraphicsResources(vtkWindow* window) override;

protected:
  vtkVoxelCutSurfaceMapper();
  ~vtkVoxelCutSurfaceMapper() override;

  void ComputeBounds() override;
  void BuildBufferObjects(vtkRenderer* renderer, vtkActor* actor) override;

private:
  class VertexBuffer;
  class VertexBuffers;
  using Contents = vtkVoxelCutGLBuffers::Contents;

  /// The buffer for one of the shader's inputs.
  VertexBuffer* Bind(const std::string& name, int vtkType, int components);

  // Each lists the buffers that it needs, with what belongs in them.
  void AddPoints(Contents& contents);
  void AddTriangles(int representation, Contents& contents);
  void AddColours(int representation, Contents& contents);

  /// Makes the colour map's texture. Null where the values' way into it is not linear.
  std::optional<voxelcut::AsColourCoordinates> ProbeColourMap(vtkDataArray* scalars);

  /// Whose context has the buffers, or null. It has us release them before it goes.
  vtkOpenGLRenderWindow* Window = nullptr;
  std::map<std::string, vtkSmartPointer<VertexBuffer>> Inputs; // By their name in the shader.
  vtkVoxelCutGLBuffers Buffers;
  vtkMTimeType BuiltMesh = 0;
};

#endif
