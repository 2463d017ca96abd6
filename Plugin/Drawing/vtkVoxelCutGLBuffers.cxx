#include "vtkVoxelCutGLBuffers.h"

#if __has_include(<vtk_glad.h>)
#include <vtk_glad.h>
#else
#include <vtk_glew.h>
#endif

#include <vtkDataArray.h>
#include <vtkOpenGLBufferObject.h>

namespace
{

/// Binding here leaves VTK's vertex arrays alone.
constexpr GLenum Target = GL_COPY_WRITE_BUFFER;

class Binding
{
public:
  explicit Binding(GLuint buffer) { glBindBuffer(Target, buffer); }
  ~Binding() { glBindBuffer(Target, 0); }
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
};

bool RanOutOfMemory()
{
  bool ranOut = false;
  // OpenGL has a flag for each kind of error, and a lost context reports one for ever.
  for (int flag = 0; flag < 8; ++flag)
  {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR)
    {
      break;
    }
    ranOut = ranOut || error == GL_OUT_OF_MEMORY;
  }
  return ranOut;
}

std::runtime_error NoRoomFor(std::size_t bytes)
{
  return std::runtime_error(voxelcut::Message(
    "The graphics card has no room for another ", voxelcut::Mebibytes(bytes), " MiB."));
}

void WriteFromHost(GLuint buffer, const vtkVoxelCut::BufferWriter::Content& content)
{
  const std::size_t bytes = vtkVoxelCut::BufferWriter::BytesOf(content);
  const Binding binding(buffer);
  void* target = glMapBufferRange(
    Target, 0, static_cast<GLsizeiptr>(bytes), GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
  if (target)
  {
    vtkVoxelCut::BufferWriter::WriteOnHost(content, target);
    glUnmapBuffer(Target);
  }
  if (RanOutOfMemory() || !target)
  {
    throw NoRoomFor(bytes);
  }
}

}

bool vtkVoxelCutGLBuffers::Resize(unsigned buffer, std::size_t bytes)
{
  this->Writer.Forget(buffer);
  const Binding binding(buffer);
  glBufferData(Target, static_cast<GLsizeiptr>(bytes), nullptr, GL_STATIC_DRAW);
  return !RanOutOfMemory();
}

void vtkVoxelCutGLBuffers::Reserve(unsigned buffer, std::size_t bytes)
{
  State& state = this->States[buffer];
  if (bytes <= state.Capacity && bytes >= state.Capacity / 4)
  {
    return;
  }
  // With room to spare, the next isovalue's surface needs no new buffer.
  for (const std::size_t capacity : { bytes + bytes / 4, bytes })
  {
    if (this->Resize(buffer, capacity))
    {
      state.Capacity = capacity;
      return;
    }
  }
  throw NoRoomFor(bytes);
}

void vtkVoxelCutGLBuffers::Update(const Contents& contents)
{
  std::map<unsigned, State> unused = std::exchange(this->States, {});
  for (const auto& [object, content] : contents)
  {
    this->States.insert(unused.extract(object->GetHandle()));
  }
  for (const auto& [buffer, state] : unused)
  {
    this->Resize(buffer, 0);
  }

  std::map<unsigned, vtkVoxelCut::BufferWriter::Content> stale;
  for (const auto& [object, content] : contents)
  {
    const unsigned buffer = object->GetHandle();
    const State& state = this->States[buffer];
    if (state.ArrayTime != content.Array->GetMTime() || !(state.Form == content.Form))
    {
      this->Reserve(buffer, vtkVoxelCut::BufferWriter::BytesOf(content));
      stale.emplace(buffer, content);
    }
  }
  auto onHost = stale;
  this->Writer.WriteOnDevice(onHost);
  for (const auto& [buffer, content] : stale)
  {
    State& state = this->States[buffer];
    state.FromDevice = onHost.count(buffer) == 0;
    if (!state.FromDevice)
    {
      this->Writer.Forget(buffer);
      WriteFromHost(buffer, content);
    }
    state.ArrayTime = content.Array->GetMTime();
    state.Form = content.Form;
  }
}

bool vtkVoxelCutGLBuffers::CameFromDevice(vtkOpenGLBufferObject* buffer) const
{
  const auto state = this->States.find(buffer->GetHandle());
  return state != this->States.end() && state->second.FromDevice;
}

void vtkVoxelCutGLBuffers::Release()
{
  this->Update({});
  this->Writer = {};
}
