// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/SmallWindow.hpp"
#include "pinnFoam/core/Archive.hpp"
#include "pinnFoam/core/Learner.hpp"
#include "pinnFoam/core/Residual.hpp"
#include "pinnFoam/fused/FusedPass.hpp"
#include "pinnFoam/training/ProblemMaker.hpp"

#include <hwy/targets.h>

#include <numbers>

using namespace meltTrack;

namespace
{

void expectAutogradsGradient(NetworkPass& pass, int width, int points)
{
    at::manual_seed(1);
    Layers layers = randomLayers(5, width, 3, 1);
    Layers leaves;
    for (const Tensor& layer : layers)
    {
        leaves.push_back(layer.add_(0.1 * at::randn_like(layer)).clone().requires_grad_());
    }
    const Tensor inputs = at::randn({5, points}).t();
    const Tensor outputGradient = at::randn({points});
    const Tensor outputs = evaluate(Method::controlVolume, leaves, inputs);
    outputs.dot(outputGradient).backward();

    EXPECT_TRUE(pass.forward(layers, inputs).allclose(outputs, 1e-4, 1e-5));
    const Layers gradients = pass.backward(layers, outputGradient);
    for (std::size_t i = 0; i < layers.size(); ++i)
    {
        EXPECT_TRUE(gradients[i].allclose(leaves[i].grad(), 1e-3, 1e-3)) << width << ' ' << i;
    }
}

// A learner that has run some epochs of a short round.
struct Learning
{
    explicit Learning(Json training)
    {
        training["steps"] = 60;
        window.pinnDict["training"] = training;
        if (training.contains("method"))
        {
            window.pinnDict.erase("parameters");
        }
        const TrainingPlan plan = window.plan();
        const ProblemMaker maker(plan, window.domain);
        options = plan.learning;
        problem = maker.problem(0, 60);
        start = storeLayers(maker.firstLayers());
    }

    Tensors after(const Tensors& state, int epochs, const PassMaker& makePass,
                  Device device = Device::cpu) const
    {
        Learner learner(problem, state, options, device, makePass);
        for (int i = 0; i < epochs; ++i)
        {
            learner.takeEpoch();
        }
        return learner.state();
    }

    SmallWindow window;
    LearningOptions options;
    Problem problem;
    Tensors start;
};

} // namespace

TEST(NetworkPass, InLibTorchEqualsAutograds)
{
    expectAutogradsGradient(*makeTorchPass(), 16, 37);
}

