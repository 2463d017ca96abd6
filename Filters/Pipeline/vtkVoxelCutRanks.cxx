#include "Pipeline/vtkVoxelCutRanks.h"

#include "Pipeline/vtkVoxelCutGuard.h"

#include <vtkDataObject.h>
#include <vtkMultiProcessController.h>

#include <numeric>

namespace vtkVoxelCut
{

Ranks::Ranks(int piece, int pieces)
{
  vtkMultiProcessController* controller = vtkMultiProcessController::GetGlobalController();
  if (pieces > 1 && controller && controller->GetNumberOfProcesses() == pieces &&
    controller->GetLocalProcessId() == piece)
  {
    this->Controller = controller;
  }
}

int Ranks::Count() const
{
  return this->Controller ? this->Controller->GetNumberOfProcesses() : 1;
}

int Ranks::Own() const
{
  return this->Controller ? this->Controller->GetLocalProcessId() : 0;
}

void Ranks::Together(const std::function<void()>& work) const
{
  if (!this->Controller)
  {
    work();
    return;
  }
  int failing = this->Own();
  std::string message; // Empty for an abort.
  try
  {
    work();
    failing = this->Count();
  }
  catch (const voxelcut::Aborted&)
  {
    message.clear();
  }
  catch (const std::exception& error)
  {
    message = Worded(error);
  }
  int first = 0;
  this->Controller->AllReduce(&failing, &first, 1, vtkCommunicator::MIN_OP);
  if (first == this->Count())
  {
    return;
  }
  const std::vector<char> text =
    this->JoinedBytes(message.data(), first == this->Own() ? message.size() : 0);
  if (text.empty())
  {
    throw voxelcut::Aborted();
  }
  throw voxelcut::Error(std::string(text.begin(), text.end()));
}

std::vector<char> Ranks::JoinedBytes(const void* own, std::size_t bytes) const
{
  const auto* data = static_cast<const char*>(own);
  if (!this->Controller)
  {
    return { data, data + bytes };
  }
  const auto length = static_cast<vtkIdType>(bytes);
  std::vector<vtkIdType> lengths(this->Count());
  this->Controller->AllGather(&length, lengths.data(), 1);
  std::vector<vtkIdType> offsets(lengths.size() + 1);
  std::partial_sum(lengths.begin(), lengths.end(), offsets.begin() + 1);
  std::vector<char> all(offsets.back());
  if (!all.empty())
  {
    const char nothing = 0;
    this->Controller->AllGatherV(
      bytes > 0 ? data : &nothing, all.data(), length, lengths.data(), offsets.data());
  }
  return all;
}

std::vector<vtkSmartPointer<vtkDataObject>> Ranks::Gathered(vtkDataObject* own, int rank) const
{
  if (!this->Controller)
  {
    return { own };
  }
  // The rank's own needs no packing.
  const auto empty = vtk::TakeSmartPointer(own->NewInstance());
  std::vector<vtkSmartPointer<vtkDataObject>> all;
  this->Controller->Gather(rank == this->Own() ? empty.Get() : own, all, rank);
  if (rank == this->Own())
  {
    all.at(rank) = own;
  }
  return all;
}

void Ranks::Copy(const PlacedVoxels& from, const PlacedVoxels& to, const voxelcut::Region& box,
  std::size_t voxelBytes) const
{
  constexpr int Tag = 0x5643;
  const bool sends = from.Rank == this->Own();
  const bool receives = to.Rank == this->Own();
  // A slice at a time, so that no rank needs a second copy.
  std::vector<char> buffer;
  voxelcut::Region slice = box;
  for (int z = box.first[2]; (sends || receives) && !IsEmpty(box) && z <= box.last[2]; ++z)
  {
    slice.first[2] = slice.last[2] = z;
    buffer.resize(voxelcut::VoxelCount(slice.Size()) * voxelBytes);
    const auto bytes = static_cast<vtkIdType>(buffer.size());
    if (sends)
    {
      CopyShared(from.Data, from.Region, buffer.data(), slice, voxelBytes);
    }
    if (sends != receives)
    {
      sends ? this->Controller->Send(buffer.data(), bytes, to.Rank, Tag)
            : this->Controller->Receive(buffer.data(), bytes, from.Rank, Tag);
    }
    if (receives)
    {
      CopyShared(buffer.data(), slice, to.Data, to.Region, voxelBytes);
    }
  }
}

}
