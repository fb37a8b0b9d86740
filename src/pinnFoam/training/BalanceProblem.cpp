// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/training/BalanceProblem.hpp"

#include "pinnFoam/core/Parallel.hpp"
#include "thermal/solver/StableStep.hpp"

#include <ATen/CPUGeneratorImpl.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace meltTrack
{

namespace
{

// Each batch has its own values of the parameters that are slow to change. A prime, so that the
// steps' batches differ from one walk through the stencils to the next.
constexpr int batchCount = 257;

constexpr int tableIntervals = 2048;

// Three passes of a moving average, which come close to a Gaussian blur.
void blur(std::vector<double>& values, int reach)
{
    const auto count = static_cast<int>(values.size());
    std::vector<double> sums(count + 1);
    for (int pass = 0; pass < 3; ++pass)
    {
        std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
        for (int i = 0; i < count; ++i)
        {
            const int side = std::min({reach, i, count - 1 - i});
            values[i] = (sums[i + side + 1] - sums[i - side]) / (2 * side + 1);
        }
    }
}

double cellSizeAtPool(const Part& part, double time)
{
    Cell cell = part.grid().cellAt(part.process().sources.front().position(time / 2));
    cell[vertical] = part.plateLayers() - 1;
    for (int axis = 0; axis < vertical; ++axis)
    {
        cell[axis] = std::clamp(cell[axis], 0, part.grid().cells().count(axis) - 1);
    }
    return std::cbrt(part.grid().box(cell).volume());
}

// Rows of H and T at even levels.
Tensor materialTable(const ProcessWindow& window, const Values& values,
                     const std::vector<double>& temperatures, int latentReach)
{
    Json entries = window.caseRecord()["properties"];
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        entries[pointerTo(window.parameters()[i].entry)] = values[i];
    }
    const Material material(Entries(entries["material"], "material"));
    entries["material"]["latentHeat"] = 0;
    const Material sensible(Entries(entries["material"], "material"));

    const auto gain = [&](const Material& of, double kelvin)
    { return of.enthalpyAt(kelvin) - zeroEnthalpy(of, window); };
    std::vector<double> enthalpies(temperatures.size());
    std::ranges::transform(temperatures, enthalpies.begin(), [&](double kelvin)
                           { return gain(material, kelvin) - gain(sensible, kelvin); });
    blur(enthalpies, latentReach);
    for (std::size_t i = 0; i < temperatures.size(); ++i)
    {
        enthalpies[i] += gain(sensible, temperatures[i]);
    }
    return at::stack({at::tensor(enthalpies, at::kDouble), at::tensor(temperatures, at::kDouble)},
                     1);
}

LineTable materialTables(const ProcessWindow& window, const NetworkScales& scales,
                         const Domain& domain, std::span<const Values> settings, int round)
{
    // A cell melts bit by bit as the pool's edge crosses it, not all at once with its centre. So
    // the latent heat is spread over a part of the rise of u from one cell to the next. That
    // calms the gradient and biases the pool's tail, so later rounds spread it less.
    const double latentSpread = 0.2 * std::pow(0.6, std::min(round, 3)) *
                                cellSizeAtPool(Part(domain, window.process()), window.endTime()) /
                                scales.radius;
    auto [lowest, highest] = scales.levelRange();
    for (const Values& values : {window.lattice(2).back(), window.middle()})
    {
        const double liquidus = Setting(window, values).process().material->liquidus();
        highest = std::max(highest, scales.levelAt(liquidus) + 4 * latentSpread);
    }
    const double spacing = (highest - lowest) / tableIntervals;
    std::vector<double> temperatures;
    for (int i = 0; i <= tableIntervals; ++i)
    {
        temperatures.push_back(scales.temperatureAt(lowest + i * spacing));
    }
    std::vector<Tensor> tables;
    for (const Values& values : settings)
    {
        tables.push_back(
            materialTable(window, values, temperatures, static_cast<int>(latentSpread / spacing)));
    }
    return LineTable::through(at::stack(tables), lowest, spacing);
}

// Evenly spread, but for more on the rim.
std::vector<Values> batchSettings(const ProcessWindow& window, std::uint64_t seed)
{
    std::vector<Values> settings = window.latinHypercube(batchCount, seed);
    for (Values& values : settings)
    {
        for (std::size_t i = 0; i < values.size(); ++i)
        {
            const Parameter& range = window.parameters()[i];
            values[i] = valueWithRim(range, (values[i] - range.low) / (range.high - range.low));
        }
    }
    return settings;
}

} // namespace

Problem balanceProblem(const ProcessWindow& window, const Features& features, const Domain& domain,
                       const Draws& draws)
{
    const std::uint64_t seed = draws.seed;
    const std::vector<Values> settings = batchSettings(window, seed);
    const bool variesMaterial =
        std::ranges::any_of(window.parameters(), [](const Parameter& parameter)
                            { return parameter.entry.starts_with("material/"); });
    Problem problem;
    materialTables(window, features.scales(), domain,
                   std::span(settings).first(variesMaterial ? batchCount : 1), draws.round)
        .store(problem, "material");

    const std::int64_t perBatch = draws.count / batchCount + 1;
    const std::int64_t total = perBatch * batchCount;
    const Tensor inputs = problem["stencilInputs"] =
        at::empty({total, stencilPoints, std::ssize(features.names())});
    const Tensor scales = problem["stencilScales"] = at::empty({total, stencilPoints});
    const Tensor terms = problem["stencilTerms"] = at::empty({total, stencilColumns});
    const Tensor places =
        at::randperm(total, at::detail::createCPUGenerator(seed), at::kLong).view({batchCount, -1});
    const double load = largestLoad(domain);
    const auto drawBatch = [&](int batch)
    {
        StencilSampler sampler(window, features.scales(), domain,
                               {settings[batch], variesMaterial ? batch : 0, load, draws.sampling,
                                seed * batchCount + batch});
        Points points(window, features.scales());
        std::vector<float> rows;
        for (std::int64_t i = 0; i < perBatch; ++i)
        {
            sampler.draw(points, rows);
        }
        const Tensor columns = asColumns(points);
        inputs.index_copy_(
            0, places[batch],
            features.inputs(columns).contiguous().view({perBatch, stencilPoints, -1}));
        scales.index_copy_(0, places[batch], features.outputScale(columns).view({perBatch, -1}));
        terms.index_copy_(0, places[batch], viewAsRows(rows.data(), perBatch, stencilColumns));
    };
    inParallel(batchCount, availableThreads(), drawBatch);
    return problem;
}

} // namespace meltTrack
