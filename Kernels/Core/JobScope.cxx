#include "Core/JobScope.h"

#include "Core/Threads.h"

#include <utility>

namespace voxelcut
{
namespace
{

thread_local JobScope* current = nullptr;
std::atomic<int> running = 0;
std::atomic<bool> exiting = false;

}

JobScope::JobScope(Progress::Callback callback, int threads)
  : callback_(std::move(callback))
  , progress_([this](double fraction) { return GoesOn(fraction); })
  , threads_(threads > 0 ? std::make_unique<Threads>(threads) : nullptr)
  , isSerial_(threads == 1)
  , member_(this)
{
  ++running;
}

JobScope::~JobScope()
{
  threads_.reset();
  --running;
}

JobScope* JobScope::Current()
{
  return current;
}

JobScope::Member::Member(JobScope* job)
  : former_(std::exchange(current, job))
{
}

JobScope::Member::~Member()
{
  current = former_;
}

bool JobScope::GoesOn(double fraction)
{
  fraction_ = fraction;
  // The callback may draw a frame, which is no part of this job.
  const Member outside(nullptr);
  try
  {
    stopped_ = stopped_ || exiting || !callback_(fraction);
  }
  catch (...)
  {
    stopped_ = true;
    throw;
  }
  askedAt_ = Clock::now();
  return !stopped_;
}

void JobScope::Pulse()
{
  JobScope* job = current;
  if (job == nullptr)
  {
    return;
  }
  const bool asks =
    std::this_thread::get_id() == job->caller_ && Clock::now() - job->askedAt_ >= PulseInterval;
  if (asks ? !job->GoesOn(job->fraction_) : job->stopped_ || exiting)
  {
    throw Aborted();
  }
}

bool JobScope::AllAreStopped()
{
  return exiting;
}

void JobScope::StopAll()
{
  exiting = true;
  // A process that was forked counts jobs whose threads it does not have.
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(3);
  while (running > 0 && Clock::now() < deadline)
  {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}
