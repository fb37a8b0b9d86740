// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/inverse/Search.hpp"

#include "fit/Designs.hpp"
#include "sizeModels/Folds.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

constexpr int trialCount = 2000;
constexpr std::size_t startCount = 8;

// Points are shares of the free inputs' bounds.
class Search
{
public:
    Search(const SizeModel& model, const SearchSpace& space, const Wish& wish)
        : model_(model),
          space_(space),
          wish_(wish),
          free_(rowsWhere(wish.inputs.size(),
                          [&](std::size_t i) { return std::isnan(wish.inputs[i]); })),
          targeted_(rowsWhere(wish.targets.size(),
                              [&](std::size_t i) { return !std::isnan(wish.targets[i]); })),
          directed_(rowsWhere(wish.targets.size(),
                              [&](std::size_t i) { return space.directions[i] != 0; }))
    {
    }

    Solutions run()
    {
        Matrix points =
            free_.empty()
                ? Matrix(1)
                : latinHypercube(free_.size(), free_.size() > 1 ? trialCount : trialCount / 5, 1);
        const Forecast trials = model_.predict(settingsAt(points), false);
        noteExtremes(trials);
        Matrix misfits = misfitsOf(trials);
        if (hasBlank(misfits.front()))
        {
            return {wish_.inputs, {}};
        }
        const std::size_t firstRefined = free_.empty() ? 0 : points.size();
        for (const std::vector<double>& start : startsAmong(points, misfits))
        {
            const Fit fit = leastSquaresOfMany(
                [&](const Matrix& at) { return misfitsOf(model_.predict(settingsAt(at), false)); },
                start, {.probe = 2e-3, .enough = 1e-3});
            points.push_back(fit.values);
            misfits.push_back(fit.misfits);
        }
        const Matrix settings = settingsAt(points);
        const RowNumbers meeting =
            rowsWhere(points.size(), [&](std::size_t i) { return meetsTargets(misfits[i]); });
        Solutions found{settings[bestOf(settings, misfits, firstRefined)],
                        picked(settings, meeting)};
        std::ranges::sort(found.meeting);
        found.meeting.erase(std::ranges::unique(found.meeting).begin(), found.meeting.end());
        return found;
    }

private:
    Matrix settingsAt(const Matrix& points) const
    {
        Matrix settings(points.size(), wish_.inputs);
        for (std::size_t row = 0; row < points.size(); ++row)
        {
            for (std::size_t i = 0; i < free_.size(); ++i)
            {
                const auto [low, high] = space_.bounds[free_[i]];
                settings[row][free_[i]] = std::lerp(low, high, points[row][i]);
            }
        }
        return settings;
    }

    void noteExtremes(const Forecast& trials)
    {
        for (const std::size_t output : directed_)
        {
            const auto [low, high] = std::ranges::minmax(trials.sizes[output], {}, &Size::value);
            const double span = high.value > low.value ? high.value - low.value : 1;
            // A little beyond the best trial, since the true optimum is.
            ideals_.push_back(space_.directions[output] > 0 ? high.value + span / 4
                                                            : low.value - span / 4);
            spans_.push_back(span);
        }
    }

    // The targets' misses in tolerances, a penalty for not melting, then the directions'
    // shortfalls.
    Matrix misfitsOf(const Forecast& forecast) const
    {
        Matrix misfits(forecast.outside.size());
        for (std::size_t row = 0; row < misfits.size(); ++row)
        {
            for (const std::size_t output : targeted_)
            {
                const Scale& scale = model_.response(output).scale();
                const double target = wish_.targets[output];
                const double size = scale.isLog ? (target > 0 ? target : NAN)
                                                : std::max(std::abs(target), scale.unit / 10);
                misfits[row].push_back((forecast.sizes[output][row].value - target) / size /
                                       space_.tolerance);
            }
            double unmelted = 0;
            for (const std::vector<Size>& sizes : forecast.sizes)
            {
                unmelted = std::max(unmelted, sizes[row].unmelted);
            }
            misfits[row].push_back(100 * std::max(0.0, unmelted - 0.49));
            for (std::size_t i = 0; i < directed_.size(); ++i)
            {
                misfits[row].push_back((forecast.sizes[directed_[i]][row].value - ideals_[i]) /
                                       spans_[i]);
            }
        }
        return misfits;
    }

    bool meetsTargets(const std::vector<double>& misfits) const
    {
        return std::ranges::all_of(std::span(misfits).first(targeted_.size() + 1),
                                   [](double miss) { return std::abs(miss) <= 1; });
    }

    // The best trial, and good ones far apart, so that separate solutions are all found.
    Matrix startsAmong(const Matrix& points, const Matrix& misfits) const
    {
        if (free_.empty())
        {
            return {};
        }
        RowNumbers order = rowsWhere(points.size(), [](std::size_t) { return true; });
        std::ranges::sort(order, {}, [&](std::size_t i) { return sumOfSquares(misfits[i]); });
        order.resize(order.size() / 20);
        const Matrix good = picked(points, order);
        Matrix starts = picked(good, spreadRows(good, startCount - 1));
        starts.push_back(good.front());
        return starts;
    }

    std::size_t bestOf(const Matrix& settings, const Matrix& misfits, std::size_t first) const
    {
        const Forecast forecast =
            model_.predict({settings.begin() + static_cast<std::ptrdiff_t>(first), settings.end()});
        const auto rank = [&](std::size_t i)
        {
            double doubt = 0;
            for (const std::size_t output : targeted_)
            {
                const Size& size = forecast.sizes[output][i - first];
                doubt += (size.upper - size.lower) / std::max(std::abs(size.value), 1e-300);
            }
            // Misses below a tenth of the tolerance count as equal.
            return std::tuple(!meetsTargets(misfits[i]), std::max(sumOfSquares(misfits[i]), 0.01),
                              forecast.outside[i - first], doubt);
        };
        return std::ranges::min(
            rowsWhere(settings.size(), [&](std::size_t i) { return i >= first; }), {}, rank);
    }

    const SizeModel& model_;
    const SearchSpace& space_;
    const Wish& wish_;
    RowNumbers free_;
    RowNumbers targeted_;
    RowNumbers directed_;
    std::vector<double> ideals_;
    std::vector<double> spans_;
};

} // namespace

SearchSpace::SearchSpace(const SizeModel& model)
    : bounds(model.inputNames().size()), directions(model.outputNames().size())
{
    for (std::size_t input = 0; input < bounds.size(); ++input)
    {
        bounds[input] = model.rangeOf(input);
    }
}

Solutions findSettings(const SizeModel& model, const SearchSpace& space, const Wish& wish)
{
    return Search(model, space, wish).run();
}

} // namespace meltTrack
