// Ties together all that one call from a front end does, on whichever threads. Its loops share one
// limit on threads, and stop soon after the user asks, also where they report no progress.
#pragma once

#include "Core/Progress.h"

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <thread>

namespace voxelcut
{

class Threads;

/// Lives on the stack of the calling thread, the only one on which the callback runs.
class JobScope
{
public:
  /// `threads` is the limit, or 0 for every core.
  JobScope(Progress::Callback callback, int threads);
  ~JobScope();
  JobScope(const JobScope&) = delete;
  JobScope& operator=(const JobScope&) = delete;

  const Progress& Whole() const { return progress_; }

  /// The job that this thread works for, or null.
  static JobScope* Current();

  /// Null unless the job has a limit.
  const Threads* LimitedThreads() const { return threads_.get(); }

  /// Has this thread work for a job, or for none, while it lives.
  class Member
  {
  public:
    explicit Member(JobScope* job);
    ~Member();
    Member(const Member&) = delete;
    Member& operator=(const Member&) = delete;

  private:
    JobScope* former_;
  };

  /// Throws Aborted if this thread's job should stop. It costs about as much as reading the clock.
  static void Pulse();

  /// For the body of a long serial loop.
  static void PulseAt(std::size_t iteration, std::size_t period = 65536)
  {
    if (iteration % period == 0)
    {
      Pulse();
    }
  }

  /// Runs `work` beside the caller, as part of its job. With a limit of one thread, it runs when it
  /// is waited for.
  template <class Work>
  static auto Start(Work work)
  {
    JobScope* job = Current();
    return std::async(job && job->isSerial_ ? std::launch::deferred : std::launch::async,
      [job, own = std::move(work)]() mutable
      {
        const Member member(job);
        return own();
      });
  }

  /// The future's result. The job can be stopped meanwhile.
  template <class Future>
  static decltype(auto) Await(Future& future)
  {
    while (future.wait_for(PulseInterval) == std::future_status::timeout)
    {
      Pulse();
    }
    return future.get();
  }

  /// For a process that is about to exit: stops every job, and waits a few seconds at most.
  static void StopAll();
  static bool AllAreStopped();

private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds PulseInterval{ 50 };

  bool GoesOn(double fraction);

  Progress::Callback callback_;
  Progress progress_;
  std::unique_ptr<Threads> threads_;
  bool isSerial_;
  std::thread::id caller_ = std::this_thread::get_id();
  double fraction_ = 0;
  Clock::time_point askedAt_ = Clock::now();
  std::atomic<bool> stopped_ = false;
  Member member_;
};

}
