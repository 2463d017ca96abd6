// The processes that share an update. All of them make each call, in the same order.
#ifndef vtkVoxelCutRanks_h
#define vtkVoxelCutRanks_h

#include "Core/Grid.h"

#include <vtkSmartPointer.h>

class vtkDataObject;
class vtkMultiProcessController;

namespace vtkVoxelCut
{

/// A dense box of voxels on one rank. On the others, `Data` is not looked at.
struct PlacedVoxels
{
  int Rank;
  void* Data;
  voxelcut::Region Region;
};

class Ranks
{
public:
  /// This process alone.
  Ranks() = default;

  /// All processes, if the request is for one piece on each. Otherwise this one alone.
  Ranks(int piece, int pieces);

  int Count() const;
  int Own() const;

  /// Runs `work` here, and throws on every rank if it threw on any, so that none waits for ever.
  void Together(const std::function<void()>& work) const;

  /// The items of all ranks, in their order.
  template <class T>
  std::vector<T> Joined(const std::vector<T>& own) const
  {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::vector<char> bytes = this->JoinedBytes(own.data(), own.size() * sizeof(T));
    std::vector<T> all(bytes.size() / sizeof(T));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(all.data()));
    return all;
  }

  /// On one rank, what each has given. The others get nothing.
  std::vector<vtkSmartPointer<vtkDataObject>> Gathered(vtkDataObject* own, int rank) const;

  /// Copies a box that lies in both.
  void Copy(const PlacedVoxels& from, const PlacedVoxels& to, const voxelcut::Region& box,
    std::size_t voxelBytes) const;

private:
  std::vector<char> JoinedBytes(const void* own, std::size_t bytes) const;

  vtkMultiProcessController* Controller = nullptr;
};

}

#endif
