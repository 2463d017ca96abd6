#include "vtkVoxelCutRanks.h"

#include <vtkInformation.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <set>

namespace vtkVoxelCut
{
namespace
{

/// An uncovered part would have a corner where `whole` starts, or just after a part ends.
bool Cover(const std::vector<voxelcut::Region>& parts, const voxelcut::Region& whole)
{
  std::set<int> starts[3];
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    starts[axis].insert(whole.first[axis]);
    for (const voxelcut::Region& part : parts)
    {
      starts[axis].insert(std::clamp(part.last[axis] + 1, whole.first[axis], whole.last[axis]));
    }
  }
  bool covered = true;
  for (const int z : starts[2])
  {
    for (const int y : starts[1])
    {
      for (const int x : starts[0])
      {
        covered = covered &&
          std::any_of(parts.begin(), parts.end(),
            [&](const voxelcut::Region& part) {
              return Contains(part, { x, y, z });
            });
      }
    }
  }
  return covered;
}

}

Ranks::Ranks(vtkInformation* inInfo)
  : Controller(vtkMultiProcessController::GetGlobalController())
{
  if (!this->Controller ||
    this->Controller->GetNumberOfProcesses() !=
      inInfo->Get(vtkStreamingDemandDrivenPipeline::UPDATE_NUMBER_OF_PIECES()))
  {
    throw voxelcut::InvalidInput("GrabCut needs the whole volume at once. Run it in one piece, or "
                                 "under MPI with one piece for each rank.");
  }
}

bool Ranks::IsRoot() const
{
  return this->Controller->GetLocalProcessId() == 0;
}

void Ranks::Together(const std::function<void()>& work) const
{
  const int none = this->Controller->GetNumberOfProcesses();
  int failing = this->Controller->GetLocalProcessId();
  std::string message; // Empty for an abort.
  try
  {
    work();
    failing = none;
  }
  catch (const voxelcut::Aborted&)
  {
    message.clear();
  }
  catch (const std::exception& error)
  {
    message = error.what();
  }
  int first = none;
  this->Controller->AllReduce(&failing, &first, 1, vtkCommunicator::MIN_OP);
  if (first == none)
  {
    return;
  }
  auto length = static_cast<vtkIdType>(message.size());
  this->Controller->Broadcast(&length, 1, first);
  if (length == 0)
  {
    throw voxelcut::Aborted();
  }
  message.resize(length);
  this->Controller->Broadcast(message.data(), length, first);
  throw voxelcut::Error(message);
}

void Ranks::Broadcast(void* data, std::size_t bytes) const
{
  // MPI counts in int.
  constexpr std::size_t Most = std::size_t{ 1 } << 30;
  for (std::size_t done = 0; done < bytes; done += Most)
  {
    this->Controller->Broadcast(
      static_cast<char*>(data) + done, static_cast<vtkIdType>(std::min(Most, bytes - done)), 0);
  }
}

void Ranks::Gather(const void* samples, const voxelcut::Region& held,
  const voxelcut::Region& wanted, std::size_t voxelBytes, void* target) const
{
  constexpr int Tag = 0x5643;
  const int count = this->Controller->GetNumberOfProcesses();
  const voxelcut::Region own = Shared(held, wanted);
  std::vector<voxelcut::Region> parts(count);
  this->Controller->Gather(
    reinterpret_cast<const char*>(&own), reinterpret_cast<char*>(parts.data()), sizeof(own), 0);
  this->Together(
    [&]
    {
      if (this->IsRoot() && !Cover(parts, wanted))
      {
        throw voxelcut::InvalidInput(
          "A part of the image is on no rank. Check that its file was read whole.");
      }
    });
  // A slice at a time, so that no rank needs a second copy.
  std::vector<char> buffer;
  const auto forSlices = [&](const voxelcut::Region& part, const auto& transfer)
  {
    voxelcut::Region slice = part;
    for (int z = part.first[2]; !IsEmpty(part) && z <= part.last[2]; ++z)
    {
      slice.first[2] = slice.last[2] = z;
      buffer.resize(voxelcut::VoxelCount(slice.Size()) * voxelBytes);
      transfer(slice, static_cast<vtkIdType>(buffer.size()));
    }
  };
  if (!this->IsRoot())
  {
    forSlices(own,
      [&](const voxelcut::Region& slice, vtkIdType bytes)
      {
        CopyShared(samples, held, buffer.data(), slice, voxelBytes);
        this->Controller->Send(buffer.data(), bytes, 0, Tag);
      });
    return;
  }
  CopyShared(samples, held, target, wanted, voxelBytes);
  for (int rank = 1; rank < count; ++rank)
  {
    forSlices(parts[rank],
      [&](const voxelcut::Region& slice, vtkIdType bytes)
      {
        this->Controller->Receive(buffer.data(), bytes, rank, Tag);
        CopyShared(buffer.data(), slice, target, wanted, voxelBytes);
      });
  }
}

}
