#include "Unlocked.h"

#include "Core/JobScope.h"

#include <nanobind/nanobind.h>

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

bool IsMainThread()
{
  const nb::object main = nb::module_::import_("threading").attr("main_thread")();
  return nb::cast<unsigned long>(main.attr("ident")) == PyThread_get_thread_ident();
}

}

void RunUnlocked(int threads, const std::function<void(const Progress&)>& work)
{
  using Clock = std::chrono::steady_clock;
  std::exception_ptr raised; // It wins over the Aborted that it causes.
  // Only the main thread hears signals.
  const auto goesOn = [&raised, listens = IsMainThread(), last = Clock::now()](double) mutable
  {
    if (listens && Clock::now() - last > std::chrono::milliseconds(100))
    {
      const nb::gil_scoped_acquire lock;
      if (PyErr_CheckSignals() != 0)
      {
        raised = std::make_exception_ptr(nb::python_error());
      }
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
