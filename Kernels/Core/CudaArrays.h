// The GPU's side of Arrays.h.
#pragma once

#include "Core/Arrays.h"

namespace voxelcut
{

void AwaitDevice(int device);
Block AllocateOnDevice(int device, std::size_t bytes);
void PackOnDevice(const StridedArray& array, void* packed);
void UploadBytes(int device, void* target, const void* source, std::size_t bytes);
void DownloadBytes(int device, void* target, const void* source, std::size_t bytes);

}
