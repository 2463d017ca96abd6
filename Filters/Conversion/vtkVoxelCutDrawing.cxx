#include "Conversion/vtkVoxelCutDrawing.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutDescription.h"

#include <vtkCellArray.h>
#include <vtkPolyData.h>

namespace vtkVoxelCut
{
namespace
{

voxelcut::DrawnArray ToKernels(const BufferWriter::Content& content, const void* values)
{
  vtkDataArray* array = content.Array;
  const int components =
    std::holds_alternative<voxelcut::AsIndices>(content.Form) ? 3 : array->GetNumberOfComponents();
  return { values, ToScalarType(array->GetDataType()), components,
    static_cast<std::size_t>(array->GetNumberOfValues() / components), content.Form };
}

}

bool IsOurSurface(vtkPolyData* surface)
{
  if (!surface || surface->GetNumberOfPoints() == 0)
  {
    return false;
  }
  vtkDataArray* ids = surface->GetPolys()->GetConnectivityArray();
  return DescriptionOf(ids) && DescriptionOf(surface->GetPoints()->GetData()) &&
    ids->GetNumberOfValues() == 3 * surface->GetNumberOfCells();
}

bool IsDrawable(vtkDataArray* array)
{
  return array && Values(array);
}

std::size_t BufferWriter::BytesOf(const Content& content)
{
  return DrawnBytes(ToKernels(content, nullptr));
}

void BufferWriter::WriteOnHost(const Content& content, void* target)
{
  WriteDrawn(ToKernels(content, Values(content.Array)), target, voxelcut::Threads());
}

void BufferWriter::WriteOnDevice(std::map<unsigned, Content>& contents)
{
  try
  {
    std::vector<voxelcut::Block> held;
    std::vector<voxelcut::SharedBuffers::Transfer> transfers;
    for (const auto& [buffer, content] : contents)
    {
      const Description* description = DescriptionOf(content.Array);
      const voxelcut::Block copy = description ? description->OnDevice.lock() : nullptr;
      if (copy && description->Device != this->Device && transfers.empty())
      {
        this->Shared = nullptr;
        this->Device = description->Device;
        this->Shared = voxelcut::SharedBuffers::On(this->Device);
      }
      if (copy && description->Device == this->Device && this->Shared)
      {
        held.push_back(copy);
        transfers.push_back({ ToKernels(content, copy.get()), buffer });
        transfers.back().array.type = description->DeviceType;
      }
    }
    if (!transfers.empty())
    {
      this->Shared->Write(transfers);
    }
    for (const auto& transfer : transfers)
    {
      contents.erase(transfer.buffer);
    }
  }
  catch (const voxelcut::Error&)
  {
    // The host has the same arrays, and the next surface gets another try.
    this->Shared = nullptr;
    this->Device = voxelcut::OnHost;
  }
}

void BufferWriter::Forget(unsigned buffer)
{
  if (this->Shared)
  {
    this->Shared->Forget(buffer);
  }
}

}
