// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Files.hpp"

#include <gtest/gtest.h>

namespace meltTrack
{

// For tests on public data, which is not part of the project.
class WithPublicData : public testing::Test
{
protected:
    static Path dataFile(const Path& name)
    {
        return Path(MELTTRACK_SOURCE) / "../shared/data" / name;
    }

    void SetUp() override
    {
        if (!std::filesystem::exists(dataFile("README.md")))
        {
            GTEST_SKIP() << "the public data is not in ../shared/data";
        }
    }
};

} // namespace meltTrack
