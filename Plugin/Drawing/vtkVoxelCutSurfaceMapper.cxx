#include "vtkVoxelCutSurfaceMapper.h"

#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLIndexBufferObject.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLTexture.h>
#include <vtkOpenGLVertexBufferObject.h>
#include <vtkOpenGLVertexBufferObjectGroup.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkScalarsToColors.h>
#include <vtkTextureObject.h>
#include <vtkTransform.h>
#include <vtkUnsignedCharArray.h>

#include <climits>

/// One whose layout can be stated without uploading an array.
class vtkVoxelCutSurfaceMapper::VertexBuffer : public vtkOpenGLVertexBufferObject
{
public:
  static VertexBuffer* New() { VTK_STANDARD_NEW_BODY(VertexBuffer); }

  void SetLayout(vtkIdType tuples, int vtkType, int components)
  {
    this->GenerateBuffer(ArrayBuffer);
    this->SetDataType(vtkType);
    this->NumberOfTuples = static_cast<unsigned>(tuples);
    this->NumberOfComponents = components;
    this->Stride = components * this->DataTypeSize;
  }
};

/// A group that takes such buffers as they are.
class vtkVoxelCutSurfaceMapper::VertexBuffers : public vtkOpenGLVertexBufferObjectGroup
{
public:
  static VertexBuffers* New() { VTK_STANDARD_NEW_BODY(VertexBuffers); }

  void Add(const std::string& name, VertexBuffer* buffer)
  {
    buffer->Register(this);
    this->UsedVBOs[name] = buffer;
    this->Modified();
  }
};

vtkStandardNewMacro(vtkVoxelCutSurfaceMapper);

vtkVoxelCutSurfaceMapper::vtkVoxelCutSurfaceMapper()
{
  this->VBOs->Delete();
  this->VBOs = VertexBuffers::New();
  // The input is never a pipeline that needs updating.
  this->Static = 1;
}

vtkVoxelCutSurfaceMapper::~vtkVoxelCutSurfaceMapper()
{
  // The base's destructor would no longer reach ours.
  this->vtkVoxelCutSurfaceMapper::ReleaseGraphicsResources(this->Window);
}

bool vtkVoxelCutSurfaceMapper::CanDraw(vtkPolyData* surface)
{
  if (!vtkVoxelCut::IsOurSurface(surface))
  {
    return false;
  }
  vtkPointData* arrays = surface->GetPointData();
  vtkDataArray* normals = arrays->GetNormals();
  const bool realNormals = vtkVoxelCut::IsDrawable(normals) &&
    (normals->GetDataType() == VTK_FLOAT || normals->GetDataType() == VTK_DOUBLE);
  return (!normals || realNormals) && !arrays->GetTCoords() && !arrays->GetTangents() &&
    !arrays->GetAttribute(vtkDataSetAttributes::EDGEFLAG) && !surface->GetCellData()->GetNormals();
}

bool vtkVoxelCutSurfaceMapper::HasBuffersFor(vtkPolyData* surface) const
{
  return surface && surface->GetMeshMTime() == this->BuiltMesh;
}

bool vtkVoxelCutSurfaceMapper::DrewFromDevice()
{
  return this->Buffers.CameFromDevice(this->Primitives[PrimitiveTris].IBO);
}

void vtkVoxelCutSurfaceMapper::ReleaseGraphicsResources(vtkWindow* window)
{
  if (vtkOpenGLRenderWindow* owner = std::exchange(this->Window, nullptr))
  {
    owner->PushContext();
    this->Buffers.Release();
    this->VBOs->ClearAllVBOs();
    this->Inputs.clear();
    owner->PopContext();
  }
  this->Superclass::ReleaseGraphicsResources(window);
}

void vtkVoxelCutSurfaceMapper::ComputeBounds()
{
  this->GetInput()->GetPoints()->GetBounds(this->Bounds);
}

vtkVoxelCutSurfaceMapper::VertexBuffer* vtkVoxelCutSurfaceMapper::Bind(
  const std::string& name, int vtkType, int components)
{
  vtkSmartPointer<VertexBuffer>& buffer = this->Inputs[name];
  buffer = buffer ? buffer : vtkSmartPointer<VertexBuffer>::New();
  buffer->SetLayout(this->CurrentInput->GetNumberOfPoints(), vtkType, components);
  static_cast<VertexBuffers*>(this->VBOs)->Add(name, buffer);
  return buffer;
}

