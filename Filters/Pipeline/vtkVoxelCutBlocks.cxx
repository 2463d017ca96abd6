#include "Pipeline/vtkVoxelCutBlocks.h"

#include "Conversion/vtkVoxelCutDescription.h"

#include <vtkAlgorithm.h>
#include <vtkCompositeDataIterator.h>
#include <vtkDataObjectTypes.h>
#include <vtkFieldData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPartitionedDataSetCollection.h>

#include <map>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::Message;

/// Its base class differs between the versions of VTK.
bool IsAMR(vtkDataObject* data)
{
  return data && (data->IsA("vtkUniformGridAMR") || data->IsA("vtkAMRDataObject"));
}

void ForLeaves(vtkDataObject* data, const std::function<void(vtkCompositeDataIterator*)>& visit)
{
  const auto leaves = vtk::TakeSmartPointer(vtkCompositeDataSet::SafeDownCast(data)->NewIterator());
  for (leaves->InitTraversal(); !leaves->IsDoneWithTraversal(); leaves->GoToNextItem())
  {
    visit(leaves);
  }
}

template <class Tree>
std::string NameOfChild(Tree* tree, unsigned child, const std::string& path)
{
  const char* name =
    tree->HasMetaData(child) ? tree->GetMetaData(child)->Get(vtkCompositeDataSet::NAME()) : nullptr;
  return name && *name ? Message("\"", name, "\"") : path;
}

}

int AcceptImagesAndGroups(vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkImageData");
  info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int LeaveTypeToInput(vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkDataObject");
  return 1;
}

int MakeOutputObjects(vtkInformationVector* input, vtkInformationVector* outputVector,
  const std::vector<Product>& products)
{
  vtkCompositeDataSet* group = vtkCompositeDataSet::GetData(input);
  for (std::size_t port = 0; port < products.size(); ++port)
  {
    const bool isImage = products[port] == Product::Image;
    const int type = !group      ? (isImage ? VTK_IMAGE_DATA : VTK_POLY_DATA)
      : IsAMR(group) && !isImage ? VTK_MULTIBLOCK_DATA_SET
                                 : group->GetDataObjectType();
    vtkInformation* info = outputVector->GetInformationObject(static_cast<int>(port));
    if (vtkDataObject* output = vtkDataObject::GetData(info);
        !output || output->GetDataObjectType() != type)
    {
      info->Set(vtkDataObject::DATA_OBJECT(),
        vtk::TakeSmartPointer(vtkDataObjectTypes::NewDataObject(type)));
    }
  }
  return 1;
}

Blocks::Blocks(vtkDataObject* input, const Ranks& ranks)
  : Input(input)
{
  this->Collect(input, "", "");
  std::map<std::size_t, Block> own;
  std::vector<std::size_t> keys;
  for (Block& block : std::exchange(this->List, {}))
  {
    keys.push_back(block.Key);
    own.emplace(block.Key, std::move(block));
  }
  std::map<std::size_t, bool> listed;
  for (const std::size_t key : ranks.Joined(keys))
  {
    if (!std::exchange(listed[key], true))
    {
      this->List.push_back(own.count(key) ? own.at(key) : Block{ key, "of another rank", {} });
    }
  }
}

void Blocks::Collect(vtkDataObject* node, const std::string& path, const std::string& name)
{
  const auto pathOf = [&](unsigned child) { return Message(path, path.empty() ? "" : "/", child); };
  if (IsAMR(node))
  {
    ForLeaves(node,
      [&](vtkCompositeDataIterator* leaf)
      {
        const std::string own = pathOf(leaf->GetCurrentFlatIndex());
        this->Add(own, own, { leaf->GetCurrentDataObject() });
      });
  }
  else if (auto* blocks = vtkMultiBlockDataSet::SafeDownCast(node))
  {
    for (unsigned i = 0; i < blocks->GetNumberOfBlocks(); ++i)
    {
      this->Collect(blocks->GetBlock(i), pathOf(i), NameOfChild(blocks, i, pathOf(i)));
    }
  }
  else if (auto* sets = vtkPartitionedDataSetCollection::SafeDownCast(node))
  {
    for (unsigned i = 0; i < sets->GetNumberOfPartitionedDataSets(); ++i)
    {
      this->Collect(sets->GetPartitionedDataSet(i), pathOf(i), NameOfChild(sets, i, pathOf(i)));
    }
  }
  else if (vtkCompositeDataSet::SafeDownCast(node))
  {
    std::vector<vtkDataObject*> partitions;
    ForLeaves(node,
      [&](vtkCompositeDataIterator* leaf) { partitions.push_back(leaf->GetCurrentDataObject()); });
    this->Add(path, name, partitions);
  }
  else
  {
    this->Add(path, name, std::vector<vtkDataObject*>(node ? 1 : 0, node));
  }
}

void Blocks::Add(
  const std::string& path, const std::string& name, const std::vector<vtkDataObject*>& data)
{
  this->List.push_back({ std::hash<std::string>()(path), name, {} });
  for (vtkDataObject* leaf : data)
  {
    this->List.back().Leaves.push_back(&this->Leaves.emplace_back(Leaf{ leaf, {} }));
  }
}

std::optional<voxelcut::Note> Blocks::ForEach(const voxelcut::Progress& progress,
  const std::function<void(const Block&, const voxelcut::Progress&)>& work) const
{
  std::optional<voxelcut::Note> failure;
  for (std::size_t i = 0; i < this->List.size(); ++i)
  {
    const Block& block = this->List[i];
    try
    {
      work(block, progress.Share(i, this->List.size()));
    }
    catch (const voxelcut::Aborted&)
    {
      throw;
    }
    catch (const voxelcut::Error& error)
    {
      failure = failure.value_or(block.Blamed(error));
      for (Leaf* leaf : block.Leaves)
      {
        leaf->Outputs = {};
      }
    }
  }
  return failure;
}

void Blocks::Fill(int port, vtkDataObject* output) const
{
  const voxelcut::Threads threads;
  auto* group = vtkCompositeDataSet::SafeDownCast(output);
  if (!group)
  {
    if (vtkDataObject* result = this->Leaves.front().Outputs[port])
    {
      output->ShallowCopy(result);
      Publish(vtkDataSet::SafeDownCast(output), threads);
    }
    return;
  }
  auto* flat = IsAMR(this->Input) ? vtkMultiBlockDataSet::SafeDownCast(output) : nullptr;
  if (flat)
  {
    // The same number on every rank.
    flat->SetNumberOfBlocks(0);
    const auto all =
      vtk::TakeSmartPointer(vtkCompositeDataSet::SafeDownCast(this->Input)->NewIterator());
    all->SkipEmptyNodesOff();
    for (all->InitTraversal(); !all->IsDoneWithTraversal(); all->GoToNextItem())
    {
      flat->SetNumberOfBlocks(all->GetCurrentFlatIndex() + 1);
    }
  }
  else
  {
    group->CopyStructure(vtkCompositeDataSet::SafeDownCast(this->Input));
  }
  group->GetFieldData()->PassData(this->Input->GetFieldData());
  auto leaf = this->Leaves.begin();
  ForLeaves(this->Input,
    [&](vtkCompositeDataIterator* place)
    {
      vtkDataObject* result = leaf->Outputs[port];
      if (result && !leaf->IsPassed)
      {
        Publish(vtkDataSet::SafeDownCast(result), threads);
      }
      flat ? flat->SetBlock(place->GetCurrentFlatIndex(), result)
           : group->SetDataSet(place, result);
      ++leaf;
    });
}

}
