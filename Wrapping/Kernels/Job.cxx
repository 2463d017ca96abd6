#include "Job.h"

#include "Unlocked.h"

namespace voxelcut::python
{

Job::Job(nb::dict settings)
  : settings_(std::move(settings))
{
  auto devices = Get<std::vector<int>>("Devices");
  devices.resize(std::max<std::size_t>(devices.size(), 1));
  options_ = { static_cast<Backend>(Get<int>("Backend")), devices.front(),
    Get<std::size_t>("MemoryLimit") << 20, Get<int>("NumberOfThreads"),
    { devices.begin() + 1, devices.end() } };
}

void Job::Run(const std::function<void(const Progress&)>& work) const
{
  const auto raise = [&](PyObject* kind, const Error& error)
  {
    PyErr_SetObject(kind, Worded(error.Why()).ptr());
    nb::raise_python_error();
  };
  try
  {
    RunUnlocked(options_.threads, settings_["progress"], work);
  }
  catch (const InvalidInput& error)
  {
    raise(PyExc_ValueError, error);
  }
  catch (const FileError& error)
  {
    raise(PyExc_OSError, error);
  }
  catch (const OutOfMemory& error)
  {
    raise(PyExc_MemoryError, error);
  }
  catch (const Error& error)
  {
    raise(PyExc_RuntimeError, error);
  }
}

ExecutionOptions Job::Options(int place, int home) const
{
  ExecutionOptions options = options_;
  options.backend = place == OnHost ? options.backend : Backend::Cuda;
  options.device = home == OnHost ? options.device : home;
  return options;
}

nb::str Job::Worded(const Note& note) const
{
  // A file's name in it need not be UTF-8.
  const std::string text = note.For(static_cast<FrontEnd>(Get<int>("front_end")));
  return nb::steal<nb::str>(PyUnicode_DecodeFSDefault(text.c_str()));
}

nb::list Job::Worded(const std::vector<Note>& notes) const
{
  nb::list texts;
  for (const Note& note : notes)
  {
    if (!note.IsEmpty())
    {
      texts.append(Worded(note));
    }
  }
  return texts;
}

nb::dict Job::Account(const ExecutionReport& report, const std::vector<Note>& warnings) const
{
  std::vector<Note> all = { report.NewFallback() };
  all.insert(all.end(), warnings.begin(), warnings.end());
  nb::dict account;
  account["backend"] = NameOf(report.backend);
  account["summary"] = report.Summary();
  account["fallback"] = Worded(report.fallbackReason);
  account["warnings"] = Worded(all);
  return account;
}

}
