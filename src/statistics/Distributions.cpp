// SPDX-License-Identifier: GPL-3.0-or-later
#include "statistics/Distributions.hpp"

#include <boost/math/distributions/fisher_f.hpp>

namespace meltTrack
{

double chanceOfLargerF(double ratio, double degreesAbove, double degreesBelow)
{
    if (std::isnan(ratio) || degreesAbove < 1 || degreesBelow < 1)
    {
        return NAN;
    }
    const boost::math::fisher_f distribution(degreesAbove, degreesBelow);
    return std::isinf(ratio) ? 0 : cdf(complement(distribution, std::max(ratio, 0.0)));
}

} // namespace meltTrack
