// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Regressor.hpp"

#include "io/Parallel.hpp"
#include "sizeModels/Folds.hpp"
#include "sizeModels/learners/Blend.hpp"
#include "sizeModels/learners/BoostedTrees.hpp"
#include "sizeModels/learners/Corrected.hpp"
#include "sizeModels/learners/GaussianProcess.hpp"
#include "sizeModels/learners/Network.hpp"
#include "sizeModels/learners/PowerLaw.hpp"
#include "sizeModels/learners/Warped.hpp"

#include <algorithm>

namespace meltTrack
{

SharedRegressor readRegressor(const Entries& stored, std::size_t inputs)
{
    constexpr std::array readers{readBlend,   readBoostedTrees, readCorrected, readGaussianProcess,
                                 readNetwork, readPowerLaw,     readWarped};
    if (!stored.has("type"))
    {
        stored.reject("type", "is missing");
    }
    return readers[stored.choice("type", {"blend", "trees", "corrected", "gp", "network",
                                          "powerLaw", "warped"})](stored, inputs);
}

Learned learnByFolds(const Samples& samples, std::uint64_t seed,
                     const std::function<SharedRegressor(const Samples&, std::uint64_t)>& fit)
{
    // Small tables can spare few rows, and are quick to fit.
    const int count = settingCount(settingsOf(samples.x)) <= 40 ? 8 : 5;
    const std::vector<int> folds = foldsOf(samples.x, count, seed);
    std::vector<SharedRegressor> fits(settingCount(folds));
    std::vector<double> heldOut(folds.size());
    onAllCores(fits.size(),
               [&](int fold)
               {
                   fits[fold] = fit(samples.subset(rowsOutside(folds, fold)), seed * count + fold);
                   const RowNumbers rows = rowsIn(folds, fold);
                   const Estimates unseen = fits[fold]->at(picked(samples.x, rows), false);
                   for (std::size_t i = 0; i < rows.size(); ++i)
                   {
                       heldOut[rows[i]] = unseen.means[i];
                   }
               });
    return {blendOf(fits, std::vector(fits.size(), 1 / static_cast<double>(fits.size()))),
            {heldOut}};
}

std::vector<double> residualsOf(std::vector<double> y, const std::vector<double>& means)
{
    std::ranges::transform(y, means, y.begin(), std::minus());
    return y;
}

} // namespace meltTrack
