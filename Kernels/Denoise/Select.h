// The median of a window of keys, without a branch that depends on them.
#pragma once

#include "Core/Portability.h"

#include <cstddef>
#include <utility>

namespace voxelcut
{

/// A window is given by its first key, and these.
struct KeyWindow
{
  int side;
  int depth;
  std::ptrdiff_t rowStep;
  std::ptrdiff_t sliceStep;
};

/// Forgetful selection, for windows of up to 27 keys: of any Count / 2 + 2 keys, neither the least
/// nor the greatest is needed to find the median. So both go, and the next key comes in.
template <int Side, int Depth, class Key>
class SmallMedian
{
public:
  VOXELCUT_HD static Key Of(const Key* first, const KeyWindow& window)
  {
    return Start(first, window, std::make_integer_sequence<int, Count / 2 + 2>());
  }

private:
  static constexpr int Count = Side * Side * Depth;

  VOXELCUT_HD static Key At(const Key* first, const KeyWindow& window, int i)
  {
    return first[i % Side + i / Side % Side * window.rowStep +
      i / (Side * Side) * window.sliceStep];
  }

  VOXELCUT_HD static void Order(Key& low, Key& high)
  {
    const Key a = low;
    const Key b = high;
    low = a < b ? a : b;
    high = a < b ? b : a;
  }

  template <int... I>
  VOXELCUT_HD static Key Start(
    const Key* first, const KeyWindow& window, std::integer_sequence<int, I...>)
  {
    Key kept[] = { At(first, window, I)... };
    return Forget<sizeof...(I)>(kept, first, window);
  }

  template <int Kept, int... I>
  VOXELCUT_HD static void MoveExtremesOut(Key* kept, std::integer_sequence<int, I...>)
  {
    (Order(kept[I], kept[Kept - 1 - I]), ...);
    ((I + 1 < (Kept + 1) / 2 ? Order(kept[0], kept[I + 1]) : void()), ...);
    ((I + 1 < (Kept + 1) / 2 ? Order(kept[Kept - 2 - I], kept[Kept - 1]) : void()), ...);
  }

  template <int Kept>
  VOXELCUT_HD static Key Forget(Key* kept, const Key* first, const KeyWindow& window)
  {
    MoveExtremesOut<Kept>(kept, std::make_integer_sequence<int, Kept / 2>());
    if constexpr (Kept == 3)
    {
      return kept[1];
    }
    else
    {
      kept[0] = At(first, window, Count + 3 - Kept);
      return Forget<Kept - 1>(kept, first, window);
    }
  }
};

/// For larger windows: finds the median bit by bit, as the greatest key that most keys reach. Does
/// so for `Lanes` windows side by side.
template <int Lanes, int Side, class Key>
VOXELCUT_HD void LargeMedians(const Key* first, const KeyWindow& window, Key* medians)
{
  const int majority = Side * Side * window.depth / 2 + 1;
  Key found[Lanes] = {};
  for (int bit = 8 * sizeof(Key) - 1; bit >= 0; --bit)
  {
    Key trials[Lanes];
    std::uint16_t reached[Lanes] = {};
    for (int lane = 0; lane < Lanes; ++lane)
    {
      trials[lane] = static_cast<Key>(found[lane] | Key{ 1 } << bit);
    }
    for (int z = 0; z < window.depth; ++z)
    {
      for (int y = 0; y < Side; ++y)
      {
        const Key* row = first + z * window.sliceStep + y * window.rowStep;
        for (int lane = 0; lane < Lanes; ++lane)
        {
          Key inRow = 0;
          for (int x = 0; x < Side; ++x)
          {
            inRow += row[lane + x] >= trials[lane] ? 1 : 0;
          }
          reached[lane] += static_cast<std::uint16_t>(inRow);
        }
      }
    }
    for (int lane = 0; lane < Lanes; ++lane)
    {
      found[lane] = reached[lane] >= majority ? trials[lane] : found[lane];
    }
  }
  for (int lane = 0; lane < Lanes; ++lane)
  {
    medians[lane] = found[lane];
  }
}

/// The medians of `Lanes` windows, each one key further along x.
template <int Lanes, int Side, int Depth, class Key>
VOXELCUT_HD void Medians(
  const Key* __restrict first, const KeyWindow& window, Key* __restrict medians)
{
  if constexpr (Side * Side * Depth <= 27)
  {
    for (int lane = 0; lane < Lanes; ++lane)
    {
      medians[lane] = SmallMedian<Side, Depth, Key>::Of(first + lane, window);
    }
  }
  else
  {
    LargeMedians<Lanes, Side>(first, window, medians);
  }
}

/// Calls function(side, depth) with the window's sizes as integral constants.
template <class Function>
void DispatchWindow(const KeyWindow& window, const Function& function)
{
  const auto withSide = [&](auto side)
  { window.depth == 1 ? function(side, std::integral_constant<int, 1>()) : function(side, side); };
  window.side == 3     ? withSide(std::integral_constant<int, 3>())
    : window.side == 5 ? withSide(std::integral_constant<int, 5>())
                       : withSide(std::integral_constant<int, 7>());
}

}
