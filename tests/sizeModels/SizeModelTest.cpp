// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/CrossValidation.hpp"
#include "sizeModels/DataChecks.hpp"
#include "sizeModels/MadeUpTracks.hpp"
#include "support/Scratch.hpp"

#include <nlohmann/json.hpp>

namespace meltTrack
{
namespace
{

Score scoreOn(const SizeModel& model, const Dataset& unseen, std::size_t output = 1)
{
    return OutputScores(unseen, model.predict(unseen.inputs), output).all;
}

Dataset biased(Dataset data, double factor)
{
    for (std::size_t row = 0; row < data.rowCount(); ++row)
    {
        data.outputs[row][1] *= factor * std::pow(data.inputs[row][1] / 1000, 0.2);
    }
    return data;
}

TEST(SizeModel, EveryKindLearnsAndSurvivesItsFile)
{
    const Scratch folder;
    const Dataset unseen = madeUpTracks(100, 0, 2);
    for (const auto& [kind, most] : {std::pair{ModelKind::automatic, 1.0},
                                     {ModelKind::gp, 1.0},
                                     {ModelKind::mlp, 2.0},
                                     {ModelKind::bp, 8.0},
                                     {ModelKind::psoBp, 8.0},
                                     {ModelKind::powerLaw, 12.0}})
    {
        const SizeModel model(madeUpTracks(60, 0.005), {kind});
        EXPECT_LT(scoreOn(model, unseen).meanError(), most)
            << modelKindNames[static_cast<int>(kind)];
        model.save(folder.path() / "model.json");
        const Size loaded =
            SizeModel::load(folder.path() / "model.json").predict({{222, 777}}).sizes[1][0];
        const Size own = model.predict({{222, 777}}).sizes[1][0];
        EXPECT_DOUBLE_EQ(loaded.value, own.value);
        EXPECT_DOUBLE_EQ(loaded.upper, own.upper);
    }
}

TEST(SizeModel, ASizeThatFallsToNothingIsFittedOnLinearScales)
{
    const auto onset = [](Dataset data)
    {
        for (std::size_t row = 0; row < data.rowCount(); ++row)
        {
            data.outputs[row][1] = data.inputs[row][0] - data.inputs[row][1] / 50 - 70;
        }
        return data.subset(
            rowsWhere(data.rowCount(), [&](std::size_t row) { return data.outputs[row][1] > 0; }));
    };
    const Scratch folder;
    SizeModel(onset(madeUpTracks(60, 0)), {ModelKind::gp}).save(folder.path() / "model.json");
    EXPECT_THAT(folder.read("model.json"), testing::HasSubstr("warped"));
    EXPECT_LT(scoreOn(SizeModel::load(folder.path() / "model.json"), onset(madeUpTracks(50, 0, 2)))
                  .meanError(),
              0.05);
}

TEST(SizeModel, EveryOptimiserTrainsTheNetwork)
{
    for (const Descent descent : {Descent::rmsProp, Descent::sgd, Descent::adaGrad, Descent::adam})
    {
        const SizeModel model(madeUpTracks(60, 0.005),
                              {.kind = ModelKind::mlp, .descent = descent});
        EXPECT_LT(scoreOn(model, madeUpTracks(100, 0, 2)).meanError(), 3)
            << descentNames[static_cast<int>(descent)];
    }
}

TEST(FullSizeModel, IntervalsHoldNineRowsInTen)
{
    std::vector<double> coverages(10);
    for (std::size_t seed = 0; seed < coverages.size(); ++seed)
    {
        coverages[seed] =
            scoreOn(SizeModel(madeUpTracks(30, 0.08, seed)), madeUpTracks(300, 0.08, 99))
                .coverage();
    }
    EXPECT_NEAR(meanOf(coverages), 90, 5);
}

TEST(SizeModel, ARowsOwnSizeNeverReachesItsCrossValidatedPrediction)
{
    Dataset data = madeUpTracks(20, 0.05);
    data.append(madeUpTracks(20, 0.1));
    const std::vector<int> folds = foldsOf(data.inputs, 3);
    const Size before = crossValidate(data, folds).sizes[0][3];
    data.outputs[3][0] *= 5;
    data.outputs[23][0] *= 5; // its replicate
    const Size after = crossValidate(data, folds).sizes[0][3];
    EXPECT_EQ(before.value, after.value);
    EXPECT_EQ(before.upper, after.upper);
}

TEST(SizeModel, LearningTheBiasBeatsPoolingAndTheMeasurementsAlone)
{
    const Dataset measured = madeUpTracks(8, 0.02);
    const Dataset simulated = biased(madeUpTracks(60, 0, 3), 0.7);
    const Dataset unseen = madeUpTracks(200, 0, 2);
    const double error = scoreOn(SizeModel(measured, {}, &simulated), unseen).meanError();
    EXPECT_LT(error, 3);
    EXPECT_LT(error, scoreOn(SizeModel(measured), unseen).meanError());
    EXPECT_LT(error,
              scoreOn(SizeModel(measured, {.merge = Merge::drop}, &simulated), unseen).meanError() /
                  3);
}

TEST(SizeModel, NoiseIsNotTakenForBias)
{
    const Dataset simulated = madeUpTracks(60, 0, 3);
    EXPECT_LT(scoreOn(SizeModel(madeUpTracks(16, 0.15), {}, &simulated), madeUpTracks(200, 0, 2))
                  .meanError(),
              4);
}

TEST(SizeModel, PoolingDropsSimulatedRowsAtMeasuredSettings)
{
    const Dataset simulated = madeUpTracks(30, 0);
    const Dataset measured = simulated.subset({0, 1, 2, 3});
    EXPECT_EQ(SizeModel(measured, {.kind = ModelKind::powerLaw, .merge = Merge::drop, .near = 0},
                        &simulated)
                  .knownRows()
                  .rowCount(),
              30);
}

TEST(SizeModel, UnmeltedRowsAreClassifiedAndNotScored)
{
    Dataset data = madeUpTracks(80, 0.01);
    const RowNumbers cold =
        rowsWhere(80, [&](std::size_t row) { return data.outputs[row][1] < 28; });
    for (const std::size_t row : cold)
    {
        data.outputs[row] = {0, 0};
    }
    const Forecast unseen = crossValidate(data, foldsOf(data.inputs), {ModelKind::gp});
    EXPECT_EQ(OutputScores(data, unseen, 0).all.count(), 80 - cold.size());
    EXPECT_EQ(unmeltedScore(data, unseen, 0).events, cold.size());
    EXPECT_GT(unmeltedScore(data, unseen, 0).accuracy, 90);
    EXPECT_EQ(SizeModel(data, {ModelKind::gp}).predict({{100, 1600}}).sizes[0][0].overall().value,
              0);
}

TEST(SizeModel, FlagsRowsBeyondTheRangesAndInTheirEmptyCorners)
{
    const Dataset all = madeUpTracks(200, 0.01);
    const Dataset band = all.subset(
        rowsWhere(200, [&](std::size_t row)
                  { return std::abs(all.inputs[row][1] / all.inputs[row][0] - 4) < 0.5; }));
    const Forecast forecast = SizeModel(band, {ModelKind::powerLaw})
                                  .predict({{250, 1000}, {500, 2000}, {150, 1400}, {-1, 1000}});
    EXPECT_THAT(forecast.outside, testing::ElementsAre(0, 1, 1, 1));
    EXPECT_TRUE(std::isnan(forecast.sizes[0][3].value));
}

TEST(Folds, TheEvenSplitIsSeventyTwentyThirteen)
{
    const Dataset data = madeUpTracks(103, 0);
    const EvenSplit split(data.inputs);
    EXPECT_EQ(split.training.size(), 70);
    EXPECT_EQ(split.validation.size(), 20);
    EXPECT_EQ(split.test.size(), 13);
    EXPECT_NEAR(meanOf(columnOf(picked(data.inputs, split.test), 0)), 250, 50);
}

// The figures are those of the examples in scikit-learn's documentation.
TEST(Scores, AgreeWithScikitLearn)
{
    Score score;
    for (const auto& [actual, predicted] :
         {std::pair{3.0, 2.5}, {-0.5, 0.0}, {2.0, 2.0}, {7.0, 8.0}})
    {
        score.add(actual, {predicted});
    }
    EXPECT_NEAR(score.meanError(), 32.738, 1e-3);
    EXPECT_NEAR(score.rSquared(), 0.94861, 1e-5);
    EXPECT_EQ(ChanceScore({0, 0, 1, 1}, {0.1, 0.4, 0.35, 0.8}).auc, 0.75);
    EXPECT_NEAR(ChanceScore({0, 1, 1, 0}, {0.1, 0.9, 0.8, 0.3}).brier, 0.0375, 1e-12);
}

TEST(DataChecks, NameWhatIsWrong)
{
    Dataset data = madeUpTracks(10, 0);
    EXPECT_THAT([&] { checkData(data.subset({0, 1, 2})); },
                failsWith("tracks.csv: has too few rows"));
    const Dataset inMillimetres = biased(data, 1e-3);
    EXPECT_THAT([&] { checkData(data, &inMillimetres); },
                failsWith("depth seems to be in different units"));
    for (std::vector<double>& row : data.inputs)
    {
        row[1] = 800;
    }
    EXPECT_THAT([&] { checkData(data); }, failsWith("the input speed is constant at 800"));
}

Path storedModel()
{
    return Path(MELTTRACK_SOURCE) / "tests/data/sizeModel-v1.json";
}

TEST(SizeModelFile, VersionOneStillPredictsTheSame)
{
    const Table expected(Path(MELTTRACK_SOURCE) / "tests/data/sizeModel-v1-predicted.csv",
                         {"power"});
    const Forecast forecast =
        SizeModel::load(storedModel()).predict(rowsOf(expected, {"power", "speed"}));
    for (std::size_t row = 0; row < expected.rowCount(); ++row)
    {
        EXPECT_NEAR(forecast.sizes[0][row].overall().value,
                    expected.numbers("depth_predicted")[row], 1e-3);
        EXPECT_NEAR(forecast.sizes[0][row].overall().upper, expected.numbers("depth_upper")[row],
                    1e-3);
        EXPECT_NEAR(forecast.balling[row], expected.numbers("pBalling")[row], 1e-6);
    }
}

TEST(SizeModelFile, DamageIsNamedOrHarmless)
{
    const Scratch folder;
    const std::string text = readText(storedModel(), 10);
    EXPECT_THAT([&] { SizeModel::load(folder.write("cut.json", text.substr(0, text.size() / 2))); },
                failsWith("cut.json: is truncated"));
    const Json whole = Json::parse(text);
    std::set<std::string> places;
    const Json leaves = whole.flatten();
    for (const auto& leaf : leaves.items())
    {
        // Every key, but only the first item of each list.
        const std::string& path = leaf.key();
        for (Json::json_pointer place(path);
             path.find_first_of("123456789") == std::string::npos && !place.empty();
             place.pop_back())
        {
            places.insert(place.to_string());
        }
    }
    std::size_t refusals = 0;
    for (const std::string& place : places)
    {
        Json damaged = whole;
        damaged[Json::json_pointer(place)] = Json::array();
        try
        {
            SizeModel::load(folder.write("model.json", damaged.dump())).predict({{200, 800}});
        }
        catch (const Error& fault)
        {
            EXPECT_THAT(fault.what(), testing::HasSubstr("model.json"));
            ++refusals;
        }
    }
    EXPECT_GE(refusals + 2, places.size());
}

} // namespace
} // namespace meltTrack
