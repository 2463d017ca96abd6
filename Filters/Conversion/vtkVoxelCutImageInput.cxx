#include "Conversion/vtkVoxelCutImageInput.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Core/Boxes.h"

#include <vtkAlgorithm.h>
#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkPointData.h>

#include <algorithm>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::InvalidInput;
using voxelcut::Message;

std::string Describe(vtkAbstractArray* array)
{
  return array->GetName() ? Message("\"", array->GetName(), "\"") : "(unnamed)";
}

/// ParaView puts a vtkPVPostFilter before every filter, which makes a new shallow copy on every
/// update. The time that says whether the samples changed is that of the image it copies.
vtkImageData* LastingImage(vtkAlgorithm* filter, int port, vtkImageData* image)
{
  vtkAlgorithm* producer =
    port < filter->GetNumberOfInputPorts() ? filter->GetInputAlgorithm(port, 0) : nullptr;
  vtkImageData* original = producer && producer->IsA("vtkPVPostFilter")
    ? vtkImageData::SafeDownCast(producer->GetInputDataObject(0, 0))
    : nullptr;
  return original ? original : image;
}

int PlaceOfScalars(vtkImageData* image)
{
  return image->GetPointData()->GetScalars() ? vtkDataObject::FIELD_ASSOCIATION_POINTS
                                             : vtkDataObject::FIELD_ASSOCIATION_CELLS;
}

InvalidInput MissingArray(const std::string& wanted, vtkImageData* image)
{
  std::string present;
  for (const int association : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    vtkDataSetAttributes* arrays = image->GetAttributes(association);
    for (int i = 0; i < arrays->GetNumberOfArrays(); ++i)
    {
      present += Message(present.empty() ? "" : ", ", Describe(arrays->GetAbstractArray(i)),
        association == vtkDataObject::POINT ? " on points" : " on cells");
    }
  }
  if (present.empty())
  {
    return InvalidInput("The input has no point or cell array. Give it scalars to work on.");
  }
  return InvalidInput(Message("The input has no ",
    wanted.empty() ? "active scalar array" : Message("array \"", wanted, "\" where it was sought"),
    ". Choose one with SetInputArrayToProcess: ", present, "."));
}

}

voxelcut::Region Samples::Region() const
{
  const voxelcut::Region points = voxelcut::ToRegion(this->Image->GetExtent());
  return this->OnCells ? CellsOf(points) : points;
}

Samples ScalarsOf(vtkAlgorithm* filter, vtkImageData* image)
{
  const int place = PlaceOfScalars(image);
  return CheckedSamples(filter, 0, image, image->GetAttributes(place)->GetScalars(), place);
}

Samples CheckedSamples(vtkAlgorithm* filter, int port, vtkImageData* image, vtkAbstractArray* array,
  int association, unsigned char hidingCells)
{
  if (IsEmpty(voxelcut::ToRegion(image->GetExtent())))
  {
    throw InvalidInput("The input image is empty. Check that its file exists and was read whole.");
  }
  const char* name = filter->GetInputArrayInformation(0)->Get(vtkDataObject::FIELD_NAME());
  if (!array && name && !*name)
  {
    // ParaView leaves the name empty when a script adds a filter to a source that has not run.
    association = PlaceOfScalars(image);
    array = image->GetAttributes(association)->GetScalars();
  }
  if (!array)
  {
    throw MissingArray(name ? name : "", image);
  }
  const bool onCells = association == vtkDataObject::FIELD_ASSOCIATION_CELLS;
  vtkDataArray* data = vtkDataArray::SafeDownCast(array);
  if (!data || !(onCells || association == vtkDataObject::FIELD_ASSOCIATION_POINTS))
  {
    throw InvalidInput(Message(
      "The array ", Describe(array), " is not numbers on points or cells. Choose another array."));
  }
  // People write through a pointer, and then call Modified() on the array, the image or the filter.
  // The filter's own time leaves out its isovalues and seeds.
  const vtkMTimeType filterTime = filter->vtkObject::GetMTime();
  // The image's own time, without that of its arrays, tells apart blocks that share those.
  vtkImageData* lasting = LastingImage(filter, port, image);
  Samples samples = { image, data, onCells,
    { std::max({ data->GetMTime(), lasting->GetMTime(), filterTime }),
      lasting->vtkObject::GetMTime() },
    FindBlanking(image, hidingCells) };
  if (const std::size_t count = voxelcut::VoxelCount(samples.Region().Size());
      static_cast<std::size_t>(data->GetNumberOfTuples()) != count)
  {
    throw InvalidInput(Message("The array ", Describe(data), " has ", data->GetNumberOfTuples(),
      " tuples, but the image has ", count, onCells ? " cells" : " points",
      ". Correct the image's extent, or the array."));
  }
  return samples;
}

void ImageInput::Set(const Samples& samples, int component)
{
  vtkDataArray* data = samples.Array;
  const int components = data->GetNumberOfComponents();
  if (component < 0 || component >= components)
  {
    throw InvalidInput(Message("There is no component ", component, ": the array ", Describe(data),
                         " has ", components, components == 1 ? " component." : " components."),
      { { "set ", voxelcut::Setting::ArrayComponent, Message(" from 0 to ", components - 1) } });
  }
  vtkImageData* image = samples.Image;
  const voxelcut::Region points = voxelcut::ToRegion(image->GetExtent());
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const bool centred = samples.OnCells && points.last[axis] > points.first[axis];
    this->Geometry.firstIndex[axis] = points.first[axis] + (centred ? 0.5 : 0);
  }
  image->GetOrigin(this->Geometry.origin.data());
  image->GetSpacing(this->Geometry.spacing.data());
  std::copy_n(image->GetDirectionMatrix()->GetData(), 9, this->Geometry.direction.begin());

  voxelcut::Volume volume;
  volume.size = samples.Region().Size();
  volume.revision = samples.Revision;
  if (volume.revision != this->Volume.revision || volume.size != this->Volume.size)
  {
    this->Volume = {};
    this->Converted = nullptr;
    this->Blanks = voxelcut::Mask();
  }
  if (!Values(data))
  {
    this->Converted = this->Converted ? this->Converted : Contiguous(data);
    data = this->Converted;
  }
  if (samples.Blanks.Any())
  {
    if (this->Blanks.empty())
    {
      this->Blanks = FindBlanks(image, samples.OnCells, samples.Blanks);
    }
    volume.blanks = this->Blanks.data();
  }
  this->VTKType = data->GetDataType();
  volume.type = ToScalarType(this->VTKType);
  volume.stride = components;
  volume.data = static_cast<const char*>(Values(data)) + component * SizeOf(volume.type);
  this->Volume = volume;
}

}
