// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <string>

namespace meltTrack
{

inline std::string repeated(const std::string& text, int count)
{
    std::string whole;
    for (int i = 0; i < count; ++i)
    {
        whole += text;
    }
    return whole;
}

} // namespace meltTrack
