// Takes a filter's input apart into blocks, and puts its outputs together in the same shape.
#ifndef vtkVoxelCutBlocks_h
#define vtkVoxelCutBlocks_h

#include "Pipeline/vtkVoxelCutRanks.h"

#include "Core/Progress.h"

#include <vtkDataObject.h>
#include <vtkSmartPointer.h>

#include <deque>
#include <functional>
#include <optional>

class vtkInformationVector;

namespace vtkVoxelCut
{

/// What a filter makes of an image at one of its ports.
enum class Product
{
  Image,
  Surface
};

/// For FillInputPortInformation and FillOutputPortInformation.
int AcceptImagesAndGroups(vtkInformation* info);
int LeaveTypeToInput(vtkInformation* info);

/// Answers REQUEST_DATA_OBJECT. Composite input gives the same class, but the surfaces of AMR are a
/// multiblock.
int MakeOutputObjects(vtkInformationVector* input, vtkInformationVector* outputVector,
  const std::vector<Product>& products);

struct Leaf
{
  vtkDataObject* Data;
  std::array<vtkSmartPointer<vtkDataObject>, 2> Outputs; ///< By port; null for none.
  bool IsPassed = false; ///< Its output is its input, which is not ours to publish.
};

/// One data set, or all partitions of one. Other ranks may hold more of it.
struct Block
{
  std::size_t Key;
  std::string Name; ///< Empty if it is the whole input.
  std::vector<Leaf*> Leaves;

  voxelcut::Note Blamed(const voxelcut::Error& error) const
  {
    return this->Name.empty() ? error.Why() : error.Why().After("Block " + this->Name + ":");
  }
};

class Blocks
{
public:
  /// Every rank gets the same blocks in the same order.
  Blocks(vtkDataObject* input, const Ranks& ranks);
  Blocks(const Blocks&) = delete;
  Blocks& operator=(const Blocks&) = delete;

  const std::vector<Block>& All() const { return this->List; }

  /// Goes on past a block that fails, which is left without outputs. Returns the first failure.
  std::optional<voxelcut::Note> ForEach(const voxelcut::Progress& progress,
    const std::function<void(const Block&, const voxelcut::Progress&)>& work) const;

  /// Moves the leaves' results into an object of MakeOutputObjects, and publishes them.
  void Fill(int port, vtkDataObject* output) const;

private:
  void Collect(vtkDataObject* node, const std::string& path, const std::string& name);
  void Add(
    const std::string& path, const std::string& name, const std::vector<vtkDataObject*>& data);

  vtkDataObject* Input;
  std::deque<Leaf> Leaves; // In the order of the input's iterator.
  std::vector<Block> List;
};

}

#endif
