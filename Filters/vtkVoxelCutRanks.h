// The processes that each hold a piece of an image. All of them make each call, in the same order.
#ifndef vtkVoxelCutRanks_h
#define vtkVoxelCutRanks_h

#include "Core/Grid.h"

class vtkInformation;
class vtkMultiProcessController;

namespace vtkVoxelCut
{

class Ranks
{
public:
  /// Throws InvalidInput unless there is one process for each piece.
  explicit Ranks(vtkInformation* inInfo);

  bool IsRoot() const;

  /// Runs `work` here, and throws on every rank if it threw on any, so that none waits for ever.
  void Together(const std::function<void()>& work) const;

  /// From the root to the others.
  void Broadcast(void* data, std::size_t bytes) const;

  /// Fills `target`, on the root alone, with `wanted` from the ranks that hold it. `held` is the
  /// region of this rank's `samples`, and may be empty. Throws if some of it is on no rank.
  void Gather(const void* samples, const voxelcut::Region& held, const voxelcut::Region& wanted,
    std::size_t voxelBytes, void* target) const;

private:
  vtkMultiProcessController* Controller;
};

}

#endif