void vtkVoxelCutSurfaceMapper::AddPoints(Contents& contents)
{
  vtkDataArray* points = this->CurrentInput->GetPoints()->GetData();
  VertexBuffer* buffer = this->Bind("vertexMC", VTK_FLOAT, 3);
  // Around the origin, floats are precise enough for a surface that lies far from it.
  buffer->SetCoordShiftAndScaleMethod(
    static_cast<decltype(buffer->GetCoordShiftAndScaleMethod())>(this->ShiftScaleMethod));
  buffer->UpdateShiftScale(points);
  voxelcut::AsVectors form;
  if (buffer->GetCoordShiftAndScaleEnabled())
  {
    const std::vector<double>& shift = buffer->GetShift();
    const std::vector<double>& scale = buffer->GetScale();
    form = { { shift[0], shift[1], shift[2] }, { scale[0], scale[1], scale[2] } };
    this->VBOInverseTransform->Identity();
    this->VBOInverseTransform->Translate(shift.data());
    this->VBOInverseTransform->Scale(1 / scale[0], 1 / scale[1], 1 / scale[2]);
    this->VBOInverseTransform->GetTranspose(this->VBOShiftScale);
  }
  contents[buffer] = { points, form };
}

void vtkVoxelCutSurfaceMapper::AddTriangles(int representation, Contents& contents)
{
  const bool sides = representation == VTK_WIREFRAME;
  vtkDataArray* ids = this->CurrentInput->GetPolys()->GetConnectivityArray();
  vtkOpenGLIndexBufferObject* buffer = this->Primitives[PrimitiveTris].IBO;
  buffer->GenerateBuffer(vtkOpenGLBufferObject::ElementArrayBuffer);
  buffer->IndexCount = ids->GetNumberOfValues() * (sides ? 2 : 1);
  if (buffer->IndexCount > INT_MAX)
  {
    throw std::runtime_error(voxelcut::Message(
      "OpenGL draws at most ", INT_MAX / (sides ? 6 : 3), " at once in this representation."));
  }
  contents[buffer] = { ids, voxelcut::AsIndices{ sides } };
}

std::optional<voxelcut::AsColourCoordinates> vtkVoxelCutSurfaceMapper::ProbeColourMap(
  vtkDataArray* scalars)
{
  vtkScalarsToColors* map = this->GetLookupTable();
  map->Build();
  const double low = map->GetRange()[0];
  const double high = map->GetRange()[1];
  if (!vtkVoxelCut::IsDrawable(scalars) || scalars->GetLookupTable() || map->UsingLogScale() ||
    !std::isnormal(high - low) || !this->CanUseTextureMapForColoring(this->CurrentInput))
  {
    return std::nullopt;
  }
  const int components = scalars->GetNumberOfComponents();
  const int chosen = map->GetVectorComponent();
  const bool isLength = chosen < 0 || chosen >= components ||
    (components > 1 && map->GetVectorMode() == vtkScalarsToColors::MAGNITUDE);

  // Where VTK puts two values gives the line for all others.
  const double first = isLength ? std::max(low, 0.0) : low;
  const double values[3] = { first, first + (high - low), std::nan("") };
  vtkNew<vtkDoubleArray> probes;
  probes->SetNumberOfComponents(components);
  probes->SetNumberOfTuples(3);
  probes->Fill(0);
  for (int i = 0; i < 3; ++i)
  {
    probes->SetComponent(i, isLength ? 0 : chosen, values[i]);
  }
  this->MapScalarsToTexture(probes, 1);
  const float* found = this->ColorCoordinates->GetPointer(0);
  return voxelcut::AsColourCoordinates{ isLength ? -1 : chosen, first, found[0],
    (double{ found[2] } - found[0]) / (high - low), found[1], found[4], found[5] };
}

