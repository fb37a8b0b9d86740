// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/MadeUpTracks.hpp"
#include "sizeModels/learners/Covariance.hpp"
#include "sizeModels/learners/GaussianProcess.hpp"
#include "sizeModels/learners/Network.hpp"
#include "sizeModels/learners/PowerLaw.hpp"
#include "sizeModels/learners/Swarm.hpp"

#include <gmock/gmock.h>

namespace meltTrack
{
namespace
{

Samples waves(int count, double noise)
{
    Samples samples{latinHypercube(2, count, 3), {}};
    Random random(4);
    for (const std::vector<double>& x : samples.x)
    {
        samples.y.push_back(std::sin(5 * x[0]) + x[1] + noise * random.normal());
    }
    return samples;
}

TEST(Algebra, ProductsAndInversesAgreeWithEigenAtAwkwardSizes)
{
    for (const int size : {1, 7, 33, 77, 300})
    {
        const Dense left = Dense::Random(size, 13);
        const Dense right = Dense::Random(13, size);
        EXPECT_TRUE(times(left, right).isApprox(left.lazyProduct(right))) << size;
        EXPECT_TRUE(transposedTimes(left, left).isApprox(times(left.transpose(), left))) << size;
        const Dense matrix = times(left, left.transpose()) + Dense::Identity(size, size);
        const Factor factor(matrix);
        EXPECT_TRUE(times(factor.inverse(), matrix).isIdentity(1e-9)) << size;
        const Dense root = factor.inverseOfLower();
        EXPECT_TRUE(times(lowerTimes(root, matrix), root.transpose()).isIdentity(1e-9)) << size;
    }
}

TEST(Covariance, IsTheMaternFunctionPlusAPlane)
{
    const Covariance covariance{{std::log(0.5), std::log(2.0), 0, std::log(2.0), 0}};
    // The points lie one length apart, where Matérn 5/2 is (1 + √5 + 5/3) exp(-√5).
    EXPECT_NEAR(covariance.between(asDense({{1, 1}}), asDense({{3, 1}}))(0, 0),
                0.25 * 5 + 4 * 0.52399411, 1e-7);
}

TEST(Network, GradientsMatchFiniteDifferences)
{
    const Samples samples = waves(11, 0);
    for (const Activation activation : {Activation::relu, Activation::tansig})
    {
        Network network(2, {19, 5}, activation);
        Random random(1);
        std::ranges::generate(network.weights(), [&] { return random.uniform() - 0.5; });
        Network::Tape tape(samples.x);
        std::vector<float> gradient;
        network.loss(tape, samples.y, &gradient);
        for (std::size_t i = 0; i < gradient.size(); ++i)
        {
            constexpr float step = 2e-4F;
            network.weights()[i] += step;
            const double above = network.loss(tape, samples.y);
            network.weights()[i] -= 2 * step;
            EXPECT_NEAR(gradient[i], (above - network.loss(tape, samples.y)) / (2 * step), 5e-3)
                << i;
            network.weights()[i] += step;
        }
    }
}

TEST(Swarm, FindsTheBottomOfABowlAndNeverGetsWorse)
{
    Random random(1);
    const SwarmResult found = flySwarm([](const std::vector<float>& x)
                                       { return std::hypot(x[0] - 1.5, x[1] + 0.25); }, 2, random);
    EXPECT_THAT(found.best, testing::Pointwise(testing::FloatNear(1e-3F), {1.5F, -0.25F}));
    EXPECT_EQ(found.history.size(), 100);
    EXPECT_TRUE(std::ranges::is_sorted(found.history, std::greater()));
}

TEST(PowerLaw, HeldOutValuesAreThoseOfAFitWithoutTheSetting)
{
    Samples samples = waves(12, 0.1);
    samples.x[1] = samples.x[0];
    const Estimates heldOut = learnPowerLaw(samples).heldOut;
    const Estimates refitted =
        learnPowerLaw(samples.subset(rowsWhere(12, [](std::size_t row) { return row > 1; })))
            .regressor->at({samples.x[0]}, true);
    EXPECT_NEAR(heldOut.means[1], refitted.means[0], 1e-9);
    EXPECT_NEAR(heldOut.variances[1], refitted.variances[0], 1e-9);
}

TEST(GaussianProcess, FindsTheNoiseAndTheFunctionWithAndWithoutAnchors)
{
    const Samples truth = waves(50, 0);
    for (const int count : {90, 300, 1500})
    {
        const Estimates estimates =
            learnGaussianProcess(waves(count, 0.1), {}).regressor->at(truth.x, true);
        EXPECT_LT(std::sqrt(sumOfSquares(residualsOf(truth.y, estimates.means)) / 50),
                  0.5 / std::sqrt(count))
            << count;
        EXPECT_NEAR(std::sqrt(estimates.variances[0]), 0.1, 0.025) << count;
    }
}

} // namespace
} // namespace meltTrack
