// For a job that is one long call, and so cannot report. With no threads it would keep its caller waiting.
#pragma once

namespace pushback {

class JobControl;

/// While this lives, each pause_point() on its thread may give the job's caller a turn. The work must hold no
/// lock there, and must not itself call the job's report() or cancelled().
class PausesAllowed {
public:
    explicit PausesAllowed(JobControl& job);
    ~PausesAllowed();
    PausesAllowed(const PausesAllowed&) = delete;
    PausesAllowed& operator=(const PausesAllowed&) = delete;
};

/// A Simulation has one before each frame.
void pause_point();

} // namespace pushback
