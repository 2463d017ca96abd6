#include "Segmentation/Editor/Edit.h"

#include "Formats/Text.h"

#include <nlohmann/json.hpp>

namespace voxelcut::editing
{
namespace
{

using nlohmann::json;

struct Form
{
  const char* name;
  const char* keys;
};

/// In the order of Tool.
constexpr Form Forms[] = { { "object", "name color visible locked new_label" }, { "delete", "" },
  { "box", "extent" }, { "include", "points radius" }, { "exclude", "points radius" },
  { "paint", "points radius axis" }, { "erase", "points radius axis" },
  { "threshold", "least most" }, { "fill", "" }, { "largest", "" } };

Tool ToolOf(const json& given)
{
  const auto name = given.at("tool").get<std::string>();
  const Form* form = std::find_if(
    std::begin(Forms), std::end(Forms), [&](const Form& each) { return name == each.name; });
  if (form == std::end(Forms))
  {
    std::string names;
    for (const Form& each : Forms)
    {
      names += Message(names.empty() ? "" : ", ", each.name);
    }
    throw InvalidInput(
      Message("There is no tool \"", Excerpt(name), "\". Choose from ", names, "."));
  }
  const std::string keys = Trimmed(Message("tool label ", form->keys));
  for (const auto& item : given.items())
  {
    if (!IsOneOf(item.key(), keys))
    {
      throw InvalidInput(
        Message("\"", Excerpt(item.key()), "\" is no key of this tool. It takes: ", keys, "."));
    }
  }
  return static_cast<Tool>(form - Forms);
}

template <class T, std::size_t Count>
std::array<T, Count> NumbersOf(const json& list, const char* what, double least, double most)
{
  const auto numbers = list.get<std::vector<double>>();
  const auto fits = [=](double n) { return n >= least && n <= most && static_cast<T>(n) == n; };
  if (numbers.size() != Count || !std::all_of(numbers.begin(), numbers.end(), fits))
  {
    throw InvalidInput(Message(what, " is ", Excerpt(list.dump()), ". Give ", Count,
      std::is_integral_v<T> ? " whole" : "", " numbers from ", least, " to ", most, "."));
  }
  std::array<T, Count> result{};
  std::transform(numbers.begin(), numbers.begin() + Count, result.begin(),
    [](double n) { return static_cast<T>(n); });
  return result;
}

Stroke StrokeOf(const json& given)
{
  Stroke stroke = { {}, given.value("radius", 0.0) };
  for (const json& point : given.at("points"))
  {
    stroke.points.push_back(NumbersOf<double, 3>(point, "A point", -Far, Far));
  }
  if (stroke.points.empty() || stroke.radius < 0)
  {
    throw InvalidInput("Give a stroke at least one point, and a radius of 0 or more.");
  }
  if (given.contains("axis"))
  {
    stroke.axis = NumbersOf<int, 1>(json::array({ given["axis"] }), "The axis", 0, 2)[0];
  }
  return stroke;
}

Edit EditOf(const json& given)
{
  Edit edit;
  edit.tool = ToolOf(given);
  edit.label = CheckedLabel(given.at("label").get<double>());
  if (given.contains("new_label"))
  {
    edit.newLabel = CheckedLabel(given["new_label"].get<double>());
  }
  if (given.contains("name"))
  {
    edit.name = Printable(given["name"].get<std::string>());
  }
  if (given.contains("color"))
  {
    edit.colour = NumbersOf<std::uint8_t, 3>(given["color"], "The color", 0, 255);
  }
  for (auto [key, flag] : { std::pair("visible", &edit.visible), { "locked", &edit.locked } })
  {
    *flag = given.contains(key) ? std::optional(given[key].get<bool>()) : std::nullopt;
  }
  if (edit.tool == Tool::Box)
  {
    edit.box = ToRegion(NumbersOf<int, 6>(given.at("extent"), "The extent", -Far, Far).data());
  }
  if (edit.tool >= Tool::Include && edit.tool <= Tool::Erase)
  {
    edit.stroke = StrokeOf(given);
  }
  edit.range = { given.value("least", -HUGE_VAL), given.value("most", HUGE_VAL) };
  if (edit.range[0] > edit.range[1])
  {
    throw InvalidInput("The threshold's least value is over its greatest. Swap them.");
  }
  return edit;
}

}

ObjectLabel CheckedLabel(double value)
{
  if (!(value >= 1 && value <= UINT16_MAX) || value != std::floor(value))
  {
    throw InvalidInput(
      Message("No object can have the label ", value, ". Use whole numbers from 1 to 65535."));
  }
  return static_cast<ObjectLabel>(value);
}

Edit ReadEdit(std::istream& text)
{
  try
  {
    json given;
    text >> given;
    return EditOf(given);
  }
  catch (const json::exception& error)
  {
    const std::string cause = error.what();
    throw InvalidInput(Message("Give a JSON object such as {\"tool\": \"fill\", \"label\": 1} (",
      Printable(cause.substr(cause.find(']') + 1)), ")."));
  }
}

}
