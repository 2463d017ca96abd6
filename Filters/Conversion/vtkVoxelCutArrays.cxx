#include "Conversion/vtkVoxelCutArrays.h"

#include "Conversion/vtkVoxelCutDescription.h"

#include "Core/HostMemory.h"

#include <vtkAOSDataArrayTemplate.h>

#include <cstdlib>
#include <mutex>
#include <unordered_map>

namespace vtkVoxelCut
{
namespace
{

/// VTK's free function gets only the pointer, so the owner of each is looked up here.
struct Owners
{
  std::mutex Mutex;
  std::unordered_map<void*, voxelcut::Block> Blocks;
};

Owners& GetOwners()
{
  // Never destroyed: arrays may be freed by static destructors.
  static auto* const owners = new Owners;
  return *owners;
}

void Release(void* values)
{
  Owners& owners = GetOwners();
  std::unique_lock lock(owners.Mutex);
  const auto owner = owners.Blocks.extract(values);
  lock.unlock();
  if (owner.empty())
  {
    // An array that is emptied and allocated anew uses malloc, but keeps its free function.
    std::free(values);
  }
}

}

voxelcut::ScalarType ToScalarType(int vtkType)
{
  switch (vtkType)
  {
    vtkTemplateMacro(return voxelcut::ScalarTypeOf<VTK_TT>());
    default:
      throw voxelcut::InvalidInput(
        voxelcut::Message("VTK's data type ", vtkType, " holds no numbers. Choose another array."));
  }
}

int ToVTKType(voxelcut::ScalarType type)
{
  constexpr int Types[] = { VTK_SIGNED_CHAR, VTK_UNSIGNED_CHAR, VTK_SHORT, VTK_UNSIGNED_SHORT,
    VTK_INT, VTK_UNSIGNED_INT, VTK_LONG_LONG, VTK_UNSIGNED_LONG_LONG, VTK_FLOAT, VTK_DOUBLE };
  return Types[static_cast<int>(type)];
}

void* Values(vtkDataArray* array)
{
  switch (array->GetDataType())
  {
    vtkTemplateMacro(auto* typed = vtkAOSDataArrayTemplate<VTK_TT>::FastDownCast(array);
                     return typed ? typed->GetPointer(0) : nullptr);
    default:
      return nullptr;
  }
}

vtkSmartPointer<vtkDataArray> Contiguous(vtkDataArray* array)
{
  if (Values(array))
  {
    return array;
  }
  const int type = array->GetDataType() == VTK_BIT ? VTK_UNSIGNED_CHAR : array->GetDataType();
  auto copy =
    Allocate(type, array->GetName(), array->GetNumberOfComponents(), array->GetNumberOfTuples());
  if (array->GetDataType() == VTK_BIT)
  {
    for (int component = 0; component < array->GetNumberOfComponents(); ++component)
    {
      copy->CopyComponent(component, array, component);
    }
  }
  else
  {
    copy->DeepCopy(array);
  }
  return copy;
}

vtkSmartPointer<vtkDataArray> Allocate(
  int vtkType, const char* name, int components, vtkIdType tuples)
{
  auto array = NewArray(vtkType);
  array->SetName(name);
  array->SetNumberOfComponents(components);
  // VTK's own allocation would abort or throw, depending on its version, and uses small pages.
  const vtkIdType count = tuples * components;
  if (count > 0)
  {
    const voxelcut::Block block =
      voxelcut::HostBlock(static_cast<std::size_t>(count) * array->GetDataTypeSize());
    Adopt(array, block.get(), count, block);
  }
  return array;
}

void Adopt(vtkDataArray* array, void* values, vtkIdType count, const voxelcut::Block& storage)
{
  if (count == 0)
  {
    return;
  }
  {
    Owners& owners = GetOwners();
    const std::lock_guard lock(owners.Mutex);
    owners.Blocks[values] = storage;
  }
  array->SetVoidArray(values, count, 0, vtkAbstractArray::VTK_DATA_ARRAY_USER_DEFINED);
  array->SetArrayFreeFunction(Release);
}

vtkSmartPointer<vtkDataArray> ArrayOver(
  const voxelcut::Block& values, std::size_t count, int vtkType, const char* name)
{
  auto array = Allocate(vtkType, name, 1, 0);
  Adopt(array, values.get(), static_cast<vtkIdType>(count), values);
  return array;
}

}
