// The host's SIMD work on rows of capacities, on their way into a FlowGraph.
#pragma once

#include "Segmentation/Cut/FlowGraph.h"
#include "Segmentation/Cut/GridCut.h"

namespace voxelcut
{

/// A terminal beyond the sum of a voxel's links decides its side, so clamping it changes no cut.
constexpr std::int32_t MaxTerminal = 1 << 20;
static_assert(MaxTerminal > Directions * GridCut::MaxLink);

/// Returns the sum of the positive ones. `count` is a multiple of TileSide.
std::int64_t ClampTerminals(std::int32_t* terminals, int count);

/// Copies eight rows, each as long as `count` tiles, to the same place in each tile. The stores go
/// past the cache, which would first read every line. `first` is aligned to 16 bytes.
void SpreadOverTiles(const void* rows, std::size_t valueBytes, int count, void* first);

/// Makes this thread's SpreadOverTiles visible to other threads, and to the GPU.
void FinishSpreading();

}
