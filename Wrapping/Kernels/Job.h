// One call from Python: its settings, where it runs, and how its errors and notes are worded.
#pragma once

#include "Core/Execution.h"
#include "Core/Progress.h"
#include "Core/Volume.h"

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

namespace voxelcut::python
{

namespace nb = nanobind;

using Triple = std::array<double, 3>;

class Job
{
public:
  /// `settings` has every id of the table of settings, and "front_end" and "progress".
  explicit Job(nb::dict settings);

  /// Like all here but Run's work, it needs the interpreter's lock.
  template <class T>
  T Get(const char* id) const
  {
    return nb::cast<T>(settings_[id]);
  }

  /// Runs `work` without the lock. The kernels' errors are raised as Python's.
  void Run(const std::function<void(const Progress&)>& work) const;

  /// For samples that lie at `place`, of an array whose home is a GPU or OnHost.
  ExecutionOptions Options(int place = OnHost, int home = OnHost) const;

  /// The start of every result: "backend", "summary", "fallback" and "warnings".
  nb::dict Account(const ExecutionReport& report, const std::vector<Note>& warnings = {}) const;

  nb::list Worded(const std::vector<Note>& notes) const;

private:
  nb::str Worded(const Note& note) const;

  nb::dict settings_;
  ExecutionOptions options_;
};

/// A file's name, as os.fsencode gives it.
inline std::string PathOf(const nb::bytes& path)
{
  return { path.c_str(), path.size() };
}

}
