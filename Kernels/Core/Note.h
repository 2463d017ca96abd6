// What an error or a warning says: a cause, and remedies that name settings by id. Each front end
// puts in its own names for them, so no finished sentence is ever rewritten.
#pragma once

#include "Core/Settings.h"

#include <optional>
#include <string>
#include <vector>

namespace voxelcut
{

enum class FrontEnd
{
  Filters,
  Command,
  Functions
};

/// Starts in lower case and has no full stop. A front end that lacks its setting leaves it out.
struct Remedy
{
  Remedy(const char* text) // NOLINT(google-explicit-constructor): most remedies are plain text.
    : before(text)
  {
  }
  Remedy(std::string textBefore, std::optional<Setting> named, std::string textAfter = {})
    : before(std::move(textBefore))
    , setting(named)
    , after(std::move(textAfter))
  {
  }

  std::string before;
  std::optional<Setting> setting;
  std::string after;
};

class Note
{
public:
  Note() = default;
  /// `cause` is whole sentences. It may end in a remedy that names no setting.
  explicit Note(std::string cause, std::vector<Remedy> remedies = {});

  bool IsEmpty() const { return cause_.empty(); }

  /// With a sentence in front.
  Note After(const std::string& sentence) const;

  /// With a last resort, in a sentence of its own.
  Note Or(Remedy alternative) const;

  std::string For(FrontEnd frontEnd) const;

private:
  std::string cause_;
  std::vector<Remedy> remedies_;
  std::vector<Remedy> alternatives_;
};

}
