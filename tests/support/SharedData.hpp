// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"

#include <gtest/gtest.h>

namespace meltTrack
{

// Public measurements, which are not ours to commit.
inline Path sharedData(const Path& file)
{
    return Path(MELTTRACK_SOURCE) / "../shared/data" / file;
}

// For tests that read them.
class WithSharedData : public testing::Test
{
protected:
    void SetUp() override
    {
        if (!std::filesystem::exists(sharedData("README.md")))
        {
            GTEST_SKIP() << "the public data is not in ../shared/data";
        }
    }
};

} // namespace meltTrack
