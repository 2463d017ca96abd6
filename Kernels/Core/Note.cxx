#include "Core/Note.h"

namespace voxelcut
{
namespace
{

std::string Joined(const std::vector<Remedy>& remedies, FrontEnd frontEnd)
{
  std::string text;
  for (const auto& [before, setting, after] : remedies)
  {
    const char* name =
      setting ? SettingNames[static_cast<int>(*setting)][static_cast<int>(frontEnd)] : "";
    if (!setting || *name != '\0')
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
    // A full stop after a suggested number would be copied with it.
    const bool endsInNumber = advice.back() >= '0' && advice.back() <= '9' && alternatives_.empty();
    text += " " + advice + (endsInNumber ? "" : ".");
  }
  if (const std::string advice = Joined(alternatives_, frontEnd); !advice.empty())
  {
    text += " Or " + advice + ".";
  }
  return text;
}

}
