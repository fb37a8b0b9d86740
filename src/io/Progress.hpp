// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace meltTrack
{

// Prints a line every few seconds while long work goes on. Lines, not a bar: they go to logs.
class Progress
{
public:
    explicit Progress(std::string task) : task_(std::move(task)) {}

    // Any thread may call this.
    void update(double fractionDone, const std::string& detail = "");
    double elapsedSeconds() const;

private:
    std::string task_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double lastReport_ = 0;
    std::mutex mutex_;
};

} // namespace meltTrack
