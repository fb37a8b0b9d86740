// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cfenv>

namespace meltTrack
{

// OpenFOAM ends a program at the first overflow. While this lives, one gives infinity instead, so
// that a reader can name the line that holds the number.
class UntrappedOverflow
{
public:
    UntrappedOverflow() { std::feholdexcept(&before_); }
    UntrappedOverflow(const UntrappedOverflow&) = delete;
    UntrappedOverflow& operator=(const UntrappedOverflow&) = delete;
    ~UntrappedOverflow() { std::fesetenv(&before_); }

private:
    std::fenv_t before_{};
};

} // namespace meltTrack
