// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "pinnFoam/ProcessWindow.hpp"
#include "support/Track.hpp"
#include "thermal/CaseRecord.hpp"

namespace meltTrack
{

// A short, coarse DED track that trains in seconds.
inline Domain smallDomain()
{
    return dedDomain(0.5e-3, {{0, 0, -3e-3}, {14e-3, 5e-3, 0}});
}

inline ProcessWindow smallWindow(const Json& properties = dedProperties(),
                                 const Domain& domain = smallDomain())
{
    const Json parameters = Json::parse(R"({
        "power": {"entry": "sources/laser/power", "range": [1700, 2000]},
        "speed": {"entry": "sources/laser/speed", "range": [6e-3, 10e-3]}})");
    const Json record = recordCase(properties, domain, std::array{roomTemperature});
    return {Entries(record, "case"), Entries(parameters, "pinnDict"), 0.5};
}

} // namespace meltTrack
