#include "Unlocked.h"

#include "Core/JobScope.h"

#include <cxxabi.h>
#include <unistd.h>

namespace nb = nanobind;

namespace voxelcut::python
{
namespace
{

[[noreturn]] void WaitForExit()
{
  while (true)
  {
    pause();
  }
}

/// Once it is shutting down, Python ends a thread that asks for the lock by unwinding its stack.
/// That would abort the process in the first destructor that calls into Python.
void Relock(PyThreadState* state)
{
  try
  {
    PyEval_RestoreThread(state);
  }
  catch (const abi::__forced_unwind&)
  {
    WaitForExit();
  }
}

/// What a signal's handler or the callback has raised, or null.
std::exception_ptr AskPython(const nb::object& progress, double fraction)
{
  try
  {
    if (PyErr_CheckSignals() != 0)
    {
      nb::raise_python_error();
    }
    if (!progress.is_none())
    {
      progress(fraction);
    }
    return nullptr;
  }
  catch (const nb::python_error&)
  {
    return std::current_exception();
  }
}

bool IsMainThread()
{
  const nb::object main = nb::module_::import_("threading").attr("main_thread")();
  return nb::cast<unsigned long>(main.attr("ident")) == PyThread_get_thread_ident();
}

}

void RunUnlocked(
  int threads, const nb::object& progress, const std::function<void(const Progress&)>& work)
{
  using Clock = std::chrono::steady_clock;
  std::exception_ptr raised; // It wins over the Aborted that it causes.
  // Only the main thread hears signals.
  const bool listens = IsMainThread() || !progress.is_none();
  const auto goesOn = [&, last = Clock::now()](double fraction) mutable
  {
    if (listens && Clock::now() - last > std::chrono::milliseconds(100))
    {
      const nb::gil_scoped_acquire lock;
      raised = AskPython(progress, fraction);
      last = Clock::now();
    }
    return !raised;
  };
  std::exception_ptr failure;
  PyThreadState* state = PyEval_SaveThread();
  try
  {
    const JobScope job(goesOn, threads);
    work(job.Whole());
  }
  catch (...)
  {
    failure = std::current_exception();
  }
  if (JobScope::AllAreStopped())
  {
    WaitForExit();
  }
  Relock(state);
  if (raised || failure)
  {
    std::rethrow_exception(raised ? raised : failure);
  }
}

void StopJobsAtExit()
{
  Py_AtExit(JobScope::StopAll);
}

}