void vtkVoxelCutSurfaceMapper::AddColours(int representation, Contents& contents)
{
  int onCells = 0;
  vtkDataArray* scalars = this->ScalarVisibility
    ? GetScalars(this->CurrentInput, this->ScalarMode, this->ArrayAccessMode, this->ArrayId,
        this->ArrayName, onCells)
    : nullptr;
  // VTK would add the opacity to such colours one by one.
  const bool areColours = vtkVoxelCut::IsDrawable(scalars) &&
    scalars->GetDataType() == VTK_UNSIGNED_CHAR && scalars->GetNumberOfComponents() == 3 &&
    this->ColorMode != VTK_COLOR_MODE_MAP_SCALARS;
  const auto coordinates = scalars && !areColours ? this->ProbeColourMap(scalars) : std::nullopt;
  if (areColours)
  {
    this->ClearColorArrays();
  }
  else if (!coordinates)
  {
    this->MapScalars(this->CurrentInput, 1, onCells);
  }
  vtkDataArray* colours = areColours ? scalars : this->Colors;
  this->HaveCellScalars = colours && onCells != 0;
  if (this->ColorTextureMap)
  {
    if (!this->InternalColorTexture)
    {
      this->InternalColorTexture = vtkOpenGLTexture::New();
      this->InternalColorTexture->RepeatOff();
    }
    this->InternalColorTexture->SetInputData(this->ColorTextureMap);
    using Content = Contents::mapped_type;
    contents[this->Bind(this->GetTextureCoordinateName("colortexture"), VTK_FLOAT, 2)] = coordinates
      ? Content{ scalars, *coordinates }
      : Content{ this->ColorCoordinates, voxelcut::AsCopies{} };
  }
  else if (this->HaveCellScalars)
  {
    if (!this->CellScalarTexture)
    {
      this->CellScalarTexture = vtkTextureObject::New();
      this->CellScalarBuffer = vtkOpenGLBufferObject::New();
    }
    this->CellScalarBuffer->GenerateBuffer(vtkOpenGLBufferObject::TextureBuffer);
    // The shader looks a colour up for each point, side or triangle that it draws.
    contents[this->CellScalarBuffer] = { colours,
      voxelcut::AsCopies{ representation == VTK_SURFACE ? 1 : 3 } };
  }
  else if (colours)
  {
    contents[this->Bind("scalarColor", VTK_UNSIGNED_CHAR, 4)] = { colours, voxelcut::AsCopies{} };
  }
}

void vtkVoxelCutSurfaceMapper::BuildBufferObjects(vtkRenderer* renderer, vtkActor* actor)
{
  this->Window = static_cast<vtkOpenGLRenderWindow*>(renderer->GetRenderWindow());
  vtkProperty* look = actor->GetProperty();
  this->VBOs->ClearAllVBOs();
  this->HaveCellNormals = false;
  try
  {
    Contents contents;
    this->AddPoints(contents);
    this->AddTriangles(look->GetRepresentation(), contents);
    this->AddColours(look->GetRepresentation(), contents);
    if (vtkDataArray* normals = this->CurrentInput->GetPointData()->GetNormals();
        normals && look->GetInterpolation() != VTK_FLAT)
    {
      contents[this->Bind("normalMC", VTK_FLOAT, 3)] = { normals, voxelcut::AsVectors{} };
    }
    this->Buffers.Update(contents);
    if (this->HaveCellScalars)
    {
      const std::size_t bytes =
        vtkVoxelCut::BufferWriter::BytesOf(contents[this->CellScalarBuffer]);
      this->CellScalarTexture->SetContext(this->Window);
      this->CellScalarTexture->CreateTextureBuffer(
        static_cast<unsigned>(bytes / 4), 4, VTK_UNSIGNED_CHAR, this->CellScalarBuffer);
    }
  }
  catch (const std::exception& error)
  {
    this->Primitives[PrimitiveTris].IBO->IndexCount = 0;
    this->HaveCellScalars = false;
    this->Buffers.Release();
    vtkErrorMacro("The surface of "
      << this->CurrentInput->GetNumberOfCells() << " triangles cannot be drawn. " << error.what()
      << " Take the noise out with GPU Median, or crop the volume. The surface itself is whole, "
         "and can be saved.");
  }
  this->BuiltMesh = this->CurrentInput->GetMeshMTime();
  this->VBOBuildTime.Modified();
}
