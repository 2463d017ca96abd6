#include "Core/Note.h"

#include <array>

namespace voxelcut
{
namespace
{

/// In the order of FrontEnd, and null where one lacks the setting.
std::array<const char*, 3> NamesOf(Setting setting)
{
  switch (setting)
  {
    case Setting::ArrayComponent:
      return { "ArrayComponent", "--component", nullptr };
    case Setting::Box:
      return { "a box", "--box", "a box" };
    case Setting::CloseSurfaceOn:
      return { "turn CloseSurface on", "leave out --open", "pass close_surface=True" };
    case Setting::CpuBackend:
      return { "set Backend to CPU or Automatic", "use --backend cpu", "pass backend=\"cpu\"" };
    case Setting::Devices:
      return { "Devices", "--devices", nullptr };
    case Setting::Isovalue:
      return { "the isovalue", "--iso", "the level" };
    case Setting::Median:
      return { "a median", "a median", "voxelcut.median" };
    case Setting::MemoryLimit:
      return { "MemoryLimit", "--memory-limit", nullptr };
    case Setting::MinimumVolume:
      return { "MinimumVolume", "--min-volume", nullptr };
    case Setting::ObjectSeed:
      return { "an object seed", "an --object seed", "object_seeds" };
    case Setting::RawFormat:
      return { "RawDimensions, RawScalarType and RawHeaderSize",
        "--raw NX NY NZ TYPE and --header-bytes", nullptr };
    case Setting::RecenterOn:
      return { "use a transform, or vtkScanMesher's Recenter,", "pass --recenter", nullptr };
    case Setting::Smoothness:
      return { "SmoothnessFactor", nullptr, "the smoothness" };
    case Setting::Spacing:
      return { "set Spacing", "pass --spacing X Y Z", nullptr };
    case Setting::Trimap:
      return { "a trimap", nullptr, "a trimap" };
  }
  return {};
}

std::string Joined(const std::vector<Remedy>& remedies, FrontEnd frontEnd)
{
  std::string text;
  for (const auto& [before, setting, after] : remedies)
  {
    if (const char* name = setting ? NamesOf(*setting)[static_cast<int>(frontEnd)] : "")
    {
      text.append(text.empty() ? "" : ", or ").append(before).append(name).append(after);
    }
  }
  return text;
}

}

Note::Note(std::string cause, std::vector<Remedy> remedies)
  : cause_(std::move(cause))
  , remedies_(std::move(remedies))
{
}

Note Note::After(const std::string& sentence) const
{
  Note note = *this;
  note.cause_ = sentence + " " + cause_;
  return note;
}

Note Note::Or(Remedy alternative) const
{
  Note note = *this;
  note.alternatives_.push_back(std::move(alternative));
  return note;
}

std::string Note::For(FrontEnd frontEnd) const
{
  std::string text = cause_;
  if (std::string advice = Joined(remedies_, frontEnd); !advice.empty())
  {
    advice[0] = static_cast<char>(advice[0] - 'a' + 'A');
    text += " " + advice + ".";
  }
  if (const std::string advice = Joined(alternatives_, frontEnd); !advice.empty())
  {
    text += " Or " + advice + ".";
  }
  return text;
}

}