TEST(NetworkPass, FusedEqualsAutogradsOnEveryInstructionSet)
{
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
    {
        hwy::SetSupportedTargetsForTest(target);
        for (const int width : {16, 32, 48, 64, 80})
        {
            expectAutogradsGradient(*makeFusedPass(), width, 53 + width);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Residual, HasTheGradientOfFiniteDifferences)
{
    const Learning learning(Json::object());
    constexpr int count = 200;
    const Tensor terms = learning.problem.at("stencilTerms").slice(0, 0, count);
    const auto loss = [&](const Tensor& rises)
    { return balanceLoss(rises, terms, LineTable::from(learning.problem, "material")); };

    // The first point also sets the loss's weight, which is held fixed in the gradient.
    at::manual_seed(1);
    const Tensor rises = at::rand({count, 1}) + 0.01 * at::rand({count, stencilPoints});
    const Tensor gradient = loss(rises).gradient;
    const Tensor change = 1e-4 * gradient.sign();
    change.select(1, 0).zero_();
    const Tensor difference = loss(rises + change).value - loss(rises - change).value;
    EXPECT_NEAR((difference / 2 / (gradient * change).sum()).item<double>(), 1, 0.01);
}

// With one tanh unit, T = T0 + span tanh(a x + b t), whose residual can be written out.
TEST(Residual, OfThePointwiseMethodIsTheHeatEquations)
{
    const Tensor nodes = at::arange(0, 3000, at::kDouble);
    const Tensor inputs = at::rand({64, 4}, at::detail::createCPUGenerator(1));
    Problem problem{{"innerInputs", inputs},
                    {"innerHeat", at::full({64}, 7.0)},
                    {"faceInputs", inputs},
                    {"faceTerms", at::zeros({64, faceColumns})},
                    {"initialInputs", inputs},
                    {"inputRates", at::tensor({2.0F, 1.0F, 1.0F, 3.0F})},
                    {"residualScale", numberTensor(1e-3)},
                    {"initialTemperature", numberTensor(300)},
                    {"temperatureSpan", numberTensor(1000)},
                    {"initialWeight", numberTensor(0)}};
    LineTable::through(at::stack({5 * nodes, 1 + 0.01 * nodes}, 1), 0, 1)
        .store(problem, "property");
    const Layers layers{at::tensor({0.5F, 0.0F, 0.0F, 0.25F, 0.0F}).view({5, 1}),
                        at::tensor({1.0F, 0.0F}).view({2, 1})};

    const Tensor unit = (0.5 * inputs.select(1, 0) + 0.25 * inputs.select(1, 3)).tanh();
    const Tensor slope = 1000 * (1 - unit * unit); // by x, since 0.5 times the rate of 2 is 1
    const Tensor conducted = (4 + 10 * unit) * -2 * unit * slope + 0.01 * slope * slope;
    const Tensor expected = (1e-3 * (5 * 0.75 * slope - conducted - 7)).square().mean();
    EXPECT_TRUE(pointwiseObjective(problem, {0, 1, 64, 0})(layers)
                    .loss.to(at::kFloat)
                    .allclose(expected.to(at::kFloat), 1e-3));
}

TEST(Optimiser, SoapSolvesAnIllConditionedProblem)
{
    at::manual_seed(1);
    const Tensor mixing = at::randn({8, 8}) * at::logspace(0, -2, 8);
    const Tensor target = at::randn({4, 8});
    const Tensor weights = at::zeros({4, 8});
    const auto soap = Optimiser::make(OptimiserKind::soap, weights);
    constexpr int steps = 1500;
    for (int step = 1; step <= steps; ++step)
    {
        soap->step((weights - target).mm(mixing).mm(mixing.t()),
                   numberTensor(0.05 * (1 - 1.0 * step / steps) * soap->biasCorrection(step)));
        soap->afterStep(step);
    }
    EXPECT_LT((weights - target).abs().max().item<double>(), 0.01);
}

TEST(Optimiser, AdamEqualsLibTorchs)
{
    at::manual_seed(1);
    const Tensor ours = at::randn({3, 4});
    const Tensor theirs = ours.clone();
    const Tensor mean = at::zeros_like(ours);
    const Tensor variance = at::zeros_like(ours);
    const auto adam = Optimiser::make(OptimiserKind::adam, ours);
    for (int step = 1; step <= 20; ++step)
    {
        const Tensor gradient = at::randn({3, 4});
        adam->step(gradient, numberTensor(0.01 * adam->biasCorrection(step)));
        at::_fused_adam_({theirs}, {gradient}, {mean}, {variance}, {}, {at::full({}, 1.0 * step)},
                         0.01, 0.9, 0.999, 0, 1e-12, false, false);
    }
    EXPECT_TRUE(ours.allclose(theirs, 1e-5, 1e-6));
}

TEST(RateSchedule, OnAPlateauFollowsThePapersAlgorithm)
{
    RateSchedule schedule({.schedule = ScheduleKind::plateau, .learningRate = 1});
    const auto rateAfter = [&](int epochs, double loss)
    {
        for (int i = 0; i < epochs; ++i)
        {
            schedule.noteEpoch(loss);
        }
        return schedule.rateAt(1);
    };
    EXPECT_EQ(rateAfter(50, 1), 1);      // the first is a gain
    EXPECT_EQ(rateAfter(1, 0.998), 1);   // just enough of one
    EXPECT_EQ(rateAfter(49, 0.9975), 1); // not enough
    EXPECT_EQ(rateAfter(1, 0.9975), 0.05);
    EXPECT_EQ(rateAfter(49, 2), 0.05);
    EXPECT_EQ(rateAfter(1, 2), 0.05 * 0.05);
}

TEST(Learner, GoesOnFromACheckpointAsIfNothingHadHappened)
{
    const Learning learning({{"schedule", "plateau"}, {"patience", 1}});
    const std::vector<char> bytes =
        checkpointFormat.pack(learning.after(learning.start, 2, makeFusedPass));
    const Path file = learning.window.folder.write("checkpoint.pt", {bytes.begin(), bytes.end()});
    const Tensors resumed = learning.after(checkpointFormat.read(file), 4, makeFusedPass);
    for (const auto& [name, tensor] : learning.after(learning.start, 6, makeFusedPass))
    {
        EXPECT_TRUE(tensor.equal(resumed.at(name))) << name;
    }
    learning.window.folder.write("checkpoint.pt", {bytes.begin(), bytes.end() - 100});
    EXPECT_THAT([&] { checkpointFormat.read(file); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("is truncated")));
}

// On a GPU this compares the captured step with the CPU's.
TEST(Learner, LearnsAlikeInLibTorchsOwnOperationsOnAnyDevice)
{
    // SOAP's bases magnify differences in rounding.
    for (const auto& [training, tolerance] : {std::pair{R"({"optimiser": "adam"})", 0.01},
                                              {R"({"optimiser": "soap"})", 0.2},
                                              {R"({"method": "pointwise"})", 0.01}})
    {
        const Learning learning(Json::parse(training));
        const Tensor fused = learning.after(learning.start, 6, makeFusedPass).at("losses");
        const Tensor plain =
            learning.after(learning.start, 6, makeTorchPass, chooseDevice("auto", "")).at("losses");
        EXPECT_TRUE(plain.allclose(fused, tolerance)) << training << plain << fused;
        EXPECT_LT(plain[5].item<double>(), plain[0].item<double>()) << training;
    }
}
