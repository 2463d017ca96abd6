// Sorts slices into groups.
#pragma once

#include <map>
#include <vector>

namespace voxelcut
{

/// In the order of the keys. Items with one key keep their order.
template <class Item, class KeyOf>
std::vector<std::vector<Item>> Grouped(const std::vector<Item>& items, const KeyOf& keyOf)
{
  std::map<decltype(keyOf(items[0])), std::vector<Item>> groups;
  for (const Item& item : items)
  {
    groups[keyOf(item)].push_back(item);
  }
  std::vector<std::vector<Item>> list;
  list.reserve(groups.size());
  for (auto& group : groups)
  {
    list.push_back(std::move(group.second));
  }
  return list;
}

}
